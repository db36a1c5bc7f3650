"""Each answer against every way that the game's own action can go."""

from fractions import Fraction

import pytest

from bot.game.combat.attack import Attack
from bot.game.combat.blows import Attacked, WeaponBroke
from bot.game.combat.grapple import Grapple, Grappled
from bot.game.combat.morale import CheckMorale, MoraleChecked
from bot.game.combat.overrides import Hit
from bot.game.combat.parry import AnswerAttack
from bot.game.encounter.combatants import Add, Edit
from bot.game.odds.morale import morale_odds
from bot.game.odds.parrying import ParryWeighed
from bot.game.odds.questions import asking
from bot.game.siege.attack import SiegeAttack, SiegeShot
from bot.rules.core.refusal import Refusal
from tests.support.every_roll import chance_that, fractions
from tests.support.game import ANN, Fight
from tests.support.odds import ask, context, named, played_out


def first(outcome, kind):
    return next(event for event in outcome.events if isinstance(event, kind))


def assert_odds(odds, played):
    """`played` has the chance of each number of hits, and whether the target fell."""
    assert odds.exact
    assert fractions(odds.hits.ways) == {hits: chance_that(played, lambda r, n=hits: r[0] == n) for hits, _ in played}
    assert odds.fells == chance_that(played, lambda result: result[1])


@pytest.mark.parametrize(
    ("rules", "attacker", "target", "particulars"),
    [
        ("d6", "3+1 HD, sword", "2 HD, leather, shield", {}),
        ("d6", "3x, spear", "4x, 1/2 HD", {"figures": 2, "bonus": 1}),
        ("d6", "2 HD, short bow", "1 HD, shield", {"missile": True, "extra_dice": 1}),
        ("d6", "5 HD, sword +2", "3 HD, fantasy", {}),
        ("2d6", "1 HD, sword", "1 HD, chain", {"angle": "rear"}),
        ("2d6", "3x, heavy foot", "2x, light foot", {}),
        ("2d6", "14x, longbow", "6x, light foot", {"missile": True}),
        ("2d6", "1 HD, longbow", "1 HD, plate", {"missile": True, "distance": 10}),
        ("2d6", "fighter 8, sword", "red dragon", {}),
        ("odnd", "1 HD, sword", "HP 4, leather", {}),
        ("odnd", "2x, halberd", "HP 7", {"figures": 1}),
        ("wargame", "12x, light foot, longbow", "6x, light foot", {"missile": True}),
        ("wargame", "sword", "plate", {}),
        ("wargame", "10x, light foot, longbow", "hero", {"missile": True}),
    ],
)
def test_an_attack(rules, attacker, target, particulars):
    fight = Fight(rules, Aldric=attacker, vs={"Orc": target})
    played = played_out(
        fight,
        Attack("Orc", "Aldric", **particulars),
        lambda outcome: (first(outcome, Attacked).roll.hits, named(outcome, "Orc").fallen),
    )
    way = "missile" if particulars.get("missile") else None
    assert_odds(*ask(fight, "Orc", "Aldric", way, **particulars), played)


def test_a_melee_of_units_gives_both_sides():
    fight = Fight("wargame", Foot="8x, heavy foot", vs={"Horse": "6x, light horse"})
    ours, theirs = ask(fight, "Horse", "Foot")
    # Heavy foot roll a die for two figures at light horse, who stand still and so strike as armored foot.
    assert (ours.doer, ours.hits.mean) == ("Foot", Fraction(4, 6))
    assert (theirs.doer, theirs.hits.mean) == ("Horse", 2)


@pytest.mark.parametrize(
    ("rules", "target", "engine", "scatter"),
    [("d6", "stone wall", "trebuchet", False), ("d6", "1 HD", "ballista", False), ("2d6", "mantlet", "bombard", True)],
)
def test_a_siege_attack(rules, target, engine, scatter):
    fight = Fight(rules, vs={"Mark": target})
    played = played_out(
        fight,
        SiegeAttack("Mark", engine, scatter=scatter),
        lambda outcome: (first(outcome, SiegeShot).roll.hits, named(outcome, "Mark").fallen),
    )
    assert_odds(*ask(fight, "Mark", engine=engine, scatter=scatter), played)


@pytest.mark.parametrize(
    ("rules", "party", "won"),
    [
        ("d6", {"A": "1 HD", "B": "1 HD"}, "pinned"),
        ("odnd", {"A": "1 HD"}, "stunned"),
        ("2d6", {"A": "2x, 1/2 HD"}, "pinned"),
    ],
)
def test_a_grapple(rules, party, won):
    fight = Fight(rules, vs={"Orc": "1 HD"}, **party)
    played = played_out(fight, Grapple("Orc", ", ".join(party)), lambda outcome: first(outcome, Grappled).outcome)
    (odds,) = ask(fight, "Orc", ", ".join(party), "grapple")
    assert list(odds.outcomes.values()) == [played[outcome] for outcome in ("won", "tied", "lost", "no hold")]
    assert won in next(iter(odds.outcomes))


def test_breaking_free():
    fight = Fight(Aldric="2 HD", vs={"Orc": "1 HD"})
    fight.do(Grapple("Orc", "Aldric"), "6 6 6 6 1")
    played = played_out(fight, Grapple("Aldric", "Orc"), lambda outcome: first(outcome, Grappled).outcome)
    assert ask(fight, "Aldric", "Orc", "grapple")[0].outcomes == {
        "free": played["free"],
        "still pinned": played["held"],
    }


@pytest.mark.parametrize("rules", ["d6", "2d6", "odnd", "wargame"])
def test_morale(rules):
    fight = Fight(rules, Horse="6x, heavy horse", vs={"Foot": "8x, heavy foot"})
    check = CheckMorale("Foot", "charge" if rules == "wargame" else "casualties", bonus=-1)
    played = played_out(fight, check, lambda outcome: first(outcome, MoraleChecked).roll.band.outcome)
    odds = morale_odds(asking(["Foot"], fight.encounter, context(fight))[0], check)
    assert {outcome: chance for outcome, chance in odds.outcomes.items() if chance} == played
    assert len(played) > 1


def duel(rules, attacker, defender, **options):
    fight = Fight(rules, vs={"Orc": attacker}, options=options)
    fight.do(Add("Aldric", defender, player=ANN.user))
    return fight


@pytest.mark.parametrize(
    ("rules", "attacker", "defender"),
    [("d6", "2 HD, sword", "1 HD, sword, shield"), ("2d6", "1 HD, spear", "1 HD, mace")],
)
def test_the_parry_question_is_every_way_that_each_answer_can_go(rules, attacker, defender):
    def read(outcome):
        blow, *answer = (event.roll.hits for event in outcome.events if isinstance(event, Attacked))
        broke = any(isinstance(event, WeaponBroke) for event in outcome.events)
        return blow, named(outcome, "Aldric").fallen, bool(answer), sum(answer), broke

    def mean(played, at):
        return sum(result[at] * chance for result, chance in played.items())

    fight = duel(rules, attacker, defender)
    parried, taken = (played_out(fight, Attack("Aldric", "Orc", parry=parry), read) for parry in (True, False))
    fight.do(Attack("Aldric", "Orc"))
    told = fight.event(ParryWeighed).dilemma
    for cost, played in ((told.parried, parried), (told.taken, taken)):
        assert (cost.loses, cost.drops) == (mean(played, 0), mean(played, 1))
        assert cost.unhurt == chance_that(played, lambda result: not result[0])
    assert (told.strikes_back, told.deals, told.weapon_lost) == tuple(mean(parried, at) for at in (2, 3, 4))
    assert told.deals > 0


@pytest.mark.parametrize(("rules", "rolls"), [("d6", ("6 6", "1 2")), ("2d6", ("6 6 6 6", "1 2 4 4"))])
def test_the_question_is_the_same_whatever_the_waiting_dice(rules, rolls):
    high, low = (duel(rules, "2 HD, spear", "3 HD, spear").do(Attack("Aldric", "Orc"), rolled) for rolled in rolls)
    assert high == low
    assert "A parry " in high
    assert not any(word in high.lower() for word in (" hit", "counter", "breaks"))


def test_the_question_goes_without_odds_when_they_are_slow_or_the_attacker_is_hidden():
    big, unseen = duel("d6", "30 HD, sword", "30 HD, sword"), duel("d6", "3 HD, sword", "3 HD, sword")
    unseen.do(Edit("Orc", hidden=True))
    for fight in (big, unseen):
        told = fight.do(Attack("Aldric", "Orc", mode="man-to-man"))
        assert "Parry, or take it?" in told
        assert "%" not in told
        assert "who parries" in fight.do(AnswerAttack(), by=ANN)


def test_a_defender_who_always_parries_is_counted_as_parrying():
    fight = Fight(Aldric="1 HD, sword", vs={"Orc": "1 HD, sword, leather"})
    fight.do(Edit("Orc", parry="always"))
    assert ask(fight, "Orc", "Aldric")[0].fells == Fraction(3, 6) * Fraction(5, 6)
    assert ask(fight, "Orc", "Aldric", parry=False)[0].fells == Fraction(3, 6)


def test_wounds_count_and_nothing_changes():
    fight = Fight(Aldric="3 HD, sword", vs={"Orc": "3 HD, leather"})
    fight.do(Hit("Aldric, Orc", 1))
    before, dice = fight.encounter, fight.dice.getstate()
    assert ask(fight, "Orc", "Aldric")[0].fells == Fraction(1, 4)
    assert (fight.encounter, fight.dice.getstate()) == (before, dice)


@pytest.mark.parametrize(
    ("attacker", "target", "particulars", "cause"),
    [
        ("3 HD, sword", "3 HD, dagger", {"parry": True}, "cannot parry"),
        ("3 HD, sling", "3 HD", {"distance": 9_000}, "out of range"),
        ("2000x, 6 HD", "3 HD", {}, "at most 10,000"),
        ("3 HD, sword", "stone wall", {}, "engine option"),
        ("3 HD, sword", "stone wall", {"way": "grapple"}, "do not wrestle"),
    ],
)
def test_what_could_not_be_rolled_is_refused(attacker, target, particulars, cause):
    with pytest.raises(Refusal, match=cause):
        ask(Fight(Aldric=attacker, vs={"Orc": target}), "Orc", "Aldric", **particulars)
