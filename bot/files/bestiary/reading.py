"""The entries and spells of a TOML text."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from bot.files.bestiary.checks import Claims, explained, repeats
from bot.files.bestiary.schema import MOST_OTHER_NAMES
from bot.files.bestiary.tables import MOST_FLAWS, Flaw, read_entry, read_spell
from bot.files.toml_text import BadFile, Fault, TomlText, read_toml
from bot.game.creatures.summons import Call, calls_of, require_summonable, summoned_by
from bot.rules.core import Refusal, limits, quote
from bot.rules.creatures import Bestiary, Entry
from bot.rules.magic import OwnSpell

_START = (
    "Each creature begins with the line [[entry]], and each spell with [[spell]]. "
    "/bestiary export gives you a file to start from."
)
_LISTS = {"entry": ("entries", limits.SERVER_ENTRIES), "spell": ("spells of its own", limits.SERVER_SPELLS)}


@dataclass(frozen=True)
class Contents:
    entries: Sequence[Entry] = ()
    spells: Sequence[OwnSpell] = ()


def _names_in(table: object) -> tuple[str, list[str]]:
    """Of a table that has faults, so that a clash of names is told along with them."""
    name, also = (table.get("name"), table.get("also")) if isinstance(table, dict) else (None, None)
    others = also[:MOST_OTHER_NAMES] if isinstance(also, list) else []
    most = limits.NOTE
    return name[:most] if isinstance(name, str) else "", [each[:most] for each in others if isinstance(each, str)]


def _unanswered(calls: Iterable[Call], bestiary: Bestiary) -> Iterator[Flaw]:
    for path, name in calls:
        try:
            require_summonable(bestiary, name)
        except Refusal as refusal:
            yield path, str(refusal)


class _Reader:
    """It goes on after a fault, so that all are told at once."""

    def __init__(self, file: TomlText) -> None:
        self._file = file
        strays = [key for key in file.data if key not in _LISTS][:MOST_FLAWS]
        self.faults = [file.fault((key,), f"{quote(key)} is outside any entry. {_START}") for key in strays]

    def _tables(self, key: str) -> list[object]:
        tables, (what, most) = self._file.data.get(key, []), _LISTS[key]
        if not isinstance(tables, list):
            self.faults.append(self._file.fault((key,), f"This needs two pairs of brackets. {_START}"))
            return []
        if len(tables) > most:
            cause = f"A server can keep {most} {what}, and the file has {len(tables)}."
            self.faults.append(self._file.fault((key, most), cause))
        return tables[:most]

    def _note(self, key: str, place: int, name: str, flaws: Iterable[Flaw]) -> None:
        nameless = "An entry" if key == "entry" else "A spell"
        for path, cause in flaws:
            self.faults.append(self._file.fault((key, place, *path), explained(name, path, cause, nameless)))

    def entries(self, bestiary: Bestiary) -> tuple[list[Entry], Bestiary]:
        """And the bestiary with the names of them all, since an effect may summon any of them."""
        entries, claims, named = {}, Claims(bestiary), []
        for place, table in enumerate(self._tables("entry")):
            entry, flaws = read_entry(table)
            name, also = (entry.name, list(entry.also)) if entry else _names_in(table)
            if name:
                flaws += claims.claim(name, also)
                named.append(Entry(name=name, also=tuple(also), stats=""))
            self._note("entry", place, name, flaws)
            if entry:
                entries[place] = entry
        joined = Bestiary([*bestiary.own.values(), *named])
        for place, entry in entries.items():
            self._note("entry", place, entry.name, _unanswered(calls_of(entry), joined))
        return list(entries.values()), joined

    def spells(self, bestiary: Bestiary) -> list[OwnSpell]:
        spells: list[OwnSpell] = []
        for place, table in enumerate(self._tables("spell")):
            spell, flaws = read_spell(table)
            if spell:
                flaws += repeats(spell, spells)
                flaws += _unanswered([(("effect",), summoned_by(spell.effect) or "")], bestiary)
                spells.append(spell)
            self._note("spell", place, _names_in(table)[0], flaws)
        return spells


def read_contents(text: str, bestiary: Bestiary) -> Contents:
    """Raises `BadFile` with every fault. `bestiary` is the one that they are to join."""
    reader = _Reader(read_toml(text))
    entries, joined = reader.entries(bestiary)
    spells = reader.spells(joined)
    if reader.faults or not (entries or spells):
        raise BadFile(reader.faults or [Fault(None, f"The file has no entries or spells. {_START}")])
    return Contents(entries, spells)
