"""A charge: declared, faced and driven home."""

from dataclasses import dataclass

from bot.game.actions.melee import Melee
from bot.game.actions.morale import CheckMorale
from bot.game.actions.move import Move
from bot.game.battle import charges
from bot.game.battle.field import require_battle
from bot.game.conditions import require_in_fight
from bot.game.scene import Action, Scene
from bot.game.sight import Ref, Stale
from bot.game.state import Combatant
from bot.rules.attack import Angle
from bot.rules.wargame import troops


@dataclass(frozen=True)
class Charge(Action):
    """Names a charge's target before the melee, so that it can check whether it stands."""

    label = "charge"
    open_to_players = True

    name: Ref
    target: Ref
    angle: Angle = "front"
    terrain: str | None = None
    seen: int | None = None
    token: int | None = None
    """For a charge that carries on."""

    def apply(self, scene: Scene) -> None:
        require_battle(scene, "Use /attack with charge")
        charger, target = require_in_fight(scene.own(self.name)), require_in_fight(scene.find(self.target))
        unspent = charger.part(charges.ChargeUnspent) if charges.carries_on(scene, charger) else None
        fought_since = self.seen is not None and charger.attacked_at > self.seen
        if fought_since or self.token not in (None, unspent and unspent.token):
            raise Stale(f"That is out of date: {charger.name} has acted since.")
        Melee(charger.id, target.id, angle=self.angle).bout(scene)
        if not (charger.acts.charged or unspent):
            Move(charger.id, terrain=self.terrain, charge=True).apply(scene)
        if scene[charger.id].in_fight:
            charges.declare(scene, scene[charger.id], scene[target.id], self.angle)


def _declared(scene: Scene, target: int, token: int) -> tuple[Combatant, charges.UnderCharge]:
    unit = scene.find(target)
    charge = charges.declared_on(scene, unit)
    if charge is None or charge.token != token or not unit.in_fight:
        raise Stale("That charge is over.")
    return unit, charge


@dataclass(frozen=True)
class FaceCharge(Action):
    label = "morale check"
    open_to_players = True

    target: int
    token: int

    def apply(self, scene: Scene) -> None:
        unit, charge = _declared(scene, self.target, self.token)
        if not charges.owes_check(scene, scene[charge.by], unit, charge.angle):
            raise Stale("That morale check is no longer due: it has already been made.")
        charger = scene[charge.by]
        horse = troops.attacks_as(charger) if charger.hidden else charger.name
        CheckMorale(unit.id, check="charge", against=horse, angle=charge.angle).apply(scene)


@dataclass(frozen=True)
class ChargeHome(Action):
    label = "melee"
    open_to_players = True

    target: int
    token: int

    def apply(self, scene: Scene) -> None:
        unit, charge = _declared(scene, self.target, self.token)
        Melee(charge.by, unit.id, angle=charge.angle, charge=True).apply(scene)
        scene.put(scene[unit.id].without(charges.UnderCharge))
