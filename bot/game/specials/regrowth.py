"""Monsters that heal by the round, rise again, or escape death."""

from dataclasses import dataclass

from bot.game.combat import harm
from bot.game.combat.specials import Seared, specials_of
from bot.game.core import Action, Combatant, Event, Ref, RefereeEvent, Scene, SecretPart, Stale, View, Who
from bot.rules.core import LEFT_THE_FIGHT, Health
from bot.rules.core.health import Member

POINTS_A_HIT = 3.5


class Regrowth(SecretPart):
    rounds: int = 0
    """Since it was first wounded."""
    down: tuple[int, ...] = ()
    """What each of its fallen has regained."""


class Regenerated(Event):
    who: Who
    risen: int = 0


class MayRise(RefereeEvent):
    alerts_referees = True

    who: Who


class PutToRest(Event):
    who: Who


def _in_its_measure(points: int, health: Health) -> int:
    return points if health.scale == "HP" else max(round(points / POINTS_A_HIT), 1)


def _may_rise(view: View, creature: Combatant) -> bool:
    has_fallen = creature.health.lost > harm.lost_earlier(creature)
    return has_fallen and bool(specials_of(view, creature).rises_at) and not creature.part(Seared)


def regenerate_all(scene: Scene) -> None:
    for creature in [c.id for c in scene.combatants.values() if c.parts or not c.health.is_whole]:
        _regenerate(scene, scene[creature])


def regenerate_duellists(scene: Scene, pair: tuple[int, int]) -> None:
    """A round that begins with a turn has been counted already."""
    duel = scene.before.header.duel(*pair)
    for creature in pair if duel and duel.turn == scene.header.turn else ():
        _regenerate(scene, scene[creature])


def _regenerate(scene: Scene, creature: Combatant) -> None:
    specials, health = specials_of(scene, creature), creature.health
    if not specials.regenerates or creature.has(*LEFT_THE_FIGHT):
        return
    if not (health.is_wounded or _may_rise(scene, creature)):
        if creature.part(Regrowth):
            scene.put(creature.without(Regrowth))
        return
    regrowth = creature.part_or_blank(Regrowth)
    regrowth = regrowth.but(rounds=regrowth.rounds + 1)
    if regrowth.rounds < specials.regenerates_from:
        scene.put(creature.with_part(regrowth))
        return
    gain, enough = (_in_its_measure(points, health) for points in (specials.regenerates, specials.rises_at))
    fallen = (health.lost - harm.lost_earlier(creature)) * _may_rise(scene, creature)
    down = [gain + had for had in (*regrowth.down, *[0] * fallen)[:fallen]]
    sizes = (health.size(health.lost - 1 - at) for at in range(fallen))
    risen = [
        Member(size, max(size - had * health.unit, 0)) for size, had in zip(sizes, down, strict=True) if had >= enough
    ]
    scene.put(creature.with_part(regrowth.but(down=tuple(had for had in down if had < enough))))
    if risen or health.is_wounded:
        scene.emit(Regenerated(who=scene.who(creature), risen=len(risen)))
        harm.set_health(scene, creature.id, health.manned_by([*risen, *health.rested(gain).members]))


def tell_of_its_fall(scene: Scene, gone: int) -> None:
    creature = scene[gone]
    if not creature.fallen or creature.part(Seared) or scene.before.combatants.get(gone, creature).fallen:
        return
    if fate := specials_of(scene, creature).when_felled:
        scene.guide(creature, f"{fate}.")
    if _may_rise(scene, creature):
        scene.emit(MayRise(who=scene.who(creature)))


def can_be_put_to_rest(view: View, creature: Combatant) -> bool:
    specials = specials_of(view, creature)
    return not creature.part(Seared) and (bool(specials.bane) or _may_rise(view, creature))


@dataclass(frozen=True)
class PutAnEndTo(Action):
    """The referee rules that its fallen are burned, or that it has met its bane."""

    label = "end of a monster"

    creature: Ref

    def apply(self, scene: Scene) -> None:
        creature = scene.find(self.creature)
        if not can_be_put_to_rest(scene, creature):
            raise Stale(f"That button is out of date: {creature.that('has no fallen who could rise')}.")
        scene.emit(PutToRest(who=scene.who(creature)))
        dies = specials_of(scene, creature).bane and not creature.fallen
        if not (dies and creature.health.standing > 1):
            scene.put(creature.with_part(Seared()))
        if dies:
            harm.set_health(scene, creature.id, creature.health.felled())
