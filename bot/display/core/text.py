"""Text for Discord. Whatever a user wrote goes through `plain` first."""

import re
from collections.abc import Sequence

from bot.rules.core import Table

PHONE_COLUMNS = 36
_MARKUP = re.compile(r"[\\*_~`|<\[\]]|^[#>-]")
_ZERO_WIDTH = "\u200b"


def plain(text: str) -> str:
    """Shown as it was typed: no formatting, link or mention."""
    escaped = _MARKUP.sub(r"\\\g<0>", text)
    return escaped.replace("@", f"@{_ZERO_WIDTH}").replace("://", f":{_ZERO_WIDTH}//")


def bold(text: str) -> str:
    return f"**{plain(text)}**"


def small(text: str) -> str:
    return f"-# {text}"


def mention(user: int) -> str:
    return f"<@{user}>"


def clipped(text: str, most: int) -> str:
    """Discord counts a character outside the basic plane, such as an emoji, as two."""
    if length(text) <= most:
        return text
    return text.encode("utf-16-le")[: 2 * (most - 1)].decode("utf-16-le", errors="ignore") + "…"


def length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def unformatted(text: str) -> str:
    """For a file, where Markdown would only be noise."""
    return re.sub(r"\\(.)|\*\*|~~|__|`|^-# |\u200b", lambda found: found[1] or "", text, flags=re.MULTILINE)


def table_lines(table: Table) -> list[str]:
    """A grid where it fits a phone, and otherwise a line for each row."""
    rows: Sequence[Sequence[str]] = [table.heads, *([str(cell) for cell in row] for row in table.rows)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    caption = [f"*{plain(table.caption)}*"] if table.caption else []
    if sum(widths) + len(widths) - 1 <= PHONE_COLUMNS:
        grid = (" ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip() for row in rows)
        return [*caption, "```\n" + "\n".join(grid) + "\n```"]
    heads = [f"{head}: " if len(table.heads) > 2 else "" for head in table.heads[1:]]
    cells = ([plain(head + cell) for head, cell in zip(heads, row[1:], strict=True) if cell != "-"] for row in rows[1:])
    return [*caption, *(f"{bold(row[0])} · {' · '.join(rest)}" for row, rest in zip(rows[1:], cells, strict=True))]
