"""The dungeon's tables, as /rule and the manual print them."""

from collections.abc import Callable, Mapping, Sequence
from itertools import zip_longest
from typing import get_args

from bot.rules.core import Table
from bot.rules.dungeon import treasure
from bot.rules.dungeon.tables import tables
from bot.rules.dungeon.treasure import Sort, TreasureType
from bot.rules.dungeon.wanderers import rows_of


def spans(starts: Sequence[int]) -> list[str]:
    """Of the bands of depth that begin at these."""
    pairs = zip_longest(starts, starts[1:])
    return [f"{low}+" if high is None else f"{low}" + f"-{high - 1}" * (high - 1 > low) for low, high in pairs]


def _chances() -> Table:
    book = tables()
    rows = [
        (
            attempt,
            ", ".join([str(face), *(f"{race} {own}" for race, own in book.keener.get(attempt, {}).items())]),
        )
        for attempt, face in book.chances.items()
    ]
    return Table(("Chance", "In 6"), rows)


def _depths() -> Table:
    bands = tables().depths
    rows = [(span, *band.lists) for span, band in zip(spans([each.from_depth for each in bands]), bands, strict=True)]
    return Table(("Depth", *"123456"), rows, "The list, by the depth and a d6")


def _lists() -> Table:
    rows = [(f"{number} (d{len(rows_of(int(number)))})", "; ".join(rows_of(int(number)))) for number in tables().lists]
    return Table(("List", "Wanderers"), rows)


def _hoards(head: str, kinds: Mapping[str, TreasureType]) -> Table:
    def cell(kind: TreasureType, sort: Sort) -> str:
        return f"{find.amount} ({find.percent}%)" if (find := kind.finds.get(sort)) else "-"

    sorts = get_args(Sort)
    rows = [(name, *(cell(kind, sort) for sort in sorts), f"{kind.magic}%") for name, kind in kinds.items()]
    return Table((head, *sorts, "magic"), rows)


def _unguarded() -> Table:
    bands = treasure.tables().unguarded
    return _hoards("Depth", dict(zip(spans([each.from_depth for each in bands]), bands, strict=True)))


def _owners() -> Table:
    book = treasure.tables()
    owners = {
        name: ", ".join(
            f"{word} {owner.in_lair}%" + f" (and {owner.more_gold} gold)" * bool(owner.more_gold)
            for word, owner in book.owners.items()
            if owner.type == name
        )
        for name in book.types
    }
    return Table(("Type", "Owners, and how often they are in their lair"), [row for row in owners.items() if row[1]])


def _valuables() -> Table:
    book = treasure.tables()
    rows = [("gem", row.up_to, str(row.gold)) for row in book.gems]
    return Table(("d100", "Up to", "Gold"), rows + [("jewelry", row.up_to, str(row.gold)) for row in book.jewelry])


TABLES: dict[str, Callable[[], Table]] = {
    "dungeon chances": _chances,
    "wanderers by depth": _depths,
    "wanderers": _lists,
    "treasure by depth": _unguarded,
    "treasure types": lambda: _hoards("Type", treasure.tables().types),
    "treasure owners": _owners,
    "gems and jewelry": _valuables,
}
