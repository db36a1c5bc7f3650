"""Writing a campaign's file. So that each can be uploaded again, a big one is compressed, and a vast one divided."""

import gzip
import zlib
from collections.abc import Iterable

from bot.files.campaign.archive import Archive, ServerDefaults
from bot.game.campaign import wounds
from bot.game.campaign.books import Books
from bot.game.campaign.state import Instalment, PreparedEncounter, RosterEntry, Sighting
from bot.rules.core.limits import UNPACKED_BYTES, UPLOAD_BYTES
from bot.rules.creatures import Entry
from bot.rules.ruleset import DEFAULT_RULES

_SPARE = 0.98
"""The rest of a file is for numbering it, and for what compressing may add."""


class _File:
    """Compressed as it is written."""

    def __init__(self, head: bytes) -> None:
        self._compressor, self._packed = zlib.compressobj(4, wbits=31), bytearray()
        self.size, self._unflushed, self._list = 0, 0, ""
        self._write(head.removesuffix(b"}"))

    def _write(self, content: bytes) -> None:
        self._packed += self._compressor.compress(content)
        self.size, self._unflushed = self.size + len(content), self._unflushed + len(content)

    def has_room(self, size: int) -> bool:
        if len(self._packed) + self._unflushed + size > UPLOAD_BYTES * _SPARE:
            self._packed += self._compressor.flush(zlib.Z_SYNC_FLUSH)
            self._unflushed = 0
        fits = len(self._packed) + size <= UPLOAD_BYTES * _SPARE and self.size + size <= UNPACKED_BYTES * _SPARE
        return fits or not self._list

    def add(self, key: str, item: bytes) -> None:
        self._write((b"," if key == self._list else f'{"]" * bool(self._list)},"{key}":['.encode()) + item)
        self._list = key

    def closed(self, instalment: Instalment | None) -> bytes:
        number = f',"instalment":{instalment.as_json()}' if instalment else ""
        self._write(f"{']' * bool(self._list)}{number}}}".encode())
        return bytes(self._packed + self._compressor.flush())


class Packer:
    """It begins with the books' records. The items of each other list must be added together."""

    def __init__(self, books: Books) -> None:
        self._export, self._head = f"{books.before.id}-{books.before.version}", _head(books).as_json().encode()
        self._files = [_File(self._head)]
        self.add("records", (record.as_json() for _, record in sorted(books.records.items())))

    def add(self, key: str, items: Iterable[str]) -> None:
        for item in map(str.encode, items):
            if not self._files[-1].has_room(len(item)):
                self._files.append(_File(self._head))
            self._files[-1].add(key, item)

    def files(self) -> list[tuple[str, bytes]]:
        """Names and contents."""
        if (parts := len(self._files)) == 1:
            packed, is_small = self._files[0].closed(None), self._files[0].size <= UPLOAD_BYTES
            return [("campaign.json", gzip.decompress(packed)) if is_small else ("campaign.json.gz", packed)]
        return [
            (
                f"campaign-{part}-of-{parts}.json.gz",
                file.closed(Instalment(export=self._export, part=part, parts=parts)),
            )
            for part, file in enumerate(self._files, 1)
        ]


def _head(books: Books) -> Archive:
    server = books.server
    settings = ServerDefaults(
        rules=None if server.rules == DEFAULT_RULES else server.rules,
        options=server.options,
        has_referee_role=server.referee_role is not None,
    )
    return Archive(
        format="chainmail-campaign",
        version=2,
        charter=books.charter.but(awaited=None),
        bestiary=_own_entries(books),
        spells=server.spells,
        ranks=server.ranks,
        settings=settings,
    )


def _own_entries(books: Books) -> tuple[Entry, ...]:
    """Those that the campaign names come first, in case the other server has no room for all."""
    if not books.server.entries:
        return ()
    bestiary = books.server.bestiary
    kinds = {wounds.stats_of(entry, bestiary, books.charter.rules).kind for entry in books.all(RosterEntry)}
    kinds |= {placed.kind for each in books.all(PreparedEncounter) for placed in each.scenario.combatants}
    kinds |= {sighting.name for sighting in books.all(Sighting)}
    return tuple(sorted(books.server.entries, key=lambda entry: entry.name not in kinds))
