"""What Discord's clients do and simcord does not, swept over every command and menu."""

import re

import pytest

from tests.support.discord_limits import COMPONENTS_V2, controls_of, texts_of
from tests.support.sweep import Sweep
from tests.support.table import words_of

EVERYTHING = """
    ref /campaign create name:Marches
    ref /roster add name:Aldric stats:"fighter 9, sword, longbow" player:@ann
    ref /tracker set name:Rations value:5
    ref /bestiary save name:Basher stats:"9 HD, fantasy"
    ref /encounter start rules:{rules}
    ref /encounter set option:turns value:quick
    ann /join
    ref /add name:"red dragon"
    ref /add name:orc count:20
    ref /add name:Pikes stats:"20x heavy foot" player:@ann
    ref /add name:Duke stats:"commander, heavy horse" side:Party
    ref /add name:Gate stats:gatehouse
    ref /add name:Gull stats:bireme player:@ann
    ref /add name:Shade stats:"2 HD" hidden:true
    ref /encounter save name:Ford
    ref /next
"""


@pytest.mark.parametrize("in_a_fight", [True, False])
async def test_every_autocomplete_label_reaches_its_command_as_the_value(table, monkeypatch, in_a_fight):
    await table.play(EVERYTHING.format(rules="d6") + "ref /encounter end" * (not in_a_fight))
    received, noted = [], 0

    async def receive(*called_with, **options):
        received.append(options)
        await called_with[-1].response.defer()

    for command in table.bot.tree.walk_commands():
        if hasattr(command, "callback"):
            monkeypatch.setattr(command, "_callback", receive)
    async for name, usual, option, choice in Sweep(table, table.ref).choices(["", "sw", "Aldric, "]):
        if choice["name"] != choice["value"]:
            noted += 1
            await table.ref(f"/{name}", **usual | {option: choice["name"]})
            assert choice["value"] in received.pop().values(), (name, option, choice)
    assert noted > (100 if in_a_fight else 20)


@pytest.mark.parametrize(
    "line", ['/hit amount:1 name:"Aldric, "', '/add name:X stats:"2 HD, sw"', "/attack attacker:Pikes target:Or"]
)
async def test_in_a_list_or_a_stat_line_the_label_is_the_value(table, line):
    await table.play(EVERYTHING.format(rules="d6"))
    choices = await table.ref.complete(line)
    assert choices
    assert all(choice["name"] == choice["value"] for choice in choices)
    assert (await table.ref.choose(line)).public


async def test_a_stat_line_that_cannot_be_read_is_left_as_it_was_typed(table):
    assert await table.ref.complete('/add name:X stats:"2 HD, swrod, plate"') == []


@pytest.mark.parametrize("rules", ["d6", "wargame"])
@pytest.mark.parametrize("who", ["ref", "ann", "bob"])
async def test_every_menu_is_edited_after_every_pick_refused_or_not(table, rules, who):
    """`Person.use` asserts it. Each menu is picked from twice, and the second pick is mostly refused."""
    await table.play(EVERYTHING.format(rules=rules) + "ref /joust start first:Aldric second:Duke")
    person, picked = getattr(table, who), set()
    for opener in ("^Act$", "^Pick for Aldric", "^(Siege|Ships)$", "^Attack$", "^As Pikes"):
        if any(re.search(opener, control.get("label", "")) for _, control in person.controls()):
            await person.press(opener)
    for message, control, shown in [(m, c, m.components) for m, c in person.controls() if "options" in c]:
        for _ in range(2):
            await person.use(message, control, shown, control["options"][0]["value"])
        picked.add(control["custom_id"].split(":")[1])
    assert "strike" in picked
    assert len(picked) > 2 or who == "bob"


async def test_a_board_that_was_posted_with_embeds_is_converted_and_its_buttons_work(table):
    await table.play("""
        ref /encounter start
        ann /join name:Aldric stats:"9 HD, sword"
        ref /add name:Brute stats:"9 HD"
    """)
    board = next(message for message in table.messages() if message.pinned)
    buttons = [c for c in controls_of(board.components) if c.get("label") in ("Attack", "Next")]
    board.flags, board.embeds = 0, [{"description": "As version 1.0 posted it"}]
    board.components = [{"type": 1, "components": buttons}]
    await table.restart()
    older = {control["label"]: (board, control, board.components) for control in buttons}
    assert "Attack Brute" in (await table.ann.press(older["Attack"])).labels
    assert "Turn 1" in (await table.ref.press(older["Next"])).public
    assert (board.flags & COMPONENTS_V2, board.embeds) == (COMPONENTS_V2, [])
    assert "turn 1" in words_of(board)


async def test_people_are_named_in_words_where_no_ping_is_meant(table):
    seen = await table.play('ref /encounter start\nref /add name:Aldric stats:"1 HD" player:@ann')
    assert "played by ann" in seen.public
    assert "<@" not in seen.public + table.board


async def test_the_black_suits_ask_to_be_drawn_as_text(table):
    await table.play(
        'ref /encounter start\nref /add name:Wyrm stats:"8 HD, fantasy"\nref /deck build creature:Wyrm cards:AS'
    )
    await table.ref("/deck peek")
    assert "A♠\ufe0e" in "".join(texts_of(table.messages()[-1].components))
