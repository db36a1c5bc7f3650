import pytest

from bot.rules.core import Dice, rulebook
from bot.rules.creatures import Bestiary, Entry
from bot.rules.creatures.bestiary import special_lines
from bot.rules.dungeon.tables import band_at, chance_of, tables
from bot.rules.dungeon.wanderers import read_row, roll_wanderers, rows_of, stats_of
from tests.support.dice import LoadedDice

LISTS = [
    "kobold, goblin, skeleton, orc, giant rat, centipede, bandit, spider",
    "hobgoblin, zombie, lizard, fighter 2, magic-user 3, gnoll, thoul, ghoul, berserker, magic-user 4",
    "wight, fighter 4, giant hog, giant ant, ochre jelly, magic-user 5, fighter 5, magic-user 6, giant snake, weasel",
    "wraith, ogre, evil priest, fighter 6, giant beetle, giant scorpion, were, gargoyle, white ape, magic-user 7",
    "troll, fighter 8, wyvern, spectre, mummy, minotaur, manticore, cockatrice, magic-user 9, wyvern, hydra, medusa",
    "giant, hydra, dragon, basilisk, gorgon, chimera, vampire, fighter 9, balrog, magic-user 11, high priest, worm",
]
DIGITS = {1: "112234", 2: "123345", 3: "234456", 5: "344556", 7: "455566", 9: "556666", 12: "566666", 99: "666666"}


def rolled(*faces, depth=1, party=3, can_be_surprised=True):
    dice = LoadedDice()
    dice.load(*faces)
    return roll_wanderers(depth, party, Dice(dice), can_be_surprised=can_be_surprised)


def test_the_list_for_each_depth():
    for depth in range(1, 20):
        digits = next(digits for deepest, digits in DIGITS.items() if depth <= deepest)
        assert "".join(map(str, band_at(depth, tables().depths).lists)) == digits


@pytest.mark.parametrize("number", range(1, 7))
def test_every_row_of_a_list_is_an_armed_creature_under_every_ruleset(number):
    for row, word in zip(rows_of(number), LISTS[number - 1].split(", "), strict=True):
        for creature in read_row(row).creatures:
            assert word in creature.lower()
            for rules in rulebook().rulesets:
                stats = stats_of(creature, Bestiary(), rules)
                assert stats.kind or stats.weapons


def test_the_hydras_have_six_to_eight_heads_and_then_nine_to_twelve():
    for row, heads in ((rows_of(5)[10], [6, 7, 8]), (rows_of(6)[1], [9, 10, 11, 12])):
        assert [stats_of(each, Bestiary(), "odnd").level_or_dice for each in read_row(row).creatures] == heads


@pytest.mark.parametrize(("party", "groups"), [(0, 1), (3, 1), (4, 2), (6, 2), (7, 3)])
def test_one_or_a_group_comes_for_each_three_in_the_party(party, groups):
    assert rolled(1, 4, *[5] * groups, party=party).count == 5 * groups
    assert rolled(1, 8, party=party).count == groups


@pytest.mark.parametrize(
    ("us", "them", "can_be", "surprised", "feet"),
    [
        (3, 3, True, None, 70),
        (2, 3, True, "party", 30),
        (3, 2, True, "monsters", 30),
        (3, 2, False, None, 70),
        (1, 1, True, None, 30),
        (1, 1, False, "party", 30),
    ],
)
def test_surprise_and_distance(us, them, can_be, surprised, feet):
    met = rolled(1, 1, 2, us, them, 3, 4, can_be_surprised=can_be)
    assert (met.creature, met.surprised, met.feet) == ("Kobold", surprised, feet)


@pytest.mark.parametrize(
    ("attempt", "chances"),
    [("door", [2, 2, 2, 2]), ("listen", [1, 2, 2, 2]), ("search", [2, 4, 2, 2]), ("trap", [2] * 4), ("spike", [2] * 4)],
)
def test_the_chances_of_men_elves_dwarves_and_hobbits(attempt, chances):
    party = [Bestiary().read(line, "odnd") for line in ("fighter 1", "Elf", "fighter 1, race dwarf", "hobbit")]
    assert [chance_of(attempt, [one]) for one in party] == chances
    assert chance_of(attempt, party) == max(chances)


def test_a_servers_own_spider_gains_no_poison_from_the_one_in_the_lists():
    assert special_lines(Bestiary().find("Giant Spider")) == ("bite: poison",)
    assert special_lines(Entry(name="Giant Spider", stats="2 HD")) == ()


def test_nor_does_a_printed_block_of_the_same_name():
    reading = Bestiary().reading("Giant Snake: AC 6, HD 4, Att 1 bite", "odnd")
    assert (reading.label, reading.stats.kind) == ("Giant Snake", None)
