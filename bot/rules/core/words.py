"""Small pieces of English."""

import re
from collections.abc import Iterable
from fractions import Fraction
from itertools import zip_longest

_FRACTIONS = {Fraction(1, 4): "¼", Fraction(1, 2): "½", Fraction(3, 4): "¾"}
_PLURAL_NAME = re.compile(r"(?:[^su']s|men|folk|people|dead)(?: \d+)?$|(?:[^su']s|men) of ", re.IGNORECASE)
_LEADING_VERB = re.compile(r"(?:^|(?<=, and ))[a-z]+s\b")
_IRREGULAR = {"is": "are", "has": "have", "was": "were", "its": "their", "this": "this"}


_PLURALS = (
    *(("(?<!hu)(?<!sha)man$", "men"), ("(?<=[lr])f$|(?<=ie)f$", "ves"), ("(?<=[^aeiou])y$", "ies")),
    *(("(?<=gas)us$", "i"), ("(?<=hero)$", "es"), ("(s|x|ch|sh)$", r"\1es"), ("$", "s")),
)
_UNCOUNTED = re.compile(r"\b(?:foot|horse|infantry|cavalry|sheep|deer|fish)$", re.IGNORECASE)


def plural_of(name: str) -> str:
    """Orc gives Orcs, and Man-at-Arms gives Men-at-Arms. A name that is plural already stays as it is."""
    head, *rest = re.split(r"(-at-| of )", name, maxsplit=1, flags=re.IGNORECASE)
    if sounds_plural(head) or _UNCOUNTED.search(head) or not head[-1:].isalpha():
        return name
    end, ending = next(rule for rule in _PLURALS if re.search(rule[0], head, re.IGNORECASE))
    many = re.sub(end, ending, head, count=1, flags=re.IGNORECASE)
    return "".join([*(was if was.lower() == now else now for was, now in zip_longest(head, many, fillvalue="")), *rest])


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


def sounds_plural(name: str) -> bool:
    """Orcs, Spearmen 2 and Knights of the Lake do; Horde does not."""
    return bool(_PLURAL_NAME.search(name))


def agreeing(predicate: str, *, plural: bool) -> str:
    """What follows a name, written for one: `is pinned, and has no shield`."""
    return _LEADING_VERB.sub(lambda verb: _for_many(verb[0]), predicate) if plural else predicate


def _for_many(verb: str) -> str:
    return _IRREGULAR.get(verb) or re.sub(r"(?:(?<=ch|sh|ss)|(?<=[xo]))es$|s$", "", re.sub(r"(?<=..)ies$", "ys", verb))


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]
