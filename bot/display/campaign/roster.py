"""The roster, and one entry of it."""

from collections.abc import Sequence

from bot.display.core import Message, Tone, bold, document, mention, notice, paged, plain, small
from bot.display.core.combatants import health_text
from bot.files.roster.wounds import move_text
from bot.game.campaign import wounds
from bot.game.campaign.books import Books
from bot.game.campaign.roster import InAFight
from bot.game.campaign.state import RosterEntry
from bot.rules.core import counted, names
from bot.rules.siege import is_ship


def channel_link(channel_id: int) -> str:
    return f"<#{channel_id}>"


def in_a_fight(refused: InAFight, channel_name: str | None) -> Message:
    where = channel_link(refused.channel_id) + (f" ({plain(channel_name)})" if channel_name else "")
    return notice(f"{plain(refused.name)} is already in a fight, in {where}. {plain(refused.advice)}", Tone.ASK)


def state_of(entry: RosterEntry) -> str:
    facts = [health_text(entry.health), *(plain(part.described()) for part in entry.damage)]
    facts += (f"{held.members or ''} {plain(held.name)}".strip() for held in entry.conditions)
    lost = "destroyed" if entry.is_object else "fallen"
    return " · ".join(filter(None, [*facts, "dead" if entry.dead else lost * (not entry.health.standing)]))


def line(entry: RosterEntry) -> str:
    level = [] if entry.level is None else [f"level {entry.level}"]
    return " · ".join(
        [f"{bold(entry.name)} {state_of(entry)}", *level, *([mention(entry.player)] if entry.player else [])]
    )


def entry_page(
    books: Books, entry: RosterEntry, lead: str = "", purse: str = "", remarks: Sequence[str] = ()
) -> Message:
    """`lead` says what has just been done to it, for the whole table."""
    stats = wounds.stats_of(entry, books.server.bestiary, books.charter.rules)
    described = f"{stats.kind}: {stats.line()}" if stats.kind else stats.line()
    move = f" · {move_text(entry.damage, stats)}" * is_ship(stats)
    lines = [lead, line(entry) + move, plain(described), entry.notes and f"*{plain(entry.notes)}*", purse]
    lines += map(small, map(plain, remarks))
    # A player is not told of another's fight, where they may be hidden.
    if (fight := books.fights.get(entry.id)) and not lead and (books.is_referee or entry.player == books.actor.user):
        lines.append(small(f"Fighting in {channel_link(fight.channel_id)}. Wounds from there come when it ends."))
    return document(list(filter(None, lines)), Tone.GOOD if lead else Tone.PLAIN)


def roster_page(books: Books, page: int, player: int) -> Message:
    """With a player, only theirs."""
    entries = [entry for entry in books.all(RosterEntry) if not player or entry.player == player]
    entries.sort(key=lambda entry: (entry.dead, entry.player is None, names.fold(entry.name)))
    title = f"### {plain(books.charter.name)}: {counted(len(entries), 'entry', 'entries')}"
    lines = list(map(line, entries)) or ["Nobody yet. Use `/roster add`, or `/roster import` for a spreadsheet."]
    return paged(title, lines, page, "roster", books.before.id, player)
