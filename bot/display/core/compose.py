"""An action's events as one message, shortened by steps until it fits."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.display.core.layout import document
from bot.display.core.message import (
    MESSAGE_LENGTH,
    MOST_PANELS,
    MOST_PICTURES,
    MOST_ROWS,
    PANEL_LENGTH,
    Control,
    Message,
    Panel,
    Tone,
    in_rows,
)
from bot.display.core.text import length
from bot.display.core.wording import Block, Detail, Reader, render
from bot.game.core import Event

MOST_PINGS = 50


def blocks_of(events: Sequence[Event], reader: Reader) -> list[Block]:
    return [render(event, reader) for event in events if event.is_for(reader.user, referee=reader.referee)]


def compose(events: Sequence[Event], reader: Reader) -> Message | None:
    """None when the reader has nothing to see."""
    if not events:
        return None
    for detail in Detail:
        blocks = blocks_of(events, reader if detail is reader.detail else replace(reader, detail=detail))
        if all(block.aside for block in blocks):
            return None
        panels = _panels(blocks)
        sizes = [length(panel.text) for panel in panels]
        if len(panels) <= MOST_PANELS and max(sizes) <= PANEL_LENGTH and sum(sizes) <= MESSAGE_LENGTH:
            message = Message(panels)
            break
    else:
        message = document([block.head for block in blocks if block.head], panels[0].tone)
    pings = list(dict.fromkeys(user for block in blocks for user in block.pings))[:MOST_PINGS]
    if reader.encounter is None:
        return message
    return replace(message, rows=_rows(blocks), pings=pings, encounter_id=reader.encounter.id)


def _panels(blocks: Sequence[Block]) -> list[Panel]:
    """A block with a tone opens a panel, and those after it join it. Footnotes come last of all."""
    panels: list[Panel] = []
    for block in sorted(blocks, key=lambda block: block.footnote):
        text = "\n".join(filter(None, [block.head, *block.lines]))
        if text and (block.tone or not panels):
            panels.append(Panel(text, block.tone or Tone.PLAIN, block.picture))
        elif text:
            panels[-1] = Panel(f"{panels[-1].text}\n{text}", panels[-1].tone, panels[-1].picture or block.picture)
    return _with_few_pictures(panels)


def _with_few_pictures(panels: Sequence[Panel]) -> list[Panel]:
    """The first few are kept, each with its key. The text says all that the others would."""
    kept = dict([(at, panel.picture) for at, panel in enumerate(panels) if panel.picture][:MOST_PICTURES])
    return [
        replace(panel, text=f"{panel.text}\n{kept[at].key}".rstrip()) if at in kept else replace(panel, picture=None)
        for at, panel in enumerate(panels)
    ]


def _rows(blocks: Sequence[Block]) -> list[list[Control]]:
    """Later blocks lead to what comes next, so theirs are the last rows to be dropped."""
    labels = Counter(control.label for block in blocks for control in block.controls)
    controls: dict[object, Control] = {}
    for block in blocks:
        for control in block.controls:
            doubled = labels[control.label] > 1 and block.about
            told_apart = replace(control, label=f"{control.label}: {block.about}") if doubled else control
            controls[control.verb, control.args] = told_apart
    return in_rows(list(controls.values()))[-MOST_ROWS:]
