"""How long an engine takes between shots."""

from bot.game.events import Event, Who
from bot.game.scene import Scene
from bot.game.sieges.aiming import Shot
from bot.game.sieges.artillery import Reloading, unloaded
from bot.game.state import Combatant
from bot.rules.sieges import siege
from bot.rules.sieges.siege import MeasuredPlan
from bot.rules.sieges.siege_tables import is_ship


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


def _crew_of(platform: Combatant | None) -> int:
    if platform is None:
        return siege.FULL_CREW
    present = min(platform.able, siege.FULL_CREW) if platform.is_group else siege.FULL_CREW
    return max(platform.stats.numbers.get("crew", present), 1)


def reload(scene: Scene, shot: Shot, typed_crew: int | None) -> None:
    """Only the book's engines take longer than a turn, and a ship's never do."""
    platform, name, turn = shot.platform and scene[shot.platform.id], shot.engine.name, scene.header.turn
    afloat = is_ship((platform or shot.target).stats)
    slow = not afloat and (scene.rules.spec.measured_sieges or isinstance(shot.plan, MeasuredPlan))
    crew = typed_crew or _crew_of(platform)
    wait = siege.turns_between_shots(shot.engine, crew) if slow else 1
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
        scene.header = scene.header.with_part(reloading)
    if wait > 1 and scene.is_staged:
        scene.emit(RateOfFire(engine=name, every=wait, crew=crew))
    elif wait > 1:
        scene.emit(ReloadBegan(who=who, engine=name, ready=turn + wait, crew=crew))
