"""A wizard's missile: whom it covers, and who survives it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.game.combat.effects import Cause, take_effect
from bot.game.combat.harm import NoEffect
from bot.game.core import Combatant, Event, Scene, Who
from bot.game.wargame import contact, flight
from bot.rules.combat.effects import Effect
from bot.rules.core import Faces, rulebook
from bot.rules.wargame.wizardry import MissileFate, Rank, resistance_of, wizardry


class MissileMet(Event):
    who: Who
    caster: Who
    fates: tuple[MissileFate, ...]
    throws: tuple[Faces, ...] = ()
    """One for each fate, unless it takes no throw."""
    bonus: int = 0
    needs: int | None = None

    @property
    def people(self) -> list[Who]:
        return [self.who]


def _shares(targets: Sequence[Combatant], figures: int) -> list[int]:
    """As with any area, each who is named has a figure covered before any has a second."""
    shares = [int(at < figures) for at in range(len(targets))]
    for at, target in enumerate(targets):
        shares[at] += min(target.health.standing - shares[at], figures - sum(shares))
    return shares


def hurl(scene: Scene, effect: Effect, targets: Sequence[Combatant], cause: Cause, rank: Rank) -> None:
    """The targets are in the board's order, which is that of their saves."""
    usual = rulebook().saves.area_figures if effect.reach == "area" else rulebook().magic.line_figures
    measured, cause = cause.covered, replace(cause, covered=None)
    shares = [measured[each.id] for each in targets] if measured else _shares(targets, cause.figures or usual)
    for target, covered in zip(targets, shares, strict=True):
        if not (covered and scene[target.id].in_fight):
            scene.emit(NoEffect(who=scene.who(target)))
            continue
        scene.put(scene[target.id].did(under_fire=True))
        fates = _fates(scene, effect, target, replace(cause, figures=covered), rank)
        if killed := fates.count("killed"):
            take_effect(scene, effect, [scene[target.id]], replace(cause, figures=killed))
        if "routs" in fates:
            flight.put_to_flight(scene, target.id, "routing")
        if "routs" in fates or "falls back" in fates:
            contact.break_contact(scene, target.id, charged=False)
            scene.change(target.id, melee_turn=None)
            scene.sequence.gives_ground(scene, target.id, 1, [cause.source.id] if cause.source else [])


def _fates(scene: Scene, effect: Effect, target: Combatant, cause: Cause, rank: Rank) -> tuple[MissileFate, ...]:
    """Each figure saves for its own life, but a unit routs or falls back as one."""
    assert cause.source
    assert cause.figures
    row = resistance_of(target.stats)
    if row is None:
        return tuple("killed" for _ in range(cause.figures))
    met = MissileMet(who=scene.who(target), caster=scene.who(cause.source), fates=("no effect",), needs=row.saves_on)
    if row.saves_on or row.falls_back_up_to:
        throws = tuple(cause.dice.roll(2) for _ in range(cause.figures if row.saves_on else 1))
        bonus = rank.below * wizardry().save_bonus_a_grade
        met = met.but(throws=throws, bonus=bonus, fates=tuple(row.fate(sum(faces) + bonus) for faces in throws))
    elif effect.element in row.driven_back_by:
        met = met.but(fates=("falls back",))
    scene.emit(met)
    return met.fates
