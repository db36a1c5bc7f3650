"""The damage dice and special attacks of printed blocks."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.combat.specials import checked_specials
from bot.rules.core import Stats
from bot.rules.creatures import Bestiary, built_in
from bot.rules.creatures.printed_damage import damage_in, with_damage
from bot.rules.creatures.printed_specials import offers_in


def read(rest, head="Thing: AC 5, HD 3, ML 8"):
    return Bestiary().reading(f"{head}, {rest}", "odnd")


def damage_of(reading):
    return damage_in(reading.unused, reading.stats)


@pytest.mark.parametrize(
    ("rest", "dice"),
    [
        ("Damage 2d6", "2d6"),
        ("1 x bite (1d8)", "1d8"),
        ("bite d8", "1d8"),
        ("D 2-12", "2d6"),
        ("Damage: 2-7", "1d6+1"),
        ("Damage: 2-7+2", "1d6+3"),
        ("Dam 1d8 + 1 bite", "1d8+1"),
        ("#AT 1-8, D 1-4", "1d4"),
        ("#AT 3, D 1-3, 1-3, 2-8", "2d4"),
        ("D 3-12, NA 2-20, Treasure 5d6 gp", "3d4"),
        ("Attacks: 2d4 tentacles, Damage: 1d3 each", "1d3"),
        ("Att 2 x claw (1d4), 1 x bite (2d8) or breath (6d6)", "2d8"),
        ("Att 1 x club (2d8) or 1 x boulder (3d6)", "2d8"),
        ("Att 1 x sword (1d8) or longbow (1d10)", "1d8"),
        ("Att 1 x bite (1d4 + 2d6 poison)", "1d4"),
        ("bite 1d4 plus paralysis for 2d6 turns", "1d4"),
        ("Damage 1d100", None),
        ("Damage 6-1", None),
        ("Special: regenerates 1d6 per round", None),
        ("surprises on 1-4", None),
    ],
)
def test_the_heaviest_blow_in_melee_gives_its_damage(rest, dice):
    damage = damage_of(read(rest))
    assert (damage and damage.dice) == dice


def test_a_choice_among_attacks_is_told():
    assert "1d8 damage, the heaviest of its attacks" in damage_of(read("D 1-3/1-3/1-8")).remark
    assert "heaviest" not in damage_of(read("D 1-8/1-8")).remark


def test_the_weapon_of_a_character_with_a_class_gives_none():
    assert damage_of(read("Att 1 x sword (1d8)", "Aldo: F3, AC 4")) is None


@pytest.mark.parametrize(
    ("had", "rest", "lines"),
    [
        (("damage 2d6", "needs magic"), "D 1-10", ("needs magic", "damage 1d10")),
        (("damage 2d6",), "D 1-6", ("damage 1d6",)),
        (("none",), "D 1-8", ("damage 1d8",)),
        ((), "D 1-6", ()),
    ],
)
def test_its_dice_replace_those_that_it_had(had, rest, lines):
    assert with_damage(had, damage_of(read(rest))) == lines


@pytest.mark.parametrize(
    ("rest", "lines"),
    [
        ("poison", ["touch: poison"]),
        ("Atk bite (1d6 + poison)", ["touch: poison"]),
        ("bite (save vs. poison or die)", ["touch: poison"]),
        ("Special: a poison that cannot be cured", ["touch: poison"]),
        ("Special: poison does not affect it", []),
        ("SA poison, SD immune to paralysis", ["touch: poison"]),
        ("Special: immune to fire, venomous bite", ["touch: poison"]),
        ("It is immune to poison. Its bite causes paralysis.", ["touch: paralysis"]),
        ("Special: undead immunities, energy drain", ["touch: energy drain"]),
        ("touch drains 1 level", ["touch: energy drain"]),
        ("Special: touch turns flesh to stone", ["touch: petrification"]),
        ("Special: petrifying gaze, poison sting", ["gaze: an area, petrification", "touch: poison"]),
        ("Special: poison breath", ["breath: an area, poison"]),
        ("Special: immune to poison", []),
        ("Special: immune to sleep, charm, poison and paralysis", []),
        ("immune to sleep, charm, poison", []),
        ("SD poison, paralysis", []),
        ("poison immunity", []),
        ("non-poisonous bite", []),
        ("Special: +4 on saves vs poison", []),
        ("Spells: neutralize poison", []),
        ("Treasure: poison ring", []),
    ],
)
def test_only_an_attack_is_offered(rest, lines):
    assert [offer.line for offer in offers_in(read(rest).unused, ())] == lines


@pytest.mark.parametrize(("kind", "note"), [("Ghoul", "paralysis"), ("Spectre", "energy drain"), ("Wyvern", "poison")])
def test_what_it_does_already_is_not_offered(kind, note):
    assert offers_in(note, ())
    assert not offers_in(note, built_in()[kind].specials)


SCRAPS = ["D ", "Att ", "bite", "gaze", "poison", "immune to", *"0169d-+x(),;/ ", "99", "2d6"]


@given(st.lists(st.sampled_from(SCRAPS), max_size=20).map("".join))
def test_any_note_gives_lines_that_can_be_kept(note):
    lines = (*with_damage((), damage_in(note, Stats())), *(offer.line for offer in offers_in(note, ())))
    assert checked_specials(lines) == lines
