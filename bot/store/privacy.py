"""Finding and erasing what is stored about a person or a server."""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.game.campaign.state import ChronicleEntry
from bot.game.core import Combatant, Header
from bot.game.encounter.history import Previous
from bot.game.privacy import SOMEONE, Eraser, combatants_of
from bot.store import schema
from bot.store.database import Database, Row, Statement
from bot.store.encounters import EVENTS

DISCORD_EPOCH_MS = 1_420_070_400_000


@functools.cache
def server_tables() -> list[str]:
    """Every other table with a server's data cascades from one of these."""
    return [table for table, columns in schema.tables_at(schema.latest()).items() if "guild_id" in columns]


@dataclass(frozen=True)
class ServerErasure:
    guild_id: int

    def statements(self) -> Iterator[Statement]:
        for table in server_tables():
            yield Statement(f"DELETE FROM {table} WHERE guild_id = ?", (self.guild_id,))


@dataclass(frozen=True)
class DepartureWrite:
    guild_id: int
    left_at: int | None
    """None when the bot is back."""

    def statements(self) -> Iterator[Statement]:
        if self.left_at is None:
            yield Statement("DELETE FROM departures WHERE guild_id = ?", (self.guild_id,))
        else:
            sql = (
                "INSERT INTO departures (guild_id, left_at) VALUES (?, ?) "
                "ON CONFLICT (guild_id) DO UPDATE SET left_at = excluded.left_at"
            )
            yield Statement(sql, (self.guild_id, self.left_at))


async def departures(database: Database) -> dict[int, int]:
    return {row[0]: row[1] for row in await database.fetch("SELECT guild_id, left_at FROM departures")}


async def last_played(database: Database, guild_id: int) -> float:
    """When any of the server's encounters last changed, in seconds since 1970. An interaction's id holds its time."""
    ((latest,),) = await database.fetch(
        "SELECT MAX(log.interaction_id) FROM log JOIN encounters ON encounters.id = log.encounter_id "
        "WHERE encounters.guild_id = ?",
        guild_id,
    )
    return float((((latest or 0) >> 22) + DISCORD_EPOCH_MS) / 1_000)


async def stored_servers(database: Database) -> list[int]:
    sql = " UNION ".join(f"SELECT guild_id FROM {table}" for table in server_tables())
    return [row[0] for row in await database.fetch(f"{sql} ORDER BY 1") if row[0]]


@dataclass(frozen=True)
class Traces:
    """One encounter's rows, if any of them names a person."""

    encounter_id: int
    version: int
    header: str
    combatants: Sequence[Row]
    """Each one's id and data."""
    log: Sequence[Row]
    """Each action's version, user, events and previous values."""


async def encounters_of(database: Database, guild_id: int) -> list[tuple[int, int]]:
    """Their ids and channels."""
    rows = await database.fetch("SELECT id, channel_id FROM encounters WHERE guild_id = ? ORDER BY id", guild_id)
    return [(row[0], row[1]) for row in rows]


async def traces_in(database: Database, encounter_id: int, user: int) -> Traces | None:
    """An encounter at a time, so that no one query keeps other tables waiting."""
    named = f"%{user}%"
    found = await database.fetch(
        "SELECT version, header FROM encounters WHERE id = ? AND (header LIKE ? "
        "OR EXISTS (SELECT 1 FROM combatants WHERE encounter_id = encounters.id AND data LIKE ?) "
        "OR EXISTS (SELECT 1 FROM log WHERE encounter_id = encounters.id "
        "AND (user_id = ? OR events LIKE ? OR previous LIKE ?)))",
        *(encounter_id, named, named, user, named, named),
    )
    if not found:
        return None
    combatants = await database.fetch(
        "SELECT id, data FROM combatants WHERE encounter_id = ? ORDER BY id", encounter_id
    )
    log = await database.fetch(
        "SELECT version, user_id, events, previous FROM log WHERE encounter_id = ? "
        "AND (user_id = ? OR events LIKE ? OR previous LIKE ? OR previous LIKE '%\"text\"%') ORDER BY version",
        *(encounter_id, user, named, named),
    )
    return Traces(encounter_id, found[0][0], found[0][1], combatants, log)


@dataclass(frozen=True)
class Rewrite:
    rows: Sequence[Statement]

    def statements(self) -> Iterator[Statement]:
        return iter(self.rows)


def without_person(traces: Traces, user: int, name: str | None) -> Rewrite:
    """It is a new version, so that every process reads the encounter again."""
    key = traces.encounter_id
    texts = [*(row[1] for row in traces.combatants), *(row[2] for row in traces.log)]
    eraser = Eraser(user, name, {found for text in texts for found in combatants_of(user, text)})
    rows = [
        Statement(
            "UPDATE encounters SET version = version + 1, header = ? WHERE id = ? AND version = ?",
            (eraser.json(traces.header, Header.model_validate_json), key, traces.version),
            guarded=True,
        )
    ]
    for combatant, data in traces.combatants:
        if (erased := eraser.json(data, Combatant.model_validate_json)) != data:
            sql = "UPDATE combatants SET data = ? WHERE encounter_id = ? AND id = ?"
            rows.append(Statement(sql, (erased, key, combatant)))
    for version, actor, events, previous in traces.log:
        values = eraser.json(events, EVENTS.validate_json), eraser.json(previous, Previous.model_validate_json)
        if actor == user or values != (events, previous):
            sql = "UPDATE log SET user_id = ?, events = ?, previous = ? WHERE encounter_id = ? AND version = ?"
            rows.append(Statement(sql, (SOMEONE if actor == user else actor, *values, key, version)))
    return Rewrite(rows)


async def chronicle_naming(database: Database, campaign_id: int, user: int) -> list[ChronicleEntry]:
    sql = "SELECT data FROM chronicle WHERE campaign_id = ? AND data LIKE ? ORDER BY id"
    return [ChronicleEntry.model_validate_json(row[0]) for row in await database.fetch(sql, campaign_id, f"%{user}%")]


def ledger_without_person(campaign_id: int, user: int) -> Rewrite:
    """A reason may have been typed with a mention in it."""
    sql = "UPDATE ledger SET reason = REPLACE(reason, ?, ?) WHERE campaign_id = ? AND reason LIKE ?"
    return Rewrite([Statement(sql, (str(user), str(SOMEONE), campaign_id, f"%{user}%"))])
