"""House rules as a file."""

import random

import pytest

from bot.files.house import read_house_rules, write_house_rules
from bot.rules.core import Refusal
from bot.rules.core.house import NO_HOUSE_RULES
from tests.support.house import random_house


@pytest.mark.parametrize("seed", range(5))
def test_an_export_imports_back_unchanged(seed):
    house = random_house(random.Random(seed))
    assert read_house_rules(write_house_rules(house)) == house


def test_an_empty_export_is_a_template_whose_examples_work():
    text = write_house_rules(NO_HOUSE_RULES).decode()
    assert read_house_rules(text.encode()) == NO_HOUSE_RULES
    start = text.index("# [[weapon]]")
    house = read_house_rules((text[:start] + text[start:].replace("# ", "").replace("#", "")).encode())
    assert [gear.name for gear in house.gear] == ["falchion", "brigandine"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_name_may_be_written_in_parts_or_by_a_few_words(encoding):
    text = '[figures]\r\nd6.shield = -1\r\n"D6 sword heavy" = "6+"\r\n'
    text += "terrain.woods.halves = false\r\nbook.indirect_range = 0.5"
    assert dict(read_house_rules(text.encode(encoding)).figures) == {
        "d6 shield": "-1",
        "d6 melee sword against heavy armor": "6",
        "terrain woods halves": "off",
        "book indirect range": "1/2",
    }


def test_a_bad_file_is_refused_with_every_line_and_cause():
    text = """[figures]
"d6 shield" = -1
"d6 sword heavy" = 7
"d6 sheild" = 1
d6.shield = 0
"combat reactions friendly from" = 3

[[weapon]]
name = "kris"
like = "spoon"

[script]
run = "anything"
"""
    with pytest.raises(Refusal) as refused:
        read_house_rules(text.encode())
    causes = {
        3: "from 2 to 6",
        4: "Did you mean",
        5: "already given in line 2",
        6: "less than",
        8: "spoon",
        12: "no place",
    }
    assert [fault.line for fault in refused.value.faults] == list(causes)
    assert all(causes[fault.line] in fault.cause for fault in refused.value.faults)


def test_any_mangled_file_is_read_or_refused():
    chance = random.Random(1)
    sound = (
        b'[figures]\n"d6 shield" = -1\n"wargame rally in turn 1" = "1-3"\n[[weapon]]\nname = "kris"\nlike = "dagger"\n'
    )
    scraps = [b"", b"[", b"]", b'"', b"=", b"\n", b"\0", b"\xff", b"9" * 30, b".", b"{}", b"[1]", b"nan", b"2020-01-01"]
    refusals = 0
    for _ in range(200):
        at = chance.randrange(len(sound))
        try:
            read_house_rules(sound[:at] + chance.choice(scraps) + sound[at + chance.randrange(9) :])
        except Refusal:
            refusals += 1
    assert 100 < refusals < 200
