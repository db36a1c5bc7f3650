"""What a column's heading means, and its cells as terms of a stat line."""

import functools
import re
from collections.abc import Callable
from contextlib import suppress

import data
from bot.rules.core import Refusal, quote
from bot.rules.core.names import fold
from bot.rules.core.vocabulary import by_phrase, phrase
from bot.rules.statline.labels import key_of
from bot.rules.statline.reading import read_terms

NOTHING = ("", "-", "--", "n/a", "na", "none", "null", "nil", "?")
YES = ("y", "yes", "t", "true", "x", "1", "1.0", "✓", "✔", "☑", "✅", "ja", "oui", "si", "wahr", "vrai")
NO = ("n", "no", "f", "false", "0", "0.0", "✗", "✘", "☐", "❌", "nein", "non", "falsch", "faux")
_MONTHS = ("jan", "feb|fev", "mar|mrz", "apr|avr|abr", "ma[yi]", "jun", "jul", "aug", "sep", "o[ck]t", "nov", "de[cz]")
_DATED_HIT_DICE = {(1, 1): "1-1", (1, 2): "1/2", (1, 4): "1/4"}


@functools.cache
def _headings() -> dict[str, str]:
    return {
        _squeezed(spelling): column
        for column, also in data.read("roster_columns").items()
        for spelling in (column, *also)
    }


@functools.lru_cache(maxsize=1_024)
def _squeezed(heading: str) -> str:
    return re.sub(r"[^a-z#]", "", re.sub(r"\(.*\)", "", phrase(heading)))


def column_of(heading: str) -> str | None:
    if column := _headings().get(_squeezed(heading[:100])):
        return column
    key = key_of(heading[:100])
    return key if key in ("ac", "hd", "hp", "move") else None


def says_no(column: str, heading: str, cell: str) -> bool:
    """A column for one weapon among several, such as missile, says nothing of the others."""
    if column not in ("armor", "shield", "mounted") and _squeezed(heading[:100]) not in ("weapon", "weapons"):
        return False
    text = fold(cell).rstrip("\ufe0f")
    return text == "none" or (text in NO and not (column == "armor" and text.startswith("0")))


def whole_number(cell: str) -> str:
    """Without the decimals and thousands marks that a spreadsheet adds."""
    text = re.sub(r"[.,]0{1,2}$", "", fold(cell).lstrip("'+"))
    if re.fullmatch(r"[0-9]([.,][0-9]{1,15})?e\+?0?[0-9]", text):
        return f"{float(text.replace(',', '.')):.10g}"
    return re.sub(r"[.,' ]", "", text) if re.fullmatch(r"[1-9]\d{0,2}([.,' ]\d{3})+", text) else text


def _day_and_month(text: str) -> tuple[int, int] | None:
    """In either order, since that depends on the spreadsheet's country."""
    text = re.sub(r"[ t]\d{1,2}:\d\d.*$", "", text)
    if found := re.fullmatch(r"\d{4}[-/.](\d\d?)[-/.](\d\d?)|(\d\d?)[-/.](\d\d?)[-/.]\d\d(?:\d\d)?", text):
        first, second = (int(number) for number in found.groups() if number)
        return first, second
    for month, spelled in enumerate(_MONTHS, 1):
        name = rf"(?:{spelled})[a-z]*\.?"
        if found := re.fullmatch(rf"(?:(\d\d?)[-/. ]+{name}|{name}[-/ ]+(\d\d?))(?:[-/, ]+\d\d(?:\d\d)?)?", text):
            return int(found[1] or found[2]), month
    return None


def _hit_dice(cell: str) -> str:
    text = re.sub(r'^="(.*)"$', r"\1", fold(cell)).lstrip("'").rstrip("*")
    if date := _day_and_month(text):
        if meant := _DATED_HIT_DICE.get((min(date), max(date))):
            return f"{meant} HD"
        raise Refusal(
            f"The spreadsheet has turned this into a date, {quote(cell)}. Type it with HD after it, such as 2-1 HD."
        )
    if re.fullmatch(r"[345]\d{4}", text):
        raise Refusal(
            f"{quote(cell)} looks like a date that the spreadsheet made. Type it with HD after it, such as 1/2 HD."
        )
    text = re.sub(r"^(\d*)[.,](\d*?)0*$", lambda found: f"{found[1]}.{found[2]}".rstrip("."), text.removeprefix("0 "))
    if not re.fullmatch(r"(hd ?)?[\d./]+( ?[+-] ?\d+)?( ?hd)?", text):
        raise Refusal(f"{quote(cell)} is not an amount of hit dice, such as 3, 4+1 or 1/2.")
    return f"{text.replace('hd', '').strip()} HD"


def _stats(cell: str) -> str:
    return _hit_dice(cell) if _day_and_month(fold(cell)) or re.fullmatch(r"\d[\d/+-]*", fold(cell)) else cell


def _count(cell: str) -> str:
    number = whole_number(cell).strip("x ")
    if not re.fullmatch("[0-9]+", number):
        raise Refusal(f"{quote(cell)} is not a whole number of members.")
    return f"{number}x"


def _switch(term: str) -> Callable[[str], str]:
    """For a yes-or-no column, which may also say which kind or how magical."""

    def read(cell: str) -> str:
        text = fold(cell).rstrip("\ufe0f")
        if text in YES or text in NO:
            return term if text in YES else ""
        if re.fullmatch(r"[+-] ?\d+", text):
            return f"{term} {text}"
        return _completed(cell, term)

    return read


def _armor(cell: str) -> str:
    if re.fullmatch(r"-?\d+", number := whole_number(cell)):
        return f"AC {number}"
    return "" if fold(cell) in NO else _completed(cell, "armor")


def _completed(cell: str, term: str) -> str:
    """Under the heading shield, large is a large shield."""
    return f"{fold(cell)} {term}" if phrase(f"{cell} {term}") in by_phrase() else cell


TERMS: dict[str, Callable[[str], str]] = {
    "stats": _stats,
    "hd": _hit_dice,
    "count": _count,
    "weapon": lambda cell: "" if fold(cell) in NO else re.sub(r" *[/&] *", ", ", cell),
    "armor": _armor,
    "shield": _switch("shield"),
    "mounted": lambda cell: "mounted" if re.fullmatch("(war ?)?horse|pony", fold(cell)) else _switch("mounted")(cell),
    "traits": str,
}
_LOOSE_TERMS: dict[str, Callable[[str], str]] = {"size": _count, "equipment": str}


def loose_term(column: str | None, cell: str) -> str | None:
    """Some columns may hold stats or anything else. None where the cell is only a note."""
    if column in _LOOSE_TERMS:
        with suppress(Refusal):
            read_terms(term := _LOOSE_TERMS[column](cell), {})
            return term
    return None
