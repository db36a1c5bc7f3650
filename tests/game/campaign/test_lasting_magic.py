"""What spells and specials leave on the roster."""

import pytest

from bot.game.campaign.roster import EntryEdit, Nursing
from bot.game.combat.overrides import Hit, SetCondition
from bot.game.encounter.combatants import Add
from bot.game.encounter.start_and_end import End
from bot.game.magic import Cast
from bot.game.magic.daily import spells_left
from bot.game.specials.giving import SetSpecials
from bot.game.specials.powers import UsePower
from bot.game.turns.phases import Next
from tests.support.campaign import Marches

FOE = Add("Foe", "3 HD")


@pytest.fixture
async def marches(database):
    marches = await Marches(database).found("odnd")
    await marches.enrol("Vet", "fighter 4, sword, HP 40")
    await marches.enrol("Odo", "cleric 7, mace")
    return marches


async def as_it_enters(marches, name, rules=None):
    await marches.start(Add(name), rules=rules, channel=2)
    (found,) = (await marches.encounters.current(2)).combatants.values()
    await marches.do(End(), channel=2)
    return found


def suffering(effect, victim="Vet"):
    return FOE, Add(victim), SetSpecials("Foe", (f"gaze: {effect}",)), UsePower("Foe", "gaze", victim)


async def test_drained_levels_add_up_from_fight_to_fight_until_they_are_repaired(marches):
    await marches.fight(*suffering("energy drain"), Hit("Vet", 3))
    await marches.advance(1)
    await marches.fight(*suffering("energy drain"))
    for _ in range(2):
        vet = await as_it_enters(marches, "Vet")
        assert (vet.stats.level, vet.health.member_left, vet.health.member_full) == (2, 18, 20)
    assert (await as_it_enters(marches, "Vet", "d6")).health.member_full == 2
    await marches.apply(EntryEdit("Vet", nursing=Nursing(repair=True)))
    assert (await as_it_enters(marches, "Vet")).stats.line() == "fighter 4, sword, HP 40"


async def test_rolled_hit_points_come_back_with_a_drained_level(marches):
    full = (await as_it_enters(marches, "Odo")).health.member_full
    await marches.fight(*suffering("energy drain", "Odo"))
    await marches.fight(Add("Odo"), SetCondition("Odo", "drained", off=True))
    assert (await as_it_enters(marches, "Odo")).health.member_full == full
    assert (await marches.entry("Odo")).is_whole


@pytest.mark.parametrize(
    ("effect", "kept"), [("petrified", "petrified"), ("label lycanthropy", "lycanthropy"), ("charmed", None)]
)
async def test_conditions_that_last(marches, effect, kept):
    await marches.fight(*suffering(effect))
    assert [held.name for held in (await marches.entry("Vet")).conditions] == [kept] * bool(kept)


async def test_the_rotting_heal_ten_times_as_slowly(marches):
    await marches.fight(*suffering("rotting"), Hit("Vet", 10))
    for _ in range(20):
        await marches.advance(1)
    assert await marches.health("Vet") == "HP 32/40"


async def test_spells_stay_spent_until_a_day_of_rest(marches):
    await marches.fight(Add("Odo"), Cast("bless", "Odo"), Next())
    assert spells_left(await as_it_enters(marches, "Odo"))[:2] == [2, 1]
    await marches.advance(1)
    assert spells_left(await as_it_enters(marches, "Odo"))[:2] == [2, 2]


async def test_the_raised_need_two_weeks(marches):
    await marches.fight(Add("Vet"), Hit("Vet", 40))
    await marches.fight(Add("Vet"), Add("Odo"), Cast("raise dead", "Odo", "Vet"), Next())
    await marches.advance(13)
    assert not (await as_it_enters(marches, "Vet")).in_fight
    await marches.advance(1)
    assert (await as_it_enters(marches, "Vet")).in_fight
