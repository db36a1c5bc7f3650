"""The entries of a TOML text."""

from bot.files.bestiary.checks import Claims, explained
from bot.files.bestiary.schema import MOST_OTHER_NAMES
from bot.files.bestiary.tables import MOST_FLAWS, read_entry
from bot.files.toml_text import BadFile, Fault, read_toml
from bot.rules.core import limits, quote
from bot.rules.creatures import Bestiary, Entry

_START = "Each creature begins with the line [[entry]]. /bestiary export gives you a file to start from."


def _names_in(table: object) -> tuple[str, list[str]]:
    """Of an entry that has faults, so that a clash of names is told along with them."""
    name, also = (table.get("name"), table.get("also")) if isinstance(table, dict) else (None, None)
    others = also[:MOST_OTHER_NAMES] if isinstance(also, list) else []
    most = limits.NOTE
    return name[:most] if isinstance(name, str) else "", [each[:most] for each in others if isinstance(each, str)]


def read_entries(text: str, bestiary: Bestiary) -> list[Entry]:
    """Raises `BadFile` with every fault. `bestiary` is the one that they are to join."""
    file = read_toml(text)
    strays = [key for key in file.data if key != "entry"][:MOST_FLAWS]
    faults = [file.fault((key,), f"{quote(key)} is outside any entry. {_START}") for key in strays]
    tables = file.data.get("entry", [])
    if not isinstance(tables, list):
        raise BadFile([*faults, file.fault(("entry",), f"This needs two pairs of brackets. {_START}")])
    if len(tables) > limits.SERVER_ENTRIES:
        most = limits.SERVER_ENTRIES
        faults.append(file.fault(("entry", most), f"A server can keep {most} entries, and the file has {len(tables)}."))
    entries, claims = [], Claims(bestiary)
    for place, table in enumerate(tables[: limits.SERVER_ENTRIES]):
        entry, flaws = read_entry(table)
        name, also = (entry.name, list(entry.also)) if entry else _names_in(table)
        flaws += claims.claim(name, also) if name else ()
        faults += [file.fault(("entry", place, *path), explained(name, path, cause)) for path, cause in flaws]
        entries += [entry] if entry else []
    if faults or not entries:
        raise BadFile(faults or [Fault(None, f"The file has no entries. {_START}")])
    return entries
