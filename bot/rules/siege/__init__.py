"""The rules of engines, walls and ships."""

from bot.rules.siege.engines import engine_called, find_engine, handy_engines, is_caster, own_engines, spell_engine
from bot.rules.siege.ships import CrewCheck, Desertion, full_move
from bot.rules.siege.shots import (
    MeasuredPlan,
    MeasuredRoll,
    SiegePlan,
    SiegeRoll,
    can_harm,
    engine_allowance,
    is_collapsing,
)
from bot.rules.siege.tables import (
    RAM,
    Defense,
    Engine,
    hull_of,
    is_gear,
    is_ship,
    is_wall,
    mounts_of,
    row_of,
    ship_type,
    siege_tables,
    work_of,
)
