"""Fighting by command and by button."""

import re

import pytest

from bot.display.combat.buttons import attack_button, read_attack
from bot.game.combat.attack import Attack
from tests.support.table import words_of


@pytest.fixture
async def fight(table):
    await table.play("""
        ref /encounter start
        ann /join name:Aldric stats:"3 HD, sword, sling, chain"
        ref /add name:Brute stats:"9 HD, mace"
    """)
    return table


async def test_two_taps_attack_and_a_second_tap_does_not(fight):
    await fight.ann.press("^Attack$")
    target = fight.ann.find("Brute")
    fight.dice.load(2, 2, 1)
    assert "Aldric attacks Brute: 2 hits" in (await fight.ann.press(target)).public
    assert "out of date" in (await fight.ann.press(target)).refusal
    assert "not yours" in (await fight.bob.press("Attack again")).refusal
    again = fight.ann.find("Attack again")
    assert "Aldric attacks" in (await fight.ann.press(again)).public
    assert "out of date" in (await fight.ann.press(again)).refusal


async def test_the_boards_menu_and_shoot_button(fight):
    assert "Aldric attacks Brute" in (await fight.ann.pick("Attack whom", "Brute")).public
    assert "Who do you play?" in (await fight.bob.pick("Attack whom", "Brute")).private
    await fight.ref("/next")
    await fight.ann.press("^Shoot$")
    assert "Sling against" in (await fight.ann.press("Shoot at Brute")).public


async def test_the_boards_menu_keeps_the_target_while_it_asks_who_attacks(fight):
    await fight.ref("/add name:Slingers stats:sling count:4 player:@ann")
    asked = await fight.ann.pick("Attack whom", "Brute")
    assert "Who attacks Brute?" in asked.private
    assert "Slingers (4) shoot at Brute" in (await fight.ann.press("As Slingers")).public
    assert "As Aldric" in (await fight.ref.pick("Attack whom", "Brute")).labels


async def test_the_referee_picks_among_many(fight):
    await fight.ref("/add name:Rat stats:dagger count:30 separate:true")
    await fight.ref.press("^Attack$")
    await fight.ref.press("More names")
    await fight.ref.pick("^Act for", "Rat 30")
    assert "Rat 30 strikes at Aldric" in (await fight.ref.press("Attack Aldric")).public


def test_a_button_carries_an_attacks_particulars():
    attack = Attack((3, 4), 2, missile=True, figures=5, weapon="long bow", mode="mass", bonus=-2, distance=0, seen=9)
    (button,) = attack_button("Again", attack)
    assert read_attack(*map(str, button.args)) == attack


async def test_a_parry_question_pings_the_defender_and_outlives_a_restart(fight):
    asked = await fight.ref('/attack attacker:Brute target:Aldric rolled:"6 5 1 1 1 1 1 1 1"')
    assert (asked.pings, asked.labels) == ({fight.ann.id}, ["Parry", "Take it", "Join", "Act", "Next"])
    await fight.restart()
    assert "not yours" in (await fight.bob.press("^Parry")).refusal
    button = fight.ann.find("^Parry")
    fight.dice.load(6, 2, 3, 2, 1)
    result = (await fight.ann.press(button)).public
    assert "who parries: 1 hit" in result
    assert "Counter-attack by Aldric: 1 hit" in result
    assert "no longer waiting" in (await fight.ann.press(button)).refusal
    assert "Take it" in (await fight.ref("/undo")).labels
    assert "2 hits" in (await fight.ann("/parry take_it:true")).public


async def test_an_unanswered_question_times_out(fight):
    await fight.play("ref /encounter set option:parry_timeout value:5m\nref /attack attacker:Brute target:Aldric")
    later = fight.bot.app.encounters.clock() + 302
    fight.bot.app.encounters.clock = lambda: later
    await fight.env.advance_time(302)
    assert "No answer came in time" in words_of(fight.messages()[-1])


async def test_next_pressed_twice_moves_on_once(fight):
    button = fight.ref.find("Next")
    assert "Turn 1" in (await fight.ref.press(button)).public
    assert "out of date" in (await fight.ref.press(button)).refusal


async def test_a_phase_pings_only_those_who_act(fight):
    await fight.play("ref /edit name:Brute player:@bob\nref /encounter set option:turns value:phases")
    assert (await fight.ref("/next")).pings == {fight.ann.id, fight.bob.id}
    assert "in secret" in (await fight.ann('/declare text:"Back away"')).refusal
    fight.dice.load(2, 6)
    assert (await fight.ref.press("Next")).pings == {fight.bob.id}
    assert (await fight.bob.press("Move last")).pings == {fight.ann.id}
    assert "60 feet" in (await fight.ann("/move")).public
    assert "begins Light" in (await fight.ann("/cast spell:Light level:1")).public


async def test_a_due_morale_check_is_a_button(fight):
    await fight.play("ref /add name:Mob stats:6x\nref /hit name:Mob amount:2")
    button = fight.ref.find("Check morale")
    assert "not yours" in (await fight.ann.press(button)).refusal
    fight.dice.load(1, 2)
    assert "routed" in (await fight.ref.press(button)).public
    assert "routed" in fight.board
    assert "no longer due" in (await fight.ref.press(button)).refusal


async def test_duel_and_grapple(fight):
    assert "Aldric strikes first" in (await fight.ann("/duel target:Brute")).public
    assert "Aldric attacks Brute" in (await fight.ann.press("Strike as Aldric")).public
    fight.dice.load(1, 1, 1)
    assert "no grip" in (await fight.ann("/grapple target:Brute")).public


@pytest.mark.parametrize(
    ("command", "result"),
    [
        (
            '/attack attacker:"2 HD, mace" target:"3 HD, sword" parry:true rolled:"6 4 6 1 1 2 2"',
            "Counter-attack by 3 HD, sword: 2 hits",
        ),
        ('/shoot attacker:"2 HD, sling" target:ogre rolled:"6 1"', "shoots at Ogre: 1 hit"),
        ('/grapple attackers:"2 HD, chain" target:"1 HD" rolled:"6 6 2 2 3"', "pinned"),
        ('/grapple attackers:"orc, gnoll" target:"1 HD" rolled:"4 1 3 1 1 1 2"', "= 3 against [2] = 2"),
        ('/grapple attackers:"2 HD, 1 HD" target:"1 HD" rolled:"1 1 4 2 3"', "= 2 against [3] = 3"),
        ('/grapple attackers:"ogre, 1 HD" target:"1 HD" rolled:"2 4 3"', "= 4 against [3] = 3"),
        ('/attack attacker:"6 HD" target:"red drag" rolled:"6 6"', "attacks Red Dragon: 2 hits"),
        ('/morale name:"elite" rolled:"2 3"', "wavers"),
        ('/save names:"Tom, Ida" rolled:"4 3"', "Ida fails"),
        ('/initiative rolled:"2 5"', "initiative goes to Foes"),
        ('/reaction bonus:1 rolled:"4 4"', "friendly"),
        ('/roll expression:"3d1x10 # gold"', "gold: 30"),
    ],
)
async def test_rolls_that_need_no_encounter(table, command, result):
    seen = await table.ann(command)
    assert result in seen.public
    assert not seen.labels
    assert await table.encounter() is None


@pytest.mark.parametrize("command", ["/attack", "/odds attack"])
async def test_a_name_used_after_its_fight_has_ended_is_told_why_it_is_unknown(fight, command):
    await fight.ref("/encounter end")
    assert "no encounter here" in (await fight.ann(f"{command} attacker:Aldric target:Brute")).refusal


async def test_a_side_roll_leaves_the_encounter_alone(fight):
    before = await fight.encounter()
    assert "Side roll" in (await fight.ann('/attack attacker:"2 HD" target:"1 HD"')).public
    assert "Nobody here" in (await fight.ann('/attack attacker:"2 HD" target:Brute')).refusal
    assert await fight.encounter() == before


async def test_thousands_of_dice_are_shown_as_counts(table):
    seen = await table.ann('/attack attacker:"2000x 5 HD" target:"2000x 100 HD"')
    assert " hits" in seen.public.splitlines()[0]
    assert re.search(r"These scored: \d+ sixes", seen.public)
    assert "10,000" in (await table.ann('/attack attacker:"2000x 6 HD" target:"1 HD"')).refusal


async def test_the_board_gives_surprise_no_count_of_turns(fight):
    fight.dice.load(1, 6)
    await fight.ref("/initiative surprise:true")
    shown = (await fight.ref("/encounter status")).public
    assert "HD 3/3 · surprised\n" in shown


async def test_the_act_panel_reaches_every_side_of_every_unit_on_the_ice(table):
    await table.ref("/encounter start scenario:ice")
    await table.ref.press("^Orders$")
    await table.ref.pick("Choose who acts", "Teutonic")
    aims = [option["label"] for option in table.ref.find("^Charge…")[1]["options"]]
    await table.ref.press("More names")
    aims += [option["label"] for option in table.ref.find("^Charge…")[1]["options"]]
    assert len(set(aims)) == 9 * 3  # the Russians' seven units and two commanders
    assert aims[:3] == [f"Charge Alexander's Druzhina, {angle}" for angle in ("front", "flank", "rear")]
