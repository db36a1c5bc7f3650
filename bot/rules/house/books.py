"""The rulebook that a set of house rules makes."""

import threading
from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager, nullcontext, suppress
from itertools import pairwise
from typing import Any, TypeVar

from pydantic import BaseModel

from bot.rules.core import Refusal, listed, quote, rulebook
from bot.rules.core.house import NO_HOUSE_RULES, HouseRules
from bot.rules.core.tables import CURRENT, FrozenDict
from bot.rules.house.figures import Figure, Path, every_figure_of, figures_of, text_of
from bot.rules.house.gear import read_gear, rows_for, spelling_for
from bot.rules.house.search import find_figure
from bot.rules.rulebook import Rulebook

T = TypeVar("T")

MOST_FIGURES, MOST_GEAR, MOST_RETIRED = 500, 20, 100
KEPT_BOOKS = 256
_SHELF = threading.Lock()


def house_rules(house: HouseRules) -> AbstractContextManager[None]:
    """Within this block every rule follows these, in place of any others. Stat lines that read before still do."""
    current = rulebook()
    if house is current.house_rules:  # as nearly always
        return nullcontext()
    return book_for(house.knowing(current.house_rules)).applied()


def book_for(house: HouseRules) -> Rulebook:
    current = rulebook()
    if house is current.house_rules or house == current.house_rules:
        return current
    plain, books = current.housed
    if not house:
        return plain
    book = books.get(house) or _made(house, plain)
    with _SHELF:
        books[house] = book
        books.move_to_end(house)
        while len(books) > KEPT_BOOKS:
            books.popitem(last=False)
    return book


def _made(house: HouseRules, plain: Rulebook) -> Rulebook:
    """It shares every table that it does not change."""
    book = plain
    for gear in house.gear:
        book = _with(book, rows_for(gear, book))
    for gear in house.retired:
        book = _with(book, [spelling_for(gear, book)])
    figures, changes = figures_of(book) if house.figures else {}, []
    for name, typed in house.figures:
        with suppress(KeyError, Refusal):  # a game must open though a later rulebook has no place for a figure
            changes.append((figures[name].path, figures[name].read(typed)))
    book = _with(book, [*changes, (("house_rules",), house)])
    book.__dict__.update(housed=plain.housed, bestiary_spellings=plain.bestiary_spellings)
    return book


def _with(book: Rulebook, changes: Iterable[tuple[Path, object]]) -> Rulebook:
    for path, value in list(changes):
        book = _replaced(book, path, value)
    return book


def _replaced(whole: Any, path: Path, value: object) -> Any:  # noqa: ANN401
    if not path:
        return value
    step, rest = path[0], path[1:]
    if isinstance(whole, BaseModel):
        # Only its fields, since what it has worked out from them may no longer hold.
        fields = {field: getattr(whole, field) for field in type(whole).model_fields}
        return whole.model_construct(**fields | {step: _replaced(fields[step], rest, value)})
    if isinstance(whole, Mapping):
        changed = {**whole, step: _replaced(whole.get(step), rest, value)}
        return FrozenDict({key: part for key, part in changed.items() if part is not None})
    parts = (*whole[:step], _replaced(whole[step], rest, value), *whole[step + 1 :])
    return type(whole)(*parts) if hasattr(whole, "_fields") else parts


def usual_figures(house: HouseRules) -> dict[str, Figure]:
    """As they are with its gear, and before it changes any."""
    return figures_of(book_for(HouseRules(gear=house.gear)))


def with_figure(house: HouseRules, typed_name: str, typed: str | None) -> tuple[HouseRules, Figure]:
    """With one figure set, or with None put back. The figure that is returned is as the rulebook has it."""
    figure = find_figure(typed_name, usual_figures(house))
    value = figure.value if typed is None else figure.read(typed)
    figures = dict(house.figures) | {figure.name: text_of(value)}
    if value == figure.value:
        del figures[figure.name]
    return vetted(house.but(figures=tuple(figures.items()))), figure


def vetted(house: HouseRules) -> HouseRules:
    """Refuses any under which a game could not be played."""
    sizes = ((house.figures, MOST_FIGURES, "changed figures"), (house.gear, MOST_GEAR, "new weapons and armors"))
    for each, most, what in (*sizes, (house.retired, MOST_RETIRED, "former weapons and armors")):
        if len(each) > most:
            raise Refusal(f"House rules can have at most {most} {what}.")
    spellings: set[str] = set()
    for gear in (*house.gear, *house.retired):
        if read_gear(gear.kind, gear.name, gear.like, rulebook().housed.plain) != gear or gear.name in spellings:
            raise Refusal(f"{quote(gear.name)} is given twice, or not as a stat line would spell it.")
        spellings.add(gear.name)
    figures = usual_figures(house)
    for name, typed in house.figures:
        if name not in figures:
            raise Refusal(f"The rulebook has no figure called {quote(name, 100)}.")
        figures[name].read(typed)
    if faults := disorder(house):
        raise Refusal(" ".join(faults.values()))
    return house


_ORDERED = [("book retreats from", "book routed from"), ("book heavy from ac", "book light from ac")]


def disorder(house: HouseRules) -> dict[str, str]:
    """For each changed figure that has passed its neighbor, what is wrong."""
    usual, book = every_figure_of(book_for(HouseRules(gear=house.gear))), book_for(house)
    now, changed = every_figure_of(book), dict(house.figures)
    series: dict[object, list[str]] = {}
    for name, figure in usual.items():
        if figure.series or figure.path[-2:-1] == ("reach",):
            series.setdefault(figure.series or figure.path[:-1], []).append(name)
    pairs = [pair for each in series.values() for pair in pairwise(each)] + _ORDERED
    faults = {}
    for pair in pairs:
        low, high = sorted(pair, key=lambda name: _number(usual[name]))
        if _number(now[low]) >= _number(now[high]):
            fault = f"{low} would be {now[low].text}, and must be less than {high}, which would be {now[high].text}."
            faults[low if low in changed else high] = fault
    return faults


def _number(figure: Figure) -> Any:  # noqa: ANN401
    return figure.value


def adopt(house: HouseRules) -> None:
    """For the rest of this task, every rule follows these."""
    CURRENT.set(book_for(house))


def without_gear(make: Callable[[], T]) -> T:
    """For what a server keeps, which all its campaigns read, and which so can name no house's weapon or armor."""
    house = rulebook().house_rules
    try:
        with book_for(NO_HOUSE_RULES).applied():
            return make()
    except Refusal as refused:
        if not (house.gear or house.retired):
            raise
        make()  # any other fault is told first
        swaps = listed((f"{each.like} for {each.name}" for each in (*house.gear, *house.retired)), "or", most=4)
        raise Refusal(
            "The bestiary serves the whole server, so an entry cannot have a weapon or armor from the house rules. "
            f"Write {swaps}. You can hand it the new one in the stats of /add."
        ) from refused


def succeeded_by(old: HouseRules, new: HouseRules) -> HouseRules:
    """Gear that the new ones lack is retired, so that no roster's stat line stops reading."""
    return vetted(new.knowing(old))
