"""Treasure, as the referee first sees it and as the party gets it."""

from dataclasses import replace

from bot.display.core import Block, Button, Choice, Menu, Message, Panel, Reader, Tone, bold, render, small
from bot.game.campaign.books import Books
from bot.game.dungeon.state import Spoils
from bot.game.dungeon.victory import SpoilsOffered
from bot.rules.core import counted
from bot.rules.dungeon import treasure
from bot.rules.dungeon.printed import spans
from bot.rules.dungeon.treasure import Hoard, Lot

PURSES = "purses"
TREASURE = Button("Treasure", "treasure", (), "primary")


@render.register
def _offered(event: SpoilsOffered, reader: Reader) -> Block:
    buttons = [TREASURE, Button("Award XP", "fight-xp", (), "primary")]
    return Block(small("The referee gives out the spoils."), controls=buttons, aside=True)


def _lot_line(lot: Lot) -> str:
    if lot.sort == "gold":
        return f"- {lot.count:,} gold"
    one, many = {"gems": ("gem", "gems"), "jewelry": ("piece of jewelry", "pieces of jewelry")}.get(lot.sort, ("", ""))
    return f"- {counted(lot.count, one, many) if one else f'{lot.count:,} {lot.sort}'}, worth {lot.gold:,} gold"


def hoard_lines(hoard: Hoard) -> list[str]:
    return [*map(_lot_line, hoard.lots), *[f"- {hoard.magic}, of the referee's choice"] * bool(hoard.magic)]


def _source_text(spoils: Spoils) -> str:
    lair, source = spoils.lair, spoils.source
    rolled = f"depth {source}" if source.isdecimal() else f"type {source}" if source else "what they carried"
    away = f" They were not in their lair, which holds type {lair.type}." if lair and not lair.is_at_home else ""
    return f"It goes by {rolled}.{away} Only you have seen it."


def _sources(spoils: Spoils) -> tuple[Choice, ...]:
    book, own = treasure.tables(), spoils.lair and spoils.lair.type
    starts = [band.from_depth for band in book.unguarded]
    return (
        *[Choice("Only what they carried", PURSES)] * bool(spoils.carried),
        *(Choice(f"Type {name}", name, "Their own lair" if name == own else None) for name in book.types),
        *(Choice(f"Depth {span}", start) for span, start in zip(spans(starts), starts, strict=True)),
    )


def preview(books: Books, spoils: Spoils) -> Message:
    hoard, own = spoils.hoard or Hoard(), (books.before.id, spoils.id)
    worth = f"treasure worth **{hoard.gold:,} gold**" if hoard.gold else "**no gold**"
    lines = [f"{bold(spoils.name)}: {worth}.", *hoard_lines(hoard), small(_source_text(spoils))]
    ways = [
        Button("Share it out", "give-hoard", (*own, spoils.rolls, 1), "success"),
        Button("To the party's purse", "give-hoard", (*own, spoils.rolls, 0)),
    ]
    again = Menu("Roll it again by…", "roll-hoard", own, _sources(spoils))
    return Message([Panel("\n".join(lines), Tone.OMEN)], [*[ways] * bool(hoard.gold), [again]])


def with_hoard(posted: Message, books: Books, spoils: Spoils) -> Message:
    """The ledger's entry, under what it was made of."""
    found = Panel("\n".join(["**The party finds treasure.**", *hoard_lines(spoils.hoard or Hoard())]), Tone.GOOD)
    award = Button("Award XP", "spoils-xp", (books.before.id, spoils.id), "primary")
    return replace(posted, panels=[found, *posted.panels], rows=[[award, *(c for row in posted.rows for c in row)]])


def with_reckoning(posted: Message, spoils: Spoils) -> Message:
    """The ledger's entry for experience, with why its shares differ, and the treasure if that is still to come."""
    entry, *rest = posted.panels
    why = small(
        "A share shrinks for one whose level is above the monsters' or the dungeon's, and follows their abilities."
    )
    rows = [*posted.rows, *[[TREASURE]] * bool(spoils.encounter and not spoils.hoard_in)]
    panels = [replace(entry, text=f"{entry.text}\n{why}"), *rest]
    return replace(posted, panels=panels, rows=rows, encounter_id=spoils.encounter or 0)
