"""What a file may say of an entry or a spell. Each value is checked by itself, so that all faults show at once."""

import re
from collections.abc import Callable
from typing import Annotated, Any, Self, get_args

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, PlainValidator, model_validator

from bot.game.creatures import own_spells
from bot.rules.combat.specials import checked_specials, read_specials
from bot.rules.core import Refusal, limits, listed, names, quote, within
from bot.rules.creatures import Bestiary, Effect, Entry, read_deck, read_rank
from bot.rules.creatures.cards import read_card, read_suit
from bot.rules.creatures.deck import WEAKNESS_LENGTH
from bot.rules.creatures.typed_actions import ACE_RESTS, MOST_CUES, read_cue, read_further_effect
from bot.rules.movement import POSITIONS
from bot.rules.ruleset import DEFAULT_RULES, rulesets

MOST_OTHER_NAMES = 8
_PACK = 48


def _collected(read: Callable[[Any], object]) -> Callable[[Any], object]:
    """pydantic goes on after a ValueError, but not after a refusal."""

    def validate(value: object) -> object:
        try:
            return read(value)
        except Refusal as refusal:
            raise ValueError(str(refusal)) from refusal

    return validate


def _string(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise Refusal("It must be a text in quotes.")
    return str(value)


def _text(read: Callable[[str], object]) -> PlainValidator:
    return PlainValidator(_collected(lambda value: read(_string(value))))


def _line(most: int, *, may_be_empty: bool = False) -> PlainValidator:
    return _text(lambda text: "" if may_be_empty and not text.strip() else names.clean(text, "It", most))


def _number(low: int, high: int) -> PlainValidator:
    def read(value: object) -> int:
        if not isinstance(value, str | int) or not re.fullmatch(r"[+-]?[0-9]{1,30}", str(value)):
            raise Refusal(f"It must be a whole number from {low} to {high}.")
        return within(int(value), low, high, "It")

    return PlainValidator(_collected(read))


def _one_of(choices: Callable[[], tuple[str, ...]]) -> PlainValidator:
    def read(text: str) -> str:
        if (word := names.fold(text)) not in choices():
            raise Refusal(f"It must be {listed(choices(), 'or')}, not {quote(text)}.")
        return word

    return _text(read)


def _list(most: int, least: int = 0) -> BeforeValidator:
    """One value does for a list of one."""

    def read(value: object) -> object:
        items = value if isinstance(value, list | tuple) else [value]
        if not least <= len(items) <= most:
            raise Refusal(f"It must list from {least} to {most}, and has {len(items)}.")
        return items

    return BeforeValidator(_collected(read))


def _keyed(read_key: Callable[[str], str]) -> BeforeValidator:
    """Two spellings of one key would otherwise be read as the last of them."""

    def read(table: object) -> object:
        first: dict[str, str] = {}
        for key in table if isinstance(table, dict) else ():
            try:
                meant = read_key(key)
            except Refusal:
                continue  # it is refused at its own line
            if first.setdefault(meant, key) != key:
                raise Refusal(f"{quote(first[meant])} and {quote(key)} mean the same. Keep one.")
        return table

    return BeforeValidator(_collected(read))


def _no_repeats(what: str, keys: Callable[[Any], list[object]] = list) -> AfterValidator:
    def check(items: object) -> object:
        found = keys(items)
        if repeated := [str(key) for key in dict.fromkeys(found) if found.count(key) > 1]:
            raise Refusal(f"It repeats the {what} {listed(map(quote, repeated))}.")
        return items

    return AfterValidator(_collected(check))


def _flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise Refusal("It must be true or false, with no quotes.")
    return value


def _stat_line(text: str) -> str:
    line = names.clean(text, "A stat line", limits.STAT_LINE)
    try:
        Bestiary().stats_of(Entry(name="", stats=line), DEFAULT_RULES)
    except Refusal as refusal:
        if kind := Bestiary().in_own_terms(line, DEFAULT_RULES).kind:
            raise Refusal(f"A file's stats cannot name another entry. Export {kind}, and change its name.") from refusal
        raise
    return line


def _cards(value: object) -> object:
    return read_deck(value) if isinstance(value, str) else value


def _whole_deck(cards: tuple[str, ...]) -> tuple[str, ...]:
    return read_deck(" ".join(cards)) if cards else ()


def _special(text: str) -> str:
    line = names.clean(text, "A special", limits.SPECIAL)
    read_specials((line,))
    return line


def _levels(value: object) -> object:
    if not value or not isinstance(value, str | dict):
        raise Refusal("It must give a level for a class, as in levels.magic-user = 3.")
    return own_spells.read_levels(value) if isinstance(value, str) else value


Name = Annotated[str, _line(limits.NAME)]
Note = Annotated[str, _line(limits.NOTE, may_be_empty=True)]
LongNote = Annotated[str, _line(limits.BLOCK_NOTE, may_be_empty=True)]
Flag = Annotated[bool, PlainValidator(_collected(_flag))]
Rules = Annotated[str, _one_of(lambda: tuple(rulesets()))]
StatLine = Annotated[str, _text(_stat_line)]
Lines = Annotated[dict[Rules, StatLine], _keyed(names.fold)]
AnyRank = Annotated[str, _text(read_rank)]
AnySuit = Annotated[str, _text(read_suit)]
Cue = Annotated[str, _text(read_cue)]
SomeCues = Annotated[tuple[Cue, ...], _list(MOST_CUES, least=1)]
Hits = Annotated[int, _number(0, limits.HIT_DICE)]
Save = Annotated[int, _number(0, 6)]
Effects = Annotated[tuple[Annotated[str, _one_of(lambda: get_args(Effect))], ...], _list(8), _no_repeats("effect")]
Further = Annotated[str, _text(lambda text: read_further_effect(text) if text.strip() else "")]
SpecialLines = Annotated[
    tuple[Annotated[str, _text(_special)], ...], _list(limits.SPECIALS), AfterValidator(_collected(checked_specials))
]
Levels = Annotated[
    dict[Annotated[str, _text(own_spells.read_caster)], Annotated[int, _number(1, limits.SPELL_LEVEL)]],
    _keyed(own_spells.read_caster),
    BeforeValidator(_collected(_levels)),
]
Deck = Annotated[
    tuple[Annotated[str, _text(read_card)], ...],
    _list(_PACK),
    BeforeValidator(_collected(_cards)),
    AfterValidator(_collected(_whole_deck)),
]


class _Table(BaseModel):
    """A key that is left out keeps the default of the model that it is read into, so none is repeated here."""

    model_config = ConfigDict(extra="forbid")


class _Effect(_Table):
    hits: Hits | None = None
    save: Save | None = None
    effects: Effects | None = None
    flies: Flag | None = None
    at_once: Flag | None = None
    also: Further | None = None


class CardTable(_Effect):
    name: Name | None = None
    cues: Annotated[tuple[Cue, ...], _list(MOST_CUES)] | None = None


class ActionTable(_Effect):
    name: Name
    cues: SomeCues


class RowTable(_Table):
    faces: Annotated[tuple[Annotated[int, _number(1, 6)], ...], _list(6, least=1)]
    suit: AnySuit
    action: ActionTable


class WeaknessTable(_Table):
    name: Annotated[str, _line(WEAKNESS_LENGTH)]
    rumor: Note | None = None
    bonus: Annotated[int, _number(-limits.BONUS, limits.BONUS)] | None = None
    loses: AnyRank | None = None
    grounds: Flag | None = None
    position: Annotated[str, _one_of(lambda: tuple(POSITIONS))] | None = None
    part: Name | None = None
    during: AnyRank | None = None
    revealed: Flag | None = None

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not (self.bonus or self.loses or self.grounds):
            raise ValueError("A weakness needs a bonus or an effect. Give it bonus, loses or grounds.")
        return self


def _ace_rests(cards: dict[str, CardTable]) -> dict[str, CardTable]:
    if (ace := cards.get("A")) and (ace.hits or ace.effects or ace.flies or ace.also):
        raise ValueError(ACE_RESTS)
    return cards


Weaknesses = Annotated[
    tuple[WeaknessTable, ...],
    _list(limits.WEAKNESSES),
    _no_repeats("name", lambda each: [names.fold(weakness.name) for weakness in each]),
]
Rows = Annotated[
    tuple[RowTable, ...], _list(6), _no_repeats("face", lambda rows: [face for row in rows for face in row.faces])
]


class EntryTable(_Table):
    name: Name
    also: Annotated[tuple[Name, ...], _list(MOST_OTHER_NAMES)] | None = None
    stats: StatLine
    under: Lines | None = None
    instead: Lines | None = None
    about: Note | None = None
    appearing: Name | None = None
    note: LongNote | None = None
    specials: SpecialLines | None = None
    deck: Deck | None = None
    deck_rules: Annotated[tuple[Rules, ...], _list(8)] | None = None
    wording: Annotated[dict[AnyRank, CardTable], _keyed(read_rank), AfterValidator(_ace_rests)] | None = None
    area_cues: Annotated[dict[AnySuit, SomeCues], _keyed(read_suit)] | None = None
    weaknesses: Weaknesses | None = None
    d6: Rows | None = None


class SpellTable(_Table):
    name: Annotated[str, _text(own_spells.read_spell_name)]
    levels: Levels
    effect: Annotated[str, _text(own_spells.read_spell_effect)] | None = None
