"""Fitting lines of any length into a message, pages or a file."""

from collections.abc import Sequence
from dataclasses import replace

from bot.display.core.message import MESSAGE_LENGTH, Argument, Attachment, Button, Message, Panel, Tone
from bot.display.core.text import clipped, small, unformatted

PAGE_LINES = 25
PAGE_LENGTH = 3_400


def notice(text: str, tone: Tone = Tone.PLAIN) -> Message:
    return Message([Panel(clipped(text, MESSAGE_LENGTH), tone)])


def chunks(lines: Sequence[str], most_length: int, most_lines: int | None = None) -> list[list[str]]:
    pages: list[list[str]] = [[]]
    size = 0
    for line in (clipped(line, most_length) for line in lines):
        if pages[-1] and (size + len(line) > most_length or len(pages[-1]) == most_lines):
            pages.append([])
            size = 0
        pages[-1].append(line)
        size += len(line) + 1
    return pages


def document(
    lines: Sequence[str], tone: Tone = Tone.PLAIN, *, file_name: str = "result.txt", room: int = MESSAGE_LENGTH
) -> Message:
    """The lines in one message. If they are too many, it shows the first and attaches them all."""
    whole = "\n".join(lines)
    if len(whole) <= room:
        return Message([Panel(whole, tone)])
    shown = [*chunks(lines, room - (MESSAGE_LENGTH - PAGE_LENGTH))[0], small("The rest is in the attached file.")]
    return Message([Panel("\n".join(shown), tone)], files=[Attachment(file_name, unformatted(whole).encode())])


def paged(title: str, lines: Sequence[str], page: int, verb: str, *args: Argument, encounter_id: int = 0) -> Message:
    """One page of a list. The buttons call `verb` with `args` and then the page wanted."""
    pages = chunks(lines, PAGE_LENGTH, PAGE_LINES)
    page = min(max(page, 0), len(pages) - 1)
    footer = [small(f"Page {page + 1} of {len(pages)}")] * (len(pages) > 1)
    turns = (("Earlier page", page - 1), ("Later page", page + 1))
    buttons = [Button(label, verb, (*args, to)) for label, to in turns if 0 <= to < len(pages)]
    return Message(
        [Panel("\n".join([title, *pages[page], *footer]))], [buttons] if buttons else [], encounter_id=encounter_id
    )


def older_and_newer(message: Message, page: int, verb: str, *args: Argument, more: bool) -> Message:
    buttons = [Button("Older", verb, (*args, page + 1))] * more + [Button("Newer", verb, (*args, page - 1))] * (
        page > 0
    )
    return replace(message, rows=[buttons] if buttons else [])
