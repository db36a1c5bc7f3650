"""What every message is made of, and how events become one."""

from bot.display.core.layout import chunks, document, notice, older_and_newer, paged
from bot.display.core.message import (
    ARGUMENTS_LENGTH,
    MENU_CHOICES,
    MOST_ROWS,
    Attachment,
    Button,
    Choice,
    Control,
    Menu,
    Message,
    Panel,
    Picture,
    Style,
    Tone,
    in_rows,
)
from bot.display.core.text import bold, clipped, length, mention, plain, small, table_lines, unformatted
from bot.display.core.wording import UNSEEN, Block, Detail, Reader, render
