"""Each member of a group has their own wounds and conditions."""

import random

import pytest

from bot.display.core.combatants import in_numbers
from bot.display.encounter.board import condition_text
from bot.game.combat.attack import Attack
from bot.game.combat.blows import Attacked
from bot.game.combat.grapple import Grapple
from bot.game.combat.overrides import Heal, Hit, SetCondition
from bot.game.combat.saves import Save
from bot.game.encounter.combatants import Edit
from bot.game.turns.phases import Next
from bot.rules.core import Fighter, Health
from bot.rules.core.company import Company
from bot.rules.core.health import Member
from tests.support.game import Fight

BAND = Health(count=4, sizes=(12,), damage=8, behind=(0, 8, 4))


def marks(fight, name="Orcs"):
    return [condition_text(held, fight.encounter.header.turn) for held in fight[name].conditions]


def orcs():
    fight = Fight(Bryn="3 HD, dagger", vs={"Orcs": "6x, 1 HD, spear"})
    fight.do(Next())
    return fight


def test_the_helpless_are_struck_first_and_never_outnumber_the_living():
    fight = orcs()
    fight.do(SetCondition("Orcs", "stunned", members=4))
    fight.do(Hit("Orcs", 3))
    assert (marks(fight), fight["Orcs"].able) == (["1 stunned"], 2)
    fight.do(Heal("Orcs", 3))
    assert (marks(fight), fight["Orcs"].able) == (["1 stunned"], 5)
    fight.do(Hit("Orcs", 1))
    assert marks(fight) == []


def test_conditions_stay_with_their_members():
    fight = orcs()
    fight.do(SetCondition("Orcs", "stunned", turns=1, members=2))
    fight.do(SetCondition("Orcs", "blind", members=1))
    fight.do(SetCondition("Orcs", "pinned", members=2))
    assert fight["Orcs"].able == 2
    fight.do(Next())
    fight.do(Hit("Orcs", 2))
    assert marks(fight) == ["1 blind"]


def test_a_smaller_group_has_no_more_stunned_than_it_has_members():
    fight = orcs()
    fight.do(SetCondition("Orcs", "stunned", members=4))
    fight.do(Edit("Orcs", "3x"))
    assert marks(fight) == ["stunned"]


def test_those_thrown_off_are_stunned_for_as_long_as_is_said():
    fight = orcs()
    assert "1 stunned through the next turn" in fight.do(Grapple("Bryn", "Orcs"), "6 1 1 1 1 1  1  6 6 6")
    fight.do(Next())
    assert fight["Orcs"].able == 5
    fight.do(Grapple("Bryn", "Orcs"), "6 6 1 1 1  1 1  6 6 6")
    assert fight["Orcs"].able == 3
    fight.do(Next())
    assert fight["Orcs"].able == 4
    fight.do(Next())
    assert marks(fight) == []


def test_one_hit_is_the_hold_of_as_many_weak_ones_as_make_a_die():
    fight = Fight(Bryn="3 HD", vs={"Kobolds": "8x, 1/2 HD"})
    fight.do(Grapple("Bryn", "Kobolds"), "6 1 1 1  6  1 1 1")
    assert fight["Bryn"].held_by == {fight["Kobolds"].id: 2}


def test_a_natural_1_never_saves_and_a_natural_6_always_does():
    fight = Fight(Bryn="3 HD")
    assert "fails the save" in fight.do(Save("Bryn", needs=2, bonus=5), "1")
    assert "Bryn saves" in fight.do(Save("Bryn", needs=6, bonus=-5), "6")


def test_each_wound_is_shown_struck_and_healed():
    assert in_numbers(BAND) == "4/4 left, 2 at HD 1/3, one at HD 2/3"
    assert in_numbers(BAND.hurt(4)) == "2/4 left, one at HD 1/3, one at HD 2/3"
    assert in_numbers(BAND.felled()) == "3/4 left, one at HD 1/3, one at HD 2/3"
    assert in_numbers(BAND.healed(3)) == "4/4 left, 2 at HD 2/3"
    assert in_numbers(BAND.rested(1)) == "4/4 left, 2 at HD 2/3"


def test_every_wound_costs_its_dice_and_the_unwounded_step_forward_first():
    fight = Fight(Band="4x, 3 HD", vs={"A": "20x", "B": "20x"})
    band = fight["Band"].but(health=BAND)
    assert [band.pooled_hd(members) for members in (1, 2, 3, 4)] == [3, 5, 6, 7]
    fight.encounter.combatants[band.id] = band
    fight.do(Attack("A, B", "Band"))
    assert [event.roll.plan.dice for event in fight.events if isinstance(event, Attacked)] == [5, 2]


def test_a_group_as_the_released_version_stored_it_reads_member_by_member():
    stored = (
        '{"name":"Orcs","stats":{"count":6},"health":{"count":6,"sizes":[8],"lost":1,"damage":4},'
        '"conditions":[{"name":"stunned","members":2},{"name":"pinned","members":1},{"name":"prone"}]}'
    )
    group = Fighter.model_validate_json(stored)
    members = [(one.body.damage, *(held.name for held in one.conditions)) for one in Company.of(group).individuals]
    assert members == [(4, "stunned", "prone"), (0, "stunned", "prone"), (0, "pinned", "prone"), *[(0, "prone")] * 2]
    assert (group.able, group.as_json()) == (2, stored)


@pytest.mark.parametrize("seed", range(30))
def test_hits_on_a_group_do_what_they_would_to_its_members_in_turn(seed):
    chance = random.Random(seed)
    sizes = [chance.randint(1, 9) for _ in range(8)]
    members = [Member(size, chance.randrange(size)) for size in sizes]
    health = Health(scale="HP", count=8, sizes=tuple(sizes)).manned_by(members)
    while members:
        assert health.members == members
        blow, (size, damage, _) = chance.randint(1, 6), members.pop(0)
        health = health.hurt(blow, spill=False)
        members[:0] = [Member(size, damage + blow)] * (damage + blow < size)
    assert (health.standing, health.sizes, health.is_wounded) == (0, tuple(sizes), False)
