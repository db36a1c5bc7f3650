"""How a button names an entry, a part of one or a spell, without carrying a secret."""

import hashlib
from collections.abc import Sequence
from typing import TypeVar

from bot.game.core import Server, Stale
from bot.rules.core.vocabulary import phrase
from bot.rules.creatures import RANKS, Entry, Rank, rank_of
from bot.rules.magic import OwnSpell

T = TypeVar("T")


def _digest(text: str, size: int) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=size).hexdigest()


def handle_of(named: Entry | OwnSpell) -> str:
    return _digest(phrase(named.name), 8)


def entry_at(server: Server, handle: str) -> Entry:
    if entry := next((entry for entry in server.bestiary.entries if handle_of(entry) == handle), None):
        return entry
    raise Stale("That button is out of date: its entry has been deleted.")


def spell_at(server: Server, handle: str) -> OwnSpell:
    if spell := next((spell for spell in server.spells if handle_of(spell) == handle), None):
        return spell
    raise Stale("That button is out of date: its spell has been deleted or renamed.")


def spots_in(items: Sequence[T]) -> dict[str, T]:
    """Each by its place, with a stamp of the whole list, so that an old button never means another item."""
    stamp = _digest(repr(list(items)), 2)
    return {f"{place}-{stamp}": item for place, item in enumerate(items)}


def item_at(items: Sequence[T], spot: str) -> T:
    spots = spots_in(items)
    if spot not in spots:
        raise Stale("That button is out of date: the entry has changed since. Open it again with /bestiary edit.")
    return spots[spot]


def ranks_in(entry: Entry) -> list[Rank]:
    held = set(map(rank_of, entry.deck))
    return [rank for rank in RANKS if rank in held]
