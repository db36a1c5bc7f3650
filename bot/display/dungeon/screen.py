"""What only the referee is told of an expedition."""

from bot.display.core import Block, Button, Message, Panel, Reader, Tone, bold, render, small
from bot.display.dungeon.panel import EXPLORE, clock_line, throw_text
from bot.game.campaign.books import Books
from bot.game.dungeon.exploring import Report
from bot.game.dungeon.fights import WanderersCame
from bot.game.dungeon.state import Attempt, Expedition, Meeting
from bot.rules.core import counted
from bot.rules.dungeon.tables import MOST_DEPTH

_OUTCOMES = {
    "listen": ("The listener **hears** any sound there is", "The listener hears **nothing**"),
    "search": ("The search **finds** any secret door there is", "The search finds **nothing**"),
    "door": ("The door **opens**", "The door **stays shut**"),
    "trap": ("The trap **springs**", "The trap **does not spring**"),
    "spike": ("The spike **slips**", "The spike **holds**"),
}
_SURPRISE = {"party": "The party is surprised.", "monsters": "They are surprised.", None: "Neither side has surprise."}


def _attempt_line(attempt: Attempt) -> str:
    outcome = _OUTCOMES[attempt.what][not attempt.succeeds]
    return f"Turn {attempt.turn}: {outcome}. {throw_text(attempt)}"


def _meeting_text(meeting: Meeting) -> str:
    met, in_a_room = meeting.wanderers, meeting.guards_treasure is not None
    treasure = {True: " They guard a treasure.", False: " They guard nothing.", None: ""}[meeting.guards_treasure]
    return (
        f"Turn {meeting.turn}: {'the room holds monsters' if in_a_room else 'wanderers come'}. "
        f"{met.count} × {bold(met.creature)}, {met.feet} feet off. {_SURPRISE[met.surprised]}{treasure}"
    )


def _meeting_buttons(guild: int, campaign: int, expedition: int, meeting: Meeting) -> list[Button]:
    """They say where they belong, since they may be pressed in a DM."""
    args = (guild, campaign, expedition, meeting.id)
    return [Button("Start fight", "meet", args, "danger"), Button("Ignore", "ignore", args)]


def secrets_of(books: Books, report: Report) -> Message | None:
    expedition, meeting = report.expedition, report.meeting
    lines = [_attempt_line(report.attempt)] if report.attempt and report.deed != "door" else []
    if meeting:
        lines.append(_meeting_text(meeting))
    rows = [_meeting_buttons(expedition.guild, books.before.id, expedition.id, meeting)] if meeting else []
    rows = rows or [[EXPLORE]] * books.is_referee  # a note in the channel pushes the panel up
    where = small("For your eyes." if books.is_referee else f"For your eyes, from <#{expedition.channel}>.")
    return Message([Panel("\n".join([*lines, where]), Tone.OMEN)], rows) if lines else None


def screen(books: Books, expedition: Expedition, news: str = "") -> Message:
    """The newest monsters come first, since the party has most likely left the others behind."""
    lines, own = [f"**Behind the screen** · {clock_line(expedition.clock)}", news], (books.before.id, expedition.id)
    rows = []
    if expedition.noticed:
        lines.append(_attempt_line(expedition.noticed))
    if expedition.waiting:
        lines.append(_meeting_text(expedition.waiting[-1]))
        rows.append(_meeting_buttons(books.before.guild_id, *own, expedition.waiting[-1]))
        if earlier := len(expedition.waiting) - 1:
            lines.append(small(f"Behind these: {counted(earlier, 'earlier meeting')}."))
    else:
        lines.append(small("No monsters are waiting."))
    rows.append(
        [Button(what.capitalize(), "screen-roll", (*own, what)) for what in ("room", "wanderers", "trap", "spike")]
    )
    depth = expedition.clock.depth
    ways = [("Go down", depth + 1)] * (depth < MOST_DEPTH) + [("Go up", depth - 1)] * (depth > 1) + [("Leave", 0)]
    rows.append([Button(label, "lead-party", (*own, to)) for label, to in ways])
    return Message([Panel("\n".join(filter(None, lines)), Tone.OMEN)], rows)


@render.register
def _wanderers_came(event: WanderersCame, reader: Reader) -> Block:
    buttons = _meeting_buttons(event.guild, event.campaign, event.expedition, event.meeting)
    return Block(_meeting_text(event.meeting), controls=buttons, tone=Tone.OMEN)
