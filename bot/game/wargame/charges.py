"""A charge: the check that horse or pikes force on its target, and a charge that carries on."""

from collections.abc import Container, Iterable, Iterator

from bot.game.core import Blow, Combatant, Event, Part, Question, Scene, View, Who
from bot.rules.combat import Angle
from bot.rules.ruleset import Phase
from bot.rules.wargame import checks, troops


class UnderCharge(Part):
    """On the target of a charge that has been declared. A target has one for each charger."""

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
    by_pikes: bool = False
    after_its_move: bool = False
    """On a map, the move that made the contact has just been told."""


class ChargeMayCarryOn(Event):
    who: Who
    token: int


def owes_check(view: View, charger: Combatant, target: Combatant, angle: Angle) -> bool:
    faced = target.part(FacedCharge)
    return (
        view.options.on("charge_check")
        and troops.checks_morale(target)
        and (
            checks.is_wall_of_pikes(charger)
            or (troops.is_cavalry(charger) and not checks.meets_horse_with_pikes(target, angle))
        )
        and not (faced and faced.turn == view.header.turn)
    )


def declare(scene: Scene, charger: Combatant, target: Combatant, angle: Angle, *, moved: bool = False) -> None:
    charge = UnderCharge(
        by=charger.id, turn=scene.header.turn, token=scene.new_id(), angle=angle, carried_on=carries_on(scene, charger)
    )
    scene.put(charger.without(ChargeUnspent).but(attacked_at=scene.version))
    for other in list(scene.combatants):
        strike_off(scene, charger.id, other)
    others = declared_on(scene, scene[target.id])
    charged = scene[target.id].without(UnderCharge)
    charged = scene.put(charged.but(parts=(*charged.parts, *others, charge)))
    scene.emit(_announcement(scene, charged, charge).but(after_its_move=moved))


def _announcement(view: View, target: Combatant, charge: UnderCharge) -> ChargeDeclared:
    charger = view[charge.by]
    due = owes_check(view, charger, target, charge.angle)
    told = ChargeDeclared(who=view.who(charger), target=view.who(target), token=charge.token, angle=charge.angle)
    return told.but(check_due=due, by_pikes=due and checks.is_wall_of_pikes(charger))


def strike_off(scene: Scene, charger: int, target: int) -> None:
    parts = scene[target].parts
    kept = tuple(part for part in parts if not (isinstance(part, UnderCharge) and part.by == charger))
    if len(kept) < len(parts):
        scene.change(target, parts=kept)


def end_charge(scene: Scene, blow: Blow) -> None:
    if scene[blow.target].parts and not blow.strike.missile:
        strike_off(scene, blow.attacker, blow.target)


def declared_on(view: View, target: Combatant) -> list[UnderCharge]:
    """This turn's, in the order in which they were declared."""
    declared = (part for part in target.parts if isinstance(part, UnderCharge) and part.turn == view.header.turn)
    return [each for each in declared if (charger := view.combatants.get(each.by)) and charger.in_fight]


def declared_by(view: View, charger: int, target: Combatant) -> UnderCharge | None:
    return next((each for each in declared_on(view, target) if each.by == charger), None)


def still_to_fight(view: View, units: Iterable[Combatant]) -> Iterator[ChargeDeclared]:
    for unit in units:
        if unit.parts and unit.in_fight and not unit.has("retreating", "routing"):
            yield from (_announcement(view, unit, charge) for charge in declared_on(view, unit))


def list_charges(scene: Scene, phase: Phase) -> None:
    if "melee" in phase.allows:
        scene.events += (each for each in still_to_fight(scene, scene.in_the_open()) if not each.who.hidden)


def carries_on(view: View, charger: Combatant) -> bool:
    unspent = charger.part(ChargeUnspent)
    return unspent is not None and unspent.turn == view.header.turn


def offer_to_carry_on(scene: Scene, charger: int) -> None:
    unit = scene[charger]
    if not scene.sequence.rides_on(scene, charger) and any(other.side != unit.side for other in scene.in_the_open()):
        unspent = ChargeUnspent(turn=scene.header.turn, token=scene.new_id())
        scene.put(unit.with_part(unspent))
        scene.emit(ChargeMayCarryOn(who=scene.who(unit), token=unspent.token))


def charges_under_way(view: View, noted: list[Combatant]) -> Iterator[Question]:
    if not view.rules.spec.has_units:
        return
    for charge in still_to_fight(view, noted):
        if charge.check_due or view.header.allows("melee"):
            yield Question(charge, (charge.target.id if charge.check_due else charge.who.id,), is_a_melee=True)
    for unit in noted:
        if (unspent := unit.part(ChargeUnspent)) and carries_on(view, unit):
            yield Question(ChargeMayCarryOn(who=view.who(unit), token=unspent.token), (unit.id,))
