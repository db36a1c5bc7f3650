"""Gold and experience. An entry is never changed: a mistake is put right by its reverse."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import get_args

from bot.game.campaign.books import Books
from bot.game.campaign.enrolment import characters_of
from bot.game.campaign.roster import remove_entry
from bot.game.campaign.state import MOST_AMOUNT, PARTY_PURSE, Currency, Posting, RosterEntry
from bot.game.core import Right
from bot.rules.core import Refusal, limits, listed, names, quote, within

PARTY = "The party"
MOST_SHARES = 100
Balances = Mapping[tuple[int, str], int]
"""By holder and kind."""


def holder_named(books: Books, typed: str | None) -> tuple[int, str]:
    if typed is None or (names.fold(typed) in ("party", "the party") and not books.named(RosterEntry, typed)):
        return PARTY_PURSE, PARTY
    entry = books.find_entry(typed)
    return entry.id, entry.name


def post(
    books: Books, kind: Currency, amounts: Mapping[tuple[int, str], int], reason: str, reverses: int | None = None
) -> list[Posting]:
    books.amend(last_entry=books.charter.last_entry + 1)
    entry, day = books.charter.last_entry, books.charter.day
    postings = [
        Posting(
            entry=entry, holder=holder, holder_name=name, kind=kind, amount=n, day=day, reason=reason, reverses=reverses
        )
        for (holder, name), n in amounts.items()
        if n
    ]
    books.postings += postings
    return postings


def _reason(typed: str | None, otherwise: str = "") -> str:
    return otherwise if typed is None else names.clean(typed, "A reason", limits.NOTE)


def award(books: Books, amount: int, kind: Currency, name: str | None, reason: str | None) -> list[Posting]:
    books.require_referee("write in the ledger")
    if not within(amount, -MOST_AMOUNT, MOST_AMOUNT, "amount"):
        raise Refusal("An amount of 0 changes nothing. Give a gain, or a cost such as -50.")
    return post(books, kind, {holder_named(books, name): amount}, _reason(reason))


def require_own_purse(books: Books, entry: RosterEntry) -> None:
    books.credentials(entry).require(Right.EDIT_ENTRY, f"spend for {entry.name}, who is not yours", books.charter.name)


def spend(books: Books, balances: Balances, entry: RosterEntry, gold: int, reason: str | None) -> list[Posting]:
    """From one purse, and no more than it holds."""
    require_own_purse(books, entry)
    if reason is None:
        raise Refusal("Say what the gold is for, in reason.")
    if within(gold, 1, MOST_AMOUNT, "The gold to spend") > (held := balances.get((entry.id, "gold"), 0)):
        raise Refusal(f"{entry.name} has only {held:,} gold.")
    return post(books, "gold", {(entry.id, entry.name): -gold}, _reason(reason))


def spender_named(books: Books, typed: str | None) -> RosterEntry:
    """For a player, who may leave out the name of their only character."""
    if typed is not None and holder_named(books, typed)[0] != PARTY_PURSE:
        return books.find_entry(typed)
    own = [entry for entry in characters_of(books) if entry.player == books.actor.user]
    if typed is not None or not own:
        books.require_referee("spend from the party's purse")
    if len(own) > 1:
        raise Refusal(f"Say whose gold it is, in name: {listed((entry.name for entry in own), 'or')}.")
    return own[0]


def take_off_the_roster(books: Books, typed: str, balances: Balances) -> RosterEntry:
    """Their purse goes to the party, debts and all."""
    gone = remove_entry(books, typed)
    for kind in get_args(Currency):
        left = balances.get((gone.id, kind), 0)
        if left:
            books.require_referee(f"remove {gone.name}, who has gold, debts or experience")
        while left:
            moved = min(max(left, -MOST_AMOUNT), MOST_AMOUNT)
            post(books, kind, {(gone.id, gone.name): -moved, (PARTY_PURSE, PARTY): moved}, "Taken off the roster")
            left -= moved
    return gone


def divide(amount: int, shares: Sequence[Fraction]) -> list[int]:
    """Equal shares get equal amounts, so a little may be left over."""
    total = sum(shares)
    return [int(amount * share / total) for share in shares]


def _shares(books: Books, typed: str | None) -> dict[tuple[int, str], Fraction]:
    if typed is None:
        return {(entry.id, entry.name): Fraction(1) for entry in characters_of(books)}
    shares = {}
    for piece in names.split_list(typed, (entry.name for entry in books.all(RosterEntry))):
        name, share = piece, "1"
        if "=" in piece and not books.named(RosterEntry, piece):
            name, _, share = piece.rpartition("=")
        share = names.fold(share)
        if not re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,3}|/[1-9][0-9]?)?", share) or not 0 < Fraction(share) <= MOST_SHARES:
            raise Refusal(f"{quote(share)} is not a share. Write them like: Aldric=2, Bryn, Porters=1/2.")
        entry = books.find_entry(name)
        if (entry.id, entry.name) in shares:
            raise Refusal(f"{entry.name} is named twice. For a double share write {entry.name}=2.")
        shares[entry.id, entry.name] = Fraction(share)
    return shares


def split(
    books: Books,
    balances: Balances,
    amount: int | None,
    kind: Currency,
    among: str | None,
    reason: str | None,
    *,
    new: bool,
) -> list[Posting]:
    """From the party's purse, or with `new` from outside it. What will not divide is the party's."""
    books.require_referee("write in the ledger")
    purse = balances.get((PARTY_PURSE, kind), 0)
    if amount is None and (new or purse <= 0):
        raise Refusal(f"Say how much {kind} to split, in amount. For what is not in the party's purse, add new.")
    amount = within(min(purse, MOST_AMOUNT) if amount is None else amount, 1, MOST_AMOUNT, "amount")
    new = new or (kind == "xp" and amount > purse)  # unlike gold, experience is seldom pooled first
    if amount > purse and not new:
        raise Refusal(f"The party has only {purse:,} {kind}. To share out what is not in its purse yet, add new:True.")
    shares = _shares(books, among)
    if not 1 <= len(shares) <= limits.COMBATANTS:
        raise Refusal(f"A split needs from 1 to {limits.COMBATANTS} of the roster to share it. List them in names.")
    parts = divide(amount, list(shares.values()))
    if not any(parts):
        raise Refusal(f"{amount:,} {kind} is too little to go round.")
    amounts = dict(zip(shares, parts, strict=True)) | {(PARTY_PURSE, PARTY): amount * new - sum(parts)}
    return post(books, kind, amounts, _reason(reason, "Shares"))


def reverse(books: Books, number: int, related: Sequence[Posting], reason: str | None) -> list[Posting]:
    """`related` are the postings of that entry, and of any that reverses it."""
    books.require_referee("write in the ledger")
    original = [posting for posting in related if posting.entry == number]
    if not original:
        raise Refusal(f"The ledger has no entry {number}. /ledger show gives their numbers.")
    if done := next((posting for posting in related if posting.reverses == number), None):
        raise Refusal(f"Entry {number} has already been reversed, by entry {done.entry}.")
    amounts: Counter[tuple[int, str]] = Counter()
    for posting in original:  # the party has the purses of those who have left the roster
        holder = (posting.holder, posting.holder_name) if posting.holder in books.records else (PARTY_PURSE, PARTY)
        amounts[holder] -= posting.amount
    if not any(amounts.values()):
        raise Refusal(f"Everything that entry {number} moved is with the party now, so there is nothing to reverse.")
    return post(books, original[0].kind, amounts, _reason(reason), number)
