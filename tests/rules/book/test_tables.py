"""The shape and range of Chainmail's own tables, and cells checked against the transcriptions."""

from fractions import Fraction

import pytest

from bot.rules.book.fantasy_table import ELF, TRUE_TROLL, Standing, fantasy_table, number_for, standing_of_kind
from bot.rules.book.individual_missiles import missile_table
from bot.rules.book.man_to_man import weapon_table
from bot.rules.book.mass_melee import TROOPS, cell, class_down, class_up, melee_table
from bot.rules.book.mass_missiles import armor_columns, volley
from bot.rules.book.parry_bands import parry_bands
from bot.rules.book.ratings import ratings
from bot.rules.book.troop_movement import gaits
from bot.rules.combat.fatigue import Effort, tires_by_pattern
from bot.rules.core import vocabulary
from bot.rules.core.classes import classes
from bot.rules.core.refusal import Refusal
from bot.rules.creatures.bestiary import built_in
from bot.rules.reference import find_topic, tables_of, topics

WEAPONS = [word for word in vocabulary.words() if word.kind == "weapon"]


def rising(values):
    return list(values) == sorted(values)


def test_mass_melee_is_square_and_heavier_troops_are_never_easier_to_hit():
    assert tuple(melee_table()) == TROOPS
    for row in melee_table().values():
        assert len(row) == len(TROOPS)
        assert all(Fraction(1, 4) <= each.rate <= 4 and 4 <= each.needs <= 6 for each in row)
        expected = [each.rate * (7 - each.needs) for each in row]
        assert rising(expected[2::-1])
        assert rising(expected[:2:-1])
    assert cell("light foot", "heavy horse") == (1, 4, 6)
    assert cell("heavy horse", "heavy foot") == (3, 1, 5)


def test_class_shifts_stop_at_the_ends_and_light_horse_drops_to_armored_foot():
    assert [TROOPS.index(class_up(troop)) for troop in TROOPS] == [1, 2, 2, 4, 5, 5]
    assert [TROOPS.index(class_down(troop)) for troop in TROOPS] == [0, 0, 1, 2, 3, 4]


def test_mass_missile_hits_rise_with_numbers_and_with_the_die():
    assert [(column.high, column.rows[-1][0]) for column in armor_columns()] == [(3, 10), (4, 10), (5, 20)]
    for column in armor_columns():
        assert len(column.rows) == 5
        assert all(map(rising, zip(*column.rows, strict=True)))
        assert all(0 <= low <= high <= 5 for _, low, high in column.rows)


def test_a_large_body_splits_evenly_and_cover_halves_its_total():
    assert volley(11, "light foot").groups == (6, 5)
    assert volley(20, "heavy horse").groups == (20,)
    assert volley(23, "heavy foot").hits_for((1, 4, 6)) == 2 + 3 + 3
    assert volley(10, "light foot", cover=True).hits_for((3,)) == 2
    assert volley(10, "light foot", indirect=True).hits_for((6,)) == 3
    assert volley(10, "heavy foot", indirect=True).hits_for((6,)) == 2
    assert volley(20, "armored foot", indirect=True).hopeless


@pytest.mark.parametrize(("troop", "hits"), [("light horse", 5), ("medium horse", 5), ("heavy horse", 3)])
def test_fatigue_lightens_a_target_and_never_gives_light_horse_full_armor(troop, hits):
    assert volley(10, troop, fatigued=True).hits_for((6,)) == hits


def test_man_to_man_has_thirteen_rows_of_ten_that_2d6_can_reach():
    table = weapon_table()
    assert len(table.weapons) == 13
    assert len(table.columns) == 10
    assert table.column_ac == (9, 7, 8, 6, 5, 4, 3, 2)
    assert [row.weapon_class for row in table.weapons.values()] == [1, 1, 3, 4, 5, 6, 7, 8, 9, 9, 10, 11, 12]
    assert all(len(row.needs) == 10 and set(row.needs) <= set(range(5, 13)) for row in table.weapons.values())
    assert [name for name, row in table.weapons.items() if row.prone] == ["dagger", "sword", "spear", "pole arm"]
    assert {*table.borrowed.values(), *(horse.row for horse in table.hooves.values())} <= table.weapons.keys()
    assert {*table.weapons, *table.borrowed} <= {word.name for word in WEAPONS}
    assert {word.name for word in vocabulary.words() if word.kind == "armor"} == {"unarmored", *table.armor_ac}


def test_individual_missiles_never_get_easier_with_range():
    table = missile_table()
    assert [row.inches for row in table.weapons.values()] == [15, 18, 18, 21, 24, 24, 18]
    for row in table.weapons.values():
        assert len(row.needs) == len(weapon_table().columns)
        for ranges in row.needs:
            assert rising([needs or 13 for needs in ranges])
            assert set(ranges) <= {0, *range(4, 13)}
    assert {word.name for word in WEAPONS if word.missile or word.thrown} == {*table.weapons, *table.borrowed}


def test_the_fantasy_table_is_square():
    table = fantasy_table()
    assert len(table.rows) == 13
    assert all(len(row) == 13 and set(row) <= set(range(2, 13)) for row in table.rows.values())
    assert {*table.elf, *table.against_true_troll, *table.also.values()} <= table.rows.keys()
    pairs = [("hero", "dragon"), ("dragon", "wight"), (ELF, "troll"), ("hero", TRUE_TROLL), (TRUE_TROLL, "hero")]
    assert [number_for(*pair) for pair in pairs] == [12, 2, 7, 10, 6]
    with pytest.raises(Refusal, match="true troll"):
        number_for("wizard", TRUE_TROLL)


def test_bestiary_names_find_their_rows():
    rows = {"Red Dragon": "dragon", "Hill Giant": "giant", "Ogre": "troll", "Ghoul": "wight", "Treant": "ent"}
    rows |= {"Werebear": "lycanthrope", "Small Roc": "roc", "Troll": "troll", "Wraith": "wraith", "Balrog": "balrog"}
    assert rows.keys() <= built_in().keys()
    assert {name: standing_of_kind(name).row for name in rows} == rows
    assert standing_of_kind("Warlock") == Standing("wizard", -2)
    assert standing_of_kind("Super Hero") == Standing("super hero")
    assert [standing_of_kind(name) for name in ("Giant Orc", "Manticore", None)] == [None] * 3


def test_parry_bands_movement_ratings_and_levels_are_whole():
    assert [(band.most, band.penalty) for band in parry_bands()] == [(1, -2), (-4, -2), (-8, -1)]
    assert set(TROOPS) <= gaits().keys()
    assert all(6 <= gait.move <= (gait.charge or gait.move) <= 30 for gait in gaits().values())
    assert sorted(name for names in ratings().attack.values() for name in names) == sorted(w.name for w in WEAPONS)
    assert {ac for each in ratings().defense.values() for ac in each} == set(weapon_table().column_ac)
    assert {name: len(rows) for name, rows in classes().levels.items()} == {
        "fighter": 13,
        "magic-user": 16,
        "cleric": 13,
    }
    for rows in classes().levels.values():
        assert rising([row.hd for row in rows])
        assert rising([row.men[0] for row in rows])
        assert all(row.row is None or row.row[0] in fantasy_table().rows for row in rows)


EFFORTS = {
    "m": Effort(moved=True),
    "c": Effort(moved=True, charged=True),
    "C": Effort(moved=True, charged=True, rounds=1),
    "f": Effort(rounds=1),
    "s": Effort(fired=True),
}


@pytest.mark.parametrize("turns", ["mmmmm", "mmC", "mmcf", "mCf", "fff", "Cff", "ffmf"])
def test_each_pattern_tires_on_its_last_turn_and_not_before(turns):
    efforts = [EFFORTS[letter] for letter in turns]
    assert tires_by_pattern(efforts)
    assert not tires_by_pattern(efforts[:-1])


def test_five_moves_must_be_in_a_row():
    assert not tires_by_pattern([EFFORTS[letter] for letter in "mmmsmmmm"])


@pytest.mark.parametrize("rules", ["2d6", "odnd"])
def test_printed_tables_are_rectangular_and_say_where_they_come_from(rules):
    for table in (table for topic in topics(rules) for table in tables_of(topic)):
        assert {len(row) for row in table.rows} == {len(table.heads)}
    weapons = tables_of(find_topic("man-to-man", rules))[0]
    assert ("sword", 4, "7", "8", "8", "9", "8", "9", "10†", "11†", "8", "10") in weapons.rows
    for name in ("man-to-man", "missiles", "fantasy table", "movement", "mounts"):
        caption = tables_of(find_topic(name, rules))[0].caption
        assert "single source" in caption
        assert "not against the printed books" in caption
