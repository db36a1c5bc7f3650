"""A campaign that is being imported. It is written in many small transactions, so that no other table waits long.

A draft has version 0, which no directory lists, and one last transaction makes it a campaign. At -1 it is being erased.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from bot.game.campaign.state import Campaign, CampaignRecord, Charter, ChronicleEntry, Posting
from bot.rules.core import names
from bot.store import campaigns
from bot.store.database import Conflict, Database, Statement, Worded

_ERASED_AT_ONCE = (("ledger", "entry, holder", 1_000), ("chronicle", "id", 100), ("campaign_records", "id", 100))


def opening(draft: Campaign) -> Worded:
    """No folded name begins with a space, so it keeps no name from another campaign."""
    sql = "INSERT INTO campaigns (id, guild_id, version, folded_name, charter) VALUES (?, ?, 0, ?, ?)"
    return Worded([Statement(sql, (draft.id, draft.guild_id, f" {draft.id}", draft.charter.as_json()))])


def filling(
    draft_id: int,
    *,
    records: Iterable[CampaignRecord] = (),
    ledger: Iterable[Posting] = (),
    chronicle: Iterable[ChronicleEntry] = (),
) -> Worded:
    return Worded(list(campaigns.additions(draft_id, records, chronicle, ledger)))


def pausing(draft: Campaign) -> Worded:
    sql = "UPDATE campaigns SET charter = ? WHERE id = ? AND version = 0"
    return Worded([Statement(sql, (draft.charter.as_json(), draft.id), guarded=True)])


def finishing(draft: Campaign, channels: Sequence[int]) -> Worded:
    sql = "UPDATE campaigns SET version = 1, folded_name = ?, charter = ? WHERE id = ? AND version = 0"
    values = (names.fold(draft.charter.name), draft.charter.as_json(), draft.id)
    return Worded([Statement(sql, values, guarded=True), *campaigns.channel_moves(draft.id, channels)])


async def drafts_of(database: Database, guild_id: int) -> list[Campaign]:
    rows = await database.fetch(
        "SELECT id, version, charter FROM campaigns WHERE guild_id = ? AND version < 1", guild_id
    )
    return [Campaign(row[0], guild_id, row[1], Charter.model_validate_json(row[2])) for row in rows]


async def every_draft(database: Database) -> dict[int, int]:
    """Each one's server, by its id."""
    return {row[0]: row[1] for row in await database.fetch("SELECT id, guild_id FROM campaigns WHERE version < 1")}


async def discard(database: Database, draft_id: int) -> None:
    """It leaves alone one that has become a campaign."""

    async def changes_a_row(sql: str) -> bool:
        with suppress(Conflict):
            await database.commit([Worded([Statement(sql, [draft_id] * sql.count("?"), guarded=True)])])
            return True
        return False

    if await changes_a_row("UPDATE campaigns SET version = -1 WHERE id = ? AND version < 1"):
        for table, key, most in _ERASED_AT_ONCE:
            some = f"SELECT {key} FROM {table} WHERE campaign_id = ? LIMIT {most}"
            while await changes_a_row(f"DELETE FROM {table} WHERE campaign_id = ? AND ({key}) IN ({some})"):
                pass
        await changes_a_row("DELETE FROM campaigns WHERE id = ? AND version = -1")
