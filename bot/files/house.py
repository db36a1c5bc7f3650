"""House rules as a TOML file, and back again."""

import json
from collections.abc import Iterator

from bot.files.decoding import decoded
from bot.files.toml_text import BadFile, Fault, KeyPath, TomlText, read_toml
from bot.rules.core import Refusal, quote, rulebook
from bot.rules.core.house import Gear, HouseRules
from bot.rules.house import find_figure, usual_figures, vetted
from bot.rules.house.books import MOST_FIGURES, MOST_GEAR, disorder
from bot.rules.house.figures import Figure, text_of
from bot.rules.house.gear import read_gear

MOST_BYTES = 200_000
MOST_GUESSES = 30
"""Looking a name up by its words is slow, so a file gets only so many that are not exact."""
_KINDS = ("weapon", "armor")
_OPENING = """\
# House rules for the Chainmail bot. Edit this file, and send it with /house import.
# It takes the place of all the house rules that there are.

# Each line changes one figure of the rulebook. /house set finds a figure's name from a few words.
# For example: "d6 shield" = -1
[figures]
"""
_GEAR = """
# A new weapon or armor starts with the figures of the one that it is like.
# Those can then be changed above, as in: "d6 melee falchion against heavy armor" = 4
#
# [[weapon]]
# name = "falchion"
# like = "sword"
#
# [[armor]]
# name = "brigandine"
# like = "chain"
"""


def write_house_rules(house: HouseRules) -> bytes:
    usual = usual_figures(house)
    lines = [
        f"{json.dumps(name, ensure_ascii=False)} = {_literal(value)} # The rulebook has {usual[name].text}.\n"
        for name, value in house.figures
        if name in usual
    ]
    gear = [f'\n[[{each.kind}]]\nname = "{each.name}"\nlike = "{each.like}"\n' for each in house.gear]
    return "".join([_OPENING, *lines, _GEAR, *gear]).encode()


def _literal(value: str) -> str:
    return value if value.removeprefix("-").isdigit() else json.dumps(value)


def read_house_rules(content: bytes, language: str = "") -> HouseRules:
    """All of the file, or a refusal with every fault."""
    if len(content) > MOST_BYTES:
        raise Refusal(f"A file of house rules can be at most {MOST_BYTES // 1_000} KB.")
    if (text := decoded(content, language)) is None:
        raise Refusal("That file is not text. Start from the file that /house export gives, and save it as UTF-8.")
    file = read_toml(text)
    if not file.data:
        raise Refusal("That file has no house rules in it. To have none, use /house reset.")
    faults = [
        file.fault((key,), f"{quote(key)} has no place here. A file has [figures], [[weapon]] and [[armor]].")
        for key in file.data
        if key not in ("figures", *_KINDS)
    ]
    gear = _gear_in(file, faults)
    found = _figures_in(file, usual_figures(HouseRules(gear=gear)), faults)
    house = HouseRules(figures=tuple((name, value) for name, (value, _) in found.items() if value), gear=gear)
    faults += [file.fault(found[name][1], cause) for name, cause in disorder(house).items()]
    if faults:
        raise BadFile(faults)
    return vetted(house)


def _gear_in(file: TomlText, faults: list[Fault]) -> tuple[Gear, ...]:
    found: dict[str, Gear] = {}
    for kind in (key for key in file.data if key in _KINDS):
        rows = file.data[kind]
        if not isinstance(rows, list):
            faults.append(file.fault((kind,), f"Each {kind} goes under a heading of its own, written [[{kind}]]."))
            continue
        for at, row in enumerate(rows[: MOST_GEAR + 1]):
            try:
                gear = _one_gear(kind, row)
                if gear.name in found:
                    raise Refusal(f"{quote(gear.name)} is given twice.")
                if len(found) == MOST_GEAR:
                    raise Refusal(f"House rules can have at most {MOST_GEAR} new weapons and armors.")
                found[gear.name] = gear
            except Refusal as refused:
                faults.append(file.fault((kind, at), str(refused)))
    return tuple(found.values())


def _one_gear(kind: str, row: object) -> Gear:
    if not (isinstance(row, dict) and row.keys() == {"name", "like"} and all(isinstance(v, str) for v in row.values())):
        raise Refusal(
            f"A new {kind} has name and like, both in quotes, and nothing else. Its numbers go under [figures]."
        )
    return read_gear(kind, row["name"], row["like"], rulebook().housed.plain)


def _leaves(value: object, path: KeyPath) -> Iterator[tuple[KeyPath, object]]:
    """A name may also be written in parts, as d6.shield is."""
    if isinstance(value, dict):
        for key, part in value.items():
            yield from _leaves(part, (*path, key))
    else:
        yield path, value


def _figures_in(file: TomlText, usual: dict[str, Figure], faults: list[Fault]) -> dict[str, tuple[str, KeyPath]]:
    """By name, its value and where it stands. The value is empty where it is the rulebook's own."""
    found: dict[str, tuple[str, KeyPath]] = {}
    guesses = 0
    for path, value in _leaves(file.data.get("figures", {}), ("figures",)):
        name = " ".join(map(str, path[1:])).replace("_", " ").lower()
        guesses += name not in usual
        try:
            if not name:
                raise Refusal("The figures go under a heading, written [figures].")
            if name not in usual and guesses > MOST_GUESSES:
                raise Refusal(f"The rulebook has no figure called {quote(name, 100)}.")
            figure = find_figure(name, usual)
            if figure.name in found:
                raise Refusal(f"{figure.name} is already given in line {file.line_of(found[figure.name][1])}.")
            read = figure.read(text_of(tuple(value) if isinstance(value, list) else value))
            found[figure.name] = "" if read == figure.value else text_of(read), path
        except Refusal as refused:
            faults.append(file.fault(path, str(refused)))
    if sum(bool(value) for value, _ in found.values()) > MOST_FIGURES:
        faults.append(Fault(None, f"House rules can change at most {MOST_FIGURES} figures."))
    return found
