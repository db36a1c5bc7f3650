"""Whole fights by taps alone."""

import random

import pytest

from bot.rules.ruleset import rulesets
from tests.support.thumbs import Thumbs

FOES = {
    "d6": 'ref /add name:orc count:4\nref /add name:Captain stats:"3 HD, mace, chain"',
    "2d6": 'ref /add name:goblin count:5\nref /add name:Captain stats:"2 HD, spear, short bow, leather"',
    "odnd": "ref /add name:gnoll count:2 separate:true\nref /add name:kobold count:4",
    "wargame": 'ref /add name:Levy stats:"8x light foot"\nref /add name:Riders stats:"5x light horse"',
}


@pytest.mark.parametrize("rules", rulesets())
async def test_a_fight_is_played_to_its_summary_from_the_newest_message_alone(table, rules):
    await table.play(f"ref /encounter start rules:{rules}\n{FOES[rules]}")
    thumbs = Thumbs(table, random.Random(1))
    for player in (table.ann, table.bob):
        await thumbs.join(player)
    await thumbs.tap(table.ref, "^Next$")
    summary = await thumbs.fight([table.ann, table.bob], most_taps=600)
    assert "has ended" in summary
    assert " wins" in summary
    assert {"act", "deed", "next", "end"} <= thumbs.pressed
