"""How the rules and the game say no."""

from bot.rules.core import limits


class Refusal(Exception):
    """Plain text that names the cause and says what to try. It is shown privately, and nothing changes."""


def quote(text: str, most: int = 60) -> str:
    """A user's words inside a refusal, short enough to leave room for the cause."""
    text = " ".join(text.split())
    return f"“{text if len(text) <= most else text[: most - 1] + '…'}”"


def within(value: int, low: int, high: int, what: str) -> int:
    if not low <= value <= high:
        raise Refusal(f"{what} must be from {low:,} to {high:,}, not {value:,}.")
    return value


def checked_bonus(value: int, what: str = "bonus") -> int:
    return within(value, -limits.BONUS, limits.BONUS, what)
