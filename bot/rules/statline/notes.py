"""Cuts the note that a block left back into its items."""

import functools
import re
from collections.abc import Iterator

from bot.rules.statline.labels import any_of, lexicon, tidy

_ITEM = re.compile(r"(?:\([^()]*\)|[^;])+")


@functools.cache
def _label() -> re.Pattern[str]:
    every = any_of(spelling for spellings in lexicon().labels.values() for spelling in spellings)
    # `d8` is a die, and not the label D.
    return re.compile(rf"(?!d[0-9]+\b(?!-))({every})(?![^\W\d]|'|-[a-z])[ .:=]*", re.IGNORECASE)


def items_of(note: str) -> Iterator[tuple[str, str]]:
    """Each one's label, which may be empty, and its text, both in lower case."""
    for item in map(str.strip, _ITEM.findall(tidy(note).lower())):
        found = _label().match(item)
        yield (found[1], item[found.end() :]) if found else ("", item)
