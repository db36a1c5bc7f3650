"""Engines in a fight: who has one, when it is loaded, and what ordinary weapons cannot do."""

from bot.game.combat.conditions import impose
from bot.game.combat.situation import Means
from bot.game.core import Combatant, Event, HasParts, Part, Scene, View, Who
from bot.game.siege.aiming import Shot
from bot.game.siege.vessels import vessel
from bot.game.siege.walls import RAM_DISABLED
from bot.rules.core import CANNOT_STRIKE, Condition, Refusal, rulebook
from bot.rules.siege import Engine, MeasuredPlan, can_harm, handy_engines, is_ship, is_wall, own_engines, shots, work_of


class Reloading(Part):
    """On a combatant, or on the encounter for engines that are not on the board."""

    ready: dict[str, int]
    """The turn in which each engine may next fire."""
    used: dict[str, int] = {}
    """For those off the board that fire every turn, and so are not awaited: the turn of the last shot."""


def unloaded(holder: HasParts, turn: int) -> dict[str, int]:
    reloading = holder.part(Reloading)
    return {name: ready for name, ready in reloading.ready.items() if ready > turn} if reloading else {}


def ready_engines(view: View, combatant: Combatant) -> list[Engine]:
    if not combatant.in_fight or vessel(combatant).abandoned or combatant.has(*CANNOT_STRIKE):
        return []
    spent = unloaded(combatant, view.header.turn)
    broken = combatant.has(RAM_DISABLED)
    return [e for e in own_engines(combatant.stats) if e.name not in spent and not (broken and e.contact)]


def has_engine_ready(view: View, combatant: Combatant) -> bool:
    engines = ready_engines(view, combatant)
    foes = [c for c in view.in_the_open() if c.side != combatant.side] if engines else []
    # A giant has better things to do than to be an engine, unless there is something to knock down.
    return any(
        can_harm(engine, foe) and (foe.stats.is_object or engine.is_artillery) for foe in foes for engine in engines
    )


def refuse_walls_and_ships(view: View, attacker: Combatant | None, target: Combatant, means: Means) -> None:
    """They strike, and are struck, only by an engine."""
    if attacker is None or means.engine:
        return
    if attacker.stats.is_object:
        engines = own_engines(attacker.stats)
        way = f"Use /siege attack with engine: {engines[0].name}" if engines else "Name those who man it as attacker"
        raise Refusal(f"{attacker.name} does not fight as troops do. {way}.")
    if target.stats.is_object:
        handy = next((engine.name for engine in handy_engines(attacker.stats) if can_harm(engine, target)), None)
        way = f"Use /siege attack with {f'engine: {handy}' if handy else 'an engine or a spell'}"
        other = ", or /ship board" * is_ship(target.stats) + ", or /siege assault to get in" * is_wall(target.stats)
        raise Refusal(f"An ordinary attack does nothing to {target.name}. {way}{other}.")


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


class ReloadBegan(Event):
    incidental = True

    who: Who | None = None
    engine: str
    ready: int
    crew: int


class RateOfFire(Event):
    incidental = True

    engine: str
    every: int
    crew: int


class FiredEarly(Event):
    incidental = True

    who: Who | None = None
    engine: str
    ready: int | None = None
    """None for an engine that takes no longer than a turn."""

    @property
    def bends_a_rule(self) -> bool:
        return True


def _crew_of(platform: Combatant | None) -> int:
    if platform is None:
        return rulebook().siege.full_crew
    present = min(platform.able, rulebook().siege.full_crew) if platform.is_group else rulebook().siege.full_crew
    return max(platform.stats.numbers.get("crew", present), 1)


def reload(scene: Scene, shot: Shot, typed_crew: int | None) -> None:
    """Only the book's engines take longer than a turn, and a ship's never do."""
    platform, name, turn = shot.platform and scene[shot.platform.id], shot.engine.name, scene.header.turn
    afloat = is_ship((platform or shot.target).stats)
    slow = not afloat and (scene.rules.spec.measured_sieges or isinstance(shot.plan, MeasuredPlan))
    crew = typed_crew or _crew_of(platform)
    wait = shots.turns_between_shots(shot.engine, crew) if slow else 1
    if wait == 1 and platform and not platform.stats.is_object:
        return  # its crew has spent an attack, which is counted
    if platform is None and shot.target.hidden:
        return  # the board would tell of a shot that nobody saw
    who, holder = platform and scene.who(platform), platform or scene.header
    busy, used = unloaded(holder, turn), (holder.part(Reloading) or Reloading(ready={})).used
    if name in busy or used.get(name) == turn:
        scene.emit(FiredEarly(who=who, engine=name, ready=busy.get(name) if wait > 1 else None))
    if platform or wait > 1:
        reloading = Reloading(ready=busy | {name: turn + wait}, used=used)
    else:
        reloading = Reloading(ready=busy, used=used | {name: turn})
    if platform:
        scene.put(platform.with_part(reloading))
    else:
        scene.remember(reloading)
    if wait > 1 and scene.is_staged:
        scene.emit(RateOfFire(engine=name, every=wait, crew=crew))
    elif wait > 1:
        scene.emit(ReloadBegan(who=who, engine=name, ready=turn + wait, crew=crew))
