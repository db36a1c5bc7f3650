"""A roster entry's stats and health under any ruleset, and its wounds as the text of a cell."""

import json
import re
from fractions import Fraction

from pydantic import SerializeAsAny, TypeAdapter, ValidationError

from bot.game.campaign.state import RosterEntry
from bot.game.lasting import LastingPart
from bot.rules import limits
from bot.rules.bestiary import Bestiary
from bot.rules.dice import Dice
from bot.rules.health import Health
from bot.rules.options import Options
from bot.rules.refusal import Refusal, quote
from bot.rules.ruleset import Ruleset
from bot.rules.stats import Stats

_PARTS = TypeAdapter(tuple[SerializeAsAny[LastingPart], ...])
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


def is_sound(health: Health) -> bool:
    """For health that comes from a file."""
    return (
        1 <= health.count <= limits.GROUP
        and 1 <= len(health.sizes) <= limits.GROUP
        and all(1 <= size <= MOST_SIZE for size in health.sizes)
        and 0 <= health.lost <= health.count
        and 0 <= health.damage < health.size(health.lost)
    )


def wounds_text(entry: RosterEntry) -> str:
    """Such as `lost 3; HP 2/5; rolled 4 1 6 5`."""
    health = entry.health
    terms = [f"lost {health.lost}"] * bool(health.lost)
    if health.damage:
        terms.append(f"{health.scale} {float(health.member_left):.10g}/{float(health.member_full):.10g}")
    terms = (terms or ["unhurt"]) + ["dead"] * entry.dead
    terms += [f"rolled {' '.join(map(str, entry.hit_points))}"] * bool(entry.hit_points)
    terms += [f"state {_PARTS.dump_json(entry.damage, exclude_defaults=True).decode()}"] * bool(entry.damage)
    return "; ".join(terms)


def with_wounds_text(entry: RosterEntry, text: str) -> RosterEntry:
    if text == wounds_text(entry):
        return entry
    words, _, state = text.partition("state ")
    health, hit_points, dead = entry.health.but(lost=0, damage=0), entry.hit_points, False
    left: re.Match[str] | None = None
    for term in filter(None, (" ".join(term.lower().split()) for term in re.split("[;,]", words))):
        if found := re.fullmatch("lost ([0-9]{1,7})", term):
            health = health.but(lost=int(found[1]))
        elif found := re.fullmatch(r"rolled((?: [1-9][0-9]{0,3})+)", term):
            hit_points = tuple(map(int, found[1].split()))
        elif found := _LEFT.fullmatch(term):
            left = found
        elif term in ("dead", "fallen"):
            health, dead = health.but(lost=health.count) if term == "fallen" else health, dead or term == "dead"
        elif term != "unhurt":
            raise Refusal(f"The wounds {quote(term)} cannot be read. Write them like: lost 3; HD 1/2.")
    health = _with_left(health.but(sizes=hit_points) if health.scale == "HP" else health, hit_points, left)
    if not is_sound(health) or len(hit_points) not in (0, 1, health.count):
        raise Refusal(f"The wounds {quote(text)} do not fit its stats.")
    return with_health(entry.but(hit_points=hit_points, dead=dead, damage=_read_state(state)), health)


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


def _read_state(text: str) -> tuple[LastingPart, ...]:
    try:
        return _PARTS.validate_python(json.loads(text)) if text else ()
    except (ValidationError, ValueError, RecursionError) as error:
        raise Refusal("The state in its wounds cannot be read. Leave it as it was exported, or take it out.") from error
