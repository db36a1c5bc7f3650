"""A message, apart from the library that sends it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal

MESSAGE_LENGTH = 4_000
"""Of all its text together, which is Discord's limit."""
MOST_COMPONENTS = 40
MOST_PICTURES = 4
MOST_ROWS = 5
ROW_BUTTONS = 5
MENU_CHOICES = 25
ARGUMENTS_LENGTH = 68
"""What a button's id has left of its 100 characters, after the verb and the encounter."""

Style = Literal["primary", "secondary", "success", "danger"]
Argument = int | str


class Tone(IntEnum):
    """A panel's edge color. It never carries a fact by itself."""

    PLAIN = 0x7A8699
    HIT = 0xC8483C
    GOOD = 0x3F9B5B
    ASK = 0xE0A030
    OMEN = 0x8A5CD0
    TURN = 0x3F7FD0


@dataclass(frozen=True)
class Button:
    """`verb` picks the handler, and `args` travel in the button's id, where anyone can read them."""

    label: str
    verb: str
    args: tuple[Argument, ...] = ()
    style: Style = "secondary"


@dataclass(frozen=True)
class Choice:
    label: str
    value: Argument
    about: str | None = None


@dataclass(frozen=True)
class Menu:
    label: str
    verb: str
    args: tuple[Argument, ...] = ()
    choices: tuple[Choice, ...] = ()


Control = Button | Menu


@dataclass(frozen=True)
class Picture:
    alt: str
    draw: Callable[..., bytes] = field(compare=False)
    """Makes a PNG, off the event loop. If there is a `backdrop`, it is given that picture's bytes."""
    small: bool = False
    key: str = ""
    """A line of text that explains the picture's marks, and is sent only with it."""
    backdrop: str | None = None
    """The digest of a picture that the server keeps."""
    animated: bool = False
    """It is a GIF."""


@dataclass(frozen=True)
class Attachment:
    name: str
    content: bytes


@dataclass(frozen=True)
class Panel:
    text: str
    tone: Tone = Tone.PLAIN
    picture: Picture | None = None


@dataclass(frozen=True)
class Message:
    panels: Sequence[Panel]
    rows: Sequence[Sequence[Control]] = ()
    pings: Sequence[int] = ()
    files: Sequence[Attachment] = ()
    encounter_id: int = 0
    """The encounter that its controls act on."""
    wanted: str = ""
    """What is asked of those who are pinged. A phone's notification may show nothing else."""


@dataclass(frozen=True)
class TextField:
    key: str
    label: str
    example: str | None = None
    required: bool = True
    most: int = 100
    usual: str | None = None
    """What the box holds when the form opens."""
    several_lines: bool = False


@dataclass(frozen=True)
class ChoiceField:
    key: str
    label: str
    choices: tuple[Choice, ...]
    required: bool = True
    several: bool = False
    usual: Argument | None = None


@dataclass(frozen=True)
class Form:
    """It has at most five fields. Its answers go to the verb of the button that opened it."""

    title: str
    fields: Sequence[TextField | ChoiceField]


def in_rows(controls: Sequence[Control]) -> list[list[Control]]:
    """A menu takes a row to itself."""
    rows: list[list[Control]] = []
    for control in controls:
        if isinstance(control, Button) and rows and isinstance(rows[-1][0], Button) and len(rows[-1]) < ROW_BUTTONS:
            rows[-1].append(control)
        else:
            rows.append([control])
    return rows


def components_in(rows: Sequence[Sequence[Control]]) -> int:
    """How many of a message's components these rows take. Each row counts as one too."""
    return sum(1 + len(row) for row in rows)
