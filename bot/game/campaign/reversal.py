"""What an encounter's action did to its campaign, so that undo can take it back and redo restore it."""

from collections.abc import Collection

from pydantic import SerializeAsAny

from bot.game.campaign.books import Books
from bot.game.campaign.state import CampaignRecord, ChronicleEntry, RosterEntry
from bot.rules.core import Model, Refusal, listed


class RecordSwap(Model):
    earlier: SerializeAsAny[CampaignRecord] | None = None
    later: SerializeAsAny[CampaignRecord] | None = None


class CampaignReversal(Model):
    campaign: int
    records: dict[int, RecordSwap] = {}
    written: tuple[ChronicleEntry, ...] = ()
    struck: tuple[ChronicleEntry, ...] = ()


def reversal_of(books: Books, undone: CampaignReversal | None = None) -> CampaignReversal:
    old, new = books.before.records, books.records
    touched = books.involved | {key for key in old.keys() | new.keys() if old.get(key) is not new.get(key)}
    return CampaignReversal(
        campaign=books.before.id,
        records={key: RecordSwap(earlier=old.get(key), later=new.get(key)) for key in sorted(touched)},
        written=tuple(filter(None, books.chronicle.values())),
        struck=undone.written if undone else (),
    )


def require_its_referee(books: Books, reversal: CampaignReversal, referees: Collection[int], deed: str) -> None:
    """`referees` are the encounter's, who may since have given up the campaign."""
    rewrites = reversal.written or reversal.struck or any(s.earlier != s.later for s in reversal.records.values())
    if rewrites and not set(referees) & set(books.charter.referees):
        raise Refusal(
            f"To {deed} that would change {books.charter.name}, and no referee of this encounter is a referee of "
            "that campaign any longer. Ask one of them to put things right with /roster edit."
        )


def reverse(books: Books, reversal: CampaignReversal, returning: Collection[int], deed: str) -> None:
    """`returning` are the roster entries that this brings back into the fight, which must be as they left it."""
    swaps = {key: swap for key, swap in reversal.records.items() if swap.earlier != swap.later or key in returning}
    changed = [
        swap.later.name
        for key, swap in swaps.items()
        if isinstance(swap.later, RosterEntry) and books.records.get(key) != swap.later
    ]
    if changed:
        raise Refusal(
            f"It is too late to {deed} that: the roster has changed since, for {listed(changed)}. "
            "Put things right with /roster edit instead."
        )
    for key, swap in swaps.items():
        if swap.earlier:
            books.put(swap.earlier)
        else:
            books.records.pop(key, None)
    books.chronicle |= {entry.id: None for entry in reversal.written} | {entry.id: entry for entry in reversal.struck}
