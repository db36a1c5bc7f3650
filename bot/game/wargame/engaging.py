"""How units come to blows: a charge that is declared, faced and driven home, and an /attack that becomes a melee."""

from dataclasses import dataclass, replace

from bot.game.combat.attack import Attack
from bot.game.combat.conditions import require_in_fight
from bot.game.combat.harm import NO_LONGER_DUE
from bot.game.combat.morale import CheckMorale
from bot.game.core import Action, Combatant, Ref, Scene, Stale
from bot.game.movement import Move
from bot.game.wargame import charges
from bot.game.wargame.melee import Melee, mode_between
from bot.game.wargame.units import attacking_unit, require_battle
from bot.rules.combat import Angle
from bot.rules.core import Refusal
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
        if instead := scene.sequence.on_the_map(scene, self):
            return instead.apply(scene)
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
        return None


def _declared(scene: Scene, target: int, token: int) -> tuple[Combatant, charges.UnderCharge]:
    unit = scene.find(target)
    charge = next((each for each in charges.declared_on(scene, unit) if each.token == token), None)
    if charge is None or not unit.in_fight:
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
            raise Stale(NO_LONGER_DUE)
        charger = scene[charge.by]
        alike = troops.attacks_as(charger) if troops.is_cavalry(charger) else charger.stats.line()
        CheckMorale(
            unit.id, check="charge", against=alike if charger.hidden else charger.name, angle=charge.angle
        ).apply(scene)


@dataclass(frozen=True)
class ChargeHome(Action):
    label = "melee"
    open_to_players = True

    target: int
    token: int

    def apply(self, scene: Scene) -> None:
        unit, charge = _declared(scene, self.target, self.token)
        Melee(charge.by, unit.id, charge=True).apply(scene)


def _whole_round(scene: Scene, attack: Attack, attacker: Combatant, target: Combatant) -> Melee | None:
    """In the Thirty a button settles first blow and both blows, unless a /duel has begun the round."""
    duel = scene.header.duel(attacker.id, target.id)
    begun = attacker.acts.spent or (duel and duel.turn == scene.header.turn)
    if attack.seen is None or begun or not scene.options.on("thirty"):
        return None
    return Melee(attacker.id, target.id, angle=attack.angle, charge=attack.charge, bonus=attack.bonus, seen=attack.seen)


def melee_for_units(scene: Scene, attack: Attack) -> Action | None:
    """An attack by or on a unit is answered at once, so it is a melee."""
    if not scene.rules.spec.has_units:
        return None
    attacker, targets = attacking_unit(scene, attack.attacker), scene.find_all(attack.target)
    if attack.missile or attack.intent != "kill" or not targets or (target := targets[0]).stats.is_object:
        return None
    declared = charges.declared_by(scene, attacker.id, target)
    if declared and attack.angle == "front" and declared.angle != "front" and not scene.sequence.has_map(scene):
        return replace(attack, angle=declared.angle)
    if (attack.mode or mode_between(scene, attacker, target)) != "mass":
        return _whole_round(scene, attack, attacker, target)
    if len(targets) > 1:
        raise Refusal("A melee has one target. Fight each with /melee, and give the figures that are in contact.")
    melee = Melee(attacker.id, target.id, attack.figures, angle=attack.angle, charge=attack.charge, seen=attack.seen)
    melee = replace(melee, angle_typed=attack.angle_typed)
    charging = melee.bout(scene).attackers[0].charge and not declared
    charging = charging and not scene.sequence.has_map(scene)
    if attack.seen is not None and charging and charges.owes_check(scene, attacker, target, attack.angle):
        return Charge(attacker.id, target.id, attack.angle, seen=attack.seen)
    return replace(melee, bonus=attack.bonus, extra_dice=attack.extra_dice, en_masse=True)
