"""The referee's direct changes: /hit, /heal, /condition and /save."""

from dataclasses import dataclass

from bot.game import harm
from bot.game.conditions import impose, lift, require_in_fight, require_room
from bot.game.events import Event, RefereeNote, Who
from bot.game.saves import roll_saves
from bot.game.scene import Action, Scene
from bot.game.state import Combatant
from bot.rules import names
from bot.rules.expression import roll_expression
from bot.rules.fighter import KNOWN_CONDITIONS, Condition
from bot.rules.refusal import Refusal, checked_bonus, quote, within

MOST_AMOUNT = 1_000_000
MOST_TURNS = 1_000
CONDITION_LENGTH = 24
_SPELLINGS = {
    "surrenders": "surrendered",
    "surrender": "surrendered",
    "rout": "routed",
    "grappled": "grabbed",
    "struggle": "struggling",
    "stun": "stunned",
    "fatigue": "fatigued",
    "tired": "fatigued",
}


class Adjusted(Event):
    who: tuple[Who, ...]
    amount: int
    """Below zero for harm."""


class SavesCalled(Event):
    who: tuple[Who, ...]
    needs: int
    damage: int = 0


@dataclass(frozen=True)
class Hit(Action):
    label = "damage"

    name: str
    amount: int

    def apply(self, scene: Scene) -> None:
        within(self.amount, 1, MOST_AMOUNT, "amount")
        targets = scene.find_all(self.name)
        if fallen := next((target for target in targets if target.fallen), None):
            raise Refusal(fallen.that("has already fallen."))
        scene.emit(Adjusted(who=tuple(map(scene.who, targets)), amount=-self.amount))
        for target in targets:
            harm.deal_damage(scene, target.id, self.amount)


@dataclass(frozen=True)
class Heal(Action):
    label = "healing"

    name: str
    amount: int

    def apply(self, scene: Scene) -> None:
        within(self.amount, 1, MOST_AMOUNT, "amount")
        targets = scene.find_all(self.name)
        scene.emit(Adjusted(who=tuple(map(scene.who, targets)), amount=self.amount))
        for target in targets:
            harm.set_health(scene, target.id, target.health.healed(self.amount))


@dataclass(frozen=True)
class SetCondition(Action):
    label = "change of condition"

    name: str
    condition: str
    turns: int | None = None
    off: bool = False
    members: int | None = None

    def apply(self, scene: Scene) -> None:
        typed = names.clean(self.condition, "A condition", CONDITION_LENGTH).lower()
        name = _SPELLINGS.get(typed, typed)
        targets = scene.find_all(self.name)
        if self.off:
            return _take_off(scene, targets, name)
        until = None if self.turns is None else scene.header.turn + within(self.turns, 1, MOST_TURNS, "turns") - 1
        for target in targets:
            require_room(target, name)
            if self.members is not None:
                within(self.members, 1, max(target.health.standing, 1), f"figures for {target.name}")
            members = self.members if self.members != target.health.standing else None
            impose(scene, target.id, Condition(name=name, until=until, members=members))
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


@dataclass(frozen=True)
class Save(Action):
    label = "saving throw"
    open_to_players = True

    names: str | tuple[int, ...]
    needs: int = 4
    bonus: int = 0
    damage: str | None = None

    def apply(self, scene: Scene) -> None:
        within(self.needs, 1, 6, "needs")
        checked_bonus(self.bonus)
        savers = [require_in_fight(scene.require_control(saver)) for saver in scene.find_all(self.names)]
        if thing := next((saver for saver in savers if saver.stats.is_object), None):
            raise Refusal(
                f"{thing.name} is a structure or a ship, and makes no saving throws. Use /siege attack or /hit."
            )
        damage = 0
        if self.damage is not None:
            scene.require_referee("deal damage with a saving throw")
            with scene.dice.untyped():
                damage = within(roll_expression(self.damage, scene.dice).total, 0, MOST_AMOUNT, "damage")
        scene.emit(SavesCalled(who=tuple(map(scene.who, savers)), needs=self.needs, damage=damage))
        for saved in roll_saves(scene, savers, self.needs, self.bonus):
            scene.emit(saved)
            if damage and not saved.passed:
                harm.deal_damage(scene, saved.who.id, damage)
