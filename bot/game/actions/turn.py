"""/next, /initiative and /reaction."""

from dataclasses import dataclass

from bot.game import turns
from bot.game.conditions import impose
from bot.game.events import Audience, Event
from bot.game.initiative import roll_initiative
from bot.game.scene import Action, Scene
from bot.game.sight import Stale
from bot.rules import limits, names
from bot.rules.dice import Faces
from bot.rules.fighter import Condition
from bot.rules.refusal import Refusal, checked_bonus

SURPRISED_ON = 2
REACTIONS = ((9, "friendly"), (6, "uncertain"), (-limits.BONUS, "hostile"))


class SurpriseRolled(Event):
    sides: tuple[str, ...]
    faces: Faces


class OrderChosen(Event):
    side: str
    first: bool


class Reacted(Event):
    faces: Faces
    bonus: int = 0
    secret: bool = False

    @property
    def mood(self) -> str:
        return next(mood for least, mood in REACTIONS if sum(self.faces) + self.bonus >= least)

    @property
    def audience(self) -> Audience:
        return "referee" if self.secret else "table"


@dataclass(frozen=True)
class Next(Action):
    label = "Next"

    whole_turn: bool = False
    step: int | None = None

    def apply(self, scene: Scene) -> None:
        if self.step not in (None, scene.header.step):
            raise Stale("That Next is out of date: play has already moved on. Use the newest one, or /next.")
        scene.sequence.next_pressed(scene)
        if self.whole_turn:
            turns.next_turn(scene)
        else:
            turns.next_phase(scene)
        if len(scene.sides()) == 1 and any(
            not c.in_fight and c.side not in scene.sides() for c in scene.combatants.values() if not c.hidden
        ):
            scene.guide(None, "Only one side is left. The referee can finish with /encounter end.")
        scene.emit(turns.Prompted())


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
    caught = {side for side, face in zip(sides, faces, strict=True) if face <= SURPRISED_ON}
    if len(caught) < len(sides):
        for combatant in scene.in_the_open():
            if combatant.side in caught and not combatant.stats.is_object:
                impose(
                    scene, combatant.id, Condition(name="surprised", until=max(scene.header.turn, 1)), announce=False
                )


@dataclass(frozen=True)
class ChooseOrder(Action):
    label = "choice of move"
    open_to_players = True

    first: bool
    token: int

    def apply(self, scene: Scene) -> None:
        if scene.header.choice != self.token:
            raise Stale("That choice is out of date: it has already been made, or play has moved on.")
        winner, *rest = scene.header.order
        if not scene.is_referee and not any(c.side == winner and scene.controls(c) for c in scene.visible()):
            raise Refusal(f"That choice belongs to {winner}: to one of its players, or to the referee.")
        scene.set(order=(winner, *rest) if self.first else (*rest, winner), choice=None)
        scene.emit(OrderChosen(side=winner, first=self.first))
        phase = scene.header.current_phase
        if phase and phase.rolls_initiative:
            turns.next_phase(scene)
            scene.emit(turns.Prompted())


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
