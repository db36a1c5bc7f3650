import random

import pytest

from bot.rules.core import Dice
from bot.rules.creatures import Bestiary
from bot.rules.dungeon import treasure
from tests.support.dice import LoadedDice

SORTS = ("copper", "silver", "gold", "gems", "jewelry")
TYPES = {
    "A": "d6x1000 25, d6x1000 30, 2d6x1000 35, 6d6 50, 6d6 50, 40",
    "A desert": "d4x1000 20, d4x1000 25, d6x1000 30, d4x10 50, d4x10 50, 60",
    "A water": "-, -, 5d6x1000 60, d6x10 60, d6x10 60, 50",
    "B": "d8x1000 50, d6x1000 25, d3x1000 25, d6 25, d6 25, 10",
    "C": "d12x1000 20, d4x1000 30, -, d4 25, d4 25, 10",
    "D": "d8x1000 10, d12x1000 15, d6x1000 60, d8 30, d8 30, 20",
    "E": "d10x1000 5, d12x1000 30, d8x1000 25, d10 10, d10 10, 30",
    "F": "-, 2d10x1000 10, d12x1000 45, 2d12 20, 2d12 20, 35",
    "G": "-, -, d4x10000 75, 3d6 25, d10 25, 40",
    "H": "3d8x1000 25, d100x1000 50, d6x10000 75, d100 50, d4x10 50, 20",
    "I": "-, -, -, 2d8 50, 2d8 50, 20",
}
DEPTHS = {
    1: "-, d6x100 100, d6x10 50, d6 5, d6 5, 5",
    3: "-, d12x100 100, d6x100 50, d6 10, d6 10, 5",
    5: "-, d6x1000 100, d6x200 50, d6 20, d6 20, 10",
    7: "-, d6x2000 100, d6x500 50, d6 30, d6 30, 15",
    9: "-, d6x5000 100, d6x1000 50, d12 40, d12 40, 20",
    12: "-, d6x5000 100, d6x2000 50, d12 50, d12 50, 25",
    99: "-, d6x10000 100, d6x5000 50, d12 50, d12 50, 30",
}
OWNERS = {
    "A": "Bandit 15, Brigand 15, Berserker 15, Caveman 15, Centaur 5",
    "B": "Ghoul 20, Wight 60, Hydra 25, Nine-Headed Hydra 25",
    "C": "Ogre 30, Gargoyle 25, Werewolf 15, Wereboar 15, Weretiger 15, Werebear 15, Minotaur 10, Pixie 25, Gnome 60",
    "D": "Orc 50, Hobgoblin 30, Gnoll 30, Troll 50, Mummy 30, Cockatrice 35, Manticore 25, Purple Worm 25",
    "E": "Hill Giant 30, Cloud Giant 30, Wraith 20, Spectre 25, Gorgon 50, Wyvern 60, Elf 25, Griffon 10",
    "F": "Vampire 20, Basilisk 40, Medusa 75, Chimera 50, Balrog 25",
    "G": "Dwarf 50",
    "H": "Red Dragon 60, White Dragon 60",
    "I": "Roc 20",
}


def row_of(kind):
    finds = (kind.finds.get(sort) for sort in SORTS)
    return ", ".join([*(f"{find.amount} {find.percent}" if find else "-" for find in finds), str(kind.magic)])


def loaded(*faces):
    dice = LoadedDice()
    dice.load(*faces)
    return Dice(dice)


def monster(name):
    return Bestiary().read(name, "odnd")


def test_the_treasure_types():
    assert {name: row_of(kind) for name, kind in treasure.tables().types.items()} == TYPES


def test_unguarded_treasure_at_each_depth():
    for depth in range(1, 20):
        assert row_of(treasure.unguarded_at(depth)) == next(row for most, row in DEPTHS.items() if depth <= most)


def test_who_owns_each_type():
    for kind, owners in OWNERS.items():
        for name, _, percent in (each.rpartition(" ") for each in owners.split(", ")):
            owner = treasure.owner_of(monster(name))
            assert (owner.type, owner.in_lair) == (kind, int(percent)), name
    assert [treasure.owner_of(monster(name)).more_gold for name in ("Ogre", "Fire Giant", "Orc")] == [1000, 5000, 0]
    assert not any(treasure.owner_of(monster(name)) for name in ("Giant Rat", "Goblin", "3 HD"))
    assert [str(treasure.purse_of(monster(name))) for name in ("Goblin", "Kobold", "Hobgoblin")] == ["d6", "d6", "None"]


@pytest.mark.parametrize(
    ("faces", "usual", "lifted"),
    [((1, 10), 10, 50), ((11, 25), 50, 100), ((26, 75), 100, 500), ((76, 90), 500, 1000), ((91, 100), 1000, 5000)],
)
def test_the_worth_of_a_gem(faces, usual, lifted):
    for face in faces:
        assert (treasure.gem_value(loaded(face, 2)), treasure.gem_value(loaded(face, 1))) == (usual, lifted)


@pytest.mark.parametrize(
    ("faces", "gold"), [((20, 6, 5, 4), 1500), ((21, 6), 6000), ((80, 1), 1000), ((81, 10), 10_000), ((100, 2), 2000)]
)
def test_the_worth_of_jewelry(faces, gold):
    assert treasure.jewelry_value(loaded(*faces)) == gold


def test_a_hoard_is_worth_its_coins_and_stones_in_gold():
    dice = loaded(50, 5, 25, 3, 26, 25, 2, 30, 2, 95, 1, 26, 10)
    hoard = treasure.roll_hoard(treasure.tables().types["B"], dice)
    assert [(lot.sort, lot.count, lot.gold) for lot in hoard.lots] == [
        ("copper", 5000, 100),
        ("silver", 3000, 300),
        ("gems", 2, 5100),
    ]
    assert (hoard.gold, hoard.magic, hoard.with_gold(7).gold) == (5500, "a magic item", 5507)


def test_a_hoard_at_sea_may_hold_a_map():
    kind = treasure.tables().types["A water"]
    found = {treasure.roll_hoard(kind, Dice(random.Random(seed))).magic for seed in range(20)}
    assert found == {None, "a treasure map"}
