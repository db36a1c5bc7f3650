"""An uploaded file as entries, and those entries as a change to a server."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.files.bestiary.checks import is_same
from bot.files.bestiary.lists import listed_entries
from bot.files.bestiary.reading import read_entries
from bot.files.decoding import decoded
from bot.game.core import Server
from bot.rules.core import Refusal, limits
from bot.rules.core.vocabulary import phrase
from bot.rules.creatures import Entry, built_in


@dataclass(frozen=True)
class Imported:
    server: Server
    added: tuple[Entry, ...]
    replaced: tuple[Entry, ...]
    """As they were before."""
    unchanged: tuple[Entry, ...]


def entries_in(content: bytes, server: Server, language: str = "") -> list[Entry]:
    """Of a TOML file. It may take seconds, so call it in a thread."""
    text = decoded(content, language) if content else ""
    if text is None:
        raise Refusal("That file is not text, so nothing was imported. Send a TOML file, as /bestiary export makes.")
    return read_entries(text, server.bestiary)


def read_file(name: str, content: bytes, server: Server, language: str = "") -> tuple[list[Entry], list[str]]:
    """Its entries, and what was converted. Any file but TOML is a table."""
    if name.lower().endswith(".toml") or "[entry]" in (decoded(content, language) or ""):
        return entries_in(content, server, language), []
    return listed_entries(content, server, language)


def imported(server: Server, entries: Sequence[Entry]) -> Imported:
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
    return Imported(server.but(entries=tuple(own.values())), tuple(added), tuple(replaced), tuple(unchanged))
