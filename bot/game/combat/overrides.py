"""The referee's direct changes: /hit, /heal and /condition."""

from dataclasses import dataclass

from bot.game.combat import harm
from bot.game.combat.amounts import MOST_AMOUNT, Amount, amount_of
from bot.game.combat.conditions import impose, lift, require_room
from bot.game.core import Action, Combatant, Event, Ref, RefereeNote, Scene, Who
from bot.rules.core import KNOWN_CONDITIONS, Condition, Faces, Refusal, limits, names, quote, within
from bot.rules.core.fighter import condition_called

MOST_TURNS = 1_000
CONDITION_LENGTH = limits.CONDITION


class Adjusted(Event):
    who: tuple[Who, ...]
    amount: int
    """Below zero for harm."""
    faces: Faces = ()


def _amount(scene: Scene, amount: int | None, dice: str | None, targets: list[Combatant], sign: int) -> Amount:
    """It is announced once for each measure that the targets have."""
    if (amount is None) == (dice is None):
        raise Refusal("Give either amount, such as 3, or dice, such as 2d6.")
    if amount is not None:
        found = Amount(within(amount, 1, MOST_AMOUNT, "amount"), amount)
    else:
        found = amount_of(scene, str(dice), targets)
    for size in dict.fromkeys(map(found.for_, targets)):
        who = tuple(scene.who(target) for target in targets if found.for_(target) == size)
        scene.emit(Adjusted(who=who, amount=sign * size, faces=found.faces if size == found.total else ()))
    return found


@dataclass(frozen=True)
class Hit(Action):
    label = "damage"

    name: Ref | tuple[int, ...]
    amount: int | None = None
    dice: str | None = None

    def apply(self, scene: Scene) -> None:
        targets = scene.find_all(self.name)
        if fallen := next((target for target in targets if target.fallen), None):
            raise Refusal(fallen.that("has already fallen."))
        amount = _amount(scene, self.amount, self.dice, targets, -1)
        for target in targets:
            harm.deal_damage(scene, target.id, amount.for_(target))


@dataclass(frozen=True)
class Heal(Action):
    label = "healing"

    name: Ref | tuple[int, ...]
    amount: int | None = None
    dice: str | None = None

    def apply(self, scene: Scene) -> None:
        targets = scene.find_all(self.name)
        amount = _amount(scene, self.amount, self.dice, targets, 1)
        for target in targets:
            harm.set_health(scene, target.id, target.health.healed(amount.for_(target)))


@dataclass(frozen=True)
class SetCondition(Action):
    label = "change of condition"

    name: Ref | tuple[int, ...]
    condition: str
    turns: int | None = None
    off: bool = False
    members: int | None = None

    def apply(self, scene: Scene) -> None:
        typed = names.clean(self.condition, "A condition", CONDITION_LENGTH).lower()
        name = condition_called(typed)
        targets = scene.find_all(self.name)
        if self.off:
            is_held = any(held.name == typed for target in targets for held in target.conditions)
            return _take_off(scene, targets, typed if is_held else name)
        until = None if self.turns is None else scene.header.turn + within(self.turns, 1, MOST_TURNS, "turns") - 1
        for target in targets:
            require_room(target, name)
            if self.members is not None:
                within(self.members, 1, max(target.health.standing, 1), f"figures for {target.name}")
            members = self.members if self.members != target.health.standing else None
            impose(scene, target.id, Condition(name=name, until=until, members=members))
            scene.sequence.afflicted(scene, target.id, name, None)
        if name not in KNOWN_CONDITIONS and (near := names.nearest(name, KNOWN_CONDITIONS)):
            scene.emit(RefereeNote(text=f"{quote(name)} is only a label here. The rules know {near}."))
        return None


def _take_off(scene: Scene, targets: list[Combatant], typed: str) -> None:
    conditions = [condition for target in targets for condition in target.conditions]
    typed = next((condition.word for condition in conditions if condition.name == typed), typed)
    missing = targets[0].that("has") if len(targets) == 1 else "They have"
    word = names.match(typed, dict.fromkeys(c.word for c in conditions), str, f"{missing} no condition called")
    for target in targets:
        for name in [condition.name for condition in target.conditions if condition.word == word]:
            lift(scene, target.id, name)
