"""Campaigns, their ledgers and their chronicles, as rows."""

import asyncio
import json
import re
from collections.abc import AsyncIterator, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from operator import attrgetter

from bot.files.sharing import Sharer
from bot.game.campaign.charter import Directory
from bot.game.campaign.state import Campaign, CampaignChange, CampaignRecord, Charter, ChronicleEntry, Fighting, Posting
from bot.rules.core import names
from bot.store.database import Database, Row, Statement, Value

ROWS_A_STATEMENT = 100
TEXTS_A_PAGE, POSTINGS_A_PAGE = 200, 2_000
"""A long list is read in pages, since other tables' reads wait behind each query."""
PARSED_ON_THE_LOOP, LONG_RECORD = 100_000, 4_000
"""Characters."""
_ANY_ID = 2**62
_POSTING = "entry, holder, holder_name, kind, amount, game_day, reason, reverses"
_POSTING_FIELDS = ("entry", "holder", "holder_name", "kind", "amount", "day", "reason", "reverses")


def _inserts(table: str, columns: str, rows: Iterable[Sequence[Value]], ending: str = "") -> Iterator[Statement]:
    rest = iter(rows)
    while batch := list(islice(rest, ROWS_A_STATEMENT)):
        slots = ", ".join([f"({', '.join('?' * len(batch[0]))})"] * len(batch))
        yield Statement(f"INSERT INTO {table} ({columns}) VALUES {slots} {ending}", [v for row in batch for v in row])


def _compact(data: str) -> str:
    """One emoji would make Python keep each character of a big unit's record in four bytes, and convert them all."""
    if len(data) < LONG_RECORD or data.isascii():
        return data
    return re.sub(r"[^\0-\x7f]+", lambda found: json.dumps(found[0])[1:-1], data)


def additions(
    key: int,
    records: Iterable[CampaignRecord],
    chronicle: Iterable[ChronicleEntry],
    postings: Iterable[Posting],
    on_conflict: str = "",
) -> Iterator[Statement]:
    kept = ((key, record.id, _compact(record.as_json())) for record in records)
    yield from _inserts("campaign_records", "campaign_id, id, data", kept, on_conflict)
    written = ((key, entry.id, int(entry.secret), entry.as_json()) for entry in chronicle)
    yield from _inserts("chronicle", "campaign_id, id, secret, data", written, on_conflict)
    posted = ((key, *fields) for fields in map(attrgetter(*_POSTING_FIELDS), postings))
    yield from _inserts("ledger", f"campaign_id, {_POSTING}", posted)


def channel_moves(key: int, channels: Iterable[int]) -> Iterator[Statement]:
    move = "ON CONFLICT (channel_id) DO UPDATE SET campaign_id = excluded.campaign_id"
    return _inserts("campaign_channels", "channel_id, campaign_id", [(channel, key) for channel in channels], move)


@dataclass(frozen=True)
class CampaignWrite:
    change: CampaignChange

    def statements(self) -> Iterator[Statement]:
        change, key = self.change, self.change.campaign.id
        yield self._charter()
        yield from self._removals("campaign_records", "id", change.records)
        yield from self._removals("campaign_fights", "member_id", change.fights)
        yield from self._removals("chronicle", "id", change.chronicle)
        rewrite = "ON CONFLICT (campaign_id, id) DO UPDATE SET data = excluded.data"
        records, chronicle = filter(None, change.records.values()), filter(None, change.chronicle.values())
        yield from additions(key, records, chronicle, change.postings, rewrite)
        fights = [(key, entry, fight.encounter_id, fight.channel_id) for entry, fight in change.fights.items() if fight]
        yield from _inserts("campaign_fights", "campaign_id, member_id, encounter_id, channel_id", fights)
        yield from channel_moves(key, change.channels)

    def _charter(self) -> Statement:
        campaign = self.change.campaign
        values = (campaign.version, names.fold(campaign.charter.name), campaign.charter.as_json(), campaign.id)
        if campaign.version == 1:
            sql = "INSERT INTO campaigns (version, folded_name, charter, id, guild_id) VALUES (?, ?, ?, ?, ?)"
            return Statement(sql, (*values, campaign.guild_id))
        sql = "UPDATE campaigns SET version = ?, folded_name = ?, charter = ? WHERE id = ? AND version = ?"
        return Statement(sql, (*values, campaign.version - 1), guarded=True)

    def _removals(self, table: str, column: str, changed: Mapping[int, object]) -> Iterator[Statement]:
        gone = [key for key, value in changed.items() if value is None]
        for start in range(0, len(gone), ROWS_A_STATEMENT):
            batch = gone[start : start + ROWS_A_STATEMENT]
            sql = f"DELETE FROM {table} WHERE campaign_id = ? AND {column} IN ({', '.join('?' * len(batch))})"
            yield Statement(sql, (self.change.campaign.id, *batch))


@dataclass(frozen=True)
class CampaignDeletion:
    campaign: Campaign

    def statements(self) -> Iterator[Statement]:
        sql = "DELETE FROM campaigns WHERE id = ? AND version = ?"
        yield Statement(sql, (self.campaign.id, self.campaign.version), guarded=True)


async def directory_of(database: Database, guild_id: int) -> Directory:
    rows = await database.fetch(
        "SELECT id, version, charter, channel_id FROM campaigns "
        "LEFT JOIN campaign_channels ON campaign_id = id WHERE guild_id = ? AND version > 0 ORDER BY id",
        guild_id,
    )
    heads = {row[0]: row for row in rows}.values()
    campaigns = [Campaign(row[0], guild_id, row[1], Charter.model_validate_json(row[2])) for row in heads]
    return Directory(campaigns, {row[3]: row[0] for row in rows if row[3]})


async def load(database: Database, campaign_id: int) -> Campaign | None:
    """One query, so that the rows belong together."""
    rows = await database.fetch(
        "SELECT 0, guild_id, charter, version, id FROM campaigns WHERE id = ? "
        "UNION ALL SELECT 1, id, data, NULL, NULL FROM campaign_records WHERE campaign_id = ? "
        "UNION ALL SELECT 2, member_id, NULL, encounter_id, channel_id FROM campaign_fights WHERE campaign_id = ? "
        "ORDER BY 1, 2",
        *[campaign_id] * 3,
    )
    if not rows:
        return None
    if sum(len(row[2] or "") for row in rows) > PARSED_ON_THE_LOOP:
        return await asyncio.to_thread(_campaign, campaign_id, rows)
    return _campaign(campaign_id, rows)


def _campaign(campaign_id: int, rows: Sequence[Row]) -> Campaign:
    _, guild_id, charter, version, _ = rows[0]
    sharer = Sharer()
    records = {row[1]: sharer.shared(CampaignRecord.model_validate_json(row[2])) for row in rows if row[0] == 1}
    fights = {row[1]: Fighting(row[3], row[4]) for row in rows if row[0] == 2}
    return Campaign(campaign_id, guild_id, version, Charter.model_validate_json(charter), records, fights)


def _posting(row: Row) -> Posting:
    return Posting.model_validate(dict(zip(_POSTING_FIELDS, row, strict=True)))


def _postings(rows: Sequence[Row]) -> list[Posting]:
    return list(map(_posting, rows))


async def balances(database: Database, campaign_id: int) -> dict[tuple[int, str], int]:
    sql = (
        "SELECT holder, kind, SUM(amount) FROM ledger WHERE campaign_id = ? GROUP BY holder, kind ORDER BY holder, kind"
    )
    return {(holder, kind): int(total) for holder, kind, total in await database.fetch(sql, campaign_id)}


async def latest_postings(
    database: Database, campaign_id: int, holder: int | None, most: int, skip: int
) -> list[Posting]:
    whose, values = ("", ()) if holder is None else ("AND holder = ?", (holder,))
    sql = f"SELECT {_POSTING} FROM ledger WHERE campaign_id = ? {whose} ORDER BY entry DESC, holder LIMIT ? OFFSET ?"
    return _postings(await database.fetch(sql, campaign_id, *values, most, skip))


async def postings_about(database: Database, campaign_id: int, entry: int) -> list[Posting]:
    """Those of the entry, and of any that reverses it."""
    sql = f"SELECT {_POSTING} FROM ledger WHERE campaign_id = ? AND (entry = ? OR reverses = ?) ORDER BY entry, holder"
    return _postings(await database.fetch(sql, campaign_id, entry, entry))


async def ledger_pages(database: Database, campaign_id: int, last_entry: int) -> AsyncIterator[Iterator[Posting]]:
    """Each page is parsed only as it is read, which a thread can do."""
    sql = (
        f"SELECT {_POSTING} FROM ledger WHERE campaign_id = ? AND (entry, holder) > (?, ?) AND entry <= ? "
        "ORDER BY entry, holder LIMIT ?"
    )
    after: Row = (0, 0)
    while rows := await database.fetch(sql, campaign_id, *after, last_entry, POSTINGS_A_PAGE):
        yield map(_posting, rows)
        after = rows[-1][:2]


async def _texts(database: Database, table: str, campaign_id: int, last_id: int) -> AsyncIterator[list[str]]:
    sql, after = f"SELECT id, data FROM {table} WHERE campaign_id = ? AND id > ? AND id <= ? ORDER BY id LIMIT ?", 0
    while rows := await database.fetch(sql, campaign_id, after, last_id, TEXTS_A_PAGE):
        yield [row[1] for row in rows]
        after = rows[-1][0]


def record_texts(database: Database, campaign_id: int) -> AsyncIterator[list[str]]:
    return _texts(database, "campaign_records", campaign_id, _ANY_ID)


def chronicle_texts(database: Database, campaign_id: int, last_id: int = _ANY_ID) -> AsyncIterator[list[str]]:
    return _texts(database, "chronicle", campaign_id, last_id)


async def latest_chronicle(
    database: Database, campaign_id: int, most: int, skip: int, *, secrets: bool
) -> list[ChronicleEntry]:
    sql = "SELECT data FROM chronicle WHERE campaign_id = ? AND secret <= ? ORDER BY id DESC LIMIT ? OFFSET ?"
    rows = await database.fetch(sql, campaign_id, int(secrets), most, skip)
    return [ChronicleEntry.model_validate_json(row[0]) for row in rows]


async def whole_chronicle(database: Database, campaign_id: int, *, secrets: bool) -> list[ChronicleEntry]:
    entries: list[ChronicleEntry] = []
    async for texts in chronicle_texts(database, campaign_id):
        await asyncio.to_thread(entries.extend, (ChronicleEntry.model_validate_json(text) for text in texts))
    return [entry for entry in entries if secrets or not entry.secret]
