"""The vocabulary of effects: whom one can catch, what saves against it, and what it does."""

from typing import Annotated, Literal

from bot.rules.combat.saves import Hazard
from bot.rules.core import Dice, Faces, HitDice, Model, Stats, house, rulebook
from bot.rules.core.vocabulary import phrase

Nature = Literal["any", "living", "undead", "man-like"]
Reach = Literal["one", "area", "line"]
MOST_DICE, MOST_CAUGHT = 200, 300
"""A spell lands at Next, which must never be refused for having too many dice."""


class Throw(Model):
    """An amount, which may grow with the level of whoever causes it."""

    dice: Annotated[int, house.NUMBER]
    sides: Annotated[int, house.Figures(house.Span(2, 20))] = 6
    plus: Annotated[int, house.NUMBER] = 0
    times: Annotated[int, house.NUMBER] = 1
    more: Annotated[int, house.Figures(house.Span(0, 5), called="times more")] = 0
    every: Annotated[int, house.Figures(house.SOME, called="for every so many levels")] = 1

    def repeats(self, level: int) -> int:
        return min(self.times + self.more * (level // self.every), MOST_DICE // max(self.dice, 1))

    def dice_at(self, level: int) -> int:
        return self.dice * self.repeats(level)

    def roll(self, level: int, dice: Dice) -> tuple[int, Faces]:
        with dice.typed_for(self.sides):
            faces = dice.roll(count, self.sides) if (count := self.dice_at(level)) else ()
        return sum(faces) + self.plus * self.repeats(level), faces

    def __str__(self) -> str:
        own = "+".join([*[f"{self.dice}d{self.sides}"] * bool(self.dice), *[str(self.plus)] * bool(self.plus)]) or "0"
        levels = "level" if self.every == 1 else f"{self.every} levels"
        if (self.times, self.more) == (0, 1):
            return f"{own} for every {levels}"
        usual = own if self.times == 1 else f"{self.times} times {own}"
        return usual + f", and {self.more} more such for every {levels}" * bool(self.more)


class Catch(Model):
    up_to: Annotated[
        tuple[int, int] | None, house.Figures(axes=({"hd": house.Span(1, 30), "hd plus": house.AMOUNT},))
    ] = None
    """Hit dice and their plus."""
    number: Annotated[Throw, house.Figures(called="")]

    def holds(self, hd: HitDice) -> bool:
        return self.up_to is None or (hd.dice, hd.plus) <= self.up_to


class Length(Model):
    """In dungeon turns."""

    turns: Annotated[int, house.Figures(house.Span(1, 100))]
    each_level: Annotated[int, house.Figures(house.Span(0, 10), called="turns for each level")] = 0


class Effect(Model):
    among: Nature = "any"
    under_hd: Annotated[int | None, house.Figures(house.Span(1, 30))] = None
    catches: tuple[Catch, ...] = ()
    """How many, by their hit dice, from the weakest up. Without any, `reach` says."""
    reach: Reach = "one"
    save: Hazard | None = None
    save_halves: bool = False
    """Otherwise a save cancels it."""
    alone: Annotated[int | None, house.MODIFIER] = None
    """Added to the save of a lone target, who is caught with no roll."""
    damage: Throw | None = None
    healing: Throw | None = None
    kills: bool = False
    condition: str | None = None
    lasts: Length | None = None

    def can_catch(self, stats: Stats) -> bool:
        hd = stats.hit_dice
        weak_enough = self.under_hd is None or hd.dice < self.under_hd
        in_a_band = not self.catches or any(catch.holds(hd) for catch in self.catches)
        return weak_enough and in_a_band and is_among(stats, self.among)


def is_among(stats: Stats, nature: Nature) -> bool:
    magic, kind = rulebook().magic, phrase(stats.kind or "")
    if stats.is_object or nature == "any":
        return not stats.is_object
    if kind in magic.turning or nature == "undead":
        return kind in magic.turning and nature == "undead"
    return nature == "living" or kind in magic.man_like_monsters or not (stats.has("monster") or stats.has("fantasy"))


def described(effect: Effect) -> str:
    whom = {"one": "One figure", "area": "An area", "line": "A line"}[effect.reach]
    if effect.catches:
        bands = (
            f"{each.number}" + (" up to {}+{} HD".format(*each.up_to) if each.up_to else " figures")
            for each in effect.catches
        )
        whom = ", ".join(bands) + (f", or one who saves at {effect.alone:+}" if effect.alone is not None else "")
    whom += f", {effect.among} only" * (effect.among != "any") + f", under {effect.under_hd} HD" * bool(effect.under_hd)
    does = [f"damage {effect.damage}"] * bool(effect.damage) + [f"heals {effect.healing}"] * bool(effect.healing)
    does += ["kills"] * effect.kills
    if effect.condition:
        does.append(effect.condition + (f" for {length_text(effect.lasts)}" if effect.lasts else ""))
    save = f". A save against {effect.save} {'halves' if effect.save_halves else 'cancels'} it" * bool(effect.save)
    return f"{whom}: {', '.join(does)}{save}."


def length_text(length: Length) -> str:
    return f"{length.turns} dungeon turns" + f" and {length.each_level} a level" * bool(length.each_level)
