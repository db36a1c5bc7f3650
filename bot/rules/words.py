"""Small pieces of English."""

from collections.abc import Iterable
from fractions import Fraction

_FRACTIONS = {Fraction(1, 4): "¼", Fraction(1, 2): "½", Fraction(3, 4): "¾"}


def counted(number: int, one: str, many: str | None = None) -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def listed(words: Iterable[str], last: str = "and", most: int = 12) -> str:
    items = list(words)
    if len(items) > most:
        items = [*items[:most], f"{len(items) - most} more"]
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def mixed(number: Fraction | int) -> str:
    """3, ½ or 1½."""
    whole, part = divmod(Fraction(number), 1)
    if not part:
        return str(whole)
    return f"{whole or ''}{_FRACTIONS[part]}" if part in _FRACTIONS else f"{float(number):.1f}"


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]
