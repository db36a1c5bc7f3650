"""Monsters that heal by the round, rise again, or escape death."""

from dataclasses import dataclass

from bot.game.combat import harm
from bot.game.combat.attack import Attack, spend_attack
from bot.game.combat.specials import PutToRest, Seared, may_rise, sear, seared, specials_of
from bot.game.combat.waiting import begin_deed
from bot.game.core import Action, Combatant, Event, Ref, RefereeEvent, Scene, SecretPart, Stale, View, Who
from bot.rules.core import CANNOT_STRIKE, LEFT_THE_FIGHT, Health, vocabulary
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


def _in_its_measure(points: int, health: Health) -> int:
    return points if health.scale == "HP" else max(round(points / POINTS_A_HIT), 1)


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
    if not (health.is_wounded or may_rise(scene, creature)):
        if creature.part(Regrowth):
            scene.put(creature.without(Regrowth))
        return
    regrowth = creature.part_or_blank(Regrowth)
    regrowth = regrowth.but(rounds=regrowth.rounds + 1)
    if regrowth.rounds < specials.regenerates_from:
        scene.put(creature.with_part(regrowth))
        return
    gain, enough = (_in_its_measure(points, health) for points in (specials.regenerates, specials.rises_at))
    fallen = may_rise(scene, creature)
    down = [gain + had for had in (*regrowth.down, *[0] * fallen)[:fallen]]
    sizes = (health.size(health.lost - 1 - at) for at in range(fallen))
    risen = [
        Member(size, max(size - had * health.unit, 0)) for size, had in zip(sizes, down, strict=True) if had >= enough
    ]
    scene.put(creature.with_part(regrowth.but(down=tuple(had for had in down if had < enough))))
    if risen or health.is_wounded:
        scene.emit(Regenerated(who=scene.who(creature), risen=len(risen)))
        healed = health.manned_by([*risen, *health.rested(gain).members])
        if creature.part(Seared):  # a burn that has grown over counts no more
            burns = seared(creature)
            wounded = sum(bool(member.damage) for member in healed.members[len(risen) :])
            scene.put(scene[creature.id].with_part(burns.but(standing=min(burns.standing, wounded), lost=healed.lost)))
        harm.set_health(scene, creature.id, healed)


def tell_of_its_fall(scene: Scene, gone: int) -> None:
    creature = scene[gone]
    if (
        not creature.fallen
        or seared(creature).fallen == creature.health.lost
        or scene.before.combatants.get(gone, creature).fallen
    ):
        return
    if fate := specials_of(scene, creature).when_felled:
        scene.guide(creature, f"{fate}.")
    if may_rise(scene, creature):
        scene.emit(MayRise(who=scene.who(creature)))


def can_be_put_to_rest(view: View, creature: Combatant) -> bool:
    has_a_bane = specials_of(view, creature).bane and seared(creature).fallen < creature.health.count
    return bool(has_a_bane or may_rise(view, creature))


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
        dies = bool(specials_of(scene, creature).bane) and not creature.fallen
        sear(scene, creature.id, standing=dies, fallen=True)
        if dies:
            harm.set_health(scene, creature.id, creature.health.felled())


@dataclass(frozen=True)
class Burn(Action):
    label = "attack"

    burner: int
    creature: int

    def apply(self, scene: Scene) -> None:
        if burner := begin_deed(scene, scene[self.burner], "melee", *CANNOT_STRIKE):
            spend_attack(scene, burner, scene.rules.spec.attacks_per_turn)
            sear(scene, self.creature, fallen=True)
            scene.emit(PutToRest(who=scene.who(scene[self.creature])))


def burning_for_an_attack(scene: Scene, attack: Attack) -> Action | None:
    """On one who is down and would rise, by someone who carries what stops that."""
    if attack.missile or not any(c.fallen for c in scene.combatants.values()):
        return None
    attacker, targets = scene.own(attack.attacker, "attacker"), scene.find_all(attack.target)
    if len(targets) != 1 or not (targets[0].fallen and may_rise(scene, targets[0])):
        return None
    elements = {vocabulary.word(weapon.name).element for weapon in attacker.stats.weapons}
    return (
        Burn(attacker.id, targets[0].id) if elements.intersection(specials_of(scene, targets[0]).stopped_by) else None
    )
