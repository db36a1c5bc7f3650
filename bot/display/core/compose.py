"""An action's events as one message, shortened by steps until it fits."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from bot.display.core.layout import document
from bot.display.core.message import (
    MESSAGE_LENGTH,
    MOST_PICTURES,
    MOST_ROWS,
    ROW_BUTTONS,
    Button,
    Control,
    Message,
    Panel,
    Picture,
    Tone,
    in_rows,
)
from bot.display.core.text import ping_line
from bot.display.core.wording import Block, Detail, Reader, render
from bot.game.core import Event

MOST_PINGS = 50
MOST_EVENTS = 500
SCREEN_LINES = 16
LINE_LENGTH = 48
"""About what a phone shows on one line, counting the marks of Markdown."""

LastRow = Callable[[Sequence[Control]], list[Button]]
"""Makes the row that ends a message, given the controls that the message has of its own."""


def blocks_of(events: Sequence[Event], reader: Reader) -> list[Block]:
    return [render(event, reader) for event in events if event.is_for(reader.user, referee=reader.referee)]


def compose(
    events: Sequence[Event],
    reader: Reader,
    last_row: LastRow | None = None,
    details: Button | None = None,
    closing: Panel | None = None,
) -> Message | None:
    """None when the reader has nothing to see. With `details`, that button stands in for long working."""
    blocks = blocks_of(events, reader)
    if all(block.aside for block in blocks):
        return None
    pings = (
        list(dict.fromkeys(user for block in blocks for user in block.pings))[:MOST_PINGS] if reader.encounter else []
    )
    asks = [block for block in blocks if block.pings]
    wanted = " ".join(dict.fromkeys(block.wanted for block in asks if block is asks[0] or not block.whole))
    after = [closing] if closing else []
    room = MESSAGE_LENGTH - len(ping_line(pings, wanted)) - _size(after)
    panels = _panels(blocks, working=True)
    if details and any(block.working for block in blocks) and _screen_lines(panels) > SCREEN_LINES:
        panels = _panels(blocks, working=False)
    else:
        details = None
    message = Message(panels) if _size(panels) <= room else _shortened(events, reader, room, working=not details)
    message = replace(message, panels=[*message.panels, *after]) if after else message
    if reader.encounter is None:
        return message
    own = _controls(blocks)
    last = [*last_row([*own, *filter(None, [details])]), *filter(None, [details])] if last_row else []
    return replace(message, rows=_rows(own, last), pings=pings, wanted=wanted, encounter_id=reader.encounter.id)


def _size(panels: Sequence[Panel]) -> int:
    return sum(len(panel.text) + 1 for panel in panels)


def _screen_lines(panels: Sequence[Panel]) -> int:
    return sum(1 + len(line) // LINE_LENGTH for panel in panels for line in panel.text.split("\n"))


def _shortened(events: Sequence[Event], reader: Reader, room: int, *, working: bool) -> Message:
    # No wording of so many could fit, so only the last is made.
    for detail in (Detail.TOTALS,) if len(events) > MOST_EVENTS else (Detail.FACE_COUNTS, Detail.TOTALS):
        blocks = blocks_of(events, replace(reader, detail=detail))
        if _size(panels := _panels(blocks, working=working)) <= room:
            return Message(panels)
    return document([block.head for block in blocks if block.head], panels[0].tone, room=room)


@dataclass
class _Draft:
    tone: Tone
    picture: Picture | None = None
    lines: list[str] = field(default_factory=list)
    why: list[str] = field(default_factory=list)
    heads: dict[int, int] = field(default_factory=dict)
    """For each block's subject, the place of its head among the lines."""

    def take(self, block: Block, *, working: bool) -> None:
        if block.sequel and block.subject in self.heads:
            self.lines[self.heads[block.subject]] += block.sequel
        elif block.footnote:
            self.why += block.whole
        else:
            if block.subject and not block.sequel:
                self.heads.setdefault(block.subject, len(self.lines))
            self.lines += filter(None, [block.head, *block.lines])
            self.why += [*block.reasons, *(block.working if working else ())]
        self.picture = self.picture or block.picture


def _panels(blocks: Sequence[Block], *, working: bool) -> list[Panel]:
    """A block with a tone opens a panel, and those after it join it. Footnotes come last of all."""
    drafts: list[_Draft] = []
    for block in sorted((block for block in blocks if block.whole), key=lambda block: block.footnote):
        if block.tone or not drafts:
            drafts.append(_Draft(block.tone or Tone.PLAIN))
        drafts[-1].take(block, working=working)
    # The first few pictures are kept, each with its key. The text says all that the others would.
    for draft in [draft for draft in drafts if draft.picture][MOST_PICTURES:]:
        draft.picture = None
    texts = ("\n".join(filter(None, [*d.lines, *d.why, d.picture.key if d.picture else ""])) for d in drafts)
    return [Panel(text, draft.tone, draft.picture) for text, draft in zip(texts, drafts, strict=True) if text]


def _controls(blocks: Sequence[Block]) -> list[Control]:
    labels = Counter(control.label for block in blocks for control in block.controls)
    controls: dict[object, Control] = {}
    for block in blocks:
        for control in block.controls:
            doubled = labels[control.label] > 1 and block.about
            told_apart = replace(control, label=f"{control.label}: {block.about}") if doubled else control
            controls[control.verb, control.args] = told_apart
    return list(controls.values())


def _rows(own: Sequence[Control], last: Sequence[Button]) -> list[list[Control]]:
    """Later blocks lead to what comes next, so theirs are the last rows to be dropped."""
    rows = in_rows(sorted(own, key=lambda control: isinstance(control, Button)))
    if rows and isinstance(rows[-1][0], Button) and len(rows[-1]) + len(last) <= ROW_BUTTONS:
        rows[-1] += last
    elif last:
        rows.append([*last])
    return rows[-MOST_ROWS:]
