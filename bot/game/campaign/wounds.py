"""A roster entry's stats and health under any ruleset."""

from bot.game.campaign.state import RosterEntry
from bot.rules.core import Dice, Health, Options, Refusal, Stats, limits
from bot.rules.creatures import Bestiary
from bot.rules.ruleset import Ruleset

MOST_SIZE = 10_000_000


def readable_line(entry: RosterEntry, bestiary: Bestiary, rules: str) -> str:
    if entry.spare_stats:
        try:
            bestiary.read(entry.stats, rules)
        except Refusal:
            return entry.spare_stats
    return entry.stats


def stats_of(entry: RosterEntry, bestiary: Bestiary, rules: str) -> Stats:
    return bestiary.read(readable_line(entry, bestiary, rules), rules)


def same_body(one: Stats, other: Stats) -> bool:
    """Whether hit points that were rolled for one still suit the other."""
    return (one.hit_dice, one.count, one.numbers.get("HP")) == (other.hit_dice, other.count, other.numbers.get("HP"))


def unhurt(stats: Stats, hit_points: tuple[int, ...], rules: Ruleset, options: Options, dice: Dice) -> Health:
    with dice.untyped():
        if hit_points and rules.health(stats.but(count=1), options, dice).scale == "HP":
            return Health(scale="HP", count=stats.count, sizes=hit_points)
        return rules.health(stats, options, dice)


def with_health(entry: RosterEntry, health: Health) -> RosterEntry:
    return entry.but(health=health, hit_points=health.sizes if health.scale == "HP" else entry.hit_points)


def without_its_dead(entry: RosterEntry) -> RosterEntry:
    health, rolled = entry.health, entry.hit_points
    survivors = health.summary().but(count=max(health.standing, 1), lost=0)
    return entry.but(health=survivors, hit_points=rolled[health.lost :] if len(rolled) == health.count else ())


def with_earlier_rolls(fresh: Health, entry: RosterEntry, old: Stats, new: Stats) -> Health:
    """Recruits leave the others' hit points alone, and nobody loses any by gaining hit dice."""
    was, now = ((stats.hit_dice.quarters, stats.hit_dice.plus) for stats in (old, new))
    if now < was or "HP" in new.numbers or (now == was and "HP" in old.numbers):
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
    )
