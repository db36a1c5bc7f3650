"""A roster entry's wounds, and its lasting damage, as the words of one cell."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import get_args

from bot.game.campaign.state import RosterEntry
from bot.game.campaign.wounds import is_sound, with_health
from bot.game.combat.lasting import Drained, Recovering
from bot.game.core import LastingPart
from bot.game.magic.daily import SpellsSpent
from bot.game.siege.vessels import Vessel
from bot.game.siege.walls import Works
from bot.rules.core import Health, Refusal, Stats, quote
from bot.rules.magic import spells_a_day
from bot.rules.siege import Desertion, full_move, is_ship, is_wall

_MOVE = re.compile(r"move ([0-9]{1,4}) ?/ ?([0-9]{1,4})")
_CREW = {f"crew {fate}": fate for fate in get_args(Desertion)}
_WORKS = {"moat filled": "moat_filled", "gap blocked": "blocked"}
_OF_A_PERSON = re.compile(r"(drained|recovering) ([1-9][0-9]{0,2})|spells cast ([0-9]{1,4}(?:/[0-9]{1,4}){0,8})")
_ROLLED = re.compile(r"rolled((?: [1-9][0-9]{0,3})+)")
_AMOUNT = r"([0-9]{1,7}(?:\.[0-9]{1,2})?)"
_SCALES = {"hd": "HD", "hp": "HP", "points": "points"}


def move_text(damage: Sequence[LastingPart], stats: Stats) -> str:
    lost = sum(part.lost_move for part in damage if isinstance(part, Vessel))
    return f"Move {max(full_move(stats) - lost, 0)}/{full_move(stats)}"


def terms_of(damage: Sequence[LastingPart], stats: Stats) -> list[str]:
    terms = []
    for part in damage:
        if isinstance(part, Vessel):
            terms += [move_text(damage, stats)] * bool(part.lost_move)
            terms += [term for term, fate in _CREW.items() if part.abandoned == fate]
        elif isinstance(part, Works):
            terms += [term for term, field in _WORKS.items() if getattr(part, field)]
        elif isinstance(part, Drained):
            terms.append(f"drained {part.levels}")
        elif isinstance(part, Recovering):
            terms.append(f"recovering {part.days}")
        elif isinstance(part, SpellsSpent):
            terms.append(f"spells cast {'/'.join(map(str, part.by_level))}")
    return terms


def _is_damage(term: str) -> bool:
    return term in _CREW or term in _WORKS or bool(_MOVE.fullmatch(term) or _OF_A_PERSON.fullmatch(term))


def _of_a_person(found: re.Match[str], stats: Stats) -> LastingPart:
    if found[3] and spells_a_day(stats):
        return SpellsSpent(by_level=tuple(map(int, found[3].split("/"))))
    if found[1] == "drained" and stats.count == 1 and not stats.is_object:
        return Drained(levels=int(found[2]))
    if found[1] == "recovering" and stats.count == 1 and not stats.is_object:
        return Recovering(days=int(found[2]))
    raise Refusal(f"The wounds {quote(found[0])} do not fit its stats.")


def _read_damage(terms: Sequence[str], stats: Stats) -> tuple[LastingPart, ...]:
    vessel, works = Vessel(), Works()
    personal = (_of_a_person(found, stats) for found in map(_OF_A_PERSON.fullmatch, terms) if found)
    for term in (term for term in terms if not _OF_A_PERSON.fullmatch(term)):
        move = _MOVE.fullmatch(term)
        if not (is_wall if term in _WORKS else is_ship)(stats) or (move and int(move[1]) > int(move[2])):
            raise Refusal(f"The wounds {quote(term)} do not fit its stats.")
        if move:
            vessel = vessel.but(lost_move=int(move[2]) - int(move[1]))
        elif term in _CREW:
            vessel = vessel.but(abandoned=_CREW[term])
        else:
            works = works.but(**{_WORKS[term]: True})
    return tuple(part for part in (vessel.kept(), works.kept(), *{type(p): p for p in personal}.values()) if part)


_LEFT = re.compile(rf"(hd|hp|points) {_AMOUNT} ?/ ?{_AMOUNT}")


def wounds_text(entry: RosterEntry, stats: Stats) -> str:
    """Such as `lost 3; HP 2/5; rolled 4 1 6 5`."""
    health = entry.health
    terms = [f"lost {health.lost}"] * bool(health.lost)
    for size, damage, _ in health.members[: len(health.behind) + 1] if health.is_wounded else ():
        terms.append(f"{health.scale} {(size - damage) / health.unit:.10g}/{size / health.unit:.10g}")
    terms += terms_of(entry.damage, stats)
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
    lasting = _read_damage(list(filter(_is_damage, _terms(text))), stats)
    health, hit_points, dead = entry.health.whole(), rolled_in(text) or entry.hit_points, False
    left: list[re.Match[str]] = []
    for term in _terms(text):
        if found := re.fullmatch("lost ([0-9]{1,7})", term):
            health = health.but(lost=int(found[1]))
        elif found := _LEFT.fullmatch(term):
            left.append(found)
        elif term in ("dead", "fallen"):
            health, dead = health.but(lost=health.count) if term == "fallen" else health, dead or term == "dead"
        elif term != "unhurt" and not (_is_damage(term) or _ROLLED.fullmatch(term)):
            raise Refusal(f"The wounds {quote(term)} cannot be read. Write them like: lost 3; HD 1/2.")
    health = _with_left(health.but(sizes=hit_points) if health.scale == "HP" else health, hit_points, left)
    if not is_sound(health) or len(hit_points) not in (0, 1, health.count):
        raise Refusal(f"The wounds {quote(text)} do not fit its stats.")
    return with_health(entry.but(hit_points=hit_points, dead=dead, damage=lasting), health)


def _with_left(health: Health, hit_points: tuple[int, ...], lefts: Sequence[re.Match[str]]) -> Health:
    """Each term is of one member, in the order in which they are hit."""
    if not lefts:
        return health
    left = lefts[0]
    if len({each[1] for each in lefts}) > 1:
        raise Refusal("The wounds are given in two measures. Use one of HD, HP and points.")
    told = Health.model_validate({"scale": _SCALES[left[1]]})
    amounts = [[int(Fraction(amount) * told.unit) for amount in each.groups()[1:]] for each in lefts]
    full = amounts[0][1]
    if told.scale != health.scale:  # it last fought under other rules
        sizes = hit_points if told.scale == "HP" and hit_points else (full,)
        health = health.but(scale=told.scale, sizes=sizes)
    elif told.scale == "HP" and health.count == 1:
        health = health.but(sizes=(full,))
    damage, *behind = [size - now for now, size in amounts if now] or [0]
    while behind and not behind[-1]:
        behind.pop()
    lost = min(health.lost + sum(not now for now, _ in amounts), health.count)
    return health.but(lost=lost, damage=damage, behind=tuple(behind))
