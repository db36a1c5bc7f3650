import pytest

from bot.game.combat.attack import Attack, MayRepeat
from bot.game.combat.blows import Attacked
from bot.game.combat.duel import BeginRound
from bot.game.combat.overrides import SetCondition
from bot.game.combat.parry import AnswerAttack, TimeOut
from bot.game.core.scene import Context
from bot.game.encounter import history
from bot.game.encounter.combatants import Edit, Remove
from bot.game.encounter.start_and_end import End, SetOption
from bot.game.movement import Move
from bot.game.siege.sailing import Cross
from bot.game.turns.phases import Next
from bot.rules.core.dice import Dice
from bot.rules.core.refusal import Refusal
from tests.support.game import ANN, BOB, REF, Fight


def duel(attacker="3 HD, mace", defender="3 HD, sword", **more):
    fight = Fight(Ann=defender, vs={"Orc": attacker}, **more)
    fight.do(Edit("Ann", player=ANN.user))
    return fight


def exchange(attacker, defender, rolled):
    """The hits that land, and how many dice strike back."""
    fight = duel(attacker, defender)
    fight.do(Attack("Ann", "Orc", parry=True), rolled)
    rolls = [event.roll for event in fight.events if isinstance(event, Attacked)]
    return rolls[0].hits, len(rolls[1].faces) if rolls[1:] else 0


@pytest.mark.parametrize(
    ("attacker", "defender", "rolled", "result"),
    [
        ("3 HD, mace", "3 HD, sword", "5 5 1  5 1 2", (1, 1)),  # one to one, and a miss pairs too
        ("2+1 HD, mace", "2 HD, sword", "2 2  2 6", (0, 1)),  # the 2 with the bonus is the one parried
        ("2 HD, mace", "2 HD, sword, shield", "4 4  4 1", (0, 2)),  # the 4 that the shield spoiled is not
        ("2 HD, mace, shield", "2 HD, sword, buckler", "6 6  6 6", (0, 0)),
        ("2 HD, mace, shield", "2 HD, sword, large shield", "6 6  6 6", (0, 2)),
        ("1 HD, mace, chain", "2 HD, sword", "1  2 3 4", (0, 3)),  # lighter: one more die
        ("1 HD, mace, chain", "2 HD, sword, encumbered", "1  2 3", (0, 2)),
        ("2 HD, mace", "2 HD, sword", "6 6  1 1", (2, 0)),  # the fallen do not strike back
        ("1 HD, spear", "2 HD, mace, dual wield", "1  2 3", (0, 2)),
    ],
)
def test_dice_pair_off(attacker, defender, rolled, result):
    assert exchange(attacker, defender, rolled) == result


@pytest.mark.parametrize(
    ("attacker", "how", "cause"),
    [
        ("spear", {}, "class 4"),
        ("mace", {"angle": "surprise"}, "surprised"),
        ("mace", {"mode": "mass"}, "man-to-man"),
        ("sling", {"missile": True}, "man-to-man"),
    ],
)
def test_what_cannot_be_parried_lands_at_once(attacker, how, cause):
    with pytest.raises(Refusal, match=cause):
        duel(attacker).do(Attack("Ann", "Orc", parry=True, **how))
    assert "1 hit" in duel(attacker).do(Attack("Ann", "Orc", **how), "6")


@pytest.mark.parametrize("condition", ["stunned", "pinned", "surprised"])
def test_the_helpless_are_not_asked(condition):
    fight = duel("mace")
    fight.do(SetCondition("Ann", condition))
    assert "1 hit" in fight.do(Attack("Ann", "Orc"), "6")


def test_a_parry_spends_an_attack():
    fight = duel("9 HD, mace")
    fight.do(Attack("Orc", "Ann"), "1 1 1")
    fight.do(Attack("Ann", "Orc", parry=True), "1 " * 9 + "2 2 2 1 1 1")
    assert "0 hits" in fight.do(Attack("Ann", "Orc"), "1 " * 9)
    fight.do(Next())
    assert "Parry, or take it" in fight.do(Attack("Ann", "Orc"))


@pytest.mark.parametrize("action", [Next(), End(), Attack("Orc", "Ann"), AnswerAttack("Ann", parries=False)])
def test_a_waiting_attack_lands_unparried(action):
    fight = duel()
    assert "[6]" not in fight.do(Attack("Ann", "Orc"), "6 1 1")
    assert fight.health("Ann") == "HD 3/3"
    fight.do(action)
    assert (fight.health("Ann"), fight.encounter.header.waiting) == ("HD 2/3", ())


def test_a_defender_who_acts_instead_may_fall_first():
    fight = duel()
    fight.do(Attack("Ann", "Orc"), "6 6 6")
    assert "falls before they can act" in fight.do(Attack("Orc"), by=ANN)
    assert fight.health("Orc") == "HD 3/3"


def test_only_the_defender_or_the_referee_answers():
    fight = duel()
    fight.do(Attack("Ann", "Orc"))
    with pytest.raises(Refusal, match="not yours"):
        fight.do(AnswerAttack("Ann"), by=BOB)
    assert "who parries" in fight.do(AnswerAttack(), by=ANN)


def test_a_held_attack_parries_the_next_blow_without_asking():
    fight = duel()
    fight.do(AnswerAttack(), by=ANN)
    assert "who parries: 0 hits" in fight.do(Attack("Ann", "Orc"), "6 5 4 6 5 4")
    assert fight["Ann"].acts.spent == 1


def test_a_question_times_out_only_when_its_time_is_up():
    fight = duel(options={"parry_timeout": "2"})
    fight.do(Attack("Ann", "Orc"), "6 1 1")
    fight.now = 119
    assert not fight.do(TimeOut())
    fight.now = 120
    assert "1 hit" in fight.do(TimeOut())


@pytest.mark.parametrize("name", ["Ann", "Orc"])
def test_removing_either_party_withdraws_the_question(name):
    fight = duel()
    fight.do(Attack("Ann", "Orc"))
    fight.do(Remove(name))
    assert not fight.encounter.header.waiting


def test_typed_dice_cannot_probe_a_waiting_attack():
    refusals = set()
    for rolled in ("6 6 1", "1 1 1"):
        fight = duel(options={"player_dice": "on"})
        fight.do(Attack("Ann", "Orc"), rolled)
        for probe, typed in ((Attack("Orc"), "1"), (AnswerAttack(), "6 6 6 1 1 1 1")):
            with pytest.raises(Refusal) as refused:
                fight.do(probe, typed, by=ANN)
            refusals.add(str(refused.value))
    assert len(refusals) == 2


def test_a_blow_from_the_rear_can_be_parried():
    assert "Parry, or take it" in duel("mace").do(Attack("Ann", "Orc", angle="rear"))


def test_a_parried_die_shows_only_its_face():
    told = duel("mace", "sword, shield").do(Attack("Ann", "Orc", parry=True), "1  1")
    assert "[1]" in told
    assert "→" not in told.split("Parry")[0]


def test_an_attack_on_a_creature_after_a_parry_is_told_that_half_of_the_turn_was_gone():
    fight = Fight(Ann="9 HD, sword", vs={"Orc": "mace", "Wyrm": "red dragon"})
    fight.do(Attack("Ann", "Orc", parry=True))
    assert "half of this turn" in fight.do(Attack("Wyrm", "Ann"), "1 1")
    assert "this turn's attacks" in fight.do(Attack("Wyrm", "Ann"), "1 1")


def test_beginning_a_duel_leaves_a_waiting_attack_unparried():
    fight = duel()
    fight.do(Attack("Ann", "Orc"), "6 1 1")
    assert "Ann strikes first" in fight.do(BeginRound("Orc"), by=ANN)
    assert (fight.health("Ann"), fight.encounter.header.waiting) == ("HD 2/3", ())


def test_an_answered_attack_can_be_made_again():
    fight = duel("3 HD, sword, dagger +1")
    fight.do(Attack("Ann", "Orc", weapon="dagger", bonus=2, extra_dice=-1), "1 1")
    fight.do(AnswerAttack(parries=False), by=ANN)
    fight.do(fight.event(MayRepeat).attack, "1 1")
    plan = fight.encounter.header.waiting[0].roll.plan
    assert (plan.why, plan.dice, plan.bonus) == ("Dagger against no armor", 2, 3)


@pytest.mark.parametrize(
    ("then", "told"),
    [
        (AnswerAttack(), "answered with a parry"),
        (AnswerAttack(parries=False), "the blow was taken"),
        (Move("Ann"), "the defender did something else"),
        (Next(), "when the turn ended"),
        (TimeOut(), "the time to answer ran out"),
        (Remove("Orc"), "never landed"),
    ],
)
def test_a_late_press_says_what_became_of_the_attack(then, told):
    fight = duel(options={"parry_timeout": "1m"})
    fight.do(Attack("Ann", "Orc"), "1 1 1")
    (waiting,) = fight.encounter.header.waiting
    fight.now = 61
    fight.do(then)
    with pytest.raises(Refusal, match=told):
        fight.do(AnswerAttack(token=waiting.token), by=ANN)


def refusals_under(throws, rules, action, rolled=None):
    """What Ann is told, for each throw of the attack that waits on her."""
    told = set()
    for throw in throws:
        fight = Fight(rules, Ann="2 HD, HP 7, sword", vs={"Orc": "2 HD, sword"})
        fight.do(Edit("Ann", player=ANN.user))
        fight.do(SetOption("player_dice", "on"))
        fight.do(Attack("Ann", "Orc"), throw)
        with pytest.raises(Refusal) as refused:
            fight.do(action, rolled, by=ANN)
        told.add(str(refused.value))
    return told


@pytest.mark.parametrize("mistake", [Cross("disembark", None, None), Move(toward="Orc")])
def test_a_mistaken_command_is_refused_even_when_the_waiting_blow_is_fatal(mistake):
    assert len(refusals_under(["1 1", "6 6"], "d6", mistake)) == 1


@pytest.mark.parametrize("parries", [True, False])
def test_refusing_typed_dice_does_not_count_the_waiting_hits(parries):
    throws = ["1 1 1 1", "6 6 1 1", "6 6 6 6"]
    assert len(refusals_under(throws, "odnd", AnswerAttack(parries=parries), "1 " * 9)) == 1


def test_undo_brings_back_a_blow_that_can_no_longer_be_parried():
    fight = Fight("2d6", Ann="3 HD, sword", vs={"Orc": "1 HD, sword"})
    fight.do(Edit("Ann", player=ANN.user))
    fight.do(Attack("Ann", "Orc"), "1 1")
    fight.do(Edit("Ann", "pike"))
    before = fight.encounter
    fight.do(Next())
    previous, context = history.previous_values(before, fight.encounter), Context(REF, Dice(fight.dice), fight.server)
    undone = history.restore(fight.encounter, previous, "Next", fight.events, context, redo=False)
    assert undone.encounter.header.waiting == before.header.waiting != ()
