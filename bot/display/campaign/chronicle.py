"""The chronicle, as pages and as Markdown."""

import gzip
from collections.abc import Sequence
from datetime import UTC, datetime

from bot.display.core import (
    Attachment,
    Block,
    Message,
    Panel,
    Reader,
    bold,
    document,
    older_and_newer,
    plain,
    render,
    small,
)
from bot.display.core.combatants import health_text, in_numbers
from bot.display.core.message import MENU_CHOICES, Button, Choice, Control, Menu, Tone
from bot.game.campaign.books import Books
from bot.game.campaign.consequences import Chronicled
from bot.game.campaign.keeping import Kept
from bot.game.campaign.standing import NowCounts
from bot.game.campaign.state import ChronicleEntry, Participant
from bot.game.joust import JoustResult
from bot.rules.core import counted
from bot.rules.core.limits import UPLOAD_BYTES

PAGE_ENTRIES = 5
PAGE_PARTICIPANTS = 12


def _participant(each: Participant, *, referee: bool) -> str:
    health = in_numbers(each.health) if referee or not each.veiled else health_text(each.health, numbers=False)
    fate = [*["fallen"] * (not each.health.standing and not each.is_object), *map(plain, each.conditions)]
    return f"{plain(each.name)} {health}" + f" ({', '.join(fate)})" * bool(fate)


def _joust(result: JoustResult) -> str:
    one, other = map(plain, result.knights)
    return f"- {one} jousted with {other}: {f'{plain(result.winner)} wins' if result.winner else 'a draw'}"


def entry_lines(entry: ChronicleEntry, *, referee: bool, most: int | None = None) -> list[str]:
    date = (
        f"**Day {entry.day}** ({datetime.fromtimestamp(entry.written_at, UTC):%Y-%m-%d})" + " · secret" * entry.secret
    )
    if entry.fought is None:
        return [f"{date} · {plain(entry.text)}"]
    sides: dict[str, list[str]] = {}
    for each in entry.fought[:most]:
        sides.setdefault(each.side, []).append(_participant(each, referee=referee))
    lines = [f"{date} · {bold(entry.text)}" + f", {counted(entry.turns, 'turn')}" * bool(entry.turns)]
    lines[0] += f", won by {plain(entry.winner)}" if entry.winner else ""
    lines += map(_joust, entry.jousts[:most])
    lines += [f"- {plain(side)}: {'; '.join(members)}" for side, members in sides.items()]
    unlisted = len(entry.fought) - len(entry.fought[:most])
    return lines + [f"- and {unlisted} more, who are in the chronicle's file"] * bool(unlisted)


def chronicle_page(books: Books, entries: Sequence[ChronicleEntry], page: int) -> Message:
    """`entries` has one more than a page holds if there are older ones."""
    shown = (entry_lines(entry, referee=books.is_referee, most=PAGE_PARTICIPANTS) for entry in entries[:PAGE_ENTRIES])
    # Without a blank line, the next date would be drawn inside the last bullet.
    lines = [line for lines in shown for line in (*lines, "")][:-1] or [
        "Nothing yet. Fights and `/campaign note` write here."
    ]
    message = document([f"### The chronicle of {plain(books.charter.name)}, the latest first", *lines])
    return older_and_newer(message, page, "chronicle", books.before.id, more=len(entries) > PAGE_ENTRIES)


def chronicle_file(books: Books, entries: Sequence[ChronicleEntry]) -> Message:
    written = (entry_lines(entry, referee=books.is_referee) for entry in entries)
    paragraphs = (text for head, *rest in written for text in (head, "\n".join(rest)) if text)
    markdown = "\n\n".join([f"# The chronicle of {plain(books.charter.name)}", *paragraphs]) + "\n"
    warning = " It holds your secret notes." * any(entry.secret for entry in entries)
    file = Attachment("chronicle.md", markdown.encode())
    if len(file.content) > UPLOAD_BYTES:
        file = Attachment("chronicle.md.gz", gzip.compress(file.content))
    return Message([Panel(f"The chronicle, as Markdown.{warning}")], files=[file])


@render.register
def _chronicled(event: Chronicled, reader: Reader) -> Block:
    name = plain(event.campaign)
    if reader.encounter and reader.encounter.header.is_unrefereed:
        return Block(small(f"This fight had no referee, so the roster of {name} is unchanged."), aside=True)
    if not event.counted:
        how = "For it to count, one of them reopens it as its referee, and presses Count under Act."
        return Block(small(f"No referee of {name} started this fight, so its roster is unchanged. {how}"), aside=True)
    if not event.not_kept:
        return Block(small(f"The roster and chronicle of {name} are up to date."), aside=True)
    choices = tuple(Choice(who.name, who.id) for who in event.not_kept[:MENU_CHOICES])
    controls: list[Control] = [Button("Keep them on the roster", "keep", (), "primary")]
    controls += [Menu("Keep only…", "keep-one", (), choices)] * (len(choices) > 1)
    head = f"**Not kept** on the roster of {name}: {reader.names(event.not_kept, most=MENU_CHOICES)}."
    why = small("They did not come from the roster, so their wounds are lost unless its referee keeps them.")
    return Block(head, [why], controls, tone=Tone.ASK)


@render.register
def _kept(event: Kept, reader: Reader) -> Block:
    state = "is now on the roster" if event.is_new else "has the wounds of this fight on the roster"
    return Block(f"{reader.that(event.who, state)}: {health_text(event.health, numbers=reader.counts(event.who))}")


@render.register
def _now_counts(event: NowCounts, reader: Reader) -> Block:
    return Block(f"This fight now counts in {bold(event.campaign)}, whose roster will keep its wounds.")
