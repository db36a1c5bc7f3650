"""A roster entry's stats and health under any ruleset."""

from bot.game.campaign.state import RosterEntry
from bot.game.combat.conditions import RULED_CONDITIONS
from bot.rules.core import Dice, Health, Options, Refusal, Stats, limits
from bot.rules.core.company import Company
from bot.rules.core.fighter import PETRIFIED, ROTTING, Fighter, places_of
from bot.rules.creatures import Bestiary
from bot.rules.ruleset import Ruleset

MOST_SIZE = 10_000_000
_OF_ONE_FIGHT = frozenset(RULED_CONDITIONS) - {PETRIFIED, ROTTING}


def readable_line(entry: RosterEntry, bestiary: Bestiary, rules: str) -> str:
    if entry.spare_stats:
        try:
            bestiary.stored(entry.stats, rules)
        except Refusal:
            return entry.spare_stats
    return entry.stats


def stats_of(entry: RosterEntry, bestiary: Bestiary, rules: str) -> Stats:
    return bestiary.stored(readable_line(entry, bestiary, rules), rules)


def same_body(one: Stats, other: Stats) -> bool:
    """Whether hit points that were rolled for one still suit the other."""
    return (one.hit_dice, one.count, one.hit_points) == (other.hit_dice, other.count, other.hit_points)


def unhurt(stats: Stats, hit_points: tuple[int, ...], rules: Ruleset, options: Options, dice: Dice) -> Health:
    with dice.untyped():
        if hit_points and rules.health(stats.but(count=1), options, dice).scale == "HP":
            return Health(scale="HP", count=stats.count, sizes=hit_points)
        return rules.health(stats, options, dice)


def with_health(entry: RosterEntry, health: Health) -> RosterEntry:
    """Each member keeps their conditions, counting from the front."""
    return made_up_as(entry, Company.of(entry).with_health(health, resized=True))


def made_up_as(entry: RosterEntry, company: Company) -> RosterEntry:
    health = company.health
    hit_points = health.sizes if health.scale == "HP" else entry.hit_points
    return entry.but(health=health, conditions=company.conditions, hit_points=hit_points)


def lasting(group: Fighter) -> Company:
    """Without the conditions that end with a fight: those that have a term, and the rules' own except stone and rot."""
    placed = zip(group.conditions, places_of(group.conditions, group.health.standing), strict=True)
    kept = (
        held.but(at=tuple(places)) if held.members else held
        for held, places in placed
        if held.until is None and held.name not in _OF_ONE_FIGHT
    )
    return Company(health=group.health, conditions=tuple(kept)).with_health(group.health)


def without_its_dead(entry: RosterEntry) -> RosterEntry:
    health, rolled = entry.health, entry.hit_points
    survivors = health.but(
        count=max(health.standing, 1), lost=0, sizes=health.sizes[health.lost :] or health.sizes[-1:]
    )
    return entry.but(health=survivors, hit_points=rolled[health.lost :] if len(rolled) == health.count else ())


def with_earlier_rolls(fresh: Health, entry: RosterEntry, old: Stats, new: Stats) -> Health:
    """Recruits leave the others' hit points alone, and nobody loses any by gaining hit dice."""
    was, now = ((stats.hit_dice.quarters, stats.hit_dice.plus) for stats in (old, new))
    if now < was or new.hit_points or (now == was and "HP" in old.numbers):
        return fresh
    kept = [size if now == was else max(size, fresh.size(at)) for at, size in enumerate(entry.hit_points)]
    return fresh.but(sizes=tuple(kept[at] if at < len(kept) else fresh.size(at) for at in range(fresh.count)))


def is_sound(health: Health) -> bool:
    """For health that comes from a file."""
    return (
        1 <= health.count <= limits.GROUP
        and 1 <= len(health.sizes) <= limits.GROUP
        and all(1 <= size <= MOST_SIZE for size in health.sizes)
        and 0 <= health.lost <= health.count
        and 0 <= health.damage < health.size(health.lost)
        and len(health.behind) < max(health.standing, 1)
        and all(0 <= damage < health.size(health.lost + at) for at, damage in enumerate(health.behind, 1))
        and len(health.buried) <= health.standing
        and all(0 <= damage <= MOST_SIZE for damage in health.buried)
    )
