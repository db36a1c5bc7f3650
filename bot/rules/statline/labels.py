"""The labels and other words of printed stat blocks, from `data/stat_blocks.toml`."""

import functools
import re
import unicodedata
from collections.abc import Iterable

import data
from bot.rules.core import Model

FIGURES = ("ac", "ascending", "hd", "hp", "move", "ml", "morale", "class")
"""What one block gives only once."""
_PLAIN = str.maketrans(
    dict.fromkeys("’‘ʼ´′", "'")
    | dict.fromkeys("“”″", '"')
    | dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("*_`\t", " ")
    | dict.fromkeys("•·▶|", ";")
    | {"⁄": "/", "\r": "\n"}
)


class Lexicon(Model):
    labels: dict[str, tuple[str, ...]]
    classes: dict[str, tuple[str, ...]]
    roles: dict[str, str]
    words: dict[str, tuple[str, ...]]


@functools.cache
def lexicon() -> Lexicon:
    return Lexicon.model_validate(data.read("stat_blocks"))


def tidy(text: str) -> str:
    """With plain quotes and dashes, and without Markdown, whose asterisks are also the marks for experience."""
    plain = unicodedata.normalize("NFC", text).replace("\r\n", "\n").translate(_PLAIN).replace("''", '"')
    kept = "".join(c for c in plain if c.isspace() or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    lines = (re.sub(r"^(?:[#>;-]+ )+", "", " ".join(line.split())) for line in kept.split("\n"))
    return "\n".join(lines).strip()


def any_of(spellings: Iterable[str]) -> str:
    """A pattern that prefers the longest, and lets `No. Enc.` and `A.C.` have their full stops."""

    def pattern(spelling: str) -> str:
        if len(spelling) == 2 and spelling.isupper():
            return r"\.?".join(spelling)
        return re.escape(spelling).replace(r"\ ", r"\.? ?").replace(r"\#", r"\# ?").replace("/", " ?/ ?")

    return f"(?:{'|'.join(map(pattern, sorted(spellings, key=len, reverse=True)))})"


def squeezed(label: str) -> str:
    return re.sub(r"[\s.:]", "", label).casefold()


@functools.cache
def _keys() -> dict[str, str]:
    return {squeezed(spelling): key for key, spellings in lexicon().labels.items() for spelling in spellings}


def key_of(heading: str) -> str | None:
    """What a label stands for, such as `ac` for `Armour Class`."""
    return _keys().get(squeezed(tidy(heading)))


def is_label(heading: str) -> bool:
    return key_of(heading) is not None


@functools.cache
def unreadable_figure() -> re.Pattern[str]:
    """A figure's label and whatever follows it. It stays in the loose text only if that could not be read."""
    spellings = any_of(spelling for key in FIGURES for spelling in lexicon().labels.get(key, ()))
    return re.compile(rf"({spellings})(?![^\W\d]|')[ :=]*(.*)", re.IGNORECASE)


@functools.cache
def other_level() -> re.Pattern[str]:
    """`Ranger 2`, `E3` or `4th level`, or a slip for `HD 3`."""
    classes = any_of(lexicon().words["other_classes"])
    return re.compile(rf"\b(?:(?i:{classes})|[A-Z]{{1,2}}) ?[1-9][0-9]?(?![\w-])|\b[0-9]+(?:st|nd|rd|th)[ -]level\b")


def mentions(text: str, kind: str) -> bool:
    """Whether it holds one of the lexicon's words of that kind, or its plural."""
    known = lexicon().words[kind]
    found = re.findall(r"[a-z]+", text.lower())
    return any(form in known for word in found for form in (word, word.removesuffix("s"), word.removesuffix("es")))
