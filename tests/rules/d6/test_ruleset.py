"""The d6 rules, with values worked from the article's tables."""

import pytest

from bot.game.combat.attack import Attack
from bot.game.combat.blows import Attacked
from bot.game.combat.duel import BeginRound
from bot.game.combat.morale import CheckMorale
from bot.game.combat.overrides import Hit, SetCondition
from bot.game.encounter.combatants import Edit
from bot.game.movement import Move
from bot.rules.core.refusal import Refusal
from tests.support.game import Fight

ARMORS = ("1 HD", "leather", "plate")


def attack(attacker, target, rolled=None, options=None, **how):
    fight = Fight(A=attacker, vs={"B": target}, options=options)
    fight.do(Attack("B", "A", **how), rolled)
    return fight.event(Attacked).roll


@pytest.mark.parametrize(("attacker", "row"), [("leather", [4, 5, 6]), ("chain", [3, 4, 5]), ("plate", [2, 3, 4])])
def test_mass_matrix(attacker, row):
    assert [attack(attacker, target).plan.needs for target in ("leather", "chain", "plate")] == row


@pytest.mark.parametrize(
    ("weapon", "row"),
    [
        ("dagger", [2, 5, 6]),
        ("club", [4, 5, 6]),
        ("torch", [4, 5, 6]),
        ("staff", [4, 5, 6]),
        ("hand axe", [3, 5, 6]),
        ("mace", [3, 4, 4]),
        ("flail", [3, 4, 4]),
        ("battle axe", [2, 3, 6]),
        ("sword", [2, 4, 5]),
        ("short sword", [2, 4, 5]),
        ("spear", [3, 4, 5]),
        ("halberd", [3, 4, 5]),
        ("javelin", [3, 4, 5]),
    ],
)
def test_melee_weapons(weapon, row):
    assert [attack(weapon, armor).plan.needs for armor in ARMORS] == row


@pytest.mark.parametrize(
    ("weapon", "row", "feet"),
    [
        ("sling", [3, 5, 6], 100),
        ("short bow", [3, 4, 5], 150),
        ("composite bow", [2, 3, 4], 300),
        ("crossbow", [2, 3, 4], 300),
        ("javelin", [3, 4, 5], 150),
    ],
)
def test_missile_weapons(weapon, row, feet):
    assert [attack(weapon, armor, missile=True, distance=feet).plan.needs for armor in ARMORS] == row
    with pytest.raises(Refusal, match=str(feet)):
        attack(weapon, "1 HD", missile=True, distance=feet + 1)


@pytest.mark.parametrize(
    ("armor", "mass", "sword"),
    [
        ("AC 8", 4, 2),
        ("AC 7", 4, 4),
        ("hide", 4, 4),
        ("AC 5", 5, 4),
        ("AC 4", 5, 4),
        ("AC 3", 6, 5),
        ("heavy chain", 6, 5),
        ("bone", 5, 5),
        ("plate, light foot", 4, 5),
        ("medium horse", 5, 2),
    ],
)
def test_armor_gives_a_type_and_a_column(armor, mass, sword):
    assert (attack("1 HD", armor).plan.needs, attack("sword", armor).plan.needs) == (mass, sword)


@pytest.mark.parametrize(
    ("attacker", "target", "rolled", "how", "hits"),
    [
        ("2+1 HD, sword", "9 HD, leather", "3 3", {}, 1),
        ("2+1 HD, sword", "9 HD, leather", "5 3", {}, 1),  # wasted on the highest
        ("1-1 HD, sword", "9 HD, leather", "4", {}, 1),
        ("1 HD, sword", "9 HD, plate", "1", {"bonus": 9}, 0),
        ("1 HD, sword", "9 HD, plate, shield", "6", {"bonus": -9}, 1),
        ("3 HD, sword", "9 HD, leather, shield", "5 5 4", {}, 2),
        ("1+2 HD, sword", "9 HD, leather, shield", "4", {}, 1),
        ("1 HD, sword", "9 HD, leather, shield", "4", {"angle": "surprise"}, 1),
        ("1 HD, sword", "9 HD, leather, shield", "4", {"mode": "mass"}, 1),
        ("3 HD, short bow", "9 HD, leather, shield", "6 5 4", {"missile": True}, 2),
        ("1 HD, short bow", "9 HD, leather, shield", "4", {"missile": True, "angle": "surprise"}, 1),
        ("2 HD, spear", "9 HD, leather", "4 4", {"missile": True}, 1),
        ("1 HD, two-handed sword", "9 HD", "2 2", {}, 2),
        ("1 HD, spear, two-handed", "9 HD", "3 3", {}, 2),
        ("1 HD, lance, mounted", "9 HD, leather", "3 3", {"charge": True}, 1),
        ("1 HD, spear", "9 HD, leather", "3", {"charge": True}, 0),
        ("1 HD, sword +1", "9 HD, leather", "3", {}, 1),
        ("1 HD, sword", "9 HD, leather +1", "4", {}, 0),
        ("1 HD, sword, mace, dual wield", "9 HD, plate", "4", {"weapon": "mace"}, 1),
        ("1/2 HD, sword", "9 HD", "5", {"bonus": 3}, 0),
        ("1/2 HD, sword", "9 HD", "6", {}, 1),
        ("7x 1/4 HD", "9 HD", "4", {}, 1),
        ("3x 1+1 HD", "9 HD", "3 3 3", {}, 1),
        ("9x 2 HD", "9 HD", "4 4 4 4 4", {"figures": 2, "extra_dice": 1}, 5),
    ],
)
def test_modifiers(attacker, target, rolled, how, hits):
    assert attack(attacker, target, rolled, **how).hits == hits


@pytest.mark.parametrize(
    ("condition", "armor"), [("prone", "leather"), ("pinned", "leather, shield"), ("grappled", "leather")]
)
def test_a_dagger_has_a_bonus_against_the_helpless(condition, armor):
    fight = Fight(A="dagger", vs={"B": f"3 HD, {armor}"})
    fight.do(SetCondition("B", condition))
    assert "1 hit" in fight.do(Attack("B", "A"), "4")


@pytest.mark.parametrize(("hd", "dice"), [(5, 2), (1, 1)])
def test_bad_weather_halves_missile_dice(hd, dice):
    plan = attack(f"{hd} HD, sling", "9 HD", missile=True, options={"weather": "bad"}).plan
    assert (plan.dice, plan.feeble) == (dice, False)


@pytest.mark.parametrize(("option", "dice"), [("on", 1), ("off", 3)])
def test_wounds_cost_dice(option, dice):
    fight = Fight(A="3 HD", vs={"B": "9 HD"}, options={"wounds_cost_dice": option})
    fight.do(Hit("A", 2))
    fight.do(Attack("B", "A"))
    assert len(fight.event(Attacked).roll.faces) == dice


@pytest.mark.parametrize(
    ("group", "left"), [("9x 1/4 HD", "0/9 left"), ("9x 1/2 HD", "3/9 left"), ("9x 2 HD", "8/9 left, one at HD 1/2")]
)
def test_three_hits_on_a_group(group, left):
    fight = Fight(A=group)
    fight.do(Hit("A", 3))
    assert fight.health("A") == left


def test_a_mount_takes_a_hit_and_dismounting_never_fells():
    fight = Fight(A="3 HD, mounted")
    fight.do(Hit("A", 3))
    assert fight.health("A") == "HD 1/4"
    fight.do(Edit("A", "dismounted"))
    assert fight.health("A") == "HD 1/3"


@pytest.mark.parametrize(
    ("attacker", "defender", "how", "first"),
    [
        ("dagger", "spear", {"angle": "surprise", "charge": True}, "A"),
        ("dagger", "sword", {"angle": "flank"}, "A"),
        ("dagger", "sword", {"charge": True}, "A"),
        ("sword, dual wield", "pike", {"charge": True}, "B"),
        ("9 HD, mace", "sword", {}, "B"),
        ("mace, dual wield", "9 HD, sword", {}, "A"),
        ("9 HD, short bow", "club", {}, "B"),
        ("2 HD, mace", "3 HD, battle axe", {}, "B"),
    ],
)
def test_first_blow(attacker, defender, how, first):
    assert f"{first} strikes first" in Fight(A=attacker, vs={"B": defender}).do(BeginRound("B", "A", **how))


def test_equals_roll_off_until_one_is_higher():
    fight = Fight(A="sword", vs={"B": "sword"})
    fight.dice.load(3, 3, 2, 5)
    assert "B strikes first" in fight.do(BeginRound("B", "A"))


@pytest.mark.parametrize(
    ("line", "score"),
    [
        ("leather", 8),
        ("chain", 7),
        ("plate", 6),
        ("veteran", 6),
        ("elite, plate", 5),
        ("1 HD, hero", 4),
        ("fighter 5", 4),
        ("fighter 4", 8),
        ("cleric 5", 4),
        ("9 HD", 8),
        ("elite, morale 9", 9),
    ],
)
def test_morale_bands_round_each_score(line, score):
    for gap, outcome in ((1, "resolute"), (0, "wavers"), (-1, "falls back"), (-2, "routed")):
        total = score + gap
        assert outcome in Fight(A=line).do(CheckMorale("A"), f"{total // 2} {total - total // 2}")


def test_heroes_steady_their_side_once_while_they_stand():
    fight = Fight(Men="6x", One="1 HD, hero", Two="1 HD, hero", vs={"Foe": "1 HD, hero"})
    assert "wavers" in fight.do(CheckMorale("Men"), "3 4")
    fight.do(Hit("One, Two", 1))
    assert "falls back" in fight.do(CheckMorale("Men"), "3 4")


def test_the_broken_surrender_to_the_lawful():
    fight = Fight(Paladin="lawful", vs={"Orcs": "6x"})
    assert "surrenders" in fight.do(CheckMorale("Orcs"), "1 1")
    assert not fight["Orcs"].in_fight


@pytest.mark.parametrize(
    ("line", "how", "feet"),
    [
        ("leather", {}, 80),
        ("chain", {"pace": "slow"}, 180),
        ("plate", {"pace": "fast"}, 240),
        ("plate, mounted", {}, 120),
        ("chain, encumbered", {"terrain": "hill"}, 15),
        ("leather", {"terrain": "stream"}, 20),
        ("leather", {"terrain": "downhill"}, 80),
    ],
)
def test_movement(line, how, feet):
    assert f" {feet} feet" in Fight(A=line).do(Move("A", **how))


def test_no_charge_over_rough_ground():
    with pytest.raises(Refusal, match="charge"):
        Fight(A="1 HD").do(Move("A", terrain="rough", charge=True))


def test_army_scale_has_ten_minute_moves_and_only_heroes_alone():
    fight = Fight(Scout="leather", Lord="1 HD, hero", options={"scale": "army"})
    told = fight.do(Move("Scout"))
    assert "240 feet" in told
    assert "part of a unit" in told
    assert "part of a unit" not in fight.do(Move("Lord"))
