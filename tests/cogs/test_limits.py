"""Discord's limits, for every command that the bot has."""

import pytest

from tests.support import discord_limits
from tests.support.sweep import Sweep

LONG = "*_" * 21 + "😀"


async def test_commands_fit_discord(table):
    commands = [command.to_dict(table.bot.tree) for command in table.bot.tree.get_commands()]
    assert 20 < len(commands) <= 100
    for command in commands:
        assert discord_limits.check_command(command) <= 8000, command["name"]


@pytest.mark.parametrize(
    "text",
    ["", "@everyone <@&1> `\0\u202e", "*" * 6000, "9" * 400, "😀" * 50, ",,,", "٣ HD ²d6"],
    ids=["blank", "markup", "long", "digits", "emoji", "commas", "numerals"],
)
async def test_no_input_breaks_a_command(table, text):
    await table.play("""
        ref /encounter start
        ref /add name:Aldric stats:"3 HD, sword, short bow" player:@ann
        ref /add name:Wyrm stats:"8 HD, fantasy"
    """)
    sweep = Sweep(table, table.ref, usual={"target": "Wyrm", "attacker": "Aldric", "name": "Aldric"})
    assert await sweep.commands(texts=[text or " "], numbers=[1 - 2**53, 0, 2**53 - 1] if not text else []) > 50
    assert await sweep.autocompletes([text]) > 30


async def test_the_biggest_fight_fits(table):
    await table.play("ref /encounter start")
    for side in range(4):
        await table.ref(
            "/add", name=f"{side}{LONG}", stats="100 HD, sword, sling", count="50", separate=True, side=f"{side}{LONG}"
        )
    names = [c.name for c in (await table.encounter()).combatants.values()]
    everyone = ", ".join(names[:110])
    assert "at most 200" in (await table.ref("/add name:Orc")).refusal
    saves = await table.ref("/save damage:1", names=everyone)
    assert saves.files["result.txt"].decode().count(LONG) >= 110
    await table.ref("/condition", name=everyone, condition="*" * 24, turns=1)
    assert (
        await Sweep(table, table.ref, usual={"target": names[0], "attacker": names[-1], "name": names[1]}).commands()
        > 30
    )
    assert await Sweep(table, table.ref).controls(most=40) > 5


async def test_a_crowd_of_foes_and_a_creature_get_a_menu_each(table):
    await table.play("""
        ref /encounter start
        ref /add name:Aldric stats:"30 HD, sword" player:@ann
        ref /add name:Orc count:11 separate:true
        ref /add name:Wyrm stats:"8 HD, fantasy"
    """)
    assert (await table.ann.press("^Attack$")).labels[:3] == ["Attack…", "Change position…", "Try something else…"]
    assert "subdued" in (await table.ann.pick("Try something", "Subdue Wyrm")).public
