"""When a fight is finished: it has had two sides, and at most one can fight on.

Only those in the open count, so that the hidden change nothing that the players are told.
"""

from bot.game.core import Combatant, Event, Part, RefereeEvent, Scene, View, Who


class Finished(Part):
    winner: str | None = None
    """None when nobody is left, or in a draw."""
    has_newcomers: bool = False
    """Someone has come since, on the winning side."""


class Verdict(Part):
    """The battle has been decided on points, though both sides could fight on."""

    winner: str | None = None


class FightFinished(Event):
    winner: str | None = None
    on_points: bool = False


class FoesStillHidden(RefereeEvent):
    alerts_referees = True

    who: tuple[Who, ...]


def _can_fight_on(view: View, c: Combatant) -> bool:
    """A wall or an engine holds out only for a side that has nothing else."""
    if c.stats.has("ship"):
        return not view.sequence.is_abandoned(c)
    company = (other for other in view.combatants.values() if other.side == c.side and not other.hidden)
    return not c.stats.is_object or all(other.stats.is_object for other in company)


def _fighting_sides(view: View) -> list[str]:
    """The first two, which is enough to tell that the fight goes on."""
    sides: list[str] = []
    for c in view.combatants.values():
        if c.side not in sides and not c.hidden and c.in_fight and _can_fight_on(view, c):
            sides.append(c.side)
            if len(sides) > 1:
                break
    return sides


def finish_of(scene: Scene) -> Finished | None:
    """As things stand in the course of an action."""
    if len(sides := _fighting_sides(scene)) > 1 or scene.is_staged:
        verdict = scene.header.part(Verdict) if scene.header.options.get("victory") == "points" else None
        return (scene.header.part(Finished) or Finished()).but(winner=verdict.winner) if verdict else None
    earlier, before = scene.header.part(Finished), View(scene.before.header, scene.before.combatants, scene.actor)
    # Before the first turn, taking the only foe away is part of setting up.
    lost_a_side = scene.header.turn and len(_fighting_sides(before)) > 1
    if earlier or lost_a_side or len({c.side for c in scene.combatants.values() if not c.hidden}) > 1:
        return (earlier or Finished()).but(winner=next(iter(sides), None))
    return None


def is_won_on_points(view: View) -> bool:
    return view.header.part(Verdict) is not None and len(_fighting_sides(view)) > 1


def is_over(scene: Scene) -> bool:
    """Whether creatures have stopped drawing cards. A simulation sees to its own end."""
    finish = finish_of(scene) if scene.narrated else None
    return finish is not None and not finish.has_newcomers


def note_newcomers(scene: Scene, newcomers: list[int]) -> None:
    if (finish := scene.header.part(Finished)) and not scene[newcomers[0]].hidden:
        scene.remember(finish.but(has_newcomers=True))


def hidden_foes(view: View, winner: str | None) -> list[Combatant]:
    return [c for c in view.combatants.values() if c.hidden and c.in_fight and c.side != winner]


def warn_of_hidden_foes(scene: Scene, winner: str | None) -> None:
    if lurking := hidden_foes(scene, winner):
        scene.emit(FoesStillHidden(who=tuple(map(scene.who, lurking))))


def note_finish(scene: Scene) -> None:
    """Says so when the fight has just been finished, and again with each Next."""
    if not (scene.recorded and scene.header.open):
        return
    earlier, finish = scene.header.part(Finished), finish_of(scene)
    if finish != earlier:
        scene.header = scene.header.with_part(finish) if finish else scene.header.without(Finished)
    if finish and (earlier is None or finish.winner != earlier.winner or scene.header.step == scene.version):
        scene.emit(FightFinished(winner=finish.winner, on_points=is_won_on_points(scene)))
        warn_of_hidden_foes(scene, finish.winner)
