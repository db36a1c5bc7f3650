"""The one interpreter of effects."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.game.combat import arrivals, harm, lasting, saves
from bot.game.combat.catching import PERCENT, Caught, EffectThrown, SpellContested, catch
from bot.game.combat.catching import Cause as Cause
from bot.game.combat.conditions import announce_condition, condition_for_turns, lift
from bot.game.combat.harm import NoEffect
from bot.game.combat.knocks import knock
from bot.game.combat.specials import sear, specials_of
from bot.game.core import Combatant, Event, Scene, Who
from bot.rules.combat.effects import Effect, Throw
from bot.rules.combat.saves import D20
from bot.rules.core import Condition, Dice, Faces, limits, plural_of, rulebook
from bot.rules.core.company import Company, Individual
from bot.rules.core.fighter import SWALLOWED


class ArmorRuined(Event):
    who: Who
    armor: str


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
    caught, alone = catch(scene, effect, targets, cause)
    if not caught:
        return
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
    specials = specials_of(scene, target)
    if effect.element in specials.stopped_by or (effect.kills and specials.rises_at):
        sear(scene, victim, standing=len(saved if effect.save_halves else failed))
    if failed and effect.drains and target.is_group:
        scene.emit(lasting.LevelsDrained(who=scene.who(target), levels=effect.drains))
    afflicted = sum(not ranks[place].has_fallen for place in failed) if condition else 0
    if condition and afflicted:
        all_in_words = scene.is_veiled(target) and afflicted == target.health.standing
        announce_condition(scene, target, condition, afflicted if target.is_group and not all_in_words else None)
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
    for (target, places), faces in zip(
        caught, saves.throws(dice, [len(places) for _, places in caught], sides), strict=True
    ):
        needs = saves.needed_by(scene, target, effect.save) if sides == D20 else saves.USUAL_NEEDS
        saved[target.id] = saves.announce(scene, target, faces, needs, bonus, sides, places)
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
