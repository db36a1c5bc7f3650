"""The one interpreter of effects."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from bot.game.combat import harm, saves
from bot.game.combat.conditions import announce_condition, condition_for_turns
from bot.game.core import Combatant, Event, Scene, Who
from bot.rules.combat.effects import Effect, Throw
from bot.rules.combat.saves import D20, save_needed
from bot.rules.core import LEFT_THE_FIGHT, Condition, Dice, Faces, rulebook
from bot.rules.core.company import Company, Individual


class NoEffect(Event):
    who: Who


class EffectThrown(Event):
    who: tuple[Who, ...]
    """Its targets, so that it is as secret as they are."""
    what: Literal["number", "damage", "healing"]
    amount: int
    faces: Faces = ()
    """None are rolled where each die is a hit."""


@dataclass(frozen=True)
class Cause:
    """What an effect's size depends on."""

    level: int
    dice: Dice
    figures: int | None = None


Caught = list[tuple[Combatant, list[int]]]
"""Each target, with the places of its members who are caught."""


def take_effect(scene: Scene, effect: Effect, targets: Sequence[Combatant], cause: Cause) -> None:
    """The dice come in this order: how many are caught, the damage or healing, and then the saves."""
    exposed: Caught = []
    for target in targets:
        if places := _exposed(effect, target):
            exposed.append((target, places))
        else:
            scene.emit(NoEffect(who=scene.who(target)))
    if not exposed:
        return
    alone = effect.alone is not None and 1 in (cause.figures, sum(len(places) for _, places in exposed))
    caught = _foremost(
        scene, exposed, 1 if alone else _number(scene, effect, exposed, cause), spread=not effect.catches
    )
    damage, healing = (_amounts(scene, effect, what, caught, cause) for what in ("damage", "healing"))
    saved = _saves(scene, effect, caught, cause.dice, effect.alone or 0 if alone else 0)
    condition = _condition(scene, effect, cause.level)
    for target, places in caught:
        if not scene[target.id].in_fight:  # it shared the fate of an earlier one
            continue
        ranks, unit = Company.of(scene[target.id]).individuals, target.health.unit
        for place, held in zip(places, saved[target.id], strict=True):
            wound = (damage[target.id] // 2 * effect.save_halves if held else damage[target.id]) - healing[target.id]
            ranks[place] = _after(
                ranks[place], wound * unit, None if held else condition, dies=effect.kills and not held
            )
        afflicted = sum(condition in ranks[place].conditions and not ranks[place].has_fallen for place in places)
        if condition and afflicted:
            announce_condition(scene, target, condition, afflicted if target.is_group else None)
        harm.change_members(scene, target.id, ranks)


def _exposed(effect: Effect, target: Combatant) -> list[int]:
    if not (target.in_fight and effect.can_catch(target.stats)):
        return []
    places = Company.of(target).places_without(*LEFT_THE_FIGHT, effect.condition)
    if effect.healing and not effect.damage:
        members = target.health.members
        return sorted((at for at in places if members[at].damage), key=lambda at: -members[at].damage)
    return places


def _number(scene: Scene, effect: Effect, exposed: Caught, cause: Cause) -> int:
    """Among several kinds, the strongest says which dice are thrown."""
    if not effect.catches:
        usual = rulebook().saves.area_figures if effect.reach == "area" else rulebook().magic.line_figures
        return 1 if effect.reach == "one" else cause.figures or usual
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
        if throw and targets:
            amount, faces = (throw.dice_at(cause.level), ()) if in_hits else throw.roll(cause.level, cause.dice)
            scene.emit(EffectThrown(who=tuple(map(scene.who, targets)), what=what, amount=amount, faces=faces))
            amounts |= {target.id: amount for target in targets}
    return amounts


def _saves(scene: Scene, effect: Effect, caught: Caught, dice: Dice, bonus: int) -> dict[int, list[bool]]:
    if effect.save is None or not caught:
        return {target.id: [False] * len(places) for target, places in caught}
    sides, saved = D20 if scene.options["saves"] == "d20" else 6, {}
    for (target, _), faces in zip(
        caught, saves.throws(dice, [len(places) for _, places in caught], sides), strict=True
    ):
        needs = save_needed(target.stats, effect.save) if sides == D20 else saves.USUAL_NEEDS
        saved[target.id] = saves.announce(scene, target, faces, needs, bonus, sides)
    return saved


def _condition(scene: Scene, effect: Effect, level: int) -> Condition | None:
    if effect.condition is None or effect.lasts is None:
        return Condition(name=effect.condition) if effect.condition else None
    turns = (effect.lasts.turns + effect.lasts.each_level * level) * rulebook().magic.turns_a_dungeon_turn
    return condition_for_turns(scene, effect.condition, turns)


def _after(member: Individual, wound: int, condition: Condition | None, *, dies: bool) -> Individual:
    now = member.wounded(member.body.size - member.body.damage if dies else wound)
    return now._replace(conditions=(*now.conditions, condition)) if condition else now
