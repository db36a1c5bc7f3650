"""The rolls that open a meeting or a turn: reaction, surprise and initiative."""

from collections.abc import Container, Iterator
from dataclasses import dataclass

from bot.game.combat.conditions import impose
from bot.game.core import Action, Audience, Combatant, Event, Question, Scene, View
from bot.rules.core import Condition, Dice, Faces, Refusal, checked_bonus, names, rulebook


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


def choice_of_move(view: View, noted: list[Combatant]) -> Iterator[Question]:
    header = view.header
    if header.choice is not None:
        winners = tuple(c.id for c in view.in_the_open() if c.side == header.order[0])
        yield Question(InitiativeRolled(order=header.order, choice=header.choice), winners)


class SurpriseRolled(Event):
    sides: tuple[str, ...]
    faces: Faces


class Reacted(Event):
    faces: Faces
    bonus: int = 0
    secret: bool = False

    @property
    def mood(self) -> str:
        return next(mood for least, mood in rulebook().combat.reactions if sum(self.faces) + self.bonus >= least)

    @property
    def audience(self) -> Audience:
        return "referee" if self.secret else "table"


@dataclass(frozen=True)
class Initiative(Action):
    label = "initiative roll"

    surprise: bool = False
    ambush: str | None = None

    def apply(self, scene: Scene) -> None:
        sides = scene.sides()
        if len(sides) < 2:
            raise Refusal("Initiative takes two sides that are in the fight. Bring them in with /add or /join.")
        if self.surprise:
            _roll_surprise(scene, sides)
        ambusher = self.ambush and names.match(self.ambush, sides, str, "No side in the fight is called")
        roll_initiative(scene, offer_choice=True, ambusher=ambusher)


def _roll_surprise(scene: Scene, sides: list[str]) -> None:
    faces = scene.dice.roll(len(sides))
    scene.emit(SurpriseRolled(sides=tuple(sides), faces=faces))
    caught = {side for side, face in zip(sides, faces, strict=True) if face <= rulebook().combat.surprised_on}
    if len(caught) < len(sides):
        surprise(scene, caught)


def surprise(scene: Scene, sides: Container[str]) -> None:
    for combatant in scene.in_the_open():
        if combatant.side in sides and not combatant.stats.is_object:
            impose(scene, combatant.id, Condition(name="surprised", until=max(scene.header.turn, 1)), announce=False)


@dataclass(frozen=True)
class React(Action):
    label = "reaction roll"
    open_to_players = True

    bonus: int = 0
    secret: bool = False

    def apply(self, scene: Scene) -> None:
        if self.secret:
            scene.require_referee("roll a reaction in secret")
        bonus = checked_bonus(self.bonus)
        scene.emit(Reacted(faces=scene.dice.roll(2), bonus=bonus, secret=self.secret))
