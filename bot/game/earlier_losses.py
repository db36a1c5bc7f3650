"""The dead of earlier fights, whom a group from a roster still counts, and who are no losses of this one."""

from fractions import Fraction

from bot.game.scene import Scene
from bot.game.state import Combatant, Part


class EarlierLosses(Part):
    lost: int


def lost_earlier(group: Combatant) -> int:
    earlier = group.part(EarlierLosses)
    return min(earlier.lost, group.health.lost) if earlier else 0


def with_earlier(group: Combatant, lost: int) -> Combatant:
    return group.with_part(EarlierLosses(lost=lost)) if lost else group.without(EarlierLosses)


def began_with(group: Combatant) -> int:
    return group.health.count - lost_earlier(group)


def shares_lost(scene: Scene, before: Combatant, after: Combatant) -> tuple[Fraction, Fraction]:
    """Of the strength that it began this fight with, before a loss and after it."""
    if earlier := after.part(EarlierLosses):
        # Any whom the referee has raised since are part of that strength.
        scene.put(with_earlier(scene[after.id], min(earlier.lost, before.health.lost)))
    began = began_with(before)
    return Fraction(began - before.health.standing, began), Fraction(began - after.health.standing, began)


def note_earlier_losses(scene: Scene, newcomers: list[int]) -> None:
    for newcomer in map(scene.__getitem__, newcomers):
        if newcomer.is_group and newcomer.health.lost:
            scene.put(with_earlier(newcomer, newcomer.health.lost))
