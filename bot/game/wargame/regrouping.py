"""/unit split and /unit combine, before the battle."""

from dataclasses import dataclass

from bot.game.campaign import enrolment
from bot.game.combat import arrivals, harm
from bot.game.combat.arrivals import take_out
from bot.game.combat.conditions import require_in_fight
from bot.game.combat.harm import lost_earlier, with_earlier
from bot.game.core import Action, Combatant, Event, Ref, Scene, Who
from bot.game.wargame import commanders
from bot.game.wargame.units import require_battle
from bot.rules.core import Refusal, Stats, limits, names
from bot.rules.core.company import Company, Individual
from bot.rules.wargame import troops


class UnitSplit(Event):
    who: Who
    into: Who


class UnitsCombined(Event):
    who: Who
    joined: tuple[Who, ...]


def _before_the_battle(scene: Scene, ref: Ref) -> Combatant:
    require_battle(scene)
    unit = require_in_fight(scene.own(ref))
    if scene.header.turn:
        raise Refusal("Units split and combine only before the first turn. The referee can still use /add and /edit.")
    if unit.stats.is_object or not unit.is_group:
        raise Refusal(f"{unit.name} stands alone, and is not a unit.")
    return unit


def _resized(stats: Stats, count: int, archers: int) -> Stats:
    numbers = {name: value for name, value in stats.numbers.items() if name != troops.FRONT_ARCHERS}
    return stats.but(count=count, numbers=numbers | ({troops.FRONT_ARCHERS: archers} if archers else {}))


def _share_of(stats: Stats, count: int, archers: int) -> Stats:
    """A part that gets none of the archers gets none of their bows."""
    if stats.numbers.get(troops.FRONT_ARCHERS) and not archers:
        stats = stats.but(weapons=stats.melee_weapons)
    return _resized(stats, count, archers)


@dataclass(frozen=True)
class Split(Action):
    label = "split"
    open_to_players = True

    name: Ref
    figures: int | None = None
    new_name: str | None = None

    def apply(self, scene: Scene) -> None:
        unit = _before_the_battle(scene, self.name)
        standing, least = unit.health.standing, troops.least_figures(unit.stats)
        figures = standing // 2 if self.figures is None else self.figures
        if min(figures, standing - figures) < least:
            raise Refusal(
                f"{unit.that('has')} {standing} figures, and each part needs at least {least}. One would be too small."
            )
        arrivals.require_room(scene, 1)
        stem = unit.name[: limits.NAME - 4]
        name = names.clean(self.new_name) if self.new_name else arrivals.numbered(scene, stem, 1, first=2)[0]
        arrivals.free_name(scene, name)
        archers = troops.front_archers(unit)
        leaving, count = archers * figures // standing, unit.health.count - figures
        stats = _share_of(unit.stats, figures, leaving)
        # Both halves keep what is known of the whole, such as its place on a campaign's roster.
        ranks = Company.of(unit).individuals
        part = unit.but(id=scene.new_id(), name=name, stats=stats, morale_due=None)
        part = part.made_up_as(Company.formed(ranks[-figures:], unit.health))
        part = scene.put(with_earlier(part, 0))
        for commander in unit.part_or_blank(commanders.Commanded).by:
            commanders.set_reach(scene, commander, part.id, "near")
        staying = Company(health=unit.health.but(count=count)).manned_by(ranks[:-figures])
        rest = scene.put(unit.but(stats=_share_of(unit.stats, count, archers - leaving)).made_up_as(staying))
        scene.emit(UnitSplit(who=scene.who(rest), into=scene.who(part)))
        scene.events += [harm.health_event(scene, rest), harm.health_event(scene, part)]


def _kind_of(unit: Combatant) -> Stats:
    return _share_of(unit.stats, 1, 0)


@dataclass(frozen=True)
class Combine(Action):
    label = "combining of units"
    open_to_players = True

    name: Ref
    others: Ref

    def apply(self, scene: Scene) -> None:
        unit = _before_the_battle(scene, self.name)
        others = [_before_the_battle(scene, other.id) for other in scene.find_all(self.others) if other is not unit]
        if not others:
            raise Refusal(f"Name another unit to join {unit.name}.")
        for other in others:
            if (other.side, other.hidden) != (unit.side, unit.hidden):
                raise Refusal(f"{other.name} and {unit.name} must be on one side, and both in sight or both hidden.")
            enrolment.require_same_entry(unit, other)
            if _kind_of(other) != _kind_of(unit):
                raise Refusal(f"A unit is one troop type, armed alike, and {other.name} differs from {unit.name}.")
        every = [unit, *others]
        count = sum(each.health.count for each in every)
        if count > limits.GROUP:
            raise Refusal(f"A unit can have at most {limits.GROUP:,} figures, and that makes {count:,}.")
        scene.emit(UnitsCombined(who=scene.who(unit), joined=tuple(map(scene.who, others))))
        for other in others:
            take_out(scene, other.id)
        stats = _resized(max(every, key=troops.front_archers).stats, count, sum(map(troops.front_archers, every)))
        # The commanders of the unit that keeps its name lead them all.
        led = tuple(held for held in unit.conditions if held.name in commanders.BONUSES)
        ranks = [
            Individual(body, (*(held for held in own if held.name not in commanders.BONUSES), *led))
            for each in every
            for body, own in Company.of(each).individuals
        ]
        together = Company(health=unit.health.but(count=count)).manned_by(ranks)
        whole = scene[unit.id].but(stats=stats).made_up_as(together)
        whole = scene.put(with_earlier(whole, sum(map(lost_earlier, every))))
        scene.emit(harm.health_event(scene, whole))
