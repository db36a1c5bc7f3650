"""/siege defend: what a garrison does from its walls."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from bot.game.combat import harm
from bot.game.combat.conditions import impose, require_in_fight
from bot.game.combat.waiting import begin_deed
from bot.game.core import Combatant, Event, Ref, Scene, View, Who
from bot.game.siege import walls
from bot.game.siege.orders import Order, one_of, was_given_lately
from bot.game.siege.walls import RAM_DISABLED, Escalade, climbers_on, climbing, rammer_of
from bot.rules.core import CANNOT_STRIKE, Condition, Faces, Refusal, listed, rulebook
from bot.rules.siege import RAM, Defense, engine_called, is_gear, is_wall, own_engines, work_of

Tactic = Literal["stones", "oil", "push ladder", "disable ram", "countermine", "block breach", "moat", "spikes"]


class Defended(Event):
    wall: Who
    tactic: Tactic
    target: Who | None = None
    faces: Faces = ()
    hits: int = 0
    """Those struck, or 1 for an attempt that works."""


def mans(view: View, wall: Combatant) -> bool:
    """Whether this person may defend it: it is theirs, or they play someone on its side."""
    return view.controls(wall) or any(view.controls(c) and c.side == wall.side for c in view.visible())


@dataclass(frozen=True)
class Defend(Order):
    label = "defense of a wall"

    method: Tactic
    name: Ref | None = None
    target: Ref | None = None

    def apply(self, scene: Scene) -> None:
        wall = one_of(scene, self.name, is_wall, "structure", lambda c: mans(scene, c))
        target = None if self.target is None else require_in_fight(scene.find(self.target))
        if target and target.id == wall.id:
            raise Refusal(f"{wall.name} cannot be its own target. Name one of the besiegers.")
        if wall.fallen and self.method != "block breach":
            raise Refusal(f"{wall.name} is in ruins. All that its defenders can do is method: block breach.")
        self.claim(scene, wall.id, self.method)
        if self.method in ("moat", "spikes"):
            _prepare(scene, scene[wall.id], self.method)
        elif _take_post(scene, wall):
            if was_given_lately(scene, wall, self.method) and not _one_for_each_ladder(scene, wall, self.method):
                scene.remind(wall, "had already been defended that way in this turn.")
            _TACTICS[self.method](scene, scene[wall.id], target and scene[target.id])


def _one_for_each_ladder(view: View, wall: Combatant, tactic: Tactic) -> bool:
    climbs = (c.part(Escalade) for c in climbers_on(view, wall, "ladders"))
    return tactic in ("stones", "push ladder") and sum(climb.ways for climb in climbs if climb) > 1


def _take_post(scene: Scene, wall: Combatant) -> bool:
    """False if the defender falls before acting."""
    if scene.controls(wall):
        scene.sequence.acting(scene, wall, "siege")
        return True
    garrison = [c for c in scene.visible() if scene.controls(c) and c.side == wall.side and not c.stats.is_object]
    if not garrison:
        raise Refusal(f"{wall.name} is not yours. Only the players on its side or the referee can defend it.")
    defender = max(garrison, key=lambda c: (c.in_fight, not c.has(*CANNOT_STRIKE)))
    return begin_deed(scene, defender, "siege", *CANNOT_STRIKE) is not None


def _require_defense(wall: Combatant, defense: Defense) -> None:
    allowed = work_of(wall.stats).defenses
    if defense not in allowed:
        raise Refusal(f"{wall.name} can have no {defense}. Its defenses are {listed(allowed)}.")


def _prepare(scene: Scene, wall: Combatant, defense: Literal["moat", "spikes"]) -> None:
    scene.require_referee("give a structure a moat or spikes")
    _require_defense(wall, defense)
    if walls.has_defense(wall, defense):
        raise Refusal(f"{wall.name} already has its {defense}. Take that away with /edit stats: no {defense}.")
    scene.change(wall.id, stats=wall.stats.but(traits=tuple(sorted({*wall.stats.traits, defense}))))
    if defense == "moat":
        walls.rework(scene, wall.id, moat_filled=False)
    scene.emit(Defended(wall=scene.who(wall), tactic=defense))


def _report(
    scene: Scene, wall: Combatant, tactic: Tactic, target: Combatant | None, faces: Faces = (), hits: int = 0
) -> None:
    scene.emit(
        Defended(wall=scene.who(wall), tactic=tactic, target=target and scene.who(target), faces=faces, hits=hits)
    )


def _below(scene: Scene, wall: Combatant, target: Combatant | None) -> Combatant | None:
    """Whoever is named, or is on the ladders, or is ramming."""
    if target and target.stats.is_object and not is_gear(target.stats):
        raise Refusal(f"{target.name} is not at the foot of {wall.name}. Name troops or an engine.")
    return target or next(iter(climbers_on(scene, wall, "ladders")), None) or rammer_of(scene, wall)


def _in_the_way(troops: Combatant) -> int:
    """One ladder's worth."""
    return min(climbing(troops) or troops.health.standing, rulebook().siege.climbers["ladders"])


def _drop_stones(scene: Scene, wall: Combatant, named: Combatant | None) -> None:
    _require_defense(wall, "stones")
    if (target := _below(scene, wall, named)) is None:
        raise Refusal(f"Nobody is climbing or ramming {wall.name}. Name whoever stands below it, in target.")
    if target.stats.is_object:
        _report(scene, wall, "stones", target, hits=1)
        return harm.deal_damage(scene, target.id, engine_called("dropped rock").points)
    saves = rulebook().siege.rock_saves[1 : _in_the_way(target)]
    faces = scene.dice.roll(len(saves)) if saves else ()
    struck = 1 + sum(face > save for face, save in zip(faces, saves, strict=True))
    _report(scene, wall, "stones", target, faces, struck)
    if target.is_hero or target.is_player_character or scene.rules.is_fantastic(target):
        return harm.deal_hits(scene, target.id, struck)
    health = target.health
    for _ in range(struck):
        health = health.felled()
    return harm.set_health(scene, target.id, health)


def _pour_oil(scene: Scene, wall: Combatant, named: Combatant | None) -> None:
    _require_defense(wall, "oil")
    target = _below(scene, wall, named)
    walls.rework(scene, wall.id, oil_until=scene.header.turn + rulebook().siege.oil_turns - 1)
    faces = scene.dice.roll(_in_the_way(target)) if target else ()
    burned = sum(face < rulebook().siege.oil_save for face in faces)
    _report(scene, wall, "oil", target, faces, burned)
    for climber in list(scene.combatants.values()):
        if (climb := climber.part(Escalade)) and climb.wall == wall.id and climb.route != "breach":
            _leave_ways(scene, climber, climb, 0)
    if target:
        harm.deal_hits(scene, target.id, burned)


def _leave_ways(scene: Scene, climber: Combatant, climb: Escalade, ways: int) -> None:
    scene.put(climber.with_part(climb.but(ways=ways)) if ways or climb.up else climber.without(Escalade))


def _push_ladder(scene: Scene, wall: Combatant, named: Combatant | None) -> None:
    climber = next((c for c in climbers_on(scene, wall, "ladders") if named is None or c.id == named.id), None)
    if climber is None or (climb := climber.part(Escalade)) is None:
        raise Refusal(f"{named.name if named else 'Nobody'} has {'no' if named else 'a'} ladder against {wall.name}.")
    faces = scene.dice.roll(1)
    pushed = faces[0] >= rulebook().siege.pushed_off_on
    _report(scene, wall, "push ladder", climber, faces, pushed)
    _leave_ways(scene, climber, climb, climb.ways - pushed)


def _disable_ram(scene: Scene, wall: Combatant, named: Combatant | None) -> None:
    rams = [c for c in scene.visible() if is_gear(c.stats) and engine_called(RAM) in own_engines(c.stats)]
    at_hand = next((c for c in rams if c.in_fight and c.side != wall.side and not c.has(RAM_DISABLED)), None)
    ram = named or rammer_of(scene, wall) or at_hand
    # A ram that is not on the board is marked on the wall which it was battering.
    if (ram or wall).has(RAM_DISABLED):
        raise Refusal("That ram is already disabled. Name another in target.")
    faces = scene.dice.roll(2)
    disabled = sum(faces) >= rulebook().siege.ram_disabled_on
    _report(scene, wall, "disable ram", ram, faces, disabled)
    if disabled:
        impose(scene, (ram or wall).id, Condition(name=RAM_DISABLED), announce=False)


def _countermine(scene: Scene, wall: Combatant, named: Combatant | None) -> None:
    if (mine := walls.labor_on(scene, wall, "mine")) is None:
        raise Refusal(f"Nobody is digging under {wall.name}.")
    faces = scene.dice.roll(1)
    found = faces[0] >= rulebook().siege.countermined_on
    _report(scene, wall, "countermine", None, faces, found)
    if found:
        walls.drop_labor(scene, wall.id, mine)


def _block_breach(scene: Scene, wall: Combatant, named: Combatant | None) -> None:
    if not walls.has_gap(wall):
        raise Refusal(f"{wall.name} has no gap to block.")
    if walls.is_blocked(wall):
        raise Refusal(f"The gap in {wall.name} is already blocked.")
    walls.begin_labor(scene, wall, "block breach", None)


_TACTICS: dict[str, Callable[[Scene, Combatant, Combatant | None], None]] = {
    "stones": _drop_stones,
    "oil": _pour_oil,
    "push ladder": _push_ladder,
    "disable ram": _disable_ram,
    "countermine": _countermine,
    "block breach": _block_breach,
}
