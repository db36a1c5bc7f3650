"""Engines in a fight: who has one, when it is loaded, and what ordinary weapons cannot do."""

from bot.game.conditions import impose
from bot.game.scene import Scene
from bot.game.sieges.fortifications import RAM_DISABLED
from bot.game.sieges.vessels import vessel
from bot.game.sight import Sight
from bot.game.state import Combatant, HasParts, Part
from bot.rules.attack import Strike
from bot.rules.fighter import CANNOT_STRIKE, Condition
from bot.rules.refusal import Refusal
from bot.rules.sieges.engines import handy_engines, own_engines
from bot.rules.sieges.siege import can_harm
from bot.rules.sieges.siege_tables import Engine, is_ship, is_wall, work_of


class Reloading(Part):
    """On a combatant, or on the encounter for engines that are not on the board."""

    ready: dict[str, int]
    """The turn in which each engine may next fire."""
    used: dict[str, int] = {}
    """For those off the board that fire every turn, and so are not awaited: the turn of the last shot."""


def unloaded(holder: HasParts, turn: int) -> dict[str, int]:
    reloading = holder.part(Reloading)
    return {name: ready for name, ready in reloading.ready.items() if ready > turn} if reloading else {}


def ready_engines(sight: Sight, combatant: Combatant) -> list[Engine]:
    if not combatant.in_fight or vessel(combatant).abandoned or combatant.has(*CANNOT_STRIKE):
        return []
    spent = unloaded(combatant, sight.header.turn)
    broken = combatant.has(RAM_DISABLED)
    return [e for e in own_engines(combatant.stats) if e.name not in spent and not (broken and e.contact)]


def has_engine_ready(sight: Sight, combatant: Combatant) -> bool:
    engines = ready_engines(sight, combatant)
    foes = [c for c in sight.in_the_open() if c.side != combatant.side] if engines else []
    # A giant has better things to do than to be an engine, unless there is something to knock down.
    return any(
        can_harm(engine, foe) and (foe.stats.is_object or engine.is_artillery) for foe in foes for engine in engines
    )


def refuse_walls_and_ships(scene: Scene, attacker: Combatant, target: Combatant, strike: Strike) -> Strike:
    if attacker.stats.is_object:
        engines = own_engines(attacker.stats)
        way = f"Use /siege attack with engine: {engines[0].name}" if engines else "Name those who man it as attacker"
        raise Refusal(f"{attacker.name} does not fight as troops do. {way}.")
    if target.stats.is_object:
        handy = next((engine.name for engine in handy_engines(attacker.stats) if can_harm(engine, target)), None)
        way = f"Use /siege attack with {f'engine: {handy}' if handy else 'an engine or a spell'}"
        other = ", or /ship board" * is_ship(target.stats) + ", or /siege assault to get in" * is_wall(target.stats)
        raise Refusal(f"An ordinary attack does nothing to {target.name}. {way}{other}.")
    return strike


def vet_objects_and_fliers(scene: Scene, newcomers: list[int]) -> None:
    first = scene[newcomers[0]]
    stats = first.stats
    if stats.is_object and first.is_group:
        raise Refusal("Each structure, engine or ship takes its own damage, so they form no group. Add separate: True.")
    for defense in ("moat", "spikes"):
        if stats.has(defense) and not (is_wall(stats) and defense in work_of(stats).defenses):
            scene.guide(first, f"can have no {defense}, so that word does nothing.")
    for newcomer in map(scene.__getitem__, newcomers):
        if newcomer.stats.has("flying") and not newcomer.stats.is_object:
            impose(scene, newcomer.id, Condition(name="flying"), announce=False)
