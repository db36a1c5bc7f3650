"""A charge: the check that horse forces on its target, and a charge that carries on."""

from collections.abc import Container, Iterator

from bot.game.core import Combatant, Event, Part, Question, Scene, View, Who
from bot.rules.combat import Angle
from bot.rules.wargame import checks, troops


class UnderCharge(Part):
    """On the target of a charge that has been declared."""

    by: int
    turn: int
    token: int
    angle: Angle = "front"
    carried_on: bool = False

    def public(self, seen: Container[int]) -> "UnderCharge | None":
        return self if self.by in seen else None


class FacedCharge(Part):
    """It has made this turn's check."""

    turn: int


class ChargeUnspent(Part):
    """On a charger that has won, and may have move left."""

    turn: int
    token: int


class ChargeDeclared(Event):
    who: Who
    target: Who
    token: int
    angle: Angle = "front"
    check_due: bool = False


class ChargeMayCarryOn(Event):
    who: Who
    token: int


def owes_check(view: View, charger: Combatant, target: Combatant, angle: Angle) -> bool:
    faced = target.part(FacedCharge)
    return (
        view.options.on("charge_check")
        and troops.is_cavalry(charger)
        and troops.checks_morale(target)
        and not checks.meets_horse_with_pikes(target, angle)
        and not (faced and faced.turn == view.header.turn)
    )


def declare(scene: Scene, charger: Combatant, target: Combatant, angle: Angle) -> None:
    charge = UnderCharge(
        by=charger.id, turn=scene.header.turn, token=scene.new_id(), angle=angle, carried_on=carries_on(scene, charger)
    )
    scene.put(charger.without(ChargeUnspent).but(attacked_at=scene.version))
    scene.put(target.with_part(charge))
    due = owes_check(scene, charger, target, angle)
    who, whom = scene.who(charger), scene.who(target)
    scene.emit(ChargeDeclared(who=who, target=whom, token=charge.token, angle=angle, check_due=due))


def declared_on(view: View, target: Combatant) -> UnderCharge | None:
    charge = target.part(UnderCharge)
    charger = view.combatants.get(charge.by) if charge else None
    return charge if charge and charge.turn == view.header.turn and charger and charger.in_fight else None


def carries_on(view: View, charger: Combatant) -> bool:
    unspent = charger.part(ChargeUnspent)
    return unspent is not None and unspent.turn == view.header.turn


def offer_to_carry_on(scene: Scene, charger: int) -> None:
    unit = scene[charger]
    if any(other.side != unit.side for other in scene.in_the_open()):
        unspent = ChargeUnspent(turn=scene.header.turn, token=scene.new_id())
        scene.put(unit.with_part(unspent))
        scene.emit(ChargeMayCarryOn(who=scene.who(unit), token=unspent.token))


def charges_under_way(view: View, noted: list[Combatant]) -> Iterator[Question]:
    for unit in noted:
        if (charge := declared_on(view, unit)) and not unit.has("retreating", "routing"):
            due = owes_check(view, view[charge.by], unit, charge.angle)
            who, whom = view.who(view[charge.by]), view.who(unit)
            if due or view.header.allows("melee"):
                declared = ChargeDeclared(who=who, target=whom, token=charge.token, angle=charge.angle, check_due=due)
                yield Question(declared, (unit.id if due else charge.by,))
        if (unspent := unit.part(ChargeUnspent)) and carries_on(view, unit):
            yield Question(ChargeMayCarryOn(who=view.who(unit), token=unspent.token), (unit.id,))
