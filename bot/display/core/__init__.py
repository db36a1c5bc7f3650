"""What every message is made of, and how events become one."""

from bot.display.core.layout import chunks, document, notice, older_and_newer, paged
from bot.display.core.message import (
    ARGUMENTS_LENGTH,
    MENU_CHOICES,
    MESSAGE_LENGTH,
    MOST_COMPONENTS,
    MOST_ROWS,
    ROW_BUTTONS,
    Attachment,
    Button,
    Choice,
    ChoiceField,
    Control,
    Form,
    Menu,
    Message,
    Panel,
    Picture,
    Style,
    TextField,
    Tone,
    components_in,
    in_rows,
)
from bot.display.core.text import bold, clipped, mention, ping_line, plain, small, table_lines, unformatted
from bot.display.core.wording import UNSEEN, Block, Detail, Reader, render
