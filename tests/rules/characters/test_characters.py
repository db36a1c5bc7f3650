import random
from fractions import Fraction

import pytest

from bot.rules.characters import levels
from bot.rules.characters.rolling import best_trade, roll_character
from bot.rules.characters.wages import monthly_pay
from bot.rules.core import Dice, Refusal, rulebook
from bot.rules.core.abilities import ABILITIES, worth_of
from bot.rules.creatures import Bestiary
from tests.support.dice import LoadedDice


def stats(line):
    return Bestiary().read(line, "odnd")


@pytest.mark.parametrize(
    ("profession", "thousands"),
    [
        ("fighter", [2, 4, 8, 16, 32, 64, 120, 240, 480, 720]),
        ("magic-user", [2.5, 5, 10, 20, 35, 50, 75, 100, 200, 300, 600, 900]),
        ("cleric", [1.5, 3, 6, 12, 25, 50, 100, 200, 300]),
        ("thief", [1.5, 3]),
    ],
)
def test_the_experience_for_each_level(profession, thousands):
    needed = [levels.xp_for_next(stats(f"{profession} {level}")) for level in range(1, len(thousands) + 1)]
    assert needed == [each * 1_000 for each in thousands]


@pytest.mark.parametrize(
    ("who", "highest"),
    [
        ("race dwarf, fighter", 6),
        ("hobbit, fighter", 4),
        ("race elf, fighter", 4),
        ("race elf, magic-user", 8),
        ("Dwarf, fighter", 6),
    ],
)
def test_the_races_have_their_limits(who, highest):
    assert levels.xp_for_next(stats(f"{who} {highest - 1}"))
    assert levels.xp_for_next(stats(f"{who} {highest}")) is None


@pytest.mark.parametrize(
    ("column", "bands"),
    [
        ("xp_percent", {6: -20, 8: -10, 12: 0, 14: 5, 18: 10}),
        ("missiles", {8: -1, 12: 0, 18: 1}),
        ("hit_die", {6: -1, 14: 0, 18: 1}),
        ("hirelings", {4: 1, 6: 2, 9: 3, 12: 4, 15: 5, 17: 6, 18: 12}),
        ("loyalty", {4: -2, 6: -1, 12: 0, 15: 1, 17: 2, 18: 4}),
        ("survival_percent", {6: 0, 7: 40, 8: 50, 9: 60, 10: 70, 11: 80, 12: 90, 18: 100}),
        ("languages", {score: max(score - 10, 0) for score in range(3, 19)}),
    ],
)
def test_what_each_score_is_worth(column, bands):
    figures = getattr(rulebook().characters.abilities, column)
    for score in range(3, 19):
        assert worth_of(score, figures) == next(worth for up_to, worth in bands.items() if score <= up_to)
    assert worth_of(None, figures) == 0


@pytest.mark.parametrize(
    ("line", "earned"),
    [
        ("fighter 1", 1000),
        ("fighter 4", 500),
        ("fighter 2, STR 15, INT 3", 1100),
        ("magic-user 1, STR 18, INT 7", 900),
        ("cleric 8, WIS 13", 262),
        ("4 HD, STR 3", 400),
    ],
)
def test_experience_shrinks_with_level_and_follows_the_prime_requisite(line, earned):
    assert levels.xp_earned(stats(line), [(Fraction(1000), 2)]) == earned


@pytest.mark.parametrize(("line", "dice"), [("Kobold", 0.5), ("Goblin", 1), ("Hobgoblin", 2), ("Troll", 7)])
def test_any_plus_counts_as_a_die(line, dice):
    assert levels.dice_for_xp(stats(line)) == dice


@pytest.mark.parametrize(
    ("was", "now", "face", "gained"),
    [
        ("fighter 1", "fighter 2", 4, 3),
        ("fighter 1", "fighter 2", 1, 1),
        ("fighter 2", "fighter 3, CON 15", 4, 5),
        ("fighter 2", "fighter 3, CON 6", 1, 1),
        ("magic-user 1", "magic-user 2", 6, 1),
        ("fighter 4", "fighter 5", 6, 7),
        ("cleric 13", "cleric 14", 6, 0),
    ],
)
def test_only_the_new_hit_dice_are_thrown(was, now, face, gained):
    assert levels.hit_points_gained(stats(now), stats(was).hit_dice, stats(now).hit_dice, Dice(typed=[face])) == gained


def test_a_new_character_has_six_abilities_hit_points_and_a_kit():
    dice = LoadedDice()
    dice.load(6, 6, 5, 1, 1, 1, 2, 3, 4, 5, 4, 4, 6, 5, 4, 3, 3, 3, 4)
    rolled = roll_character("dwarf", Dice(dice)).line()
    assert rolled == (
        "fighter 1, sword, short bow, chain, shield, HP 6, STR 17, INT 3, WIS 9, DEX 13, CON 15, CHA 9, race dwarf"
    )


@pytest.mark.parametrize("calling", ["fighter", "magic-user", "cleric", "dwarf", "elf", "hobbit"])
def test_a_rolled_character_reads_back_under_every_ruleset(calling):
    for seed in range(30):
        rolled = roll_character(calling, Dice(random.Random(seed)))
        assert set(ABILITIES) < set(rolled.numbers)
        assert 1 <= rolled.numbers["HP"] <= 8
        assert all(Bestiary().read(rolled.line(), rules) == rolled for rules in rulebook().rulesets)


@pytest.mark.parametrize(
    ("line", "trade"),
    [
        ("fighter 1, STR 12, INT 11, WIS 11", {"STR": 13, "INT": 9}),
        ("fighter 1, STR 12, INT 13, WIS 12", {"STR": 15, "INT": 9, "WIS": 9}),
        ("fighter 1, STR 15, INT 18, WIS 18", {}),
        ("fighter 1, STR 10, INT 11, WIS 9", {}),
        ("magic-user 1, STR 18, INT 14, WIS 18", {"INT": 15, "WIS": 16}),
        ("cleric 1, STR 12, INT 11, WIS 11", {"STR": 9, "INT": 9, "WIS": 13}),
        ("thief 1, DEX 12, INT 18", {}),
    ],
)
def test_points_are_traded_only_for_a_better_bonus(line, trade):
    assert best_trade(stats(line)) == trade


@pytest.mark.parametrize(
    ("line", "pay"),
    [
        *{"light foot": 2, "heavy foot": 3, "armored foot": 3, "crossbow": 4, "short bow": 5, "longbow": 10}.items(),
        *{"light horse": 10, "medium horse": 15, "heavy horse": 20, "Torchbearer": 1, "Hireling": 2}.items(),
        *{"race dwarf, heavy foot": 4, "race dwarf, crossbow": 5, "race dwarf, light foot": 2}.items(),
        *{"race elf, heavy foot": 5, "race elf, short bow": 10}.items(),
        *{"Orc, light foot": 1, "Orc, heavy foot": 1.5, "Orc, short bow": 3}.items(),
        *{"Troll": 0, "fighter 3, sword": 0}.items(),
    ],
)
def test_monthly_pay(line, pay):
    assert monthly_pay(stats(line)) == pay


@pytest.mark.parametrize(
    "typed",
    [
        "fighter 3, sword, STR 16, INT 9, WIS 10, DEX 13, CON 15, CHA 8",
        "fighter 3, sword, strength: 16, intelligence 9, wisdom 10, dexterity 13, constitution 15, charisma 8",
        "Aldric: F3; AC 2; hp 14; S 16, I 9, W 10, D 13, C 15, Ch 8; THAC0 19",
        "Aldric (F3, AC 2, hp 14, Str 16 Int 9 Wis 10 Dex 13 Con 15 Cha 8)",
    ],
)
def test_a_stat_line_or_a_characters_block_carries_abilities(typed):
    reading = Bestiary().reading(typed, "odnd")
    assert [reading.stats.numbers.get(each) for each in ABILITIES] == [16, 9, 10, 13, 15, 8]
    assert "16" not in reading.unused


def test_a_score_that_the_table_lacks_stays_a_note():
    reading = Bestiary().reading("F3, AC 2, hp 14, Str 18/76, Int 9, Wis 10, Dex 19, Con 15, Cha 8", "odnd")
    assert {"STR", "DEX"}.isdisjoint(reading.stats.numbers)
    assert reading.stats.numbers["CON"] == 15
    assert "Str 18/76" in reading.unused
    assert "Dex 19" in reading.unused


def test_an_ability_needs_a_score():
    with pytest.raises(Refusal, match=r"(?i)dex"):
        stats("3 HD, sword, DEX")


def test_constitution_counts_on_each_rolled_hit_die():
    odnd = rulebook().rulesets["odnd"]
    assert odnd.health(stats("fighter 3, CON 15"), odnd.options({}), Dice(typed=[1, 2, 3])).sizes == (9,)
    assert odnd.health(stats("fighter 3, CON 6"), odnd.options({}), Dice(typed=[1, 2, 3])).sizes == (4,)
