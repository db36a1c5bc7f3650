"""Who is in contact with whom, and the melees that are still undecided."""

from collections.abc import Callable, Container

from bot.game.core import Blow, Combatant, Part, Scene, Stale, View
from bot.rules.combat import Angle
from bot.rules.core import Model
from bot.rules.wargame import troops

_ROUNDS_A_TURN = {"one": 1, "two": 2}


class Contact(Model):
    """One unit's part in a melee."""

    unit: int
    figures: int | None = None
    """None is all who can fight."""
    angle: Angle = "front"
    charge: bool = False
    bonus: int = 0
    extra_dice: int = 0
    ruled: bool = False
    """The referee typed its figures or its angle, which a map then leaves alone."""


class Bout(Model):
    attackers: tuple[Contact, ...]
    target: Contact
    standing: bool | None = None
    """Whether horse receives it standing still. None: if it has neither moved nor fought in this turn."""

    @property
    def contacts(self) -> tuple[Contact, ...]:
        return (*self.attackers, self.target)

    @property
    def units(self) -> list[int]:
        return [contact.unit for contact in self.contacts]

    @property
    def pairs(self) -> set[frozenset[int]]:
        return {frozenset((contact.unit, self.target.unit)) for contact in self.attackers}

    def changed(self, change: Callable[[Contact], Contact]) -> "Bout":
        return self.but(attackers=tuple(map(change, self.attackers)), target=change(self.target))


class Lock(Model):
    """A melee that continues."""

    token: int
    bout: Bout
    """As its next round would be fought."""
    turn: int
    rounds: int
    """Fought in that turn."""
    lapped: tuple[int, ...] = ()
    """Those who have lapped round since the last round."""


class LockedMelees(Part):
    locks: tuple[Lock, ...] = ()

    def public(self, seen: Container[int]) -> "LockedMelees":
        return self.but(locks=tuple(lock for lock in self.locks if all(unit in seen for unit in lock.bout.units)))


def locks(view: View) -> tuple[Lock, ...]:
    held = view.header.part(LockedMelees)
    return held.locks if held else ()


def keep(scene: Scene, kept: list[Lock]) -> None:
    if tuple(kept) != locks(scene):
        scene.remember(LockedMelees(locks=tuple(kept)))


def lock_of(view: View, bout: Bout) -> Lock | None:
    return next((lock for lock in locks(view) if lock.bout.pairs & bout.pairs), None)


def find_lock(view: View, token: int) -> Lock:
    if lock := next((lock for lock in locks(view) if lock.token == token), None):
        return lock
    raise Stale("That melee has moved on since. Use the newest button, or /melee.")


def may_fight_on(view: View, lock: Lock) -> bool:
    most = _ROUNDS_A_TURN.get(view.options["melee_rounds"])
    return lock.turn != view.header.turn or most is None or lock.rounds < most


def holder_of(view: View, lock: Lock) -> Combatant | None:
    """Someone in the melee who may refuse the further round that this turn still allows."""
    if lock.turn != view.header.turn or not may_fight_on(view, lock):
        return None
    present = (view[unit] for unit in lock.bout.units)
    return next((unit for unit in present if not unit.hidden and troops.may_hold_a_melee(unit)), None)


def remind_of_melee(scene: Scene, blow: Blow) -> None:
    for lock in locks(scene) if blow.strike.missile and blow.strike.spell_level is None else ():
        if blow.target in lock.bout.units and not any(scene[unit].hidden for unit in lock.bout.units):
            return scene.remind(scene[blow.attacker], "shot into a melee, which the book forbids.")
    return None


def disengage(scene: Scene, unit: int) -> None:
    kept = []
    for lock in locks(scene):
        attackers = tuple(contact for contact in lock.bout.attackers if contact.unit != unit)
        if attackers and lock.bout.target.unit != unit:
            kept.append(lock.but(bout=lock.bout.but(attackers=attackers)))
    keep(scene, kept)


def break_contact(scene: Scene, mover: int, charged: bool) -> None:
    disengage(scene, mover)
    # Two who meet again begin with a first round.
    if scene.rules.spec.has_units and any(mover in duel.pair for duel in scene.header.duels):
        scene.set(duels=tuple(duel for duel in scene.header.duels if mover not in duel.pair))


def has_a_round_to_fight(view: View, combatant: Combatant) -> bool:
    return any(combatant.id in lock.bout.units and may_fight_on(view, lock) for lock in locks(view))
