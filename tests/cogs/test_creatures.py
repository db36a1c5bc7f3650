"""The deck, weaknesses and the bestiary, through the real commands."""

import re

import pytest

from bot.display.encounter.board import board

CARD = r"(?:10|[2-9AJQ])[♦♥♠♣]"


@pytest.fixture
async def lair(table):
    await table.play("""
        ref /encounter start
        ann /join name:Aldric stats:"20 HD, sword, longbow"
        ref /add name:Wyrm stats:"20 HD, fantasy"
        ref /deck build creature:Wyrm cards:"AS 2h 7c"
    """)
    return table


async def test_the_card_goes_by_dm_and_the_channel_gets_a_cue(lair):
    drawn = await lair.ref("/deck draw")
    card = re.search(CARD, drawn.dm.splitlines()[0])[0]
    assert f"<#{lair.channel.id}>" in drawn.dm
    assert re.search("Wyrm: .*, and ", drawn.public)
    assert not re.search(CARD, drawn.public + lair.board)
    again = await lair.ref("/deck draw")
    assert (card in again.dm, again.public) == (True, "")
    assert card in (await lair.ref("/deck peek")).refusal
    assert "None yet" in (await lair.ann("/deck seen")).private
    assert card in (await lair.ref("/deck resolve")).public
    assert card in (await lair.ann("/deck seen")).private
    assert "shuffles" in (await lair.ref("/deck shuffle")).public


async def test_the_dms_button_resolves_in_the_channel_and_draws_the_next(lair):
    card = re.search(CARD, (await lair.ref("/next")).dm)[0]
    button = lair.ref.find("Resolve")
    seen = await lair.ref.press(button)
    assert card in seen.public
    assert re.search(CARD, seen.dm)[0] not in seen.public
    assert "Turn 2" in seen.public
    assert "already been resolved" in (await lair.ref.press(button)).dm


async def test_with_dms_closed_the_card_comes_privately(lair):
    lair.ref.close_dms()
    seen = await lair.ref("/deck draw")
    assert re.search(CARD, seen.private)
    assert not re.search(CARD, seen.public)
    assert re.search(CARD, (await lair.ref.press("Resolve")).public)


async def test_one_undo_takes_back_a_whole_next(lair):
    await lair.ref("/next")
    for _ in range(3):
        before = await lair.encounter()
        lair.dice.load(1)
        await lair.play("ref /next\nref /undo")
        after = await lair.encounter()
        assert (after.header, after.combatants) == (before.header, before.combatants)
        await lair.ref("/redo")
    assert (await lair.combatant("Aldric")).health.member_left == 18


async def test_a_draw_alone_starts_an_encounter_without_a_board(table):
    seen = await table.ann('/deck draw creature:"red dragon"')
    assert re.search(CARD, seen.dm)
    assert not table.channel.pinned_messages()
    assert re.search(CARD, (await table.ann("/deck resolve")).public)


async def test_a_rumor_and_a_revelation(lair):
    await lair.play('ref /creature weakness name:"Blind eye" position:side rumor:"It never turns left"')
    assert "Blind" not in (await lair.ann("/show name:Wyrm")).text
    assert "never turns left" in (await lair.ref("/creature rumor")).public
    assert "Blind eye: An attack from its side has +2" in (await lair.ref("/creature reveal weakness:blind")).public
    assert "Blind" in (await lair.ann("/show name:Wyrm")).text
    assert "Offensive action" in (await lair.ref("/creature act rolled:4")).dm


async def test_a_whole_fight_by_buttons_alone(table):
    await table.play(
        'ref /encounter start\nann /join name:Aldric stats:"14 HD, sword, longbow"\nref /add name:"red dragon"'
    )
    await table.ref.press("^Reveal")
    for turn in range(30):
        await table.ref.press("^Next")
        await table.ann.pick("Change position", ("side", "Behind")[turn % 2])
        await table.ann.press("^Act$")
        await table.ann.press("^(Attack|Shoot at) Red Dragon")
        if (await table.combatant("Red Dragon")).fallen:
            break
    assert "HD 0/10" in table.board


async def test_a_ties_choice_and_a_hopeless_roll_are_buttons(lair):
    lair.dice.load(3, 3)
    await lair.ann("/attack target:Wyrm")
    assert "moves behind Wyrm" in (await lair.ann.press("Go behind")).public
    await lair.ref("/next")
    await lair.ann.press("^Act$")
    lair.dice.load(6, 6)
    assert "moves on to Wyrm" in (await lair.ann.pick("something else", "Climb")).public
    assert "cannot succeed" in (await lair.ann("/attack target:Wyrm bonus:-6")).refusal
    assert "0 hits" in (await lair.ann.press("Roll anyway")).public


async def test_a_server_saves_amends_and_deletes_its_own_entries(table):
    await table.play("""
        ref /bestiary save name:"Bog king" stats:"ogre, 7 HD" cards:"AS 5c" about:"Smells of peat"
        ref /bestiary save name:"bog king" stats:plate
        ref /creature weakness creature:"Bog king" name:Salt
        ref /deck build creature:"Bog king" cards:"AH 9d"
    """)
    assert re.search("(?s)7 HD.*plate.*A♥ 9♦.*Salt", (await table.ref("/bestiary show name:bog")).private)
    shown = (await table.ann("/bestiary show name:bog")).private
    assert "peat" in shown
    assert not re.search(f"{CARD}|Salt", shown)
    assert "Bog king" in (await table.ann("/bestiary list")).private
    assert "Salt" in (await table.play('ref /encounter start\nref /add name:"Bog king"')).private
    table.go("far")
    assert "bestiary has no" in (await table.ref('/bestiary show name:"Bog king"')).refusal
    table.go("table")
    await table.play('ref /bestiary delete name:"Bog king"')
    assert "built in" in (await table.ref("/bestiary delete name:ogre")).refusal
    assert "bestiary has no" in (await table.ref('/bestiary show name:"Bog king"')).refusal


async def test_the_rank_table_belongs_to_the_server_and_not_to_whoever_starts_a_fight(table):
    await table.ann("/encounter start")
    assert "not enough" in (await table.ann("/deck action rank:2 name:Spit")).refusal
    seen = await table.ref('/deck action rank:2 name:Spit cues:"it gurgles | it purses its lips" hits:3 save:0')
    assert "2 Spit: 3 hits, no save" in seen.private
    assert "rest" in (await table.ref("/deck action rank:ace hits:1")).refusal
    assert "Spit" not in (await table.ref("/deck action rank:2 reset:true")).private


async def test_show_names_the_action_that_a_weakness_waits_for(table):
    await table.play('ref /encounter start\nref /add name:"red dragon"\nref /creature reveal weakness:"the throat"')
    for user in (table.ref, table.ann):
        assert "readies Dragonfire" in (await user("/show name:red")).text


def position_menus(encounter):
    return [c for row in board(encounter).rows for c in row if c.verb == "position"]


async def test_under_the_books_rules_positions_wait_for_a_card_and_take_no_roll(table):
    await table.play('ref /encounter start rules:2d6\nann /join name:Aldric stats:"4 HD"\nref /add name:"red dragon"')
    assert not position_menus(await table.encounter())
    await table.ref("/next")
    (menu,) = position_menus(await table.encounter())
    assert "successful roll" not in repr(menu)
    assert "moves on to" in (await table.ann.pick("Change position", "On it")).public


async def test_a_wall_makes_no_saving_throw(table):
    await table.play('ref /encounter start\nref /add name:"stone wall"')
    assert "makes no saving throws" in (await table.ref("/save names:stone")).refusal


async def test_a_slip_in_a_side_roll_is_refused_as_a_stat_line(lair):
    assert "Did you mean sword" in (await lair.ann('/attack attacker:"3 HD, swrod" target:"4 HD"')).refusal
    assert "every party" in (await lair.ann('/attack attacker:"3 HD" target:Wyrm')).refusal


async def test_hit_points_alone_get_a_note_under_d6(lair):
    assert "has 1 HD" in (await lair.ref('/add name:Thug stats:"HP 9"')).public
