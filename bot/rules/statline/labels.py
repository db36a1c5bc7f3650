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
    | dict.fromkeys("*_`\t†‡", " ")
    | dict.fromkeys("•·▶|", ";")
    | {"⁄": "/", "\r": "\n"}
)

_BOXES = "[☐□❑❏]"
_WRAPS = (
    (r"\bhit", r"(?:dice|die|points)\b"),
    (r"\barmou?r", r"class[ :]*-?[0-9]"),
    (r"\b(?:saves?|sv)(?: as)?:?", r"(?:[a-z]{1,2}|fighter:? |cleric:? |thief:? |magic-user:? )[0-9]+(?:[,;.)]|$)"),
    (r"""[0-9'")] ?[+/]""", "[0-9]"),
    (r"[0-9], ?[0-9]+,|\b(?:hp|hit points):? [0-9]+,", r"[0-9]+(?:[,;.)]|$)"),
    (r"\b(?:hd|hit dice):? [0-9]+", r"\+ ?[0-9]+(?:[,;.)]|$)"),
    ("[0-9]'", r"\([0-9]+'\)"),
)
"""What ends a line and what begins the next, where a narrow column has broken a label or its value."""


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
    return _unwrapped("\n".join(lines)).strip()


def _unwrapped(text: str) -> str:
    """Basic Fantasy prints a row of boxes to tick after each member's hit points."""
    text = re.sub(rf"{_BOXES}\s(?=[0-9]+ {_BOXES})", ",", text)
    text = re.sub(rf"(?:\s?{_BOXES})+(?: (?=,))?", "", text)
    text = re.sub(r"\b([A-Za-z]+)-\n([a-z]+)", _unhyphenated, text)
    for end, start in _WRAPS if "\n" in text else ():
        text = re.sub(rf"({end})\n(?={start})", r"\1 ", text, flags=re.IGNORECASE | re.MULTILINE)
    return text


def _unhyphenated(broken: re.Match[str]) -> str:
    """Only a label is mended, since the hyphen of `two-handed` belongs there."""
    word = broken[1] + broken[2]
    return word if squeezed(word) in _keys() else broken[0]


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
