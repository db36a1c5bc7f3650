"""Reading a campaign's file, with no more than a batch of its items in memory as objects."""

import json
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Generic, TypeVar

from pydantic import TypeAdapter, ValidationError

from bot.files.campaign import vetting
from bot.files.campaign.archive import FORMAT, VERSION, Archive
from bot.files.campaign.streaming import NOT_A_CAMPAIGN, pieces
from bot.game.campaign.state import MOST_ENTRIES, CampaignRecord, ChronicleEntry, Posting, RosterEntry
from bot.rules.core import Refusal, limits, quote
from bot.rules.creatures import Bestiary, Entry

T = TypeVar("T")
BATCH_LENGTH = 100_000
"""In characters. A batch is validated in one call, and stored in one transaction."""
MOST_FIELDS = 50


class Batches(Generic[T]):
    """One list of the file, kept as compressed text."""

    def __init__(self, key: str, reader: TypeAdapter[list[T]]) -> None:
        self.key, self._reader = key, reader
        self._packed: list[bytes] = []
        self._open: list[str] = []
        self._length = 0

    def add(self, item: str) -> None:
        self._open.append(item)
        self._length += len(item)
        if self._length > BATCH_LENGTH:
            self._close()

    def _close(self) -> None:
        if self._open:
            self._packed.append(zlib.compress(f"[{','.join(self._open)}]".encode(), 1))
            self._open, self._length = [], 0

    def __iter__(self) -> Iterator[list[T]]:
        self._close()
        passed = 0
        for packed in self._packed:
            with _validating(self.key, passed):
                batch = self._reader.validate_json(zlib.decompress(packed))
            passed += len(batch)
            yield batch


@dataclass(frozen=True)
class Unpacked:
    head: Archive
    records: Batches[CampaignRecord]
    ledger: Batches[Posting]
    chronicle: Batches[ChronicleEntry]


def unpack(content: bytes) -> Unpacked:
    """It is within the limits and its head is sound, but its lists have yet to be vetted."""
    bestiary, records = (
        Batches("bestiary", TypeAdapter(list[Entry])),
        Batches("records", TypeAdapter(list[CampaignRecord])),
    )
    ledger = Batches("ledger", TypeAdapter(list[Posting]))
    chronicle = Batches("chronicle", TypeAdapter(list[ChronicleEntry]))
    lists = {each.key: each.add for each in (bestiary, records, ledger, chronicle)}
    fields: dict[str, object] = {}
    counts: Counter[str] = Counter()
    for key, value, text in pieces(content, lists):
        if key in lists:
            lists[key](text)
            _count(counts, key, value)
        elif key in Archive.model_fields or len(fields) < MOST_FIELDS:
            fields[key] = value if key in Archive.model_fields else None
    if fields.get("format") != FORMAT:
        raise Refusal(NOT_A_CAMPAIGN)
    fields["version"] = _version(fields.get("version"))
    with _as_damaged():
        with _validating():
            head = Archive.model_validate_json(json.dumps(fields))
        head = head.but(bestiary=tuple(entry for batch in bestiary for entry in batch))
        vetting.vet_head(head)
    return Unpacked(head, records, ledger, chronicle)


def _count(counts: Counter[str], key: str, item: object) -> None:
    if key == "bestiary" or (key == "records" and isinstance(item, dict) and item.get("tag") == RosterEntry.__name__):
        counts[key] += 1
        what, most = ("bestiary", limits.SERVER_ENTRIES) if key == "bestiary" else ("roster", MOST_ENTRIES)
        if counts[key] > most:
            raise Refusal(f"A {what} holds at most {most:,} entries, and that file has more.")


def _version(written: object) -> int:
    number = str(written).removesuffix(".0")
    if not (number.isdecimal() and len(number) < 10 and int(number)):
        raise Refusal(f"That file's version should be a whole number, such as {VERSION}, and is missing or is not one.")
    if int(number) > VERSION:
        raise Refusal(
            f"That file is of version {quote(number)}, and this bot reads up to version {VERSION}. "
            "Ask whoever runs the bot to upgrade it."
        )
    return int(number)


def vetted(file: Unpacked) -> vetting.Contents:
    """Refuses the file unless every item of it is sound."""
    contents, bestiary = vetting.Contents(), Bestiary(file.head.bestiary)
    with _as_damaged():
        for records in file.records:
            for record in records:
                vetting.vet_record(record, bestiary, file.head.charter.rules)
            contents.add_records(records)
        for entries in file.chronicle:
            contents.add_chronicle(entries)
        contents.add_ledger(posting for batch in file.ledger for posting in batch)
    return contents


class _Invalid(Refusal):
    pass


@contextmanager
def _validating(key: str = "", passed: int = 0) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        first = error.errors(include_input=False, include_url=False)[0]
        path = list(first["loc"])
        if key:
            path[:1] = [key, *(int(at) + passed for at in path[:1])]
        where = f" at {quote('.'.join(map(str, path)))}" if path else ""
        raise _Invalid(
            f"That campaign's file is damaged{where}, so nothing was imported. {first['msg'][:200]}."
        ) from error


@contextmanager
def _as_damaged() -> Iterator[None]:
    try:
        yield
    except _Invalid:
        raise
    except Refusal as refused:
        raise Refusal(f"That campaign's file is damaged, so nothing was imported. {refused}") from refused
