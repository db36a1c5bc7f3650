"""Who is caught by an effect."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from bot.game.combat.conditions import lift
from bot.game.combat.harm import NoEffect
from bot.game.combat.specials import PutToRest, may_rise, sear, specials_of
from bot.game.core import Combatant, Event, Scene, View, Who
from bot.rules.combat.effects import Effect
from bot.rules.core import LEFT_THE_FIGHT, Dice, Faces, rulebook
from bot.rules.core.company import Company

PERCENT = 100


class EffectThrown(Event):
    who: tuple[Who, ...]
    """Its targets, so that it is as secret as they are."""
    what: Literal["number", "damage", "healing", "turns"]
    amount: int
    faces: Faces = ()
    """None are rolled where each die is a hit."""
    in_points: bool = False


class SpellContested(Event):
    """By a creature that resists spells, or by a spell that is being dispelled."""

    who: Who
    face: int
    holds: bool
    condition: str | None = None


@dataclass(frozen=True)
class Cause:
    """Who causes an effect, and what its size depends on."""

    level: int
    dice: Dice
    figures: int | None = None
    source: Combatant | None = None
    is_spell: bool = False
    foremost_only: bool = False
    """It follows a wound, and so can reach only the member who took that."""
    covered: Mapping[int, int] | None = None
    """On a map: how many figures of each target are under it."""

    @classmethod
    def by(cls, source: Combatant, dice: Dice, figures: int | None = None, *, is_spell: bool = False) -> "Cause":
        return cls(source.stats.level_or_dice, dice, figures, source, is_spell)


Caught = list[tuple[Combatant, list[int]]]
"""Each target, with the places of its members who are caught."""


def catch(scene: Scene, effect: Effect, targets: Sequence[Combatant], cause: Cause) -> tuple[Caught, bool]:
    """Also whether it is aimed at one figure alone. Those whom it cannot touch are told of."""
    exposed: Caught = []
    for target in targets:
        burns = effect.element in specials_of(scene, target).stopped_by and may_rise(scene, target)
        if burns:
            sear(scene, target.id, fallen=True)
            scene.emit(PutToRest(who=scene.who(target)))
        if _undoes(scene, effect, target) or (burns and target.fallen):
            continue
        places = [at for at in _exposed(scene, effect, scene[target.id]) if not (at and cause.foremost_only)]
        if not places:
            splits = effect.wounds and effect.element in specials_of(scene, target).split_by
            scene.emit(NoEffect(who=scene.who(target), splits=splits))
        elif not _resists(scene, target, cause):
            exposed.append((scene[target.id], places))
    if cause.covered is not None:
        return [(target, places[: cause.covered[target.id]]) for target, places in exposed], False
    if effect.alone is not None and 1 in (cause.figures, sum(len(places) for _, places in exposed)):
        return _foremost(scene, exposed, 1, spread=False), True
    if effect.catches:
        return _by_hit_dice(scene, effect, exposed, cause), False
    usual = rulebook().saves.area_figures if effect.reach == "area" else rulebook().magic.line_figures
    return _foremost(
        scene, exposed, 1 if effect.reach == "one" else cause.figures or effect.figures or usual, spread=True
    ), False


def _undoes(scene: Scene, effect: Effect, target: Combatant) -> bool:
    """Whether it has done all that it will, by ending a condition that the whole of the target had."""
    ended = [name for name in effect.ends if target.has_any(name) and not target.fallen]
    for name in ended:
        lift(scene, target.id, name)
    return bool(ended) and (target.has(*ended) or not effect.but(ends=()).catches_members)


def would_catch(view: View, effect: Effect, target: Combatant) -> bool:
    return bool(_exposed(view, effect, target))


def _exposed(view: View, effect: Effect, target: Combatant) -> list[int]:
    specials = specials_of(view, target)
    if not (target.in_fight and effect.can_catch(target.stats)) or not effect.but(ends=()).catches_members:
        return []
    if effect.element in (*specials.immune, *specials.split_by):
        return []
    if effect.not_in_melee and target.engaged(view.header.turn):
        return []
    company = Company.of(target)
    places = company.places_without(*LEFT_THE_FIGHT, None if effect.wounds else effect.condition)
    if effect.healing and not effect.wounds and not effect.condition:
        members = target.health.members
        return sorted((at for at in places if members[at].damage), key=lambda at: -members[at].damage)
    # Where all have its condition already, it renews that.
    return places or (company.places_without(*LEFT_THE_FIGHT) if effect.lasts else [])


def _resists(scene: Scene, target: Combatant, cause: Cause) -> bool:
    usual, magic = specials_of(scene, target).resists_spells, rulebook().magic
    if not (usual and cause.is_spell) or (cause.source and cause.source.side == target.side):
        return False
    chance = usual - magic.resistance_step * (cause.level - magic.resistance_level)
    (face,) = scene.dice.roll(1, PERCENT)
    scene.emit(SpellContested(who=scene.who(target), face=face, holds=face <= chance))
    return face <= chance


def _by_hit_dice(scene: Scene, effect: Effect, exposed: Caught, cause: Cause) -> Caught:
    """The weakest first. The next kind has its own dice, but only the share of them that the weaker left over."""
    caught: Caught = []
    share, most = Fraction(1), cause.figures
    for band in effect.catches:
        if not (kind := [each for each in exposed if band.holds(each[0].stats.hit_dice)]):
            continue
        exposed = [each for each in exposed if each not in kind]
        thrown, faces = band.number.roll(cause.level, cause.dice) if share else (0, ())
        number = int(thrown * share)
        if faces:
            scene.emit(
                EffectThrown(who=tuple(scene.who(t) for t, _ in kind), what="number", amount=number, faces=faces)
            )
        found = _foremost(scene, kind, number if most is None else min(number, most), spread=False)
        taken = sum(len(places) for _, places in found)
        share, most = share - Fraction(taken, max(thrown, 1)), most and most - taken
        caught += found
    order = list(scene.combatants)
    return sorted(caught, key=lambda each: order.index(each[0].id))


def _foremost(scene: Scene, exposed: Caught, number: int, *, spread: bool) -> Caught:
    """When it is `spread`, each who is named has a figure caught before any has a second."""
    shares = {target.id: int(spread and at < number) for at, (target, _) in enumerate(exposed)}
    for target, places in exposed:
        shares[target.id] += min(len(places) - shares[target.id], number - sum(shares.values()))
        if not shares[target.id]:
            scene.emit(NoEffect(who=scene.who(target)))
    return [(target, places[: shares[target.id]]) for target, places in exposed if shares[target.id]]
