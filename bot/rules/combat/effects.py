"""The vocabulary of effects: whom one can catch, what saves against it, and what it does."""

from typing import Annotated, Literal, get_args

from bot.rules.combat.saves import Hazard
from bot.rules.core import Dice, Faces, HitDice, Model, Stats, house, rulebook
from bot.rules.core.vocabulary import phrase

Nature = Literal["any", "living", "undead", "man-like"]
Reach = Literal["one", "area", "line"]
Element = Literal["fire", "cold", "lightning", "acid", "gas"]
Knock = Literal["prone", "pushed", "grabbed"]
ELEMENTS: tuple[Element, ...] = get_args(Element)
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
    over: Annotated[int | None, house.Figures(house.Span(0, 30), called="one more for each level over")] = None

    def repeats(self, level: int) -> int:
        return min(self.times + self.more * (level // self.every), MOST_DICE // max(self.dice, 1))

    def dice_at(self, level: int) -> int:
        return self.dice * self.repeats(level)

    def roll(self, level: int, dice: Dice) -> tuple[int, Faces]:
        with dice.typed_for(self.sides):
            faces = dice.roll(count, self.sides) if (count := self.dice_at(level)) else ()
        extra = 0 if self.over is None else max(level - self.over, 0)
        return max(sum(faces) + self.plus * self.repeats(level) + extra, 0), faces

    def __str__(self) -> str:
        own = f"{self.dice}d{self.sides}" + f"{self.plus:+}" * bool(self.plus) if self.dice else str(self.plus)
        own += f" (and one for each level over {self.over})" * (self.over is not None)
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
    turns: Annotated[int, house.Figures(house.Span(0, 100))]
    each_level: Annotated[int, house.Figures(house.Span(0, 10), called="turns for each level")] = 0
    more: Annotated[Throw | None, house.Figures(called="more turns")] = None
    of_a_fight: bool = False
    """Otherwise they are dungeon turns."""


class Effect(Model):
    # Whom it can catch
    among: Nature = "any"
    under_hd: Annotated[int | None, house.Figures(house.Span(1, 30))] = None
    spares: tuple[str, ...] = ()
    """Traits or kinds."""
    not_in_melee: bool = False
    catches: tuple[Catch, ...] = ()
    """How many, by their hit dice, from the weakest up. Without any, `reach` says."""
    reach: Reach = "one"
    figures: Annotated[int | None, house.Figures(house.Span(1, MOST_CAUGHT))] = None
    """In its area, if not the usual number."""

    # A blow, as a card strikes one: a group takes it as one, and one d6 avoids it and all the rest
    avoided_on: Annotated[int | None, house.FIXED] = None
    hits: Annotated[int, house.FIXED] = 0
    knocks: tuple[Knock, ...] = ()

    # What saves against it
    save: Hazard | None = None
    save_halves: bool = False
    """Otherwise a save cancels it."""
    save_bonus: Annotated[int | None, house.MODIFIER] = None
    alone: Annotated[int | None, house.MODIFIER] = None
    """Added to the save of a lone target, who is caught with no roll."""

    # What it does to each who is caught
    damage: Throw | None = None
    own_strength: bool = False
    """The damage is the full hit points of whoever causes it."""
    element: Element | None = None
    healing: Throw | None = None
    kills: bool = False
    drains: Annotated[int | None, house.COUNT] = None
    ruins_armor: bool = False
    condition: str | None = None
    lasts: Length | None = None
    ends: tuple[str, ...] = ()
    """Conditions."""

    # What it does otherwise
    dispels: bool = False
    raises: bool = False
    summons: str | None = None
    """A name in the bestiary. `figures` says how many."""

    @property
    def is_a_blow(self) -> bool:
        return bool(self.avoided_on or self.hits or self.knocks)

    @property
    def wounds(self) -> bool:
        return bool(self.damage or self.own_strength)

    @property
    def catches_members(self) -> bool:
        harms = self.wounds or self.kills or self.drains or self.ruins_armor
        return bool(harms or self.healing or self.condition or self.ends)

    def can_catch(self, stats: Stats) -> bool:
        hd = stats.hit_dice
        weak_enough = self.under_hd is None or hd.dice < self.under_hd
        in_a_band = not self.catches or any(catch.holds(hd) for catch in self.catches)
        return weak_enough and in_a_band and is_among(stats, self.among) and not any(map(stats.is_a, self.spares))


def is_among(stats: Stats, nature: Nature) -> bool:
    magic, kind = rulebook().magic, phrase(stats.kind or "")
    if stats.is_object or nature == "any":
        return not stats.is_object
    undead = kind in magic.turning or stats.has("undead")
    if undead or nature == "undead":
        return undead and nature == "undead"
    return nature == "living" or kind in magic.man_like_monsters or not (stats.has("monster") or stats.has("fantasy"))


def _whom(effect: Effect) -> str:
    whom = {"one": "One figure", "area": "An area", "line": "A line"}[effect.reach]
    whom += f" of {effect.figures} figures" * bool(effect.figures)
    if effect.catches:
        bands = (
            f"{each.number}"
            + (f" up to {HitDice(quarters=4 * each.up_to[0], plus=each.up_to[1])}" if each.up_to else " of any")
            for each in effect.catches
        )
        whom = ", or ".join(bands) + f", or one who saves at {effect.alone or 0:+}" * bool(effect.alone)
    limits = {
        f"{effect.among} only": effect.among != "any",
        f"under {effect.under_hd} HD": effect.under_hd,
        "not in melee": effect.not_in_melee,
    }
    return ", ".join([whom, *filter(limits.get, limits)])


def described(effect: Effect) -> str:
    does = {
        f"{effect.element or ''} damage {effect.damage}".strip(): effect.damage,
        f"heals {effect.healing}": effect.healing,
        "kills": effect.kills,
        f"{effect.condition}{f' for {length_text(effect.lasts)}' if effect.lasts else ''}": effect.condition,
        f"no longer {' or '.join(effect.ends)}": effect.ends,
        "ends the spells on them": effect.dispels,
        "raises the fallen": effect.raises,
    }
    save = f". A save against {effect.save} {'halves' if effect.save_halves else 'cancels'} it" * bool(effect.save)
    return f"{_whom(effect)}: {', '.join(filter(does.get, does))}{save}."


def length_text(length: Length) -> str:
    turns = " + ".join(map(str, filter(None, [length.turns, length.more]))) or "0"
    return f"{turns} {'dungeon ' * (not length.of_a_fight)}turns" + f" and {length.each_level} a level" * bool(
        length.each_level
    )
