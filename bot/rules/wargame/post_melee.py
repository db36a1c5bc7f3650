"""Morale after a round of melee: both sides' totals, and what the gap between them does."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from bot.rules.core import Dice, Fighter, Model, rulebook
from bot.rules.wargame import troops
from bot.rules.wargame.figures import Reaction, figures


@dataclass(frozen=True)
class Body:
    """One side of a melee, before the round and after it."""

    before: Sequence[Fighter]
    after: Sequence[Fighter]

    @property
    def began(self) -> int:
        return sum(unit.health.standing for unit in self.before)

    @property
    def survivors(self) -> int:
        return sum(unit.health.standing for unit in self.after)

    @property
    def losses(self) -> int:
        return self.began - self.survivors

    @property
    def standing(self) -> list[Fighter]:
        return [unit for unit in self.after if not unit.fallen]


class Term(Model):
    points: int
    working: str


class Tally(Model):
    terms: tuple[Term, ...]
    doubled: bool = False

    @property
    def total(self) -> int:
        return sum(term.points for term in self.terms) * (2 if self.doubled else 1)


class Reckoning(Model):
    tallies: tuple[Tally, ...] = ()
    """The attacker's and the target's, or none when it was skipped."""
    skipped: str = ""
    reaction: Reaction
    loser: Literal["attacker", "target"] | None = None


def reaction_to(gap: int) -> Reaction:
    return next(band for band in figures().bands if gap >= band.least)


def reckon(attacker: Body, target: Body, method: str, dice: Dice) -> Reckoning:
    """Both sides must have survivors. `method` is the option `post_melee`."""
    if any(all(map(troops.is_fearless, body.standing)) for body in (attacker, target)):
        return Reckoning(skipped="a side that never checks", reaction=reaction_to(0))
    if method == "unequal" and _evenly_matched(attacker, target):
        return Reckoning(skipped="like troops in like numbers", reaction=reaction_to(0))
    if method == "survivors_by_die":
        ours, theirs = _by_die(attacker, dice), _by_die(target, dice)
        retreat = next(band for band in figures().bands if band.condition == "retreating")
        reaction = retreat if abs(ours.total - theirs.total) >= rulebook().battle.decisive_gap else reaction_to(0)
    else:
        ours, theirs = _tally(attacker, target, dice), _tally(target, attacker, dice)
        reaction = reaction_to(abs(ours.total - theirs.total))
    loser: Literal["attacker", "target"] = "attacker" if ours.total < theirs.total else "target"
    return Reckoning(tallies=(ours, theirs), reaction=reaction, loser=loser if reaction.least else None)


def _evenly_matched(one: Body, other: Body) -> bool:
    types = {(troops.defends_as(unit), troops.rating(unit)) for unit in (*one.standing, *other.standing)}
    fewer, more = sorted((one.survivors, other.survivors))
    return len(types) == 1 and fewer >= more * rulebook().battle.like_numbers


def _die(body: Body, dice: Dice) -> tuple[int, str]:
    """A side of several units is tired only if all are, and led if any is."""
    (face,) = dice.roll(1)
    tired = all(unit.has("fatigued") for unit in body.standing)
    led = any(map(troops.is_commanded, body.standing))
    value = face - tired + led
    reasons = ", ".join(["fatigue -1"] * tired + ["commander +1"] * led)
    return value, f"die {face}→{value} ({reasons})" if reasons else f"die {face}"


def _by_die(body: Body, dice: Dice) -> Tally:
    value, shown = _die(body, dice)
    return Tally(terms=(Term(points=body.survivors * value, working=f"{body.survivors} left × {shown}"),))


def _tally(body: Body, foe: Body, dice: Dice) -> Tally:
    terms = []
    if (fewer := foe.losses - body.losses) > 0:
        value, shown = _die(body, dice)
        terms.append(Term(points=fewer * value, working=f"{fewer} fewer lost × {shown}"))
    if (more := body.survivors - foe.survivors) > 0:
        terms.append(Term(points=more, working="more survivors"))
    for unit in body.standing:
        tired, left = unit.has("fatigued"), unit.health.standing
        rating = troops.rating(unit) - tired
        terms.append(Term(points=left * rating, working=f"{left} left × rating {rating}{' after fatigue' * tired}"))
    return Tally(terms=tuple(terms), doubled=max(body.began, foe.began) <= rulebook().battle.small_melee)
