"""Purses, and the entries that filled them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.display.core import (
    MESSAGE_LENGTH,
    Button,
    Message,
    Tone,
    bold,
    clipped,
    document,
    older_and_newer,
    plain,
    small,
)
from bot.game.campaign.books import Books
from bot.game.campaign.ledger import PARTY, Balances
from bot.game.campaign.state import PARTY_PURSE, Posting

PAGE_POSTINGS = 12
MOST_PURSES = 12
ROOM_FOR_MORE = 2_000
"""Characters of a message, for the treasure or the new levels that go with an entry."""
_UNITS = {"gold": "gold", "xp": "XP"}


def purse_text(balances: Balances, holder: int) -> str:
    return " · ".join(
        f"{balances[holder, kind]:,} {unit}" for kind, unit in _UNITS.items() if (holder, kind) in balances
    )


def _holder(books: Books, posting: Posting) -> str:
    """By their present name, if they are still on the roster."""
    record = books.records.get(posting.holder)
    return bold(record.name if record else posting.holder_name)


def _why(posting: Posting, most: int) -> list[str]:
    return [
        *[f"reverses #{posting.reverses}"] * bool(posting.reverses),
        *filter(None, [plain(clipped(posting.reason, most))]),
    ]


def posted(books: Books, postings: Sequence[Posting], balances: Balances) -> Message:
    first, unit = postings[0], _UNITS[postings[0].kind]
    lines = [
        f"{_holder(books, each)} {each.amount:+,} {unit}, now {balances.get((each.holder, each.kind), 0):,}"
        for each in postings
    ]
    footer = small(f"Entry #{first.entry}, day {first.day}")
    why = " · ".join(_why(first, 600))
    page = document([*[why] * bool(why), *lines, footer], Tone.GOOD, room=MESSAGE_LENGTH - ROOM_FOR_MORE)
    return replace(page, rows=[[Button("Reverse", "reverse-entry", (books.before.id, first.entry))]])


def ledger_page(
    books: Books, balances: Balances, postings: Sequence[Posting], holder: int | None, page: int
) -> Message:
    """`postings` has one more than a page holds if there are older ones."""
    known = [
        key for key in dict.fromkeys([PARTY_PURSE, *(key for key, _ in balances)]) if not key or key in books.records
    ]
    holders = known if holder is None else [key for key in known if key == holder]
    lines = [f"### The ledger of {plain(books.charter.name)}"]
    for key in holders[:MOST_PURSES]:
        lines.append(f"{bold(books.records[key].name if key else PARTY)} {purse_text(balances, key) or '0 gold'}")
    if len(holders) > MOST_PURSES:
        lines.append(small(f"And {len(holders) - MOST_PURSES} more purses. Give a name to see one."))
    stranded: Counter[tuple[int, str]] = Counter()
    for (key, kind), amount in balances.items():
        if key and key not in books.records and amount and holder is None:
            stranded[PARTY_PURSE, kind] += amount
    lines += [f"Those no longer on the roster: {purse_text(stranded, PARTY_PURSE)}"] * bool(stranded)
    lines.append("__Entries, the latest first__" if postings else "No entries yet.")
    for each in postings[:PAGE_POSTINGS]:
        change = f"{_holder(books, each)} {each.amount:+,} {_UNITS[each.kind]}"
        lines.append(" · ".join([f"`#{each.entry}` Day {each.day}", change, *_why(each, 600 if holder else 100)]))
    whose = -1 if holder is None else holder
    return older_and_newer(document(lines), page, "ledger", books.before.id, whose, more=len(postings) > PAGE_POSTINGS)
