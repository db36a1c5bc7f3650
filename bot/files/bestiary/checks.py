"""What holds between entries and between spells, and the checks of those that come in some other file."""

import json
import unicodedata
from collections.abc import Iterator, Sequence

from bot.files.bestiary.tables import Flaw, read_entry, read_spell, table_of
from bot.files.toml_text import KeyPath
from bot.game.creatures.own_spells import namesake
from bot.rules.core import Refusal, limits, quote
from bot.rules.core.vocabulary import by_phrase, phrase
from bot.rules.creatures import Bestiary, Entry
from bot.rules.magic import OwnSpell

_UNTIDY: Flaw = ((), "One of its texts is repeated, or has stray spaces or invisible characters.")


def explained(name: str, path: KeyPath, cause: str, nameless: str = "An entry") -> str:
    keys = ".".join(key for key in path if isinstance(key, str))
    return f"{quote(name) if name else nameless}{f', at {quote(keys)}' * bool(keys)}: {cause}"


class Claims:
    """The names that the entries of one file have taken so far. None may change what another name means."""

    def __init__(self, bestiary: Bestiary) -> None:
        self._bestiary = bestiary
        self._taken: set[str] = set()

    def claim(self, name: str, also: Sequence[str] = ()) -> Iterator[Flaw]:
        spellings: dict[str, KeyPath] = {other: ("also", at) for at, other in enumerate(also)} | {name: ("name",)}
        for spelling, path in spellings.items():
            meant = self._bestiary.exact(spelling)
            if phrase(spelling) in self._taken:
                yield path, f"An earlier entry of the file is also called {quote(spelling)}. Keep one."
            elif meant and phrase(meant.name) != phrase(name):
                yield path, f"{quote(spelling)} already means {meant.name}. Pick another name."
            elif not meant and phrase(spelling) in by_phrase():
                yield path, f"{quote(spelling)} already means something in a stat line. Pick another name."
        self._taken.update(map(phrase, spellings))


def repeats(spell: OwnSpell, earlier: Sequence[OwnSpell]) -> Iterator[Flaw]:
    if taken := namesake(spell.name, earlier):
        yield ("name",), f"An earlier spell of the file is also called {quote(taken.name)}. Keep one."


def _said(kept: Entry | OwnSpell) -> str:
    table = table_of(kept) if isinstance(kept, Entry) else kept.model_dump()
    text = unicodedata.normalize("NFC", json.dumps(table, ensure_ascii=False, sort_keys=True))
    return text.replace(' "', '"')  # a cue typed as “it waits ...” may have been stored with a space at its end


def is_same(one: Entry | OwnSpell, other: Entry | OwnSpell) -> bool:
    """In all that a file can say. Cleaning a text may have left an accent beside its letter."""
    return _said(one) == _said(other)


def vet_entries(entries: Sequence[Entry]) -> None:
    """Refuses the first that an import would refuse, or would have had to tidy."""
    if len(entries) > limits.SERVER_ENTRIES:
        raise Refusal(f"A bestiary can have at most {limits.SERVER_ENTRIES} entries.")
    claims = Claims(Bestiary())
    for entry in entries:
        tidy, flaws = read_entry(table_of(entry))
        flaws += claims.claim(entry.name, entry.also)
        if tidy and not is_same(tidy, entry):
            flaws.append(_UNTIDY)
        if flaws:
            raise Refusal(f"Something is wrong with the bestiary. {explained(entry.name, *flaws[0])}")


def vet_spells(spells: Sequence[OwnSpell]) -> None:
    """As `vet_entries`. What one summons may have been deleted since it was written, and play allows for that."""
    if len(spells) > limits.SERVER_SPELLS:
        raise Refusal(f"A server can have at most {limits.SERVER_SPELLS} spells of its own.")
    for at, spell in enumerate(spells):
        tidy, flaws = read_spell(spell.model_dump())
        if tidy:
            flaws += repeats(tidy, spells[:at]) if is_same(tidy, spell) else [_UNTIDY]
        if flaws:
            raise Refusal(f"Something is wrong with the spells. {explained(spell.name, *flaws[0], 'A spell')}")
