"""What a creature's cards do: the rank gives the action and the suit gives the area."""

from typing import Annotated

from pydantic import PositiveInt

from bot.rules.combat.effects import Effect as AnyEffect
from bot.rules.combat.effects import Knock
from bot.rules.combat.typed_effects import read_effect_line
from bot.rules.core import Dice, Lookup, Model, checked_bonus, counted, house, limits, rulebook
from bot.rules.core.names import clean
from bot.rules.creatures.cards import RANKS, Rank, Suit, read_rank
from bot.rules.movement import Position

WEAKNESS_LENGTH = 80
Effect = Knock


class CreatureFigures(Model):
    weakness_bonus: Annotated[int, house.COUNT]
    study_needs: Annotated[int, house.SCORE]
    flight_die: Annotated[PositiveInt, house.COUNT]


class CreatureAction(Model):
    name: str
    cues: tuple[str, ...]
    hits: Annotated[int, house.NUMBER] = 0
    save: Annotated[int | None, house.Figures(house.Span(1, 6, "a face of a d6", "none"))] = 4
    """The lowest d6 that avoids it, or None when there is no saving throw."""
    effects: tuple[Effect, ...] = ()
    flies: bool = False
    at_once: bool = False
    also: str = ""
    """A further effect on those who do not avoid it, in the words that `read_effect_line` knows."""

    @property
    def strikes(self) -> bool:
        return bool(self.hits or self.effects or self.also)

    @property
    def as_effect(self) -> AnyEffect:
        further = read_effect_line(self.also) if self.also else AnyEffect()
        return further.but(avoided_on=self.save, hits=self.hits, knocks=self.effects)


class Area(Model):
    suit_name: str
    name: str
    positions: tuple[Position, ...]
    cues: tuple[str, ...]


class TableRow(Model):
    faces: Annotated[tuple[int, ...], house.FIXED]
    suit: Suit
    action: Annotated[CreatureAction, house.Figures(called="")]


class DeckTables(Model):
    ranks: Annotated[Lookup[Rank, CreatureAction], house.Figures(called="rank", keys=RANKS[1:])]
    """The Ace is always a rest."""
    areas: Lookup[Suit, Area]
    d6: Annotated[tuple[TableRow, ...], house.Figures(axes=(lambda book: [row.action.name for row in book.deck.d6],))]


class Wording(Model):
    """A creature's own name, cues and effect for a rank. What is left out comes from the rank table."""

    name: str | None = None
    cues: tuple[str, ...] = ()
    hits: int | None = None
    save: int | None = None
    """Zero for no saving throw."""
    effects: tuple[Effect, ...] | None = None
    flies: bool | None = None
    at_once: bool | None = None
    also: str | None = None
    original: bool = False
    """A referee wrote its words. Otherwise they came from a built-in creature."""

    @property
    def _effect(self) -> dict[str, object]:
        fields = ("hits", "save", "effects", "flies", "at_once", "also")
        return {field: value for field in fields if (value := getattr(self, field)) is not None}

    @property
    def is_own(self) -> bool:
        return self.original or bool(self._effect)

    def over(self, shared: CreatureAction) -> CreatureAction:
        action = shared.but(name=self.name or shared.name, cues=self.cues or shared.cues, **self._effect)
        return action.but(save=None) if self.save == 0 else action


class Weakness(Model):
    """With a bonus below zero it is a strength, which counts even while secret."""

    name: str
    rumor: str = ""
    bonus: int = 0
    loses: Rank | None = None
    """A hit takes this rank out of the deck for the rest of the fight."""
    grounds: bool = False
    """A hit ends the creature's flight for the rest of the fight."""
    position: Position | None = None
    part: str | None = None
    during: Rank | None = None
    revealed: bool = False

    @property
    def counts(self) -> bool:
        return self.revealed or self.bonus < 0


def read_weakness(
    name: str,
    bonus: int | None,
    position: Position | None,
    part: str | None,
    during: str | None,
    loses: str | None,
    rumor: str | None,
    *,
    grounds: bool,
) -> Weakness:
    """From what a referee typed."""
    usual = 0 if loses or grounds else rulebook().creatures.weakness_bonus
    return Weakness(
        name=clean(name, "A weakness", WEAKNESS_LENGTH),
        rumor=clean(rumor, "A rumor", limits.NOTE) if rumor else "",
        bonus=usual if bonus is None else checked_bonus(bonus),
        loses=read_rank(loses) if loses else None,
        grounds=grounds,
        position=position,
        part=clean(part, "A part") if part else None,
        during=read_rank(during) if during else None,
    )


def deck_tables() -> DeckTables:
    return rulebook().deck


def table_row(face: int) -> TableRow:
    return next(row for row in deck_tables().d6 if face in row.faces)


def cue_for(action: CreatureAction, area_cues: tuple[str, ...], dice: Dice) -> str:
    """One tell for the action and one for the area. A rest has both too, or it would give itself away."""
    return f"{dice.pick(action.cues)}, and {dice.pick(area_cues)}"


def effect_of(action: CreatureAction) -> str:
    effects = [counted(action.hits, "hit")] if action.hits else []
    effects += action.effects
    if action.strikes:
        effects.append(f"save {action.save}+" if action.save else "no save")
    if action.flies:
        effects.append(f"flies for 1d{rulebook().creatures.flight_die} turns")
    if action.at_once:
        effects.append("at once")
    if action.also:
        effects.append(f"then {action.also}")
    return ", ".join(effects) or "nothing"
