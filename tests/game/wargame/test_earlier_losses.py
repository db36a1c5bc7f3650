"""A unit that comes from a roster with dead of earlier fights."""

import pytest

from bot.game.combat.harm import MoraleDue
from bot.game.combat.overrides import Heal, Hit
from bot.game.encounter.combatants import Add
from bot.game.encounter.start_and_end import End
from bot.game.wargame.regrouping import Combine, Split
from bot.game.wargame.report import BattleReport
from tests.support.campaign import Marches, caller


@pytest.fixture
async def veterans(database):
    """Twelve are left of twenty heavy foot, who check at a third."""
    marches = await Marches(database).found("wargame")
    await marches.enrol("Guard", "20x heavy foot")
    await marches.fight(Add("Guard"), Hit("Guard", 8))
    await marches.start(Add("Guard"))
    return marches


async def told(marches, action, kind):
    return [event for event in (await marches.encounters.act(caller(), action)).events if isinstance(event, kind)]


async def test_the_check_and_the_report_count_from_the_strength_that_it_brought(veterans):
    await veterans.do(Split("Guard", 6), Combine("Guard 2", "Guard"))
    assert not await told(veterans, Hit("Guard 2", 3), MoraleDue)
    assert await told(veterans, Hit("Guard 2", 1), MoraleDue)
    ((side,),) = [report.sides for report in await told(veterans, End(), BattleReport)]
    assert (side.figures, side.slain, side.points, side.points_left) == (12, 4, 24, 16)


async def test_those_whom_the_referee_raises_are_part_of_that_strength(veterans):
    await veterans.do(Heal("Guard", 3))
    assert not await told(veterans, Hit("Guard", 4), MoraleDue)
    assert await told(veterans, Hit("Guard", 1), MoraleDue)
