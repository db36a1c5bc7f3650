"""Secrets and buttons, where one mechanic meets another."""

import pytest

BATTLE = """
    ref /encounter start rules:wargame
    ref /encounter set option:turns value:quick
    ref /add name:Pikes stats:"20x heavy foot" player:@ann
    ref /add name:Levy stats:"20x light foot"
"""


@pytest.mark.parametrize("button", ["^Move$", "^Rest$"])
async def test_an_order_is_obeyed_once_in_a_turn(table, button):
    await table.play(BATTLE + "ref /encounter set option:fatigue value:on\nref /next")
    await table.ann.press("^Orders$")
    order = table.ann.find(button)
    assert "Pikes" in (await table.ann.press(order)).public
    assert "can no longer do that" in (await table.ann.press(order)).refusal
    await table.ref("/next")
    assert "Pikes" in (await table.ann.press(order)).public


async def test_a_commander_is_placed_once_by_the_menu(table):
    await table.play(BATTLE + 'ref /add name:Duke stats:"3 HD, commander" side:Party')
    await table.ann.press("^Orders$")
    menu = table.ann.find("Where is the commander")
    assert "within 12 inches of Pikes" in (await table.ann.pick(menu, "within")).public
    assert "out of date" in (await table.ann.pick(menu, "within")).refusal


async def test_a_round_is_fought_once_though_a_blow_waits_for_a_parry(table):
    await table.play("""
        ref /encounter start rules:wargame
        ref /encounter set option:turns value:quick
        ref /add name:Aldric stats:"9 HD, dagger, plate" player:@ann
        ref /add name:Guard stats:"9 HD, spear, plate"
    """)
    await table.ref.press("^Orders$")
    await table.ref.press("As Guard")
    menu = table.ref.find("^Attack a flank")
    assert "Parry, or take it" in (await table.ref.pick(menu, "Aldric, flank")).public
    assert "out of date" in (await table.ref.pick(menu, "Aldric, flank")).text


async def test_taking_a_position_never_sails_a_ship(table):
    await table.play("""
        ref /encounter start
        ref /add name:"red dragon"
        ref /add name:Petrel stats:bireme player:@ann
    """)
    assert "which Petrel is not" in (await table.ann("/move position:side")).refusal
    await table.play('ref /add name:Marines stats:"6x, 1 HD" player:@ann\nann /move position:side')
    assert "side" in (await table.combatant("Marines")).positions.values()


async def test_a_hidden_commander_leaves_no_mark_on_the_board_or_in_the_odds(table):
    await table.play(BATTLE + 'ref /add name:Duke stats:"3 HD, commander" hidden:true')
    asked = "/odds attack attacker:Levy target:Pikes"
    board, odds = table.board, (await table.ann(asked)).private
    await table.ref("/unit command name:Duke unit:Levy")
    assert (table.board, (await table.ann(asked)).private) == (board, odds)
    assert "commander" not in (await table.ann("/show name:Levy")).private
    await table.ref("/edit name:Duke hidden:false")
    assert "with commander" in table.board
    assert (await table.ann(asked)).private != odds


async def test_a_hidden_traitor_does_not_lift_the_veil_from_the_foes(table):
    await table.play("""
        ref /encounter start
        ref /encounter set option:enemy_health value:words
        ref /add name:Orc stats:"3 HD"
        ref /add name:Traitor stats:"2 HD" side:Foes player:@bob hidden:true
    """)
    assert "Orc unhurt" in table.board


async def test_no_button_in_the_open_is_aimed_at_someone_hidden(table):
    await table.play("""
        ref /encounter start
        ref /add name:Aldric stats:"1 HD, sword" side:Party
        ref /add name:Shade stats:"9 HD" hidden:true
    """)
    for command in ("/duel", "/attack"):
        seen = await table.ref(f"{command} attacker:Aldric target:Shade")
        assert ("Someone unseen" in seen.public, seen.labels) == (True, ["Join", "Act", "Next"])


async def test_typed_dice_do_not_make_a_secret_action_public_when_it_is_undone(table):
    await table.play("""
        ref /encounter start
        ref /add name:Orcs stats:"9x, 1 HD"
        ref /morale name:Orcs secret:true rolled:"3 3"
    """)
    for command in ("/undo", "/redo"):
        assert "something behind the screen" in (await table.ref(command)).public


async def test_the_check_of_someone_hidden_does_not_settle_what_their_side_owes(table):
    await table.play("""
        ref /encounter start
        ref /add name:Orc stats:"1 HD" count:3 separate:true
        ref /add name:Shade stats:"1 HD" hidden:true
        ref /hit name:"Orc 1, Orc 2" amount:1
        ref /morale name:Shade
    """)
    assert "Foes: morale check due" in table.board


async def test_a_knight_cannot_be_hidden_in_the_middle_of_a_joust(table):
    await table.play("""
        ref /encounter start
        ref /add name:Aldric stats:"3 HD" player:@ann
        ref /add name:Rival stats:"3 HD"
        ref /joust start first:Aldric second:Rival
    """)
    assert "/joust stop" in (await table.ref("/edit name:Rival hidden:true")).refusal


async def test_no_button_of_an_ended_encounter_acts_in_it_or_in_the_next(table):
    set_up = """
        ref /add name:"red dragon"
        ref /add name:Aldric stats:"9 HD, sword" player:@ref
        ref /add name:Rival stats:"9 HD, sword"
        ref /add name:Keep stats:"stone wall"
        ref /add name:Tub stats:bireme
        ref /next
        ref /duel attacker:Rival target:Aldric
        ref /attack attacker:Rival target:Aldric mode:man-to-man
        ref /siege assault attacker:Pikes target:Keep
        ref /siege attack target:Tub engine:"light catapult"
        ref /joust start first:Aldric second:Rival
        ref /unit charge name:Pikes target:Levy
    """
    await table.play(BATTLE + set_up)
    for panel in ("^Orders$", "^Attack$", "^Siege$", "^Pick for Aldric"):
        await table.ref.press(panel)
    await table.ref.pick("Act for", "Levy")
    old = [(message, control, message.components) for message, control in table.ref.controls()]
    assert len(old) > 25
    # The second encounter is set up alike, so that its ids and tokens are the same.
    for script in ("ref /encounter end", BATTLE + set_up):
        await table.play(script)
        for message, control, shown in old:
            seen = await table.ref.use(message, control, shown, control.get("options", [{}])[0].get("value"))
            assert "out of date" in seen.text, control
            assert not seen.public


async def test_a_note_on_reloading_does_not_make_a_secret_shot_public_when_it_is_undone(table):
    await table.play(
        BATTLE
        + """
        ref /add name:Lair stats:"stone wall" hidden:true
        ref /add name:Gunners stats:"6x light foot" hidden:true
        ref /add name:Tub stats:bireme
        ref /ship embark name:Tub troops:Gunners
        ref /next
        ref /siege attack target:Lair engine:catapult attacker:Gunners
        ref /siege attack target:Lair engine:catapult attacker:Gunners
    """
    )
    assert "something behind the screen" in (await table.ref("/undo")).public
