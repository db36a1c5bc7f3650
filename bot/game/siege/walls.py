"""Walls under siege: their defenses, those who climb them, and work that takes several turns."""

import math
from collections.abc import Container
from typing import Literal

from bot.game.combat import harm
from bot.game.core import Combatant, Event, LastingPart, Part, Scene, View, Who
from bot.rules.core import Faces, Model, Refusal, rulebook
from bot.rules.siege import Defense, is_wall, shots, work_of

Task = Literal["mine", "fill moat", "block breach", "clear breach"]
Route = Literal["ladders", "tower", "breach"]

RAM_DISABLED = "ram disabled"


class Labor(Model):
    task: Task
    until: int
    """It is done as this turn ends."""
    by: int | None = None


class Works(LastingPart):
    moat_filled: bool = False
    blocked: bool = False
    oil_until: int | None = None
    labors: tuple[Labor, ...] = ()
    rammed: bool = False
    rammed_by: int | None = None
    """None for a ram that is not on the board."""

    def kept(self) -> "Works | None":
        lasting = Works(moat_filled=self.moat_filled, blocked=self.blocked)
        return None if lasting == _UNTOUCHED else lasting

    def described(self) -> str:
        return ", ".join(["moat filled"] * self.moat_filled + ["gap blocked"] * self.blocked)

    def public(self, seen: Container[int]) -> "Works | None":
        labors = tuple(labor for labor in self.labors if labor.by is None or labor.by in seen)
        known = self.but(labors=labors, rammed_by=self.rammed_by if self.rammed_by in seen else None)
        return None if known == _UNTOUCHED else known


class Escalade(Part):
    wall: int
    route: Route
    ways: int = 1
    """The ladders or towers in place."""
    up: int = 0
    """The members who have got in."""

    def public(self, seen: Container[int]) -> "Escalade | None":
        return self if self.wall in seen else None


class LaborNews(Event):
    wall: Who
    task: Task
    stage: Literal["begun", "done", "stopped"]
    by: Who | None = None
    face: int | None = None
    """The die of a mine that is fired."""

    @property
    def people(self) -> list[Who]:
        return [self.by or self.wall]


class AtTheWall(Event):
    """What hidden troops do there is their secret."""

    who: Who
    wall: Who

    @property
    def people(self) -> list[Who]:
        return [self.who]


class Climbed(AtTheWall):
    count: int
    up: int
    of: int
    spike_dice: Faces = ()


class OilBurnedOut(Event):
    wall: Who


_UNTOUCHED = Works()


def works(wall: Combatant) -> Works:
    return wall.part(Works) or _UNTOUCHED


def rework(scene: Scene, wall: int, **fields: object) -> Combatant:
    return scene.put(scene[wall].with_part(works(scene[wall]).but(**fields)))


def has_defense(wall: Combatant, defense: Defense) -> bool:
    """Oil and stones are always to hand where they can be used. A moat or spikes must be in the stat line."""
    if not is_wall(wall.stats) or defense not in work_of(wall.stats).defenses:
        return False
    if defense == "moat":
        return wall.stats.has("moat") and not works(wall).moat_filled
    return defense != "spikes" or wall.stats.has("spikes")


def has_gap(wall: Combatant) -> bool:
    return wall.fallen or shots.is_collapsing(wall)


def is_blocked(wall: Combatant) -> bool:
    return works(wall).blocked and has_gap(wall)


def require_approach(wall: Combatant, what: str, *, moat: bool = True, oil: bool = True) -> None:
    if moat and has_defense(wall, "moat"):
        raise Refusal(f"The moat keeps {what} from {wall.name}. Fill it first, with /siege assault.")
    if oil and (until := works(wall).oil_until) is not None:
        raise Refusal(f"Burning oil keeps {what} from {wall.name} until turn {until} ends.")


def rammer_of(view: View, wall: Combatant) -> Combatant | None:
    return next((c for c in view.visible() if c.id == works(wall).rammed_by and c.in_fight), None)


def known_labors(view: View, wall: Combatant) -> list[Labor]:
    """Hidden sappers dig unnoticed."""
    workers = ((labor, view.combatants.get(labor.by or 0)) for labor in works(wall).labors)
    return [labor for labor, by in workers if by is None or not by.hidden or view.controls(by)]


def labor_on(view: View, wall: Combatant, task: Task) -> Labor | None:
    return next((labor for labor in known_labors(view, wall) if labor.task == task), None)


def begin_labor(scene: Scene, wall: Combatant, task: Task, by: Combatant | None) -> None:
    if begun := labor_on(scene, wall, task):
        raise Refusal(f"That work at {wall.name} is already under way, and is done as turn {begun.until} ends.")
    labor = Labor(task=task, until=scene.header.turn + rulebook().siege.labor_turns - 1, by=by and by.id)
    rework(scene, wall.id, labors=(*works(wall).labors, labor))
    scene.emit(LaborNews(wall=scene.who(wall), task=task, stage="begun", by=by and scene.who(by)))


def drop_labor(scene: Scene, wall: int, labor: Labor) -> None:
    rework(scene, wall, labors=tuple(other for other in works(scene[wall]).labors if other != labor))


def _finish(scene: Scene, wall: Combatant, labor: Labor) -> None:
    drop_labor(scene, wall.id, labor)
    news = LaborNews(wall=scene.who(wall), task=labor.task, stage="done")
    if labor.task == "mine" and not wall.fallen:
        (face,) = scene.dice.roll(1)
        scene.emit(news.but(face=face))
        if face > rulebook().siege.caves_in_on:
            batter(scene, wall.id, math.ceil(wall.health.member_full * rulebook().siege.mine_damage))
    elif labor.task == "fill moat":
        rework(scene, wall.id, moat_filled=True)
        scene.emit(news)
    elif labor.task != "mine" and has_gap(wall):
        rework(scene, wall.id, blocked=labor.task == "block breach")
        scene.emit(news)
    else:
        scene.emit(news.but(stage="stopped"))


def batter(scene: Scene, wall: int, amount: int) -> None:
    """Fresh damage opens a gap that was blocked."""
    if works(scene[wall]).blocked:
        rework(scene, wall, blocked=False)
    harm.deal_damage(scene, wall, amount)


def climbing(combatant: Combatant) -> int:
    """How many of it are on the ladders or in the towers now."""
    climb = combatant.part(Escalade)
    if climb is None or climb.route == "breach" or not combatant.in_fight:
        return 0
    return max(min(rulebook().siege.climbers[climb.route] * climb.ways, combatant.able - climb.up), 0)


def climbers_on(view: View, wall: Combatant, route: Route | None = None) -> list[Combatant]:
    return [
        c
        for c in view.visible()
        if (climb := c.part(Escalade)) and climb.wall == wall.id and route in (None, climb.route) and climbing(c)
    ]


def _climb(scene: Scene, climber: Combatant, climb: Escalade) -> None:
    wall, count = scene[climb.wall], climbing(climber)
    faces = scene.dice.roll(count) if climb.route == "ladders" and has_defense(wall, "spikes") else ()
    spiked = sum(face <= rulebook().siege.spiked_on for face in faces)
    up = climb.up + count - spiked
    scene.put(climber.with_part(climb.but(up=up)))
    who, standing = scene.who(climber), climber.health.standing
    scene.emit(Climbed(who=who, wall=scene.who(wall), count=count - spiked, up=up, of=standing, spike_dice=faces))
    harm.deal_hits(scene, climber.id, spiked)


def climb_dig_and_burn(scene: Scene) -> None:
    turn = scene.header.turn
    for busy in [c.id for c in scene.combatants.values() if c.parts]:
        if (climb := scene[busy].part(Escalade)) and climbing(scene[busy]):
            _climb(scene, scene[busy], climb)
        for labor in works(scene[busy]).labors:
            if labor.until <= turn:
                _finish(scene, scene[busy], labor)
        if (until := works(scene[busy]).oil_until) is not None and until <= turn:
            scene.emit(OilBurnedOut(wall=scene.who(rework(scene, busy, oil_until=None))))


def stop_siege_work(scene: Scene, gone: int) -> None:
    for other in [c for c in scene.combatants.values() if c.parts]:
        if (climb := other.part(Escalade)) and gone in (other.id, climb.wall):
            scene.put(other.without(Escalade))
        for labor in works(other).labors:
            if labor.by == gone:
                drop_labor(scene, other.id, labor)
                scene.emit(
                    LaborNews(wall=scene.who(other), task=labor.task, stage="stopped", by=scene.who(scene[gone]))
                )
    if works(scene[gone]).blocked:
        rework(scene, gone, blocked=False)
