"""Text for Discord. Whatever a user wrote goes through `plain` first."""

import functools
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


@functools.lru_cache(maxsize=2048)  # it is nearly always a name, and the same ones
def bold(text: str) -> str:
    return f"**{plain(text)}**"


def small(text: str) -> str:
    return f"-# {text}"


def mention(user: int) -> str:
    return f"<@{user}>"


def ping_line(users: Sequence[int], wanted: str) -> str:
    return " ".join([*map(mention, users), wanted]).strip()


def clipped(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def unformatted(text: str) -> str:
    """For a file, where Markdown would only be noise."""
    return re.sub(r"\\(.)|\*\*|~~|__|`|^-# |[\u200b\ufe0e]", lambda found: found[1] or "", text, flags=re.MULTILINE)


def table_lines(table: Table) -> list[str]:
    """A grid, cut into as many as a phone needs. A table of long cells gets a line for each row instead."""
    rows: Sequence[Sequence[str]] = [table.heads, *([str(cell) for cell in row] for row in table.rows)]
    caption = [f"*{plain(table.caption)}*"] if table.caption else []
    if grids := _grids(rows):
        return [*caption, *grids]
    heads = [f"{head}: " if len(table.heads) > 2 else "" for head in table.heads[1:]]
    cells = ([plain(head + cell) for head, cell in zip(heads, row[1:], strict=True) if cell != "-"] for row in rows[1:])
    return [*caption, *(f"{bold(row[0])} · {' · '.join(rest)}" for row, rest in zip(rows[1:], cells, strict=True))]


def _grids(rows: Sequence[Sequence[str]]) -> list[str]:
    """Each repeats the first column. There are none if some column would have to stand alone beside it."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    parts = [[0]]
    for column in range(1, len(widths)):
        if sum(widths[at] + 1 for at in parts[-1]) + widths[column] > PHONE_COLUMNS:
            parts.append([0])
        parts[-1].append(column)
    if len(parts) > 1 and any(len(part) < 3 for part in parts[:-1]):
        return []
    grids = ([" ".join(row[at].ljust(widths[at]) for at in part).rstrip() for row in rows] for part in parts)
    return ["```\n" + "\n".join(grid) + "\n```" for grid in grids]
