"""/melee, and the buttons that carry one on."""

from contextlib import suppress
from dataclasses import dataclass

from bot.game.combat.conditions import require_in_fight
from bot.game.combat.conduct import checked_charge
from bot.game.combat.situation import MeasuredByTheMap
from bot.game.combat.waiting import begin_deed
from bot.game.core import Action, Combatant, Event, Ref, Scene, Stale, View, Who
from bot.game.wargame import charges, contact, melee_round, single_combat
from bot.game.wargame.contact import Bout, Contact
from bot.game.wargame.flight import IN_FLIGHT
from bot.game.wargame.units import require_battle
from bot.rules.combat import Angle
from bot.rules.combat.attack import Caution
from bot.rules.core import CANNOT_STRIKE, Refusal, checked_bonus, within
from bot.rules.wargame import troops

MOST_ATTACKERS = 6


class LappedRound(Event):
    who: Who
    figures: int


@dataclass(frozen=True)
class Melee(Action):
    label = "melee"
    open_to_players = True
    rulings = ("bonus", "target_bonus", "extra_dice")

    attacker: Ref | tuple[int, ...]
    target: Ref
    figures: int | None = None
    target_figures: int | None = None
    angle: Angle = "front"
    charge: bool = False
    flank: Ref | None = None
    """More units, which strike the target's flank in the same round."""
    flank_figures: int | None = None
    rear: Ref | None = None
    rear_figures: int | None = None
    target_charge: bool = False
    standing: bool | None = None
    bonus: int = 0
    target_bonus: int = 0
    extra_dice: int = 0
    en_masse: bool = False
    """Use the mass table even between two figures."""
    seen: int | None = None
    """For a button: the version at which it was made."""
    angle_typed: bool = False
    """Even `front` then overrules a map."""

    def apply(self, scene: Scene) -> None:
        require_battle(scene, "Use /attack")
        if instead := scene.sequence.on_the_map(scene, self):
            return instead.apply(scene)
        bout = self.bout(scene)
        attackers, target = [scene[each.unit] for each in bout.attackers], scene[bout.target.unit]
        if self.seen is not None and attackers[0].attacked_at > self.seen:
            raise Stale(f"That is out of date: {attackers[0].name} has fought since. Use the newest button.")
        if len(attackers) == 1 and not self.en_masse and mode_between(scene, attackers[0], target) != "mass":
            return single_combat.trade_blows(scene, bout)
        declared = charges.declared_by(scene, attackers[0].id, target)
        for unit, part in zip(attackers, bout.attackers, strict=True):
            if begin_deed(scene, unit, "melee", *CANNOT_STRIKE) is None:
                return None
            if part.charge and charges.owes_check(scene, unit, target, melee_round.meeting(scene, part, target).angle):
                by = "horse" if troops.is_cavalry(unit) else "pikes"
                scene.remind(target, f"was charged by {by}, and made no morale check to stand up to it.")
        _note_extra_round(scene, bout, declared)
        for unit_id in bout.units:
            scene.put(scene[unit_id].without(charges.ChargeUnspent))
        return melee_round.fight(scene, bout)

    def bout(self, sight: View) -> Bout:
        """Who takes part, and how. `melee_round.planned` gives its dice."""
        target = require_in_fight(sight.find(self.target))
        declared = {charge.by: charge for charge in charges.declared_on(sight, target)}
        groups: list[tuple[Ref | tuple[int, ...] | None, int | None, Angle]] = [
            (self.attacker, self.figures, self.angle),
            (self.flank, self.flank_figures, "flank"),
            (self.rear, self.rear_figures, "rear"),
        ]
        bonus, extra_dice = checked_bonus(self.bonus, "bonus"), checked_bonus(self.extra_dice, "extra_dice")
        attackers, mapped = [], sight.sequence.has_map(sight)
        for named, figures, angle in groups:
            for unit in sight.find_all(named) if named is not None else ():
                require_in_fight(sight.require_control(unit))
                charging = checked_charge(unit, self.charge) or unit.id in declared
                part = contact_of(sight, unit, figures, charging=charging)
                side = declared[unit.id].angle if unit.id in declared and angle == "front" and not mapped else angle
                ruled = mapped and sight.is_referee and (self.angle_typed or angle != "front" or figures is not None)
                attackers.append(part.but(angle=side, bonus=bonus, extra_dice=extra_dice, ruled=ruled))
        if any(part.unit in declared for part in attackers) and not mapped:
            attackers += _fellow_chargers(sight, attackers, target, en_masse=self.en_masse)
        defense = contact_of(sight, target, self.target_figures, charging=checked_charge(target, self.target_charge))
        defense = defense.but(bonus=checked_bonus(self.target_bonus, "target_bonus"))
        bout = Bout(attackers=tuple(attackers), target=defense, standing=self.standing)
        require_sense(sight, bout)
        for part in attackers:  # so that a charge is refused as it is declared
            melee_round.meeting(sight, part, target)
        return self._on_the_map(sight, bout) if mapped else bout

    def _on_the_map(self, sight: View, bout: Bout) -> Bout:
        charging = (part for part in bout.contacts if part.charge and not sight[part.unit].acts.charged)
        if not sight.is_referee and (self.target_figures is not None or any(charging)):
            option = "charge, and charge with a move" if self.target_figures is None else "target_figures"
            raise MeasuredByTheMap(option)
        if self.target_figures is not None:
            return bout.but(target=bout.target.but(ruled=True))
        return sight.sequence.melee_as_it_stands(sight, bout)


def _fellow_chargers(view: View, named: list[Contact], target: Combatant, *, en_masse: bool) -> list[Contact]:
    """Charges on one unit strike home together. Figures who fight man-to-man take their turns."""
    first = view[named[0].unit]
    if view.options.on("thirty") or not (en_masse or mode_between(view, first, target) == "mass"):
        return []
    fellows = []
    for charge in charges.declared_on(view, target):
        unit = view[charge.by]
        ready = not unit.has(*CANNOT_STRIKE, *IN_FLIGHT) and (view.controls(unit) or not unit.hidden)
        if ready and unit.side == first.side and all(part.unit != unit.id for part in named):
            with suppress(Refusal):  # it can no longer reach the target
                part = contact_of(view, unit, None, charging=True).but(angle=charge.angle)
                melee_round.meeting(view, part, target)
                fellows.append(part)
    return fellows[: max(MOST_ATTACKERS - len(named), 0)]


def contact_of(view: View, unit: Combatant, figures: int | None, *, charging: bool) -> Contact:
    if unit.stats.is_object:
        raise Refusal(f"{unit.name} takes no part in a melee. Use /siege.")
    if figures is not None:
        within(figures, 1, max(unit.able, 1), f"The figures of {unit.name}")
    fresh_charge = unit.acts.charged and unit.melee_turn != view.header.turn
    return Contact(unit=unit.id, figures=figures, charge=(charging or fresh_charge) and not unit.acts.hindered_by)


def require_sense(view: View, bout: Bout) -> None:
    units = bout.units
    if not 1 <= len(bout.attackers) <= MOST_ATTACKERS:
        raise Refusal(f"From 1 to {MOST_ATTACKERS} units can fall on one target in a melee.")
    if twice := next((unit for unit in units if units.count(unit) > 1), None):
        raise Refusal(f"{view[twice].name} is named twice. A unit has one place in a melee, and cannot attack itself.")
    if view.options.on("thirty") and any(each.angle == "rear" for each in bout.attackers):
        raise Refusal(troops.NO_REAR_ATTACKS)
    if view.options.on("thirty") and len(bout.attackers) > 1:
        raise Refusal("The Thirty fight man-to-man. Name one attacker at a time.")


def mode_between(view: View, attacker: Combatant, target: Combatant) -> str:
    return view.rules.choose_mode(attacker, target, single_combat=True, missile=False)


def _note_extra_round(scene: Scene, bout: Bout, declared: charges.UnderCharge | None) -> None:
    first = scene[bout.attackers[0].unit]
    if lock := contact.lock_of(scene, bout):
        if not contact.may_fight_on(scene, lock):
            scene.remind(first, "had already fought this turn's rounds of that melee.")
        elif (holder := contact.holder_of(scene, lock)) and holder.id != first.id:
            right = "may hold a melee to one round a turn, so another needs their consent."
            scene.remind(holder, Caution(right) if scene.controls(holder) else right)
    elif first.melee_turn == scene.header.turn and not (
        charges.carries_on(scene, first) or (declared and declared.carried_on) or scene.sequence.meets_anew(scene, bout)
    ):
        scene.remind(first, "had already fought a melee in this turn.")


def require_a_part_in(view: View, units: list[int]) -> None:
    if not any(view.controls(view[unit]) for unit in units):
        raise Refusal("None of those units is yours. Only their players or the referee can fight that melee.")


@dataclass(frozen=True)
class FightOn(Action):
    """The next round of a melee that continues. Either side may call for it."""

    label = "melee"
    open_to_players = True

    token: int

    def apply(self, scene: Scene) -> None:
        lock = contact.find_lock(scene, self.token)
        require_a_part_in(scene, lock.bout.units)
        if (holder := contact.holder_of(scene, lock)) is None:
            _note_extra_round(scene, lock.bout, None)
        elif not scene.controls(holder):
            raise Refusal(holder.that("may hold this melee to one round a turn. Only their side can call for another."))
        melee_round.fight(scene, scene.sequence.melee_as_it_stands(scene, lock.bout))


@dataclass(frozen=True)
class LapRound(Action):
    label = "lapping round"
    open_to_players = True

    token: int
    unit: int
    more: int

    def apply(self, scene: Scene) -> None:
        scene.sequence.refuse_by_hand(scene, "who laps round")
        lock = contact.find_lock(scene, self.token)
        unit = scene.own(self.unit)
        part = next((each for each in lock.bout.contacts if each.unit == unit.id), None)
        if part is None or unit.id in lock.lapped:
            raise Stale(f"{unit.name} cannot lap round again until another round has been fought.")
        figures = min(melee_round.in_contact(unit, part) + max(self.more, 1), troops.fighting_figures(unit))
        bout = lock.bout.changed(lambda each: each.but(figures=figures) if each is part else each)
        wider = lock.but(bout=bout, lapped=(*lock.lapped, unit.id))
        contact.keep(scene, [wider if other is lock else other for other in contact.locks(scene)])
        scene.emit(LappedRound(who=scene.who(unit), figures=figures))
