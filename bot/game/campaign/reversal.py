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


def _as_written(entry: RosterEntry) -> dict[str, object]:
    """What a fight writes. A change to anything else is no reason not to undo it."""
    return {field: getattr(entry, field) for field in ("health", "hit_points", "damage", "conditions", "dead")}


def _changed_since(books: Books, key: int, swap: RecordSwap) -> str | None:
    """The name of a roster entry that is no longer as the action left it."""
    now, earlier, later = books.records.get(key), swap.earlier, swap.later
    if isinstance(later, RosterEntry):
        same = isinstance(now, RosterEntry) and (_as_written(now) == _as_written(later) if earlier else now == later)
        return None if same else later.name
    return earlier.name if isinstance(earlier, RosterEntry) and books.named(RosterEntry, earlier.name) else None


def reverse(books: Books, reversal: CampaignReversal, returning: Collection[int], deed: str) -> None:
    """`returning` are the roster entries that this brings back into the fight, which must be as they left it."""
    swaps = {key: swap for key, swap in reversal.records.items() if swap.earlier != swap.later or key in returning}
    if changed := [name for key, swap in swaps.items() if (name := _changed_since(books, key, swap))]:
        raise Refusal(
            f"It is too late to {deed} that: the roster has changed since, for {listed(changed)}. "
            "Put things right with /roster edit instead."
        )
    for key, swap in swaps.items():
        now = books.records.get(key)
        if isinstance(now, RosterEntry) and isinstance(swap.earlier, RosterEntry):
            books.put(now.but(**_as_written(swap.earlier)))
        elif now != swap.later:  # such as an expedition that has gone on since
            continue
        elif swap.earlier:
            books.put(swap.earlier)
        else:
            books.records.pop(key, None)
    books.chronicle |= {entry.id: None for entry in reversal.written} | {entry.id: entry for entry in reversal.struck}
