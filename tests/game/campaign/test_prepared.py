import pytest

from bot.display.core.combatants import in_numbers
from bot.game.campaign import prepared
from bot.game.combat.overrides import Hit
from bot.game.core.sight import Sight
from bot.game.encounter.combatants import Add
from bot.game.encounter.start_and_end import End
from tests.support.game import REF


async def saved(marches, *actions):
    await marches.fight(*actions)
    encounter = await marches.encounters.latest(1)
    sight = Sight(encounter.header, encounter.combatants, REF)
    return (await marches.change(lambda books: prepared.prepare(books, sight, "Ford", None))).scenario


async def present(marches):
    return {name: in_numbers(c.health) for name, c in (await marches.present()).items()}


@pytest.mark.parametrize(
    ("add", "again"),
    [
        (Add("Watch"), {"Watch": "12/12 left"}),
        (Add("Watch", count="4"), {"Watch": "4/4 left"}),
        (Add("Watch", count="2", separate=True), {"Watch 1": "HD 2/2", "Watch 2": "HD 2/2"}),
    ],
)
async def test_a_unit_comes_in_the_pieces_that_were_saved(marches, add, again):
    await marches.start(scenario=await saved(marches, add))
    assert await present(marches) == again
    await marches.do(Hit(next(iter(again)), 2), End())
    assert await marches.health("Watch") == "11/12 left"


async def test_a_saved_piece_does_not_bring_back_the_dead(marches):
    scenario = await saved(marches, Add("Watch", count="3", separate=True))
    await marches.fight(Add("Watch"), Hit("Watch", 20))
    await marches.start(scenario=scenario)
    assert list(await present(marches)) == ["Watch 1", "Watch 2"]
    await marches.do(End())
    assert await marches.health("Watch") == "2/12 left"
