"""Which foes the bot would rather strike, and what its spells and special attacks would be worth against them."""

from collections.abc import Sequence

from bot.game.combat.catching import would_catch
from bot.game.core import Combatant, View
from bot.game.magic import Casting
from bot.rules.combat.effects import Effect, Throw
from bot.rules.core import CANNOT_STRIKE, QUARTERS, rulebook
from bot.rules.core.fighter import CHARMED, CONFUSED, INVISIBLE, PETRIFIED

POINTS_A_HIT = 3.5
FAILS_A_SAVE = 0.65
_DISABLING = (*CANNOT_STRIKE, PETRIFIED, CHARMED, CONFUSED)


def _hits_to_fell(foe: Combatant) -> float:
    """Its foremost member."""
    health = foe.health
    return (health.size(health.lost) - health.damage) / (POINTS_A_HIT if health.scale == "HP" else health.unit)


def _is_free(foe: Combatant) -> bool:
    return not (foe.conditions and foe.has(*CANNOT_STRIKE))


def _danger(foe: Combatant) -> float:
    """Of one member."""
    return foe.stats.hit_dice.quarters / QUARTERS * (2 if foe.stats.profession == "magic-user" else 1)


def _urgency(foe: Combatant) -> float:
    """The danger that is removed for each hit. One who is casting comes first, and the helpless last."""
    worth = _danger(foe) / max(_hits_to_fell(foe), 1)
    if not _is_free(foe):
        return worth / 100
    return worth * 3 if foe.parts and foe.part(Casting) else worth


def by_urgency(foes: Sequence[Combatant], first: int | None = None) -> list[Combatant]:
    seen = [foe for foe in foes if not (foe.conditions and foe.has(INVISIBLE))]
    return sorted(seen, key=lambda foe: (foe.id != first, -_urgency(foe))) if len(seen) > 1 else seen


def worth_of_hits(foe: Combatant, hits: float) -> float:
    """Those that would be more than fell it are wasted."""
    return _urgency(foe) * min(hits, _hits_to_fell(foe) * foe.health.standing)


def _mean(throw: Throw, level: int) -> float:
    return throw.dice_at(level) * (throw.sides + 1) / 2 + throw.plus * throw.repeats(level)


def _room(effect: Effect, foe: Combatant, level: int) -> float:
    """How many figures like this one it would catch."""
    if effect.catches:
        return _mean(next(each for each in effect.catches if each.holds(foe.stats.hit_dice)).number, level)
    usual = {"one": 1, "line": rulebook().magic.line_figures, "area": rulebook().saves.area_figures}
    return effect.figures or usual[effect.reach]


def _share_removed(effect: Effect, foe: Combatant, level: int) -> float:
    """Of one member who is caught."""
    if effect.kills or effect.drains or effect.condition in _DISABLING:
        return FAILS_A_SAVE if effect.save else 1
    if not effect.wounds:
        return 0
    hits = _mean(effect.damage, level) / POINTS_A_HIT if effect.damage else level
    return min(hits * (FAILS_A_SAVE if effect.save else 1) / _hits_to_fell(foe), 1)


def best_use(view: View, effect: Effect, level: int, foes: Sequence[Combatant]) -> tuple[float, tuple[int, ...]]:
    """The danger that an effect would remove, and whom to name."""
    open_to_it = [
        foe for foe in by_urgency(foes) if (_is_free(foe) or effect.wounds) and would_catch(view, effect, foe)
    ]
    worth = {
        foe.id: _danger(foe) * _share_removed(effect, foe, level) * (1 if _is_free(foe) else 0.1) for foe in open_to_it
    }
    total, room = 0.0, float("inf")
    named: list[int] = []
    for foe in sorted(open_to_it, key=lambda foe: -worth[foe.id] * min(foe.health.standing, _room(effect, foe, level))):
        # A stronger target would shrink the number that is caught, so only those who leave it as it is are added.
        if named and (room < 1 or _room(effect, foe, level) < _room(effect, view[named[0]], level)):
            continue
        room = min(room, _room(effect, foe, level))
        total += worth[foe.id] * (caught := min(foe.health.standing, room))
        room -= caught
        named.append(foe.id)
    return total, tuple(named)
