"""An uploaded file as entries and spells, and those as a change to a server."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.files.bestiary.checks import is_same
from bot.files.bestiary.lists import listed_entries
from bot.files.bestiary.reading import Contents, read_contents
from bot.files.decoding import decoded
from bot.game.core import Server
from bot.game.creatures.own_spells import namesake
from bot.rules.core import Refusal, limits
from bot.rules.core.vocabulary import phrase
from bot.rules.creatures import Entry, built_in
from bot.rules.magic import OwnSpell


@dataclass(frozen=True)
class Imported:
    server: Server
    added: tuple[Entry, ...]
    replaced: tuple[Entry, ...]
    """As they were before."""
    unchanged: tuple[Entry, ...]
    spells_added: tuple[OwnSpell, ...] = ()
    spells_replaced: tuple[OwnSpell, ...] = ()
    """As they were before."""
    spells_unchanged: tuple[OwnSpell, ...] = ()


def contents_in(content: bytes, server: Server, language: str = "") -> Contents:
    """Of a TOML file. It may take seconds, so call it in a thread."""
    text = decoded(content, language) if content else ""
    if text is None:
        raise Refusal("That file is not text, so nothing was imported. Send a TOML file, as /bestiary export makes.")
    return read_contents(text, server.bestiary)


def read_file(name: str, content: bytes, server: Server, language: str = "") -> tuple[Contents, list[str]]:
    """What it holds, and what was converted. Any file but TOML is a table."""
    text = decoded(content, language) or ""
    if name.lower().endswith(".toml") or "[entry]" in text or "[[spell]]" in text:
        return contents_in(content, server, language), []
    entries, remarks = listed_entries(content, server, language)
    return Contents(entries), remarks


def imported(server: Server, entries: Sequence[Entry], spells: Sequence[OwnSpell] = ()) -> Imported:
    """An entry replaces the whole of the one of its name, and keeps that one's spelling, by which fights know it."""
    here, own = server.bestiary, {entry.name: entry for entry in server.entries}
    added, replaced, unchanged = [], [], []
    for entry in entries:
        old = here.exact(entry.name)
        if old is None or phrase(old.name) != phrase(entry.name):
            own[entry.name] = entry
            added.append(entry)
        elif is_same(new := entry.but(name=old.name), old):
            unchanged.append(old)
        else:
            own[old.name] = new
            replaced.append(old)
            if new == built_in().get(old.name):
                del own[old.name]
    if len(own) > limits.SERVER_ENTRIES:
        raise Refusal(
            f"Nothing was imported: a server can keep at most {limits.SERVER_ENTRIES} entries, and this one would "
            f"have {len(own)}. Delete some first, or leave some out of the file."
        )
    result = Imported(server.but(entries=tuple(own.values())), tuple(added), tuple(replaced), tuple(unchanged))
    return _with_spells(result, spells)


def _with_spells(result: Imported, spells: Sequence[OwnSpell]) -> Imported:
    """A spell replaces the server's own of its name."""
    own, added, replaced, unchanged = list(result.server.spells), [], [], []
    for spell in spells:
        old = namesake(spell.name, own)
        if old is None:
            own.append(spell)
            added.append(spell)
        elif is_same(spell, old):
            unchanged.append(old)
        else:
            own[own.index(old)] = spell
            replaced.append(old)
    if len(own) > limits.SERVER_SPELLS:
        raise Refusal(
            f"Nothing was imported: a server can keep at most {limits.SERVER_SPELLS} spells of its own, and this one "
            f"would have {len(own)}. Delete some first, or leave some out of the file."
        )
    return replace(
        result,
        server=result.server.but(spells=tuple(own)),
        spells_added=tuple(added),
        spells_replaced=tuple(replaced),
        spells_unchanged=tuple(unchanged),
    )
