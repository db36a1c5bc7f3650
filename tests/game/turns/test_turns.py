import re
from copy import copy

import pytest

from bot.display.core.wording import Reader
from bot.display.encounter.board import board
from bot.game.combat.attack import Attack
from bot.game.combat.grapple import Grapple
from bot.game.combat.overrides import SetCondition
from bot.game.encounter.combatants import Edit
from bot.game.encounter.start_and_end import SetOption
from bot.game.magic import Cast
from bot.game.movement import Move
from bot.game.turns.declarations import Declare
from bot.game.turns.initiative import Initiative, React
from bot.game.turns.phases import ChooseOrder, Next, PhaseBegan
from bot.rules.core.refusal import Refusal
from tests.support.game import ANN, BOB, Fight


def skirmish(ann="9 HD, sword", **options):
    fight = Fight(Ann=ann, vs={"Orc": "9 HD, spear"}, options=options)
    fight.do(Edit("Ann", player=ANN.user))
    return fight


def walk(fight, actions=None):
    """The phases of the next turn. `actions` are played in the phase of that key."""
    phases, turn = [], fight.encounter.header.turn + 1
    while fight.do(Next()) and fight.encounter.header.turn == turn:
        phases.append(fight.encounter.header.phase)
        if action := (actions or {}).get(phases[-1]):
            fight.do(action)
    return " ".join(phases)


def test_a_quick_turn_rolls_initiative_and_clears_who_has_acted():
    fight = skirmish()
    fight.do(Attack("Orc", "Ann"))
    fight.dice.load(3, 3, 2, 5)
    assert "Turn 1\nFoes go first" in fight.do(Next())
    assert not fight["Ann"].acts.spent


def test_phases_with_nothing_to_do_are_skipped():
    busy = walk(
        skirmish("9 HD, sword, sling", turns="phases"),
        {"declarations": Cast("Sleep", "Ann"), "melee": Attack("Orc", "Ann")},
    )
    assert busy == "declarations initiative move counter-move magic missiles melee second-melee"
    idle = walk(Fight(A="sword", vs={"B": "mace"}, options={"turns": "phases"}))
    assert idle == "declarations initiative move counter-move melee"


def test_the_winner_chooses_and_each_phase_names_who_acts():
    fight = skirmish(turns="phases")
    fight.do(Next())
    fight.dice.load(6, 1)
    fight.do(Next())
    choose = ChooseOrder(first=False, token=fight.encounter.header.choice)
    with pytest.raises(Refusal, match="belongs to Party"):
        fight.do(choose, by=BOB)
    fight.do(choose, by=ANN)
    assert [who.name for who in fight.event(PhaseBegan).actors] == ["Orc"]
    assert "out of phase" in fight.do(Move(), by=ANN)
    assert "Counter-move: Party" in fight.do(Next())
    assert "Turn 2" in fight.do(Next(whole_turn=True))


def test_an_ambusher_gets_the_choice_without_a_roll():
    fight = skirmish(turns="phases")
    fight.do(Next())
    fight.do(Initiative(ambush="foes"))
    fight.dice.load(6, 1)
    assert "initiative goes to Foes" in fight.do(Next())


def test_surprise_on_one_or_two():
    fight = skirmish()
    fight.do(Initiative(surprise=True), "3 2 6 1")
    assert (fight["Ann"].has("surprised"), fight["Orc"].has("surprised")) == (False, True)


@pytest.mark.parametrize(
    ("rolled", "mood"), [("2 3", "hostile"), ("3 3", "uncertain"), ("4 4", "uncertain"), ("4 5", "friendly")]
)
def test_reaction(rolled, mood):
    assert mood in skirmish().do(React(), rolled)


def test_a_timed_condition_runs_out():
    fight = skirmish()
    fight.do(SetCondition("Orc", "blinded", turns=2))
    assert ["no longer blinded" in fight.do(Next()) for _ in range(2)] == [False, True]


def test_a_declaration_is_secret_until_the_next_next():
    fight = skirmish()
    assert not fight.do(Declare("Run"), by=ANN)
    fight.do(Declare("Hide"), by=ANN)
    told = fight.do(Next())
    assert "Ann declared: *Hide*" in told
    assert "Run" not in told


def test_an_undisturbed_spell_takes_effect_in_its_turn():
    fight = skirmish()
    fight.do(Cast("Sleep", target="Orc"), by=ANN)
    assert "Ann casts Sleep at Orc" in fight.do(Next())


@pytest.mark.parametrize("missile", [False, True])
@pytest.mark.parametrize("attacked_first", [False, True])
def test_a_disturbed_spell_is_postponed_a_turn(missile, attacked_first):
    fight = skirmish("4 HD")
    steps = [(Cast("Sleep", "Ann"), None), (Attack("Ann", "Orc", missile=missile), "1 " * 9)]
    told = [fight.do(*step) for step in (steps[::-1] if attacked_first else steps)]
    assert "postponed" in told[1]
    assert ["takes effect" in fight.do(Next()) for _ in range(2)] == [False, True]


@pytest.mark.parametrize(("line", "noted"), [("4 HD, sling", True), ("4+1 HD, sling", False)])
def test_only_a_hero_splits_a_move_round_a_shot(line, noted):
    fight = skirmish(line)
    fight.do(Move("Ann"))
    fight.do(Attack("Orc", "Ann", missile=True))
    assert ("may not split" in fight.do(Move("Ann"))) == noted


def test_next_says_when_only_one_side_is_left():
    fight = skirmish()
    assert "wins" not in fight.do(Next())
    fight.do(SetCondition("Orc", "routed"))
    assert "Party wins" in fight.do(Next())


def test_a_condition_that_runs_out_for_several_takes_one_line_without_the_hidden():
    fight = Fight(Ann="1 HD", Bob="1 HD", Spy="1 HD")
    fight.do(Edit("Spy", hidden=True))
    fight.do(SetCondition("Ann, Bob, Spy", "prone", turns=1))
    assert fight.do(Next()) == "Ann and Bob: no longer prone\n### Turn 1"


def test_a_spell_begun_before_the_first_turn_waits_for_its_phase():
    fight = skirmish(turns="phases")
    fight.do(Cast("Sleep", "Ann"))
    landed = [fight.encounter.header.current_phase for _ in range(6) if "takes effect" in fight.do(Next())]
    assert [phase.title for phase in landed] == ["Artillery and magic"]


@pytest.mark.parametrize(("in_melee", "heard"), [(False, "Ann begins Sleep at Orc"), (True, "Sleep is postponed")])
def test_a_spell_begun_among_the_declarations_is_secret_until_the_next_next(in_melee, heard):
    fight = skirmish(turns="phases")
    fight.do(Next())
    if in_melee:
        fight.do(Attack("Ann", "Orc", parry=False), "1 " * 9)
    declaring = copy(fight)
    declaring.do(Declare("Wait"), by=ANN)
    shown = board(declaring.encounter)
    assert not fight.do(Cast("Sleep", target="Orc"), by=ANN)
    assert heard in fight.told(Reader(user=ANN.user))
    assert not fight.told(Reader(user=BOB.user))
    assert board(fight.encounter) == shown
    assert heard in fight.do(Next())
    assert "casting Sleep" in board(fight.encounter).panels[0].text
    assert "Sleep" not in fight.do(Next())


def test_a_stun_is_shown_with_the_turns_that_it_was_said_to_last():
    fight = Fight("odnd", Ann="fighter 1, plate", vs={"Orc": "1 HD"})
    assert "stunned for 2" in fight.do(Grapple("Orc", "Ann"), "6 5 3")
    shown = []
    for _ in range(4):
        shown += re.findall(r"stunned \((.*?)\)", board(fight.encounter).panels[0].text)
        fight.do(Next())
    assert shown == ["2 turns", "2 turns", "1 turn"]


def test_a_stunned_casters_spell_is_not_put_down_to_melee():
    fight = skirmish()
    fight.do(Cast("Sleep", "Ann"))
    fight.do(SetCondition("Ann", "stunned"))
    assert "Ann is unable to act: Sleep is postponed" in fight.do(Next())


@pytest.mark.parametrize(("value", "described"), [("on", True), ("off", False)])
def test_a_switch_is_described_only_when_it_is_turned_on(value, described):
    assert ("The wounded fight" in skirmish().do(SetOption("wounds_cost_dice", value))) == described
