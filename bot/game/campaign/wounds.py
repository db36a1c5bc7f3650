"""A roster entry's stats and health under any ruleset, and its wounds as the text of a cell."""

import re
from fractions import Fraction

from bot.game.campaign import damage
from bot.game.campaign.state import RosterEntry
from bot.rules import limits
from bot.rules.bestiary import Bestiary
from bot.rules.dice import Dice
from bot.rules.health import Health
from bot.rules.options import Options
from bot.rules.refusal import Refusal, quote
from bot.rules.ruleset import Ruleset
from bot.rules.stats import Stats

_ROLLED = re.compile(r"rolled((?: [1-9][0-9]{0,3})+)")
_AMOUNT = r"([0-9]{1,7}(?:\.[0-9]{1,2})?)"
_LEFT = re.compile(rf"(hd|hp|points) {_AMOUNT} ?/ ?{_AMOUNT}")
_SCALES = {"hd": "HD", "hp": "HP", "points": "points"}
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


def wounds_text(entry: RosterEntry, stats: Stats) -> str:
    """Such as `lost 3; HP 2/5; rolled 4 1 6 5`."""
    health = entry.health
    terms = [f"lost {health.lost}"] * bool(health.lost)
    if health.damage:
        terms.append(f"{health.scale} {float(health.member_left):.10g}/{float(health.member_full):.10g}")
    terms += damage.terms_of(entry.damage, stats)
    terms = (terms or ["unhurt"]) + ["dead"] * entry.dead
    terms += [f"rolled {' '.join(map(str, entry.hit_points))}"] * bool(entry.hit_points)
    return "; ".join(terms)


def _terms(text: str) -> list[str]:
    return list(filter(None, (" ".join(term.lower().split()) for term in re.split("[;,]", text))))


def rolled_in(text: str) -> tuple[int, ...]:
    """The hit points that a cell gives, which then need no dice."""
    found = next(filter(None, map(_ROLLED.fullmatch, _terms(text))), None)
    return tuple(map(int, found[1].split())) if found else ()


def with_wounds_text(entry: RosterEntry, text: str, stats: Stats) -> RosterEntry:
    if text == wounds_text(entry, stats) and len(entry.hit_points) in (0, 1, entry.health.count):
        return entry
    lasting = damage.read_terms(list(filter(damage.is_term, _terms(text))), stats)
    health, hit_points, dead = entry.health.but(lost=0, damage=0), rolled_in(text) or entry.hit_points, False
    left: re.Match[str] | None = None
    for term in _terms(text):
        if found := re.fullmatch("lost ([0-9]{1,7})", term):
            health = health.but(lost=int(found[1]))
        elif found := _LEFT.fullmatch(term):
            left = found
        elif term in ("dead", "fallen"):
            health, dead = health.but(lost=health.count) if term == "fallen" else health, dead or term == "dead"
        elif term != "unhurt" and not (damage.is_term(term) or _ROLLED.fullmatch(term)):
            raise Refusal(f"The wounds {quote(term)} cannot be read. Write them like: lost 3; HD 1/2.")
    health = _with_left(health.but(sizes=hit_points) if health.scale == "HP" else health, hit_points, left)
    if not is_sound(health) or len(hit_points) not in (0, 1, health.count):
        raise Refusal(f"The wounds {quote(text)} do not fit its stats.")
    return with_health(entry.but(hit_points=hit_points, dead=dead, damage=lasting), health)


def _with_left(health: Health, hit_points: tuple[int, ...], left: re.Match[str] | None) -> Health:
    if left is None:
        return health
    told = Health.model_validate({"scale": _SCALES[left[1]]})
    now, full = (int(Fraction(amount) * told.unit) for amount in left.groups()[1:])
    if told.scale != health.scale:  # it last fought under other rules
        sizes = hit_points if told.scale == "HP" and hit_points else (full,)
        health = health.but(scale=told.scale, sizes=sizes)
    elif told.scale == "HP" and health.count == 1:
        health = health.but(sizes=(full,))
    if now == 0:
        return health.but(lost=min(health.lost + 1, health.count))
    return health.but(damage=full - now)
