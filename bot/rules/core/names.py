"""Cleaning what people type, and matching it to names."""

import functools
import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import TypeVar

from rapidfuzz import fuzz, process

from bot.rules.core import limits
from bot.rules.core.refusal import Refusal, quote
from bot.rules.core.words import listed, plural_of

T = TypeVar("T")

_PLAIN = str.maketrans(
    dict.fromkeys("’‘ʼ`´′", "'")
    | dict.fromkeys("‐‑‒–—−", "-")
    | {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "æ": "ae", "œ": "oe", "ı": "i", "⁄": "/", "×": "x"}
)
_JOINERS = "\u200c\u200d"  # invisible, but emoji and several scripts need them


@functools.lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """The form in which names are compared: no case, accents or kinds of apostrophe."""
    decomposed = unicodedata.normalize("NFKD", text.translate(_PLAIN)).casefold().translate(_PLAIN)
    kept = (char for char in decomposed if not unicodedata.combining(char) and unicodedata.category(char) != "Cf")
    return " ".join("".join(kept).split())


def clean(text: str, what: str = "A name", most: int = limits.NAME) -> str:
    """One line of visible text, or a refusal."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    kept = "".join(c for c in spaced if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    cleaned = " ".join(kept.split())
    if len(cleaned) > most:
        raise Refusal(f"{what} can have at most {most} characters; that one has {len(cleaned)}.")
    if not fold(cleaned):
        raise Refusal(f"{what} cannot be empty.")
    return cleaned


def nearest(typed: str, names: Iterable[str], least: int = 65) -> str | None:
    found = process.extractOne(typed[: limits.STAT_LINE], list(names), scorer=fuzz.ratio, processor=fold)
    return found[0] if found and found[1] >= least else None


def suggestion(typed: str, names: Iterable[str]) -> str:
    near = nearest(typed, names)
    return f" Did you mean {near}?" if near else ""


def candidates(typed: str, items: Iterable[T], name_of: Callable[[T], str]) -> list[T]:
    """The exact match if there is one, else everything that the text begins."""
    wanted = fold(typed)
    begun = []
    for item in items if wanted else ():
        name = fold(name_of(item))
        if name == wanted:
            return [item]
        if name.startswith(wanted):
            begun.append(item)
    return begun


@functools.lru_cache(maxsize=8192)
def _words_of(name: str) -> tuple[str, ...]:
    """Each in the plural, so that wolf and wolves compare as equal."""
    return tuple(map(plural_of, re.findall(r"[\w']+", fold(name))))


def people_meant(typed: str, items: Iterable[T], name_of: Callable[[T], str]) -> list[T]:
    """Like `candidates`, but the singular does for the plural and the reverse, and so does any word of a name."""
    items = list(items)
    begun = candidates(typed, items, name_of)
    if (len(begun) == 1 and fold(name_of(begun[0])) == fold(typed)) or len(typed) > 2 * limits.NAME:
        return begun
    wanted = _words_of(typed)
    words = [(item, _words_of(name_of(item))) for item in items if wanted]
    return (
        [item for item, own in words if own == wanted]
        or begun
        or [item for item, own in words if any(own[at : at + len(wanted)] == wanted for at in range(len(own)))]
    )


def match(
    typed: str, items: Iterable[T], name_of: Callable[[T], str], missing: str, hint: str = "", *, people: bool = False
) -> T:
    """The one item meant. `missing` starts the refusal, as in "Nobody here is called"."""
    items = list(items)
    found = (people_meant if people else candidates)(typed, items, name_of)
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(f"{quote(typed)} could be {listed(map(name_of, found), 'or')}. Type more of the name.")
    names = [name_of(item) for item in items]
    near = suggestion(typed, names) or next((f" Did you mean {name}?" for name in containing(typed, names)), "")
    raise Refusal(f"{missing} {quote(typed)}.{near} {hint}".strip())


def containing(typed: str, names: Iterable[str]) -> list[str]:
    """For autocomplete: names that begin with the text, then those that hold it."""
    wanted = fold(typed)
    return sorted((name for name in names if wanted in fold(name)), key=lambda name: not fold(name).startswith(wanted))


def split_list(typed: str, known: Iterable[str]) -> list[str]:
    """A comma-separated list, in which a known name may itself hold commas."""
    if "," not in typed:
        return [typed]
    with_commas = {re.sub(r" ?, ?", ",", fold(name)): name for name in known if "," in name}
    pieces, names = typed.split(","), []
    if len(pieces) > limits.COMBATANTS:
        raise Refusal(f"A list can have at most {limits.COMBATANTS} names.")
    while pieces:
        sizes = range(min(len(pieces), limits.NAME), 1, -1) if with_commas else ()
        size = next((n for n in sizes if ",".join(map(fold, pieces[:n])) in with_commas), 1)
        names.append(with_commas[",".join(map(fold, pieces[:size]))] if size > 1 else pieces[0].strip())
        del pieces[:size]
    return [name for name in names if name] or [typed]
