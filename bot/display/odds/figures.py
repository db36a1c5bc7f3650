"""Chances as text and bars. What can happen never reads as 0%, nor what can fail as 100%."""

import math
from fractions import Fraction

CHART_CELLS = 10


def _rounded(number: Fraction | float, places: int) -> str:
    """Halves go up, as they do on paper."""
    return f"{math.floor(number * 10**places + Fraction(1, 2)) / 10**places:.{places}f}"


def percent(chance: Fraction | float, places: int = 1) -> str:
    text, least = _rounded(chance * 100, places), 10**-places
    if chance > 0 and float(text) == 0:
        return f"<{least:g}%"
    return f">{100 - least:g}%" if chance < 1 and float(text) == 100 else f"{text}%"


def amount(number: Fraction | float, places: int = 1) -> str:
    return _rounded(number, places)


def column(share: Fraction | float) -> str:
    halves = round(share * CHART_CELLS * 2)
    return "█" * (halves // 2) + "▌" * (halves % 2)


def chart(rows: list[str]) -> str:
    return "```\n" + "\n".join(row.rstrip() for row in rows) + "\n```"
