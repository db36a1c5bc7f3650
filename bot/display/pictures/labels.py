"""Names as a picture can show them: short, and in the letters that its font has."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

LABEL_WIDTH = 11
"""In ordinary letters."""
_LOOKALIKES = str.maketrans(
    dict(zip("øØłŁđĐðÐı’‘“”–—", "oOlLdDdDi''\"\"--", strict=True))
    | {"ß": "ss", "æ": "ae", "Æ": "Ae", "œ": "oe", "Œ": "Oe", "þ": "th", "Þ": "Th"}
)
_BROAD = "MWmw@%"


def lettered(text: str) -> str:
    """Without accents or emoji. Empty when it is written in another script, or nothing is left."""
    bare = unicodedata.normalize("NFKD", text).translate(_LOOKALIKES)
    if any(char.isalnum() and not char.isascii() for char in bare):
        return ""
    kept = " ".join(bare.encode("ascii", "ignore").decode().split())
    return kept if any(map(str.isalnum, kept)) else ""


def _width(text: str) -> float:
    """An estimate, so that no font is needed on the event loop."""
    return sum(1.7 if char in _BROAD else 1.25 if char.isupper() else 0.6 if char in " ilI.'" else 1 for char in text)


def _shortened(name: str) -> str:
    """A number at the end is what tells Goblin archer 1 from Goblin archer 2, so it stays."""
    if _width(name) <= LABEL_WIDTH:
        return name
    number = found[0] if (found := re.search(r"(?<= )\d{1,3}$", name)) else ""
    stem = name.removesuffix(number)
    while _width(stem + number) > LABEL_WIDTH - 1.5:
        stem = stem[:-1]
    return f"{stem.rstrip()}…{number}"


def labels_for(names: Sequence[str]) -> list[str | None]:
    """None for a name that cannot be lettered, or would look the same as another, or like a number in the key."""
    labels = [_shortened(lettered(name)) for name in names]
    uses = Counter(labels)
    return [label if label and uses[label] == 1 and not label.startswith("#") else None for label in labels]
