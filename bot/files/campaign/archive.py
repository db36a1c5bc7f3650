"""A whole campaign as a file, and back again."""

import gzip
import json
import zlib
from collections.abc import Iterator, Sequence
from typing import Literal

from pydantic import SerializeAsAny, ValidationError

from bot.files.campaign import vetting
from bot.game.campaign import wounds
from bot.game.campaign.books import Books
from bot.game.campaign.state import (
    CampaignRecord,
    Charter,
    ChronicleEntry,
    Instalment,
    Posting,
    PreparedEncounter,
    RosterEntry,
    Sighting,
)
from bot.rules.core import Model, Refusal, quote
from bot.rules.core.limits import UNPACKED_BYTES, UPLOAD_BYTES
from bot.rules.creatures import Bestiary, CreatureAction, Entry, Rank

FORMAT, VERSION = "chainmail-campaign", 1
NOT_A_CAMPAIGN = "That is not a campaign's file. Use one from /campaign export; a spreadsheet goes to /roster import."

_Item = CampaignRecord | Posting | ChronicleEntry


class Archive(Model):
    format: Literal["chainmail-campaign"]
    version: Literal[1]
    charter: Charter
    instalment: Instalment | None = None
    bestiary: tuple[Entry, ...] = ()
    """Its server's own entries."""
    ranks: dict[Rank, CreatureAction] = {}
    """What its server has changed in the rank table."""
    records: tuple[SerializeAsAny[CampaignRecord], ...] = ()
    ledger: tuple[Posting, ...] = ()
    chronicle: tuple[ChronicleEntry, ...] = ()

    @property
    def is_sequel(self) -> bool:
        return self.instalment is not None and self.instalment.part > 1


def pack(books: Books, ledger: Sequence[Posting], chronicle: Sequence[ChronicleEntry]) -> list[tuple[str, bytes]]:
    """Names and contents. So that each can be uploaded again, a big one is compressed, and a vast one divided."""
    charter, entries = books.charter.but(awaited=None), _own_entries(books)
    blank = Archive(format="chainmail-campaign", version=1, charter=charter, bestiary=entries, ranks=books.server.ranks)
    items: list[_Item] = [*(record for _, record in sorted(books.records.items())), *ledger, *chronicle]
    content = _written(blank, items)
    if len(content) <= UPLOAD_BYTES:
        return [("campaign.json", content)]
    if packed := _compressed(content):
        return [("campaign.json.gz", packed)]
    longest = Instalment(export=f"{books.before.id}-{books.before.version}", part=len(items), parts=len(items))
    shares = _divided(blank.but(instalment=longest), items)
    numbered = (longest.but(part=part, parts=len(shares)) for part in range(1, len(shares) + 1))
    return [
        (f"campaign-{each.part}-of-{each.parts}.json.gz", _gzipped(_written(blank.but(instalment=each), share)))
        for each, share in zip(numbered, shares, strict=True)
    ]


def _own_entries(books: Books) -> tuple[Entry, ...]:
    """Those that the campaign names come first, in case the other server has no room for all."""
    if not books.server.entries:
        return ()
    bestiary = books.server.bestiary
    kinds = {wounds.stats_of(entry, bestiary, books.charter.rules).kind for entry in books.all(RosterEntry)}
    kinds |= {placed.kind for each in books.all(PreparedEncounter) for placed in each.scenario.combatants}
    kinds |= {sighting.name for sighting in books.all(Sighting)}
    return tuple(sorted(books.server.entries, key=lambda entry: entry.name not in kinds))


def _written(blank: Archive, items: Sequence[_Item]) -> bytes:
    filled = blank.but(
        records=tuple(item for item in items if isinstance(item, CampaignRecord)),
        ledger=tuple(item for item in items if isinstance(item, Posting)),
        chronicle=tuple(item for item in items if isinstance(item, ChronicleEntry)),
    )
    return filled.as_json().encode()


def _gzipped(content: bytes) -> bytes:
    return gzip.compress(content, 4, mtime=0)


def _compressed(content: bytes) -> bytes | None:
    """None unless it fits, with a little to spare for numbering it."""
    packed = _gzipped(content) if len(content) <= UNPACKED_BYTES else None
    return packed if packed and len(packed) <= UPLOAD_BYTES * 0.99 else None


def _divided(blank: Archive, items: Sequence[_Item]) -> list[Sequence[_Item]]:
    """Halves what does not fit, and then joins the neighbors that do."""
    if len(items) <= 1 or _compressed(_written(blank, items)):
        return [items]
    first, second = _divided(blank, items[: len(items) // 2]), _divided(blank, items[len(items) // 2 :])
    if len(first) + len(second) > 2 and _compressed(_written(blank, joined := [*first[-1], *second[0]])):
        return [*first[:-1], joined, *second[1:]]
    return first + second


def unpack(content: bytes) -> Archive:
    fields = _parsed(content)
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise Refusal(NOT_A_CAMPAIGN)
    if fields.get("version") != VERSION:
        raise Refusal(
            f"That file is of version {quote(str(fields.get('version')))}, and this bot reads version {VERSION}. "
            "Ask whoever runs the bot to upgrade it."
        )
    try:
        archive = Archive.model_validate(fields)
        vetting.vet_entries(archive.bestiary)
        vetting.vet_ranks(archive.ranks)
        vetting.vet_books(archive.charter, archive.records, archive.ledger, archive.chronicle)
        bestiary = Bestiary(archive.bestiary)
        for record in archive.records:
            vetting.vet_record(record, bestiary, archive.charter.rules)
    except ValidationError as error:
        where = ".".join(map(str, error.errors()[0]["loc"]))
        raise Refusal(f"That campaign's file is damaged at {quote(where)}, so nothing was imported.") from error
    except Refusal as refused:
        raise Refusal(f"That campaign's file is damaged, so nothing was imported. {refused}") from refused
    return archive


def _parsed(content: bytes) -> object:
    try:
        if content.startswith(b"\x1f\x8b"):
            content = zlib.decompressobj(wbits=31).decompress(content, UNPACKED_BYTES + 1)
            if len(content) > UNPACKED_BYTES:
                raise Refusal(f"A file can unpack to at most {UNPACKED_BYTES // 1_000_000} MB.")
        fields: object = json.loads(content)
        if not all(text.encode().count(0) == 0 for text in _texts(fields)):
            raise Refusal("That campaign's file is damaged: it holds a NUL character.")
    except (ValueError, zlib.error, RecursionError) as error:
        raise Refusal(NOT_A_CAMPAIGN) from error
    return fields


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in (*value, *value.values()) if isinstance(value, dict) else value:
            yield from _texts(part)
