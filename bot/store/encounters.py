"""Encounters and their logs, as rows."""

import asyncio
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pydantic import SerializeAsAny, TypeAdapter

from bot.game.core import Combatant, Encounter, Event, Header
from bot.game.encounter.history import Previous
from bot.store.database import Database, Row, Statement

EVENTS = TypeAdapter(tuple[SerializeAsAny[Event], ...])
_VOID = -1
"""In the column `open`, so that such an encounter sorts behind every other of its channel."""
_NEXT_EVENT = re.compile(r"\s*[\[,]\s*(?=\{)")
_LONG_TEXT = 20_000
_LOG_COLUMNS = "version, user_id, label, events, previous, below, origin"


@dataclass(frozen=True)
class Stored:
    encounter: Encounter
    undo_at: int | None = None
    redo_at: int | None = None


@dataclass(frozen=True)
class LoggedEvents:
    """One action's events, which are read one by one and only as far as they are wanted."""

    text: str

    def __iter__(self) -> Iterator[Event]:
        decoder, at = json.JSONDecoder(), 0
        while found := _NEXT_EVENT.match(self.text, at):
            _, at = decoder.raw_decode(self.text, found.end())
            yield Event.model_validate_json(self.text[found.end() : at])


@dataclass(frozen=True)
class LogEntry:
    version: int
    user_id: int
    label: str
    events: Sequence[Event]
    previous: Previous
    below: int | None
    origin: int


@dataclass(frozen=True)
class EncounterWrite:
    """One action: the header, the combatants that it changed, and its log row."""

    stored: Stored
    entry: LogEntry
    interaction_id: int | None
    void: bool = False
    """It has ended without ever having had a combatant."""

    def statements(self) -> Iterator[Statement]:
        encounter, entry = self.stored.encounter, self.entry
        yield self._header()
        for key in entry.previous.combatants:
            if combatant := encounter.combatants.get(key):
                yield Statement(
                    "INSERT INTO combatants (encounter_id, id, data) VALUES (?, ?, ?) "
                    "ON CONFLICT (encounter_id, id) DO UPDATE SET data = excluded.data",
                    (encounter.id, key, combatant.as_json()),
                )
            else:
                yield Statement("DELETE FROM combatants WHERE encounter_id = ? AND id = ?", (encounter.id, key))
        # One by one, so that a thread which writes thousands lets go of the interpreter in between.
        events = f"[{','.join(event.as_json() for event in entry.events)}]"
        row = (entry.version, entry.user_id, entry.label, events, entry.previous.as_json(), entry.below, entry.origin)
        yield Statement(
            f"INSERT INTO log (encounter_id, interaction_id, {_LOG_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (encounter.id, self.interaction_id, *row),
        )

    def _header(self) -> Statement:
        stored, encounter, header = self.stored, self.stored.encounter, self.stored.encounter.header
        if self.entry.previous.header is None and encounter.version > 1:
            # Naming an indexed column rewrites its index, even with the same value.
            return Statement(
                "UPDATE encounters SET version = ?, undo_at = ?, redo_at = ? WHERE id = ? AND version = ?",
                (encounter.version, stored.undo_at, stored.redo_at, encounter.id, encounter.version - 1),
                guarded=True,
            )
        due = header.due_at
        state = _VOID if self.void else int(header.open)
        values = (encounter.version, state, header.as_json(), stored.undo_at, stored.redo_at, due)
        if encounter.version == 1:
            return Statement(
                "INSERT INTO encounters (version, open, header, undo_at, redo_at, due_at, id, guild_id, channel_id) "
                "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (*values, encounter.id, encounter.guild_id, encounter.channel_id),
            )
        return Statement(
            "UPDATE encounters SET version = ?, open = ?, header = ?, undo_at = ?, redo_at = ?, due_at = ? "
            "WHERE id = ? AND version = ?",
            (*values, encounter.id, encounter.version - 1),
            guarded=True,
        )


class BoardIds(NamedTuple):
    """The messages that show an encounter's board."""

    pinned: int | None = None
    copy: int | None = None


@dataclass(frozen=True)
class BoardWrite:
    encounter_id: int
    boards: BoardIds

    def statements(self) -> Iterator[Statement]:
        sql = "UPDATE encounters SET board_id = ?, copy_id = ? WHERE id = ?"
        yield Statement(sql, (*self.boards, self.encounter_id))


_LATEST = "SELECT id FROM encounters WHERE channel_id = ? ORDER BY open DESC, id DESC LIMIT 1"


async def latest_in(database: Database, channel_id: int) -> Stored | None:
    """The channel's open encounter, or else its last."""
    return await _load(database, channel_id, _LATEST)


async def one_in(database: Database, channel_id: int, encounter_id: int) -> Stored | None:
    return await _load(database, channel_id, "SELECT id FROM encounters WHERE channel_id = ? AND id = ?", encounter_id)


async def _load(database: Database, channel_id: int, which: str, *more: int) -> Stored | None:
    """One query, so that the rows belong together."""
    rows = await database.fetch(
        "SELECT 0, header, id, guild_id, version, undo_at, redo_at FROM encounters "
        f"WHERE id = ({which}) UNION ALL "
        f"SELECT id, data, NULL, NULL, NULL, NULL, NULL FROM combatants WHERE encounter_id = ({which}) ORDER BY 1",
        *(channel_id, *more) * 2,
    )
    if not rows:
        return None
    _, header, encounter_id, guild_id, version, undo_at, redo_at = rows[0]
    combatants = {row[0]: Combatant.model_validate_json(row[1]) for row in rows[1:]}
    encounter = Encounter(encounter_id, guild_id, channel_id, version, Header.model_validate_json(header), combatants)
    return Stored(encounter, undo_at, redo_at)


async def ended_before(database: Database, encounter: Encounter, most: int) -> list[tuple[int, Header]]:
    """The ids and headers of the encounters that its channel had before it, newest first."""
    sql = "SELECT id, header FROM encounters WHERE channel_id = ? AND id < ? AND open = 0 ORDER BY id DESC LIMIT ?"
    rows = await database.fetch(sql, encounter.channel_id, encounter.id, most)
    return [(row[0], Header.model_validate_json(row[1])) for row in rows]


async def had_anyone(database: Database, encounter_id: int) -> bool:
    sql = "SELECT 1 FROM log WHERE encounter_id = ? AND previous LIKE ? LIMIT 1"
    return bool(await database.fetch(sql, encounter_id, '%"combatants":{%'))


async def latest_version_in(database: Database, channel_id: int) -> tuple[int, int] | None:
    """The id and version of what `latest_in` would return."""
    rows = await database.fetch(f"SELECT id, version FROM encounters WHERE id = ({_LATEST})", channel_id)
    return (rows[0][0], rows[0][1]) if rows else None


async def channel_of(database: Database, encounter_id: int) -> int | None:
    rows = await database.fetch("SELECT channel_id FROM encounters WHERE id = ?", encounter_id)
    return int(rows[0][0]) if rows else None


async def boards_of(database: Database, encounter_id: int) -> BoardIds:
    rows = await database.fetch("SELECT board_id, copy_id FROM encounters WHERE id = ?", encounter_id)
    return BoardIds(*rows[0]) if rows else BoardIds()


async def deadlines(database: Database, until: int) -> list[Row]:
    """The channel, server and time of each encounter in which something falls due by then, and of the first after."""
    columns = "SELECT channel_id, guild_id, due_at FROM encounters WHERE due_at"
    sql = f"{columns} <= ? UNION ALL SELECT * FROM ({columns} > ? ORDER BY due_at LIMIT 1) AS later"
    return await database.fetch(sql, until, until)


async def was_played(database: Database, interaction_id: int) -> bool:
    return bool(await database.fetch("SELECT 1 FROM log WHERE interaction_id = ?", interaction_id))


async def log_entry(database: Database, encounter_id: int, version: int) -> LogEntry:
    sql = f"SELECT {_LOG_COLUMNS} FROM log WHERE encounter_id = ? AND version = ?"
    ((_, user_id, label, events, previous, below, origin),) = await database.fetch(sql, encounter_id, version)

    def read() -> LogEntry:
        earlier = Previous.model_validate_json(previous)
        return LogEntry(version, user_id, label, tuple(LoggedEvents(events)), earlier, below, origin)

    return await asyncio.to_thread(read) if len(events) + len(previous) > _LONG_TEXT else read()


async def events_before(
    database: Database, encounter_id: int, version: int, most: int
) -> list[tuple[int, LoggedEvents]]:
    """Each action's version and events, newest first."""
    sql = "SELECT version, events FROM log WHERE encounter_id = ? AND version < ? ORDER BY version DESC LIMIT ?"
    return [(row[0], LoggedEvents(row[1])) for row in await database.fetch(sql, encounter_id, version, most)]


async def open_channels_of(database: Database, guild_id: int, user: int) -> list[int]:
    """Those of a server's open encounters that so much as mention this person."""
    sql = (
        "SELECT channel_id FROM encounters e WHERE guild_id = ? AND open = 1 AND (header LIKE ? OR EXISTS "
        "(SELECT 1 FROM combatants WHERE encounter_id = e.id AND data LIKE ?)) ORDER BY id"
    )
    return [row[0] for row in await database.fetch(sql, guild_id, f"%{user}%", f'%"player":{user}%')]


async def events_since_acting(
    database: Database, encounter_id: int, user: int, most: int
) -> list[tuple[int, LoggedEvents]]:
    """Of the actions after this person's last, newest first."""
    sql = (
        "SELECT version, events FROM log WHERE encounter_id = ? AND version > "
        "COALESCE((SELECT MAX(version) FROM log WHERE encounter_id = ? AND user_id = ?), 0) "
        "ORDER BY version DESC LIMIT ?"
    )
    return [(row[0], LoggedEvents(row[1])) for row in await database.fetch(sql, encounter_id, encounter_id, user, most)]
