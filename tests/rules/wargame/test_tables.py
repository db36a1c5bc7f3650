"""The wargame's tables, against figures worked from the sources."""

from fractions import Fraction

import pytest

from bot.game.combat.attack import Attack
from bot.game.combat.morale import CheckMorale
from bot.game.combat.overrides import Hit, SetCondition
from bot.game.movement import Move
from bot.rules.core.refusal import Refusal
from bot.rules.reference import tables_of, topics
from bot.rules.wargame import troops
from bot.rules.wargame.melee import Stance, melee_pool
from bot.rules.wargame.post_melee import reaction_to
from bot.rules.wargame.troops import points
from tests.support.game import Fight


def battle(ours, theirs="20x heavy foot", **options):
    return Fight("wargame", Red=ours, vs={"Blue": theirs}, options=options)


@pytest.mark.parametrize(
    ("ours", "theirs", "stance", "dice", "needs", "each"),
    [
        ("light foot", "heavy foot", Stance(7), 3, 6, 0),
        ("light foot", "heavy horse", Stance(3), 0, 6, 0),
        ("light foot, pike", "light foot", Stance(10, charge=True), 10, 6, 0),
        ("heavy foot, pike", "medium horse", Stance(10), 13, 6, 0),
        ("armored foot, halberd", "heavy foot", Stance(5, charge=True), 15, 5, 0),
        ("heavy horse", "light foot", Stance(6, charge=True), 30, 5, 0),
        ("heavy foot", "heavy foot", Stance(6, "flank"), 6, 5, 0),
        ("armored foot", "heavy foot", Stance(6, "flank"), 6, 5, 1),
        ("heavy horse", "heavy horse", Stance(6, "rear"), 6, 6, 1),
        ("light horse", "light foot", Stance(6, standing=True), 6, 4, 0),
        ("heavy horse", "heavy foot", Stance(6, standing=True), 12, 5, 0),
        ("heavy foot", "heavy foot", Stance(6, standing=True), 6, 6, 0),
        ("Swiss, pike", "heavy foot", Stance(10), 20, 5, 0),
        ("Landsknechte, pike, open order", "heavy foot", Stance(10), 5, 6, 0),
        ("dwarf", "goblin", Stance(10), 10, 5, 0),
        ("hobgoblin", "elf", Stance(10), 10, 5, 0),
        ("ogre", "heavy foot", Stance(2), 12, 6, 0),
        ("hill giant", "heavy foot", Stance(1), 13, 6, 0),
        ("giant orc", "wight", Stance(9), 3, 6, 0),
        ("red dragon", "light foot", Stance(1), 16, 5, 0),
        ("hero, plate", "light foot", Stance(1), 4, 4, 0),
        ("wizard, mounted", "light foot", Stance(1), 4, 4, 0),
        ("heavy horse", "balrog", Stance(10), 0, 6, 0),
    ],
)
def test_melee_dice(ours, theirs, stance, dice, needs, each):
    fight = battle(f"10x {ours}", f"10x {theirs}")
    pool = melee_pool(fight["Red"], fight["Blue"], stance)
    assert (pool.dice, pool.needs, pool.each) == (dice, needs, each)


@pytest.mark.parametrize(
    ("low", "high", "outcome"),
    [
        (0, 19, "melee continues"),
        (20, 39, "back ½ move"),
        (40, 59, "back 1 move"),
        (60, 79, "retreats"),
        (80, 99, "routed"),
        (100, 9999, "surrenders"),
    ],
)
def test_the_edges_of_each_band(low, high, outcome):
    assert reaction_to(low).outcome == reaction_to(high).outcome == outcome


@pytest.mark.parametrize(
    ("line", "rating", "cost"),
    [
        ("peasants", 3, 5),
        ("levies", 4, Fraction(15, 2)),
        ("light foot, longbow", 4, 50),
        ("heavy foot, pike", 5, 30),
        ("heavy foot, short bow, front archers 4", 5, 32),
        ("heavy foot, elite, crossbow", 6, 35),
        ("light horse", 6, 30),
        ("armored foot", 7, 25),
        ("heavy foot, janissaries", 7, 20),
        ("medium horse", 8, 40),
        ("Landsknechte, pike", 8, 20),
        ("heavy horse", 9, 50),
        ("Swiss, pike", 9, 20),
        ("goblin", 5, 15),
        ("ogre", 8, 150),
        ("super hero", 40, 500),
        ("heavy foot, points 7, rating 11", 11, 70),
    ],
)
def test_ratings_and_points(line, rating, cost):
    unit = battle(f"10x {line}")["Red"]
    assert (troops.rating(unit), points(unit, 10)) == (rating, cost)


@pytest.mark.parametrize(
    ("line", "cost"), [("light catapult", 15), ("heavy catapult", 20), ("bombard", 30), ("round tower", 0), ("nava", 0)]
)
def test_the_price_of_engines(line, cost):
    assert points(battle(line)["Red"], 1) == cost


@pytest.mark.parametrize("troop", ["Swiss", "Landsknechte"])
def test_swiss_and_landsknechte_have_pikes_unless_given_another_weapon(troop):
    check = CheckMorale("Red", "charge", "heavy horse")
    fight = battle(f"10x {troop}")
    assert "without a roll" in fight.do(check)
    assert points(fight["Red"], 10) == 20
    assert "retreats" in battle(f"10x {troop}, sword").do(check, "3 4")


def throw(total):
    return f"{total // 2} {total - total // 2}"


@pytest.mark.parametrize(
    ("line", "losses", "score"),
    [
        ("levies", 6, 8),
        ("light horse", 6, 8),
        ("heavy foot", 8, 7),
        ("medium horse", 8, 7),
        ("heavy foot, elite", 8, 6),
        ("armored foot", 8, 6),
        ("heavy horse", 12, 6),
        ("Swiss, pike", 12, 5),
        ("medium horse, knight", 12, 4),
    ],
)
def test_excess_casualties(line, losses, score):
    fight = battle(f"24x {line}")
    assert "morale check due" not in fight.do(Hit("Red", losses - 1))
    assert "morale check due" in fight.do(Hit("Red", 1))
    assert "holds" in fight.do(CheckMorale("Red"), throw(score))
    assert "routed" in fight.do(CheckMorale("Red"), throw(score - 1))
    assert not fight["Red"].in_fight


def test_a_second_check_at_twice_the_losses_and_surrender_when_surrounded():
    fight = battle("24x light foot")
    fight.do(Hit("Red", 6))
    fight.do(CheckMorale("Red"), "6 6")
    assert "morale check due" not in fight.do(Hit("Red", 5))
    assert "morale check due" in fight.do(Hit("Red", 1))
    fight.do(SetCondition("Red", "surrounded"))
    assert "surrenders" in fight.do(CheckMorale("Red"), "1 1")


@pytest.mark.parametrize(
    ("line", "horse", "angle", "score"),
    [
        ("peasants", "heavy horse", "front", 11),
        ("levies", "light horse", "front", 8),
        ("heavy foot", "medium horse", "flank", 9),
        ("armored foot", "heavy horse", "rear", 10),
        ("heavy horse", "light horse", "front", 3),
        ("Swiss, pike", "medium horse", "flank", 8),
    ],
)
def test_standing_up_to_a_charge(line, horse, angle, score):
    fight = battle(f"10x {line}", f"10x {horse}")
    check = CheckMorale("Red", check="charge", against="Blue", angle=angle)
    assert "holds" in fight.do(check, throw(score))
    assert "retreats" in fight.do(check, throw(score - 1))
    assert fight["Red"].in_fight
    assert fight["Red"].has("retreating")


def test_pikes_need_no_roll_and_a_countercharge_steadies():
    assert "without a roll" in battle("10x Swiss, pike", "10x heavy horse").do(CheckMorale("Red", check="charge"))
    fight = battle("10x light horse", "10x heavy horse")
    fight.do(Move("Red", charge=True))
    assert "holds" in fight.do(CheckMorale("Red", check="charge"), "2 3")
    with pytest.raises(Refusal, match="not horse"):
        battle("10x heavy foot").do(CheckMorale("Red", check="charge", against="Blue"))
    with pytest.raises(Refusal, match="charge_check"):
        battle("10x heavy foot", charge_check="off").do(CheckMorale("Red", check="charge"))


@pytest.mark.parametrize(
    ("line", "terrain", "charge", "inches"),
    [
        ("10x peasants", None, False, "9"),
        ("10x Swiss", None, True, "15"),
        ("10x heavy horse", "road", False, "15"),
        ("10x heavy foot", "hill", False, "4½"),
        ("10x light foot, longbow", None, True, "15"),
        ("10x dwarf", None, True, "9"),
        ("hero, mounted", None, True, "24"),
        ("roc", None, False, "48"),
    ],
)
def test_allowances(line, terrain, charge, inches):
    assert f" {inches} inches" in battle(line).do(Move("Red", terrain=terrain, charge=charge))


@pytest.mark.parametrize(
    ("ours", "theirs", "rolled", "kills"),
    [
        ("10x light foot, short bow", "20x light foot", "3", 5),
        ("14x light foot, longbow", "20x heavy foot", "3 4", 5),
        ("20x heavy foot, short bow, front archers 4", "20x light foot", "6", 2),
        ("10x light foot, heavy crossbow", "20x armored foot", "4", 2),
    ],
)
def test_volleys(ours, theirs, rolled, kills):
    fight = battle(ours, theirs)
    fight.do(Attack("Blue", "Red", missile=True), rolled)
    assert fight["Blue"].health.lost == kills


def test_a_hero_falls_only_to_four_hits_together():
    fight = battle("10x light foot, short bow", "hero, plate, light foot")
    assert "3 hits" in fight.do(Attack("Blue", "Red", missile=True, figures=5), "6")
    assert fight["Blue"].health == battle("hero")["Red"].health
    fight.do(Attack("Blue", "Red", missile=True), "1")
    assert fight["Blue"].fallen


def test_what_the_rules_forbid():
    with pytest.raises(Refusal, match="at least 5"):
        battle("4x heavy foot")
    with pytest.raises(Refusal, match="missile weapon"):
        battle("10x heavy foot, front archers 2")
    with pytest.raises(Refusal, match="immune"):
        battle("10x light foot, bow", "red dragon").do(Attack("Blue", "Red", missile=True))
    with pytest.raises(Refusal, match="hill"):
        battle("10x heavy horse").do(Move("Red", terrain="hill", charge=True))
    assert battle("2x ogre")["Red"].health.count == 2


THIRTY = {
    "mace": (8, 7, 8),
    "sword": (9, 10, 11),
    "battle axe": (7, 9, 10),
    "morning star": (7, 8, 8),
    "spear": (10, 11, 12),
}


@pytest.mark.parametrize("weapon", THIRTY)
@pytest.mark.parametrize(("column", "armor"), list(enumerate(["reinforced mail", "plate", "plate, shield"])))
def test_every_cell_of_the_thirty(weapon, column, armor):
    fight, needs = battle(f"knight, {weapon}", f"squire, {armor}", thirty="on"), THIRTY[weapon][column]
    assert "0 hits" in fight.do(Attack("Blue", "Red"), throw(needs - 1))
    assert "1 hit" in fight.do(Attack("Blue", "Red"), throw(needs))
    assert fight["Blue"].fallen


def test_the_topics_print_the_figures_that_play_uses():
    printed = {topic.name: tables_of(topic) for topic in topics("wargame")}
    assert {row[0].lower(): tuple(row[1:]) for row in printed["thirty"][0].rows} == THIRTY
    assert ("20-39", "back ½ move", "½") in printed["post-melee morale"][0].rows
