"""An encounter's log and export, as one reader may have them."""

from collections.abc import Sequence

from bot.display.core import Attachment, Button, Detail, Message, Panel, Reader, clipped, document, unformatted
from bot.display.core.compose import blocks_of
from bot.display.encounter import board
from bot.files.encounter import exported
from bot.game.core import Encounter, Event, Sight

PAGE_ACTIONS = 15
ACTION_LENGTH = 260

Actions = Sequence[tuple[int, Sequence[Event]]]
Line = tuple[int, str]
"""An action's version, and its wording."""


def _reader(sight: Sight, detail: Detail) -> Reader:
    return Reader(sight.actor.user, sight.is_referee, detail)


def _line(sight: Sight, events: Sequence[Event]) -> str:
    blocks = blocks_of(events, _reader(sight, Detail.TOTALS))
    heads = [block.head.removeprefix("-# ").removeprefix("### ") for block in blocks if not block.aside]
    return clipped("- " + " · ".join(heads), ACTION_LENGTH) if heads else ""


def lines_of(sight: Sight, actions: Actions) -> list[Line]:
    """For those actions of which the reader knows anything."""
    return [(version, line) for version, events in actions if (line := _line(sight, events))]


def log_page(encounter: Encounter, newest_first: Sequence[Line]) -> Message:
    lines = [line for _, line in reversed(newest_first)]
    oldest = newest_first[-1][0] if newest_first else 1
    rows = [[Button("Earlier", "log", (oldest,))]] if oldest > 1 else []
    page = document(["**Log**, the latest last", *lines])
    return Message(page.panels, rows, encounter_id=encounter.id)


def export(encounter: Encounter, sight: Sight, newest_first: Actions, *, complete: bool) -> Message:
    reader = _reader(sight, Detail.EACH_DIE)
    actions = (
        [line for block in blocks_of(events, reader) for line in block.whole] for _, events in reversed(newest_first)
    )
    story = "\n\n".join("\n".join(lines) for lines in (*actions, board.roster(sight)) if lines)
    files = [Attachment("encounter.txt", unformatted(story).encode())]
    text = "The encounter so far, with every die." if complete else "The latest part of the encounter, with every die."
    if sight.is_referee:
        files.append(Attachment("encounter.json", exported(encounter).as_json().encode()))
        text += " Both files hold its secrets, so keep them from the players."
    return Message([Panel(text)], files=files)
