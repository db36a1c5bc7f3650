"""Names as a picture can show them: short, and in the letters that its font has."""

import functools
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from bot.display.creatures.pictures.canvas import SMALLEST_TEXT, text_width

LABEL_WIDTH = 140
_MOST_LETTERS = 14
_LOOKALIKES = str.maketrans(
    dict(zip("øØłŁđĐðÐı’‘“”–—", "oOlLdDdDi''\"\"--", strict=True))
    | {"ß": "ss", "æ": "ae", "Æ": "Ae", "œ": "oe", "Œ": "Oe", "þ": "th", "Þ": "Th"}
)


def lettered(text: str) -> str:
    """Without accents or emoji. Empty when it is written in another script, or nothing is left."""
    bare = unicodedata.normalize("NFKD", text).translate(_LOOKALIKES)
    if any(char.isalnum() and not char.isascii() for char in bare):
        return ""
    kept = " ".join(bare.encode("ascii", "ignore").decode().split())
    return kept if any(map(str.isalnum, kept)) else ""


@functools.lru_cache(maxsize=1024)
def _shortened(name: str) -> str:
    """A number at the end is what tells Goblin archer 1 from Goblin archer 2, so it stays."""
    if text_width(name, SMALLEST_TEXT) <= LABEL_WIDTH:
        return name
    number = found[0] if (found := re.search(r"(?<= )\d{1,3}$", name)) else ""
    stem = name.removesuffix(number)[:_MOST_LETTERS]
    while text_width(label := f"{stem.rstrip()}…{number}", SMALLEST_TEXT) > LABEL_WIDTH:
        stem = stem[:-1]
    return label


def labels_for(names: Sequence[str]) -> list[str | None]:
    """None for a name that cannot be lettered, or would look the same as another, or like a number in the key."""
    labels = [_shortened(lettered(name)) for name in names]
    uses = Counter(labels)
    return [label if label and uses[label] == 1 and not label.startswith("#") else None for label in labels]
