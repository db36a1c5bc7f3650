"""How a rule reaches its tables, which are those of the current rulebook, and the form in which one is printed."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Table:
    heads: Sequence[str]
    rows: Sequence[Sequence[object]]
    caption: str = ""
