"""Bringing combatants into an encounter."""

import re
from collections.abc import Sequence

from bot.game import hooks
from bot.game.campaign.links import Enrolled
from bot.game.events import Event, RefereeNote, Who
from bot.game.scene import Scene
from bot.game.state import Combatant
from bot.rules import limits, names
from bot.rules.health import Health
from bot.rules.refusal import Refusal
from bot.rules.stats import Stats

PARTY, FOES = "Party", "Foes"


class Entered(Event):
    who: tuple[Who, ...]
    side: str
    line: str
    health: Health
    """Of the first of them."""


def side_named(scene: Scene, typed: str | None, player: int | None) -> str:
    """A side keeps the spelling that it was first given."""
    side = (FOES if player is None else PARTY) if typed is None else names.clean(typed, "A side's name")
    known = [*(c.side for c in scene.combatants.values()), PARTY, FOES]
    return next((name for name in known if names.fold(name) == names.fold(side)), side)


def holder_of(scene: Scene, name: str) -> Combatant | None:
    return next((c for c in scene.combatants.values() if names.fold(c.name) == names.fold(name)), None)


def numbered(scene: Scene, stem: str, count: int, first: int = 1) -> list[str]:
    """Carries on from the highest number in use."""
    pattern = re.compile(re.escape(names.fold(stem)) + r" ([0-9]{1,6})")
    used = [int(found[1]) for c in scene.combatants.values() if (found := pattern.fullmatch(names.fold(c.name)))]
    start = max([first - 1, *used]) + 1
    return [names.clean(f"{stem} {number}", "A name with its number") for number in range(start, start + count)]


def free_name(scene: Scene, name: str) -> None:
    """Refuses a name in use, unless saying so would tell a player of a hidden combatant."""
    holder = holder_of(scene, name)
    if holder is None:
        return
    if not holder.hidden or scene.controls(holder):
        raise Refusal(f"{holder.name} is already here. Pick another name, or change them with /edit.")
    renamed = scene.change(holder.id, name=numbered(scene, holder.name[: limits.NAME - 4], 1, first=2)[0])
    scene.emit(RefereeNote(about=scene.who(renamed), text="was given a number, because a player took the name."))


def recruit(
    scene: Scene, name: str, stats: Stats, side: str, *, player: int | None = None, hidden: bool = False
) -> Combatant:
    """A fresh combatant, not yet in the encounter."""
    with scene.dice.untyped():
        health = scene.rules.health(stats, scene.options, scene.dice)
    return Combatant(id=scene.new_id(), name=name, stats=stats, health=health, side=side, player=player, hidden=hidden)


def require_room(scene: Scene, newcomers: int) -> None:
    if len(scene.combatants) + newcomers > limits.COMBATANTS:
        raise Refusal(
            f"An encounter holds at most {limits.COMBATANTS} combatants. Add many as one group, or /remove some."
        )


def notes_on(scene: Scene, combatant: Combatant, *, hit_points_kept: bool) -> tuple[str, ...]:
    """What its stats lack under these rules. Hit points that are kept are as good as stated."""
    health, stats = combatant.health, combatant.stats
    kept = {"HP": health.size(0)} if hit_points_kept and health.scale == "HP" else {}
    return scene.rules.vet(stats.but(numbers=kept | stats.numbers), scene.options)


def enter(scene: Scene, newcomers: Sequence[Combatant]) -> None:
    """They are alike, and announced together."""
    require_room(scene, len(newcomers))
    first = newcomers[0]
    notes = notes_on(scene, first, hit_points_kept=first.part(Enrolled) is not None)
    for newcomer in newcomers:
        free_name(scene, newcomer.name)
        scene.put(newcomer)
    health = first.health.summary()
    scene.emit(Entered(who=tuple(map(scene.who, newcomers)), side=first.side, line=first.stats.line(), health=health))
    for note in notes:
        scene.guide(first, note)
    hooks.entered(scene, [newcomer.id for newcomer in newcomers])
