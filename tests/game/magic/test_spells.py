"""Each spell that has an effect, and turning undead."""

from dataclasses import replace

import pytest

from bot.game.combat.attack import Attack
from bot.game.combat.overrides import Hit
from bot.game.encounter.start_and_end import SetOption
from bot.game.magic import Cast
from bot.game.magic.turning import TurnUndead
from bot.game.turns.phases import Next
from bot.rules.core import Refusal, rulebook
from bot.rules.creatures import Bestiary
from bot.rules.magic import known_spell, turning_of
from tests.game.magic import test_enchantments
from tests.support.game import Fight


def fight_with(foes, caster="magic-user 5, HP 30", rules="odnd", **options):
    foes = foes if isinstance(foes, dict) else {"Foes": foes}
    fight = Fight(rules, Mira=caster, vs=foes, options={"turns": "quick", **options})
    fight.do(Next())
    return fight


def cast(fight, spell, rolled=None, target="Foes", **more):
    fight.do(Cast(spell, "Mira", target, **more), rolled)
    return fight.do(Next())


def left(combatant):
    return [size - damage for size, damage, _ in combatant.health.members]


WOUNDS = {
    "magic missile": ("magic-user 4", "2x, 3 HD, HP 20", "3", [16, 20]),
    "fire ball": ("magic-user 5", "3x, 2 HD, HP 9", "2 2 2 2 2 16 15 20", [4, 4]),
    "lightning bolt": ("magic-user 5", "7x, 2 HD, HP 9", "1 1 1 1 1 1", [4] * 6 + [9]),
    "cloudkill": ("magic-user 9", "14x, 4+3 HD, HP 9", None, [9, 9]),
    "death spell": ("magic-user 12", "5x, 6 HD, HP 9", "1 2", [9, 9]),
    "disintegrate": ("magic-user 12", "2x, 9 HD, HP 50", "11", [50]),
    "cause light wounds": ("cleric 2, chaotic", "2x, 3 HD, HP 20", "3", [16, 20]),
    "cause serious wounds": ("cleric 6, chaotic", "2x, 3 HD, HP 20", "3 4", [11, 20]),
    "finger of death": ("cleric 9", "2x, 9 HD, HP 50", "7", [50]),
}
BONDS = {
    "sleep": ("5x, 1 HD", "1 2", "3 asleep", 60),
    "web": ("14x, 9 HD", None, "12 webbed", 480),
    "hold person": ("5x, 1 HD", "3 16 15 1", "2 held", 110),
    "hold monster": ("5x, 4 HD, monster", "2 14 13", "1 held", 110),
}
CURES = {"cure light wounds": ("4", 15), "cure serious wounds": ("4 5", 21)}


def test_every_spell_is_played_here_or_among_the_enchantments():
    with_effects = {name for name, spell in rulebook().magic.spells.items() if spell.effect}
    assert {*WOUNDS, *BONDS, *CURES, *test_enchantments.GIVEN, *test_enchantments.OTHERS} == with_effects


@pytest.mark.parametrize("spell", WOUNDS)
def test_spells_that_wound_or_kill(spell):
    caster, foes, rolled, expected = WOUNDS[spell]
    fight = fight_with(foes, caster)
    cast(fight, spell, rolled)
    assert left(fight["Foes"]) == expected


@pytest.mark.parametrize("spell", BONDS)
def test_spells_that_bind(spell):
    foes, rolled, told, turns = BONDS[spell]
    fight = fight_with(foes)
    assert told in cast(fight, spell, rolled)
    assert fight["Foes"].conditions[0].until == 1 + turns
    assert fight["Foes"].health.count - fight["Foes"].able == int(told.split()[0])


@pytest.mark.parametrize("spell", CURES)
def test_a_cure_with_no_target_heals_the_caster(spell):
    fight = fight_with("1 HD", "cleric 7, HP 30")
    fight.do(Hit("Mira", 20))
    cast(fight, spell, CURES[spell][0], target=None)
    assert left(fight["Mira"]) == [CURES[spell][1]]


def test_a_cure_raises_nobody():
    fight = fight_with({"Foes": "3x, 1 HD, HP 4"}, "cleric 7")
    fight.do(Hit("Foes", 4))
    assert "no effect" in cast(fight, "cure light", "6")
    assert fight["Foes"].health.standing == 2


@pytest.mark.parametrize(
    ("foes", "rolled", "asleep"),
    [("20x, 1+1 HD", "8 8", 16), ("20x, 2+1 HD", "6 6", 12), ("20x, 3+1 HD", "6", 6), ("20x, 4+1 HD", None, 1)],
)
def test_sleep_goes_by_hit_dice(foes, rolled, asleep):
    told = cast(fight_with(foes), "Sleep", rolled)
    assert f"{asleep} asleep" in told
    assert "did not all fit" not in told


@pytest.mark.parametrize(
    ("spell", "foes"),
    [
        ("sleep", "4+2 HD"),
        ("sleep", "zombie"),
        ("hold person", "ogre"),
        ("hold person", "skeleton"),
        ("cloudkill", "5 HD"),
        ("death spell", "7 HD"),
    ],
)
def test_those_whom_a_spell_cannot_catch(spell, foes):
    fight = fight_with(foes)
    assert "no effect" in cast(fight, spell)
    assert (fight["Foes"].conditions, fight["Foes"].health.is_whole) == ((), True)


def test_a_lone_target_is_held_with_no_roll_and_saves_at_two_less():
    fight = fight_with("orc", "cleric 4")
    assert "17→15" in cast(fight, "hold person", "17")
    assert fight["Foes"].conditions[0].until == 1 + 90


def test_an_area_catches_twelve_among_all_who_are_named_in_the_boards_order():
    fight = fight_with({"Mob": "30x, 1 HD, HP 1", "Chief": "1 HD, HP 30"})
    cast(fight, "fire-ball", "2 2 2 2 2 1 20", target="Chief, Mob")
    assert (fight["Mob"].health.lost, left(fight["Chief"])) == (11, [25])
    cast(fight, "fireball", target="Mob", figures=3)
    assert fight["Mob"].health.lost == 14


@pytest.mark.parametrize(
    ("rules", "saves", "rolled"), [("d6", "d6", "3 4"), ("2d6", "d6", "3 4"), ("d6", "d20", "11 12")]
)
def test_in_hit_dice_each_die_is_a_hit(rules, saves, rolled):
    fight = fight_with("2x, 9 HD, monster", rules=rules, saves=saves)
    cast(fight, "fire ball", rolled)
    assert left(fight["Foes"]) == [4 * 4, 7 * 4]


def test_a_fantastic_foe_is_left_to_the_table():
    told = cast(fight_with("red dragon", rules="2d6", cards="off"), "fire ball", "1 1")
    assert "izard" in told
    assert "Damage" not in told


def test_typed_dice_that_do_not_fit_never_hold_up_the_turn():
    assert "did not all fit" in cast(fight_with("9 HD, HP 99"), "fire ball", "1 1 1 1 1 20 20")
    for spell, rolled, cause in (("fire ball", "9 9 9 9 9", "not a face of a d6"), ("sleep", "1", "takes 2 dice")):
        with pytest.raises(Refusal, match=cause):
            cast(fight_with("6x, 1 HD"), spell, rolled)


def test_without_the_option_or_in_an_earlier_fight_the_referee_rules():
    off, earlier = fight_with("5x, 1 HD", spell_effects="off"), fight_with("5x, 1 HD")
    earlier.encounter = replace(earlier.encounter, header=earlier.encounter.header.but(knows_spells=False))
    for fight in (off, earlier):
        assert "takes effect" in cast(fight, "sleep")
        assert not fight["Foes"].conditions
        fight.do(SetOption("spell_effects", "on"))
        assert "asleep" in cast(fight, "sleep")


def test_a_new_spell_needs_only_data():
    frost = {"levels": {"magic-user": 2}, "effect": {"reach": "line", "damage": {"dice": 2}, "condition": "prone"}}
    assert known_spell("frost") is None
    with rulebook().amended({"magic": {"spells": {"frost": frost}}}).applied():
        fight = fight_with("2x, 3 HD, HP 12")
        assert "2 prone" in cast(fight, "Frost", "3 4")
        assert left(fight["Foes"]) == [5, 5]


UNDEAD = ("skeleton", "zombie", "ghoul", "wight", "wraith", "mummy", "spectre", "vampire")


@pytest.mark.parametrize("rank", range(len(UNDEAD)))
def test_every_cell_of_the_turning_table(rank):
    """Each row is the one before it, a level later."""
    ladder = {-2: "11", -1: "9", 0: "7", 1: "turned", 2: "turned"}
    for level in range(1, 12):
        ahead = min(level, 8) - 1 - rank
        cell = turning_of(*(Bestiary().read(line, "odnd") for line in (f"cleric {level}", UNDEAD[rank])))
        assert cell == ladder.get(ahead, "destroyed" if ahead > 0 else "never")


def test_turning_is_at_once_and_takes_the_weakest_first():
    fight = fight_with({"Ghouls": "4x, ghoul", "Bones": "3x, skeleton", "Count": "vampire"}, "cleric 4", cards="off")
    told = fight.do(Cast("Turn Undead", "Mira"), "2 3")
    assert all(words in told for words in ("Bones: 3 destroyed", "Ghouls: 2 turned", "Count: no effect"))
    assert (fight["Bones"].fallen, fight["Ghouls"].able) == (True, 2)
    assert "already used" in fight.do(Attack("Ghouls", "Mira"))


def test_a_failed_turning_changes_nothing():
    fight = fight_with("8x, skeleton", "cleric 1")
    assert "no effect" in fight.do(TurnUndead("Mira"), "3 3 6 6")
    assert fight["Foes"].able == 8


@pytest.mark.parametrize("caster", ["magic-user 9", "cleric 9, chaotic"])
def test_who_cannot_turn(caster):
    with pytest.raises(Refusal, match="cannot turn undead"):
        fight_with("skeleton", caster).do(TurnUndead("Mira"))
