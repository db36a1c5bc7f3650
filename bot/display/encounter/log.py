"""An encounter's log and export, as one reader may have them."""

from collections.abc import Iterable, Sequence

from bot.display.core import Attachment, Button, Detail, Message, Panel, Reader, clipped, document, unformatted
from bot.display.core.compose import blocks_of
from bot.display.core.message import Choice, Control, Menu
from bot.display.core.text import bold
from bot.display.encounter import board
from bot.files.encounter import exported
from bot.game.core import Encounter, Event, Header, Sight
from bot.rules.core import counted, listed

PAGE_ACTIONS = 15
ACTION_LENGTH = 260

Actions = Sequence[tuple[int, Iterable[Event]]]
Earlier = Sequence[tuple[int, Header]]
"""The ids and headers of the channel's earlier encounters."""
Line = tuple[int, str]
"""An action's version, and its wording."""


def _reader(sight: Sight, detail: Detail) -> Reader:
    return Reader(sight.actor.user, sight.is_referee, detail)


def _line(sight: Sight, events: Iterable[Event]) -> str:
    """It reads no more events than it has room for."""
    reader, heads = _reader(sight, Detail.TOTALS), list[str]()
    for event in events:
        blocks = blocks_of([event], reader)
        heads += [block.head.removeprefix("-# ").removeprefix("### ") for block in blocks if not block.aside]
        if sum(map(len, heads)) > ACTION_LENGTH:
            break
    return clipped("- " + " · ".join(heads), ACTION_LENGTH) if heads else ""


def _earlier_fights(earlier: Earlier) -> list[list[Control]]:
    choices = tuple(
        Choice(header.name or "An encounter", key, f"{header.rules} rules · {counted(header.turn, 'turn')}")
        for key, header in earlier
    )
    return [[Menu("An earlier fight here…", "earlier-fight", (), choices)]] if choices else []


def lines_of(sight: Sight, actions: Actions) -> list[Line]:
    """For those actions of which the reader knows anything."""
    return [(version, line) for version, events in actions if (line := _line(sight, events))]


def log_page(encounter: Encounter, newest_first: Sequence[Line], earlier: Earlier = ()) -> Message:
    lines = [line for _, line in reversed(newest_first)]
    oldest = newest_first[-1][0] if newest_first else 1
    buttons: list[Control] = [*[Button("Earlier", "log", (oldest,))] * (oldest > 1), Button("Export", "export")]
    title = f" of {bold(encounter.header.name)}" if encounter.header.name else ""
    page = document([f"**Log**{title}, the latest last", *lines])
    return Message(page.panels, [*_earlier_fights(earlier), buttons], encounter_id=encounter.id)


def export(
    encounter: Encounter, sight: Sight, newest_first: Actions, earlier: Earlier = (), *, complete: bool
) -> Message:
    reader = _reader(sight, Detail.EACH_DIE)
    actions = (
        [line for block in blocks_of([*events], reader) for line in block.whole] for _, events in reversed(newest_first)
    )
    story = "\n\n".join("\n".join(lines) for lines in (*actions, board.roster(sight)) if lines)
    files = [Attachment("encounter.txt", unformatted(story).encode())]
    text = "The encounter so far, with every die." if complete else "The latest part of the encounter, with every die."
    text += f" In it: {listed((bold(c.name) for c in sight.visible()), most=6)}." * bool(sight.visible())
    if sight.is_referee:
        files.append(Attachment("encounter.json", exported(encounter).as_json().encode()))
        text += " Both files hold its secrets, so keep them from the players."
    return Message([Panel(text)], _earlier_fights(earlier), files=files, encounter_id=encounter.id)
