from pathlib import Path

import pytest

from bot.files.toml_text import BadFile, Fault, read_toml

TEXT = '''# a [comment] = "here"
title = """two
[lines] # of text"""
"a.b".'c d' = 1.5

[[entry]]
name = "One"
list = [
    1, # one
    { deep = [2,
      3] },
]

[[entry]]
[entry.wording]
10.name = "Ten"
[[entry.weaknesses]]
[[entry.weaknesses]]
when = 1979-05-27 07:32:00.5
'''


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("path", "line"),
    [
        (("title",), 2),
        (("a.b", "c d"), 4),
        (("entry", 0, "name"), 7),
        (("entry", 0, "list", 0), 9),
        (("entry", 0, "list", 1, "deep", 1), 11),
        (("entry", 1, "name"), 14),
        (("entry", 1, "wording", "10", "name"), 16),
        (("entry", 1, "weaknesses", 1, "when"), 19),
        (("absent",), None),
    ],
)
def test_a_value_is_found_on_its_line(path, line, ending):
    assert read_toml(TEXT.replace("\n", ending)).line_of(path) == line


def test_every_top_key_of_the_data_files_is_on_the_line_that_is_found():
    for file in (Path(__file__).parents[2] / "data").rglob("*.toml"):
        read = read_toml(file.read_text(encoding="utf-8"))
        lines = read.text.split("\n")
        assert all(key in lines[read.line_of((key,)) - 1] for key in read.data), file


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("name = Ogre", "straight quotes"),
        ("name = “Ogre”", "curly quotes"),
        ("name\xa0= 1", "no-break space"),
        ('name = "Ogre', "closing quote"),
        ("first = 2", "given twice"),
        ("deck = [1 2]", "lacks a comma"),
        ("[entry", "closing bracket"),
        ("♦ = 1", "goes in quotes"),
        ('name = "a\\q"', "backslash"),
        ("a." * 5_000 + "a = 1", "nested"),
        ("a = " + "[" * 5_000, "nested"),
        ("a = [" + "1," * 300_000 + "]", "too many"),
        ("a = " + "9" * 5_000, "at most 100"),
    ],
    ids=lambda value: value[:20],
)
def test_a_slip_is_refused_by_line_and_cause(line, cause):
    with pytest.raises(BadFile, match=f"Line 2: .*{cause}"):
        read_toml(f"first = 1\n{line}\n")


def test_a_long_refusal_counts_the_faults_that_it_leaves_out():
    refusal = BadFile(Fault(line, "Something is wrong here.") for line in range(500, 0, -1))
    assert len(refusal.faults) == 500
    assert len(str(refusal)) < 2_000
    assert "Line 1:" in str(refusal)
    assert str(refusal).endswith("more faults.")
