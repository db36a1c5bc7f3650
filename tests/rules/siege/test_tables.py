"""The siege matrix, the book's damage and the names of engines."""

from collections import Counter
from itertools import product

import pytest

from bot.display.reference import rule
from bot.game.combat.overrides import Heal, Hit
from bot.game.siege.attack import SiegeAttack
from bot.rules.core.refusal import Refusal
from bot.rules.creatures.bestiary import Bestiary, built_in
from bot.rules.reference import find_topic
from bot.rules.ruleset import rulesets
from bot.rules.siege.engines import creature_engine, find_engine
from bot.rules.siege.shots import MeasuredPlan, MeasuredRoll
from bot.rules.siege.tables import mounts_of, row_of
from tests.support.game import Fight
from tests.support.throws import two_dice

NIL = None
ENGINES = ("battering ram", "ballista", "catapult", "trebuchet", "bombard", "mangonel", "magical weapon")
MATRIX = {
    "palisade": (4, (6, 7, 6, 5, 4, 7, 10)),
    "wooden portcullis": (7, (4, 7, 4, 4, 4, 5, 11)),
    "wooden tower": (6, (7, 10, 7, 6, 4, 8, 12)),
    "round tower": (8, (NIL, NIL, 11, 9, 5, 12, NIL)),
    "gatehouse": (9, (12, NIL, 10, 9, 5, 11, NIL)),
    "stone wall": (7, (NIL, NIL, 10, 9, 7, 11, NIL)),
    "stone rampart": (10, (NIL, NIL, NIL, 12, 10, NIL, NIL)),
}
BOOK = ("2d6", "odnd", "wargame")


@pytest.mark.parametrize(("structure", "engine"), list(product(MATRIX, ENGINES)))
def test_each_cell_of_the_matrix(structure, engine):
    hd, row = MATRIX[structure]
    needs, fight = row[ENGINES.index(engine)], Fight(vs={"Wall": structure})
    if needs is NIL:
        with pytest.raises(Refusal, match="Nil"):
            fight.do(SiegeAttack("Wall", engine, bonus=100))
        return
    assert "0 hits" in fight.do(SiegeAttack("Wall", engine), two_dice(needs - 1))
    assert fight.health("Wall") == f"HD {hd}/{hd}"
    assert "1 hit" in fight.do(SiegeAttack("Wall", engine), two_dice(needs))
    assert fight.health("Wall") == f"HD {hd - 1}/{hd}"


def test_two_dice_know_no_naturals():
    fight = Fight(vs={"Wall": "palisade"})
    assert "0 hits" in fight.do(SiegeAttack("Wall", "catapult", bonus=-7), "6 6")
    assert "1 hit" in fight.do(SiegeAttack("Wall", "catapult", bonus=4), "1 1")


@pytest.mark.parametrize("structure", ["round tower", "stone wall", "stone rampart", "geobukseon"])
def test_bigbys_hand_cracks_stone_only_on_a_natural_twelve(structure):
    fight = Fight(vs={"It": structure})
    assert "0 hits" in fight.do(SiegeAttack("It", "Bigby's hand", bonus=9), "6 5")
    assert "1 hit" in fight.do(SiegeAttack("It", "Bigby's hand", bonus=-9), "6 6")


def test_bigbys_hand_is_a_ram_where_a_ram_works():
    fight = Fight(vs={"Gate": "gatehouse", "Fence": "palisade"})
    assert "1 hit" in fight.do(SiegeAttack("Gate", "Bigby's hand", bonus=1), "6 5")
    assert "1 hit" in fight.do(SiegeAttack("Fence", "Bigby's hand"), "3 3")


def test_a_wall_collapses_and_is_breached():
    fight = Fight(vs={"Wall": "palisade", "Hut": "palisade, 2 HD"})
    said = [fight.do(SiegeAttack("Wall", "bombard"), "6 6") for _ in range(4)]
    assert ["collapsing" in text for text in said] == [False, True, True, False]
    assert ["breached" in text for text in said] == [False, False, False, True]
    with pytest.raises(Refusal, match="ruins"):
        fight.do(SiegeAttack("Wall", "bombard"))
    assert "collapsing" in fight.do(Heal("Wall", 1))
    assert "breached" in fight.do(Hit("Wall", 1))
    assert "collapsing" not in fight.do(Heal("Hut", 1))


@pytest.mark.parametrize(
    ("typed", "column"),
    [
        ("Lightning Bolt", "ballista"),
        ("chain lightning", "ballista"),
        ("fire ball", "catapult"),
        ("delayed blast fireball", "catapult"),
        ("Bigby’s clenched fist", "battering ram"),
        ("magic missile", "magical weapon"),
        ("disintegrate", "magical weapon"),
        ("Melf's acid arrow", "magical weapon"),
        ("zap spell", "magical weapon"),
        ("frost giant", "catapult"),
        ("ram", "battering ram"),
        ("treb", "trebuchet"),
        ("balista", "ballista"),
        ("light ballista", "ballista"),
    ],
)
def test_what_counts_as_which_engine(typed, column):
    assert find_engine(typed).column == column


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("catapolt", "mean catapult"), ("lighting bolt", "mean lightning"), ("banana", "no engine"), ("b", "could be")],
)
def test_a_slip_is_not_taken_for_a_spell(typed, cause):
    with pytest.raises(Refusal, match=cause):
        find_engine(typed)


def test_a_caster_may_name_any_spell_and_a_giant_rat_is_no_giant():
    assert find_engine("banana", caster=True).column == "magical weapon"
    assert creature_engine("Giant Rat") is None


@pytest.mark.parametrize(
    ("judged", "needs"),
    [({}, 9), ({"size": 2}, 7), ({"movement": -2}, 11), ({"size": 2, "suitability": 2, "movement": 2}, 3)],
)
def test_an_engine_against_a_creature(judged, needs):
    fight = Fight(vs={"Wyrm": "10 HD, fantasy"})
    assert "0 hits" in fight.do(SiegeAttack("Wyrm", "ballista", **judged), two_dice(needs - 1))
    assert "HD 9/10" in fight.do(SiegeAttack("Wyrm", "ballista", **judged), two_dice(needs))


@pytest.mark.parametrize("rules", BOOK)
def test_defense_points(rules):
    points = {"bastion": 50, "round tower": 50, "gatehouse": 37, "square tower": 37, "gate": 37, "curtain wall": 32}
    points |= {"stone building": 32, "rampart": 25, "gabion": 25, "wooden structure": 10, "palisade": 10}
    points |= {"cannon": 5, "large catapult": 5, "small catapult": 3, "mantlet": 3}
    fight = Fight(rules, vs={name: name for name in points})
    assert {name: fight.health(name) for name in points} == {name: f"points {n}/{n}" for name, n in points.items()}


@pytest.mark.parametrize("rules", BOOK)
def test_damage_by_engine(rules):
    damage = {"bombard": 6, "light catapult": 2, "ram": 2, "earth elemental": 6, "giant": 3, "ent": 2, "troll": 2}
    damage |= {"ogre": 1, "heavy gun": 4, "light gun": 3, "heavy catapult": 3, "balrog": 4, "wizard": 3, "rock": 1}
    for engine, points in damage.items():
        assert f"points {32 - points}/32" in Fight(rules, vs={"Wall": "stone wall"}).do(SiegeAttack("Wall", engine))


def test_scatter_is_the_higher_die_and_a_tie_is_on_target():
    plan = MeasuredPlan(why="bombard", scatter=True)
    drifts = Counter(MeasuredRoll(plan=plan, faces=faces).drift for faces in product(range(1, 7), repeat=2))
    assert drifts == {0: 6} | {sign * inches: inches - 1 for inches in range(2, 7) for sign in (1, -1)}
    assert MeasuredRoll(plan=plan, faces=(2, 5)).drift == -5


def test_a_design_survives_its_stat_line():
    bestiary = Bestiary()
    objects = [s for entry in built_in().values() if (s := bestiary.stats_of(entry, "d6")).is_object]
    assert len(objects) == 36
    for stats in objects:
        again = bestiary.read(stats.line(), "d6")
        assert (again.kind, row_of(again), mounts_of(again)) == (None, row_of(stats), mounts_of(stats))
    assert row_of(bestiary.read("gatehouse, as palisade", "d6")) == "palisade"


@pytest.mark.parametrize("rules", rulesets())
@pytest.mark.parametrize("topic", ["sieges", "structures", "assaults", "ships", "sea fights"])
def test_each_topic_fits_a_message(rules, topic):
    assert not rule(find_topic(topic, rules), rules).files
