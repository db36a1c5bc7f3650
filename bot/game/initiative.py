"""Which side goes first."""

from bot.game.events import Event
from bot.game.scene import Scene
from bot.rules.dice import Dice, Faces


class InitiativeRolled(Event):
    order: tuple[str, ...]
    faces: tuple[Faces, ...] = ()
    """Each side's die, and its further dice if it tied. Empty for an ambush."""
    choice: int | None = None
    """The token of the winner's choice, when one is offered."""


def ranked(sides: list[str], dice: Dice) -> list[tuple[str, Faces]]:
    """Highest first. Sides that tie roll again."""
    thrown: dict[str, Faces] = dict.fromkeys(sides, ())
    while tied := [side for side in sides if list(thrown.values()).count(thrown[side]) > 1]:
        for side, face in zip(tied, dice.roll(len(tied)), strict=True):
            thrown[side] += (face,)
    return sorted(thrown.items(), key=lambda entry: entry[1], reverse=True)


def roll_initiative(scene: Scene, *, offer_choice: bool, ambusher: str | None = None) -> None:
    sides = scene.sides()
    faces: tuple[Faces, ...]
    if ambusher:
        order, faces = (ambusher, *(side for side in sides if side != ambusher)), ()
    else:
        results = ranked(sides, scene.dice)
        order, faces = tuple(side for side, _ in results), tuple(thrown for _, thrown in results)
    contested = len(order) > 1
    choice = scene.new_id() if offer_choice and contested else None
    scene.set(
        order=order, initiative_winner=next(iter(order), None), initiative_turn=max(scene.header.turn, 1), choice=choice
    )
    if contested:
        scene.emit(InitiativeRolled(order=order, faces=faces, choice=choice))


def ensure_initiative(scene: Scene, *, offer_choice: bool) -> None:
    """Rolls it, unless the referee has already settled it for this turn."""
    header = scene.header
    if header.initiative_turn != header.turn or not header.order:
        roll_initiative(scene, offer_choice=offer_choice)
    elif len(header.order) > 1:
        scene.emit(InitiativeRolled(order=header.order, choice=header.choice if offer_choice else None))
