"""Morale checks: their circumstances, and the scores that the D&D rulesets share."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from bot.rules.combat.attack import Angle, Modifier, total_of
from bot.rules.core import Dice, Faces, Fighter, Model, house, rulebook

Check = Literal["casualties", "charge", "mount"]


@dataclass(frozen=True)
class Nerve:
    """Who checks, and among whom. Allies and opponents are those still in the fight."""

    subjects: Sequence[Fighter]
    allies: Sequence[Fighter] = ()
    opponents: Sequence[Fighter] = ()
    check: Check = "casualties"
    against: Fighter | None = None
    bonus: int = 0
    angle: Angle = "front"
    """From where a charge comes."""
    countercharge: bool = False
    cornered: bool = False
    """There is no way of escape."""
    extras: Sequence[Modifier] = ()
    """From outside the ruleset. Above zero they steady those who check."""


class Band(Model):
    """An outcome, for totals from `least` up to the next band's."""

    least: int | None
    outcome: str
    meaning: str = ""
    condition: str | None = None
    mark: str | None = None
    """For those who are shaken and stay on the field: what the board calls them until their next check."""


class MoralePlan(Model):
    why: str
    modifiers: tuple[Modifier, ...] = ()
    bands: tuple[Band, ...]
    """From the highest totals down. The last has no `least`; alone, it needs no roll."""

    def band(self, thrown: int) -> Band:
        total = thrown + total_of(self.modifiers)
        return next(band for band in self.bands if band.least is None or total >= band.least)

    def roll(self, dice: Dice) -> "MoraleRoll":
        faces = dice.roll(2) if len(self.bands) > 1 else ()
        return MoraleRoll(why=self.why, modifiers=self.modifiers, faces=faces, band=self.band(sum(faces)))


class MoraleRoll(Model):
    why: str
    modifiers: tuple[Modifier, ...] = ()
    faces: Faces
    band: Band

    @property
    def total(self) -> int:
        return sum(self.faces) + total_of(self.modifiers)


class Scores(Model):
    by_weight: Annotated[tuple[int, int, int], house.Figures(house.TWO_DICE, (("light", "medium", "heavy"),), "")]
    veteran: Annotated[int, house.SCORE]
    elite: Annotated[int, house.SCORE]
    hero: Annotated[int, house.SCORE]


def scores() -> Scores:
    return rulebook().morale


def score_of(fighter: Fighter, weight: int, troop_name: str) -> tuple[int, str]:
    """The best score that applies, and what gives it. `weight` runs from 0, light, to 2."""
    if own := fighter.stats.numbers.get("morale"):
        return own, "their own morale"
    earned = [(scores().by_weight[weight], troop_name)]
    if fighter.is_hero:
        earned.append((scores().hero, "hero"))
    if fighter.stats.has("elite"):
        earned.append((scores().elite, "elite"))
    if fighter.stats.has("veteran"):
        earned.append((scores().veteran, "veteran"))
    return min(earned)
