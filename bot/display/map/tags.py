"""The short tags that stand for names in a picture."""

import functools
import itertools
import unicodedata
from collections.abc import Iterator

from bot.game.core import Sight
from bot.game.map.table import Placed

_ALPHABETS = ("LATIN", "GREEK", "CYRILLIC", "ARMENIAN", "GEORGIAN")


@functools.lru_cache(maxsize=2)  # a board asks once for each of its lines
def tags_in(sight: Sight) -> dict[int, str]:
    """The fallen keep theirs, and the hidden get theirs last, so that a tag means the same in every picture."""
    named = sorted((c for c in sight.visible() if c.part(Placed)), key=lambda c: (c.hidden, not c.is_group))
    return dict(zip((c.id for c in named), _tags(tuple((c.name, c.side) for c in named)), strict=True))


@functools.lru_cache(maxsize=256)
def _tags(named: tuple[tuple[str, str], ...]) -> tuple[str, ...]:
    """A number may be used again on another side, whose pieces have another shape."""
    taken: set[tuple[str, str]] = set()
    tags = []
    for name, side in named:
        marks = ((tag, side if tag[-1].isdigit() else "") for tag in _candidates(name))
        taken.add(mark := next(mark for mark in marks if mark not in taken))
        tags.append(mark[0])
    return tuple(tags)


def _candidates(name: str) -> Iterator[str]:
    words = [word for word in map(_letters, unicodedata.normalize("NFC", name).split()) if word]
    last = name.split()[-1]
    if last.isascii() and last.isdigit() and len(last) < 4:
        yield from (f"{word[0]}{last}" for word in words[::-1] if len(last) == 1)
        yield last
    if words:
        first, rest = words[0], "".join(words)[1:]
        yield from (first[0] + word[0] for word in words[:0:-1])
        yield from (first[0] + letter for letter in rest)
        yield first[0]
    yield from map(str, itertools.count(1))


def _letters(word: str) -> str:
    """In capitals, of those that the font has. Georgian has none."""
    known = (letter for letter in word if letter.isalpha() and unicodedata.name(letter, "").startswith(_ALPHABETS))
    return "".join(letter if "ა" <= letter <= "ჿ" else letter.upper()[0] for letter in known)
