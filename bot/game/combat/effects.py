"""The one interpreter of effects."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bot.game.combat import arrivals, harm, lasting, saves
from bot.game.combat.conditions import announce_condition, condition_for_turns, lift
from bot.game.combat.harm import NoEffect
from bot.game.combat.knocks import knock
from bot.game.combat.specials import Seared, note_element, specials_of
from bot.game.core import Combatant, Event, Scene, View, Who
from bot.rules.combat.effects import Effect, Throw
from bot.rules.combat.saves import D20
from bot.rules.core import LEFT_THE_FIGHT, Condition, Dice, Faces, limits, plural_of, rulebook
from bot.rules.core.company import Company, Individual
from bot.rules.core.fighter import SWALLOWED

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


class ArmorRuined(Event):
    who: Who
    armor: str


@dataclass(frozen=True)
class Cause:
    """Who causes an effect, and what its size depends on."""

    level: int
    dice: Dice
    figures: int | None = None
    source: Combatant | None = None
    is_spell: bool = False

    @classmethod
    def by(cls, source: Combatant, dice: Dice, figures: int | None = None, *, is_spell: bool = False) -> "Cause":
        return cls(source.stats.level_or_dice, dice, figures, source, is_spell)


Caught = list[tuple[Combatant, list[int]]]
"""Each target, with the places of its members who are caught."""


def take_effect(scene: Scene, effect: Effect, targets: Sequence[Combatant], cause: Cause) -> None:
    if effect.is_a_blow:
        targets = _struck(scene, effect, targets, cause)
        if effect.reach == "one":  # the blow has an area of its own
            effect, cause = effect.but(reach="area"), replace(cause, figures=len(targets))
    if effect.catches_members:
        _catch_members(scene, effect, targets, cause)
    elif effect.summons:
        _summon(scene, effect, cause)
    for target in targets if effect.dispels else ():
        _dispel(scene, target, cause)
    for target in targets[:1] if effect.raises else ():
        if target.health.lost and effect.can_catch(target.stats):
            lasting.raise_one(scene, target.id)
        else:
            scene.emit(NoEffect(who=scene.who(target)))


def _struck(scene: Scene, effect: Effect, targets: Sequence[Combatant], cause: Cause) -> list[Combatant]:
    """Returns those who did not avoid the blow, and are still in the fight."""
    assert cause.source
    needs, struck = effect.avoided_on, []
    throws = saves.roll_saves(scene, list(targets), needs) if needs else [None] * len(targets)
    for victim, saved in zip(targets, throws, strict=True):
        if saved:
            scene.emit(saved)
        if not (saved and saved.passed):
            harm.deal_hits(scene, victim.id, effect.hits)
            for how in effect.knocks if scene[victim.id].in_fight else ():
                knock(scene, victim.id, cause.source.id, how)
            struck.append(victim.id)
    return [scene[victim] for victim in struck if scene[victim].in_fight]


def _catch_members(scene: Scene, effect: Effect, targets: Sequence[Combatant], cause: Cause) -> None:
    """The dice come in this order: how many are caught, the damage or healing, and then the saves."""
    exposed: Caught = []
    for target in targets:
        if _undoes(scene, effect, target):
            continue
        if not (places := _exposed(scene, effect, target)):
            splits = effect.wounds and effect.element in specials_of(scene, target).split_by
            scene.emit(NoEffect(who=scene.who(target), splits=splits))
        elif not _resists(scene, target, cause):
            exposed.append((target, places))
    if not exposed:
        return
    alone = effect.alone is not None and 1 in (cause.figures, sum(len(places) for _, places in exposed))
    number = 1 if alone else _number(scene, effect, exposed, cause)
    caught = _foremost(scene, exposed, number, spread=not effect.catches)
    damage, healing = (_amounts(scene, effect, what, caught, cause) for what in ("damage", "healing"))
    saved = _saves(scene, effect, caught, cause.dice, (effect.save_bonus or 0) + (effect.alone or 0) * alone)
    condition = _condition(scene, effect, caught, cause)
    for target, places in caught:
        if scene[target.id].in_fight:  # or it shared the fate of an earlier one
            fates = dict(zip(places, saved[target.id], strict=True))
            _suffer(scene, effect, target.id, fates, _Dose(damage[target.id], healing[target.id], condition), cause)


@dataclass(frozen=True)
class _Dose:
    damage: int
    healing: int
    condition: Condition | None


def _suffer(scene: Scene, effect: Effect, victim: int, saved: dict[int, bool], dose: _Dose, cause: Cause) -> None:
    """`saved` has the place of each member who is caught."""
    target, condition = scene[victim], dose.condition
    ranks, failed = Company.of(target).individuals, [place for place, held in saved.items() if not held]
    for place, held in saved.items():
        wound = (dose.damage // 2 * effect.save_halves if held else dose.damage) - dose.healing
        ranks[place] = ranks[place].wounded(wound * target.health.unit)
    for place in failed:
        ranks[place] = _after(target, ranks[place], effect, condition)
    if failed or effect.save_halves:
        note_element(scene, victim, effect.element)
    if failed and effect.kills and specials_of(scene, target).rises_at:
        scene.put(scene[victim].with_part(Seared()))
    if failed and effect.drains and target.is_group:
        scene.emit(lasting.LevelsDrained(who=scene.who(target), levels=effect.drains))
    afflicted = sum(not ranks[place].has_fallen for place in failed) if condition else 0
    if condition and afflicted:
        announce_condition(scene, target, condition, afflicted if target.is_group else None)
    harm.change_members(scene, victim, ranks)
    if failed and not target.is_group and scene[victim].in_fight:
        _suffer_alone(scene, effect, scene[victim], cause)
    if condition and afflicted:
        scene.sequence.afflicted(scene, victim, condition.name, cause.source)


def _suffer_alone(scene: Scene, effect: Effect, victim: Combatant, cause: Cause) -> None:
    """What changes stats, which the members of a group share."""
    if effect.ruins_armor and (armor := victim.stats.armor):
        numbers = {name: value for name, value in victim.stats.numbers.items() if name != "AC"}
        scene.change(victim.id, stats=victim.stats.but(armor=None, numbers=numbers))
        scene.emit(ArmorRuined(who=scene.who(victim), armor=str(armor)))
    if effect.condition == SWALLOWED and cause.source:
        scene.change(victim.id, held_by=victim.held_by | {cause.source.id: 1})
    if effect.drains:
        lasting.drain(scene, victim.id, effect.drains)


def _undoes(scene: Scene, effect: Effect, target: Combatant) -> bool:
    """Where it ends a condition, that is all that it does."""
    ended = [name for name in effect.ends if target.has_any(name) and not target.fallen]
    for name in ended:
        lift(scene, target.id, name)
    return bool(ended)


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
    places = Company.of(target).places_without(*LEFT_THE_FIGHT, None if effect.wounds else effect.condition)
    if effect.healing and not effect.wounds and not effect.condition:
        members = target.health.members
        return sorted((at for at in places if members[at].damage), key=lambda at: -members[at].damage)
    return places


def _resists(scene: Scene, target: Combatant, cause: Cause) -> bool:
    usual, magic = specials_of(scene, target).resists_spells, rulebook().magic
    if not (usual and cause.is_spell) or (cause.source and cause.source.side == target.side):
        return False
    chance = usual - magic.resistance_step * (cause.level - magic.resistance_level)
    (face,) = scene.dice.roll(1, PERCENT)
    scene.emit(SpellContested(who=scene.who(target), face=face, holds=face <= chance))
    return face <= chance


def _dispel(scene: Scene, target: Combatant, cause: Cause) -> None:
    levels = {held.name: held.caster_level for held in target.conditions if held.caster_level}
    if not levels:
        scene.emit(NoEffect(who=scene.who(target)))
    for name, level in levels.items():
        if level > cause.level:
            (face,) = scene.dice.roll(1, PERCENT)
            holds = face * level > PERCENT * cause.level
            scene.emit(SpellContested(who=scene.who(target), face=face, holds=holds, condition=name))
            if holds:
                continue
        lift(scene, target.id, name)


def _summon(scene: Scene, effect: Effect, cause: Cause) -> None:
    assert cause.source
    scene.server = scene.server.without_secrets()  # whoever causes an effect need not be a keeper
    bestiary, source, count = scene.server.bestiary, cause.source, effect.figures or 1
    entry = bestiary.exact(effect.summons or "")
    if entry is None or len(scene.combatants) >= limits.COMBATANTS:
        scene.guide(source, "summons nothing: the bestiary lacks what was called, or the fight is full.")
        return
    name = arrivals.one_more(
        scene, (plural_of(entry.name) if count > 1 else entry.name)[: limits.NAME - 4], hidden=False
    )
    stats = bestiary.stats_of(entry, scene.rules.key).but(count=count, each_hp=())
    arrivals.enter(scene, [arrivals.recruit(scene, name, stats, source.side, player=source.player)])


def _number(scene: Scene, effect: Effect, exposed: Caught, cause: Cause) -> int:
    """Among several kinds, the strongest says which dice are thrown."""
    if not effect.catches:
        usual = rulebook().saves.area_figures if effect.reach == "area" else rulebook().magic.line_figures
        return 1 if effect.reach == "one" else cause.figures or effect.figures or usual
    catch = next(
        c for c in effect.catches if all(c.holds(t.stats.hit_dice) for t, _ in exposed) or c is effect.catches[-1]
    )
    number, faces = catch.number.roll(cause.level, cause.dice)
    if faces:
        scene.emit(EffectThrown(who=tuple(scene.who(t) for t, _ in exposed), what="number", amount=number, faces=faces))
    return min(number, cause.figures or number)


def _foremost(scene: Scene, exposed: Caught, number: int, *, spread: bool) -> Caught:
    """When it is `spread`, each who is named has a figure caught before any has a second."""
    shares = {target.id: int(spread and at < number) for at, (target, _) in enumerate(exposed)}
    for target, places in exposed:
        shares[target.id] += min(len(places) - shares[target.id], number - sum(shares.values()))
        if not shares[target.id]:
            scene.emit(NoEffect(who=scene.who(target)))
    return [(target, places[: shares[target.id]]) for target, places in exposed if shares[target.id]]


def _amounts(scene: Scene, effect: Effect, what: str, caught: Caught, cause: Cause) -> dict[int, int]:
    """By target. Where health is in hit dice, each die is one hit and is not rolled."""
    throw: Throw | None = getattr(effect, what)
    amounts = dict.fromkeys((target.id for target, _ in caught), 0)
    for in_hits in (False, True):
        targets = [target for target, _ in caught if (target.health.scale == "HD") == in_hits]
        if targets and (throw or (effect.own_strength and what == "damage")):
            amount, faces = _thrown(throw, cause, in_hits=in_hits)
            scene.emit(
                EffectThrown(
                    who=tuple(map(scene.who, targets)), what=what, amount=amount, faces=faces, in_points=not in_hits
                )
            )
            amounts |= {target.id: amount for target in targets}
    return amounts


def _thrown(throw: Throw | None, cause: Cause, *, in_hits: bool) -> tuple[int, Faces]:
    """Without a throw, it is the full strength of whoever causes it."""
    if throw:
        return (throw.dice_at(cause.level) or throw.plus, ()) if in_hits else throw.roll(cause.level, cause.dice)
    assert cause.source
    health = cause.source.health
    return cause.source.stats.level_or_dice if in_hits else health.size(health.lost) // health.unit, ()


def _saves(scene: Scene, effect: Effect, caught: Caught, dice: Dice, bonus: int) -> dict[int, list[bool]]:
    if effect.save is None or not caught:
        return {target.id: [False] * len(places) for target, places in caught}
    sides, saved = saves.die_for_saves(scene), {}
    for (target, _), faces in zip(
        caught, saves.throws(dice, [len(places) for _, places in caught], sides), strict=True
    ):
        needs = saves.needed_by(scene, target, effect.save) if sides == D20 else saves.USUAL_NEEDS
        saved[target.id] = saves.announce(scene, target, faces, needs, bonus, sides)
    return saved


def _condition(scene: Scene, effect: Effect, caught: Caught, cause: Cause) -> Condition | None:
    if effect.condition is None:
        return None
    condition, lasts = Condition(name=effect.condition), effect.lasts
    if lasts:
        with scene.dice.untyped():
            more, faces = lasts.more.roll(cause.level, scene.dice) if lasts.more else (0, ())
        if faces:
            scene.emit(EffectThrown(who=tuple(scene.who(t) for t, _ in caught), what="turns", amount=more, faces=faces))
        each = 1 if lasts.of_a_fight else rulebook().magic.turns_a_dungeon_turn
        condition = condition_for_turns(
            scene, condition.name, (lasts.turns + lasts.each_level * cause.level + more) * each
        )
    return condition.but(caster_level=cause.level) if cause.is_spell else condition


def _after(target: Combatant, member: Individual, effect: Effect, condition: Condition | None) -> Individual:
    """For one who has not saved."""
    if effect.kills:
        return member.wounded(member.body.size)
    if effect.drains and target.is_group:
        member = lasting.member_drained(target.stats, member, effect.drains)
    if condition is None:
        return member
    return member._replace(conditions=(*(held for held in member.conditions if held.name != condition.name), condition))
