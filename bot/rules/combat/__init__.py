"""The shapes of attacks, grapples, morale and fatigue, which every ruleset shares."""

from bot.rules.combat.attack import (
    Angle,
    Caution,
    Intent,
    Mode,
    Modifier,
    OutOfReach,
    Parry,
    Plan,
    Roll,
    Strike,
    cannot_parry,
    is_surprised,
    modifiers,
    require_one_throw,
    total_of,
    weapon_for,
)
from bot.rules.combat.fatigue import FATIGUED, Conduct, Effort, tires_by_pattern
from bot.rules.combat.first_blow import Approach, Duellist, FirstBlow, by_surprise, roll_off
from bot.rules.combat.morale import Band, Check, MoralePlan, MoraleRoll, Nerve, score_of, scores
from bot.rules.combat.pool import Placement, Pool, PoolRoll, whole_dice
