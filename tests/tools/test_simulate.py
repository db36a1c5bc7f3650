import argparse

import pytest

from bot.files.encounter import exported
from bot.tools import simulate
from bot.tools.common import Stop
from tests.support.game import Fight


async def run(*words):
    parser = argparse.ArgumentParser()
    simulate.add_to(parser.add_subparsers())
    arguments = parser.parse_args(["simulate", *map(str, words)])
    await arguments.command(None, arguments)


def export(fight, folder):
    path = folder / "encounter.json"
    path.write_text(exported(fight.encounter).as_json(), encoding="utf-8")
    return path


async def test_a_seed_repeats_its_answer(tmp_path, capsys):
    path = export(Fight(Aldric="5 HD, sword", Bryn="4 HD, sword", vs={"Wyrm": "white dragon"}), tmp_path)
    printed = []
    for more in (["--seed", 1], ["--seed", 1], ["--seed", 2], ["--seed", 1, "--informed"]):
        await run(path, "--fights", 200, *more)
        printed.append(capsys.readouterr())
    first, again, other, informed = (each.out.split("200 fights")[0] for each in printed)
    assert first == again
    assert len({first, other, informed}) == 3
    assert "Party wins" in first
    assert "Bryn" in first
    assert "0/200" in printed[0].err


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: "", "is not the encounter.json"),
        (lambda text: text[:-20], "Invalid JSON"),
        (lambda text: "[1]", "is not the encounter.json"),
        (lambda text: text.replace('"d6"', '"d20"'), "rules 'd20'"),
        (lambda text: text.replace('"Foes"', '"Party"'), "two sides"),
        (lambda text: text.replace('"sword"', '"ray gun"'), "cannot be played"),
    ],
)
async def test_a_bad_file_is_refused_by_its_fault(tmp_path, spoil, cause):
    path = export(Fight(Aldric="5 HD, sword", vs={"Orc": "1 HD"}), tmp_path)
    path.write_text(spoil(path.read_text(encoding="utf-8")), encoding="utf-8")
    with pytest.raises(Stop, match=cause):
        await run(path)


async def test_a_missing_file_and_no_fights(tmp_path):
    with pytest.raises(Stop, match="cannot be read"):
        await run(tmp_path / "gone.json")
    with pytest.raises(Stop, match="1 or more"):
        await run(tmp_path / "gone.json", "--fights", 0)
