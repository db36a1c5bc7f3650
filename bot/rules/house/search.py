"""Finding a figure from the words that people use for it, which its stored name may lack."""

import functools
import re
from collections.abc import Mapping
from typing import NamedTuple

from bot.rules.core import Refusal, listed, names, quote
from bot.rules.house.figures import Figure
from bot.rules.rulebook import RULESETS

_MOST_WORDS = 12
_SPELLINGS = {
    r"\bo?d ?& ?d\b": "odnd",
    r"\barmour": "armor",
    r"\b(vs?|versus)\b": "against",
    r"\bchain ?mail\b": "chain",
    r"\bplate ?mail\b": "plate",
    r"\bhit dic?e\b": "hd",
    r"\barmor class\b": "ac",
    r"\bsaving throws?\b": "save",
    r"\bman.to.man\b": "man2man",
    r"'s\b": "",
}
_ALSO_FOUND_BY = {
    r"^(book|man-to-man|parry|shot|mass|fantasy|movement) ": "2d6 odnd wargame",
    r"^(combat|level|deck|creatures) ": "d6 2d6 odnd",
    r"^morale ": "d6 2d6",
    r"^terrain ": "d6 2d6 odnd wargame",
    r"^(battle|thirty) ": "wargame",
    r"^combat hero above hd$|^book (super )?hero hd$": "threshold level",
    r"^wargame mounted knights ": "morale",
    r"^d6 shield": "penalty",
    r"^(d6 melee|man-to-man) .* class$": "weapon length",
    r"^d6 .*against heavy armor$": "plate",
    r"^d6 move ": "movement speed",
    r"^movement .* move$": "speed",
    r"^shot .*inches| reach ": "range",
    r"^shot ": "missile",
}
_OTHER_NAMES = {
    "morale score light": "morale score light foot",
    "morale score medium": "morale score heavy foot",
    "morale score heavy": "morale score armored foot",
    "book retreats from": "odnd morale score retreats",
    "book routed from": "odnd morale score routed",
}
_FILLERS = frozenset({"a", "an", "the", "of", "for", "in", "on", "to", "with", "table", "rules", "roll", "hit"})


class _Match(NamedTuple):
    """Less is better, field by field."""

    missing: int
    begun: int
    in_other_rules: bool
    implied: int
    out_of_order: bool
    length: int


def _words_in(text: str) -> list[str]:
    text = names.fold(text)
    for pattern, usual in _SPELLINGS.items():
        text = re.sub(pattern, usual, text)
    return re.findall(r"\w+", text)


@functools.lru_cache(maxsize=8192)
def _words_for(name: str) -> tuple[tuple[str, ...], frozenset[str]]:
    """Its own, and those that it implies."""
    implied = " ".join(words for pattern, words in _ALSO_FOUND_BY.items() if re.search(pattern, name))
    return tuple(_words_in(name)), frozenset(implied.split())


def _match(wanted: list[str], name: str, rules: str) -> _Match | None:
    own, also = _words_for(name)
    unused, places, missing, begun, implied = list(own), [], 0, 0, 0
    for word in wanted:
        whole = word if word in unused else word[:-1] if word[-1] == "s" and word[1:] and word[:-1] in unused else None
        if not whole and (word in also or word in _FILLERS):
            implied += word not in RULESETS
        elif found := whole or next((each for each in unused if each.startswith(word)), None):
            places.append(unused.index(found))
            unused[places[-1]] = ""
            begun += not whole
        elif any(each.startswith(word) for each in also):
            begun, implied = begun + 1, implied + 1
        else:
            missing += 1
    if missing and not places:
        return None
    in_other_rules = rules not in own and rules not in also
    return _Match(missing, begun, in_other_rules, implied, places != sorted(places), len(own) * bool(wanted))


def _ranked(typed: str, figures: Mapping[str, Figure], rules: str = "") -> list[tuple[_Match, Figure]]:
    wanted = _words_in(typed[:200])[:_MOST_WORDS]
    found = []
    for name, figure in figures.items():
        if matches := [
            match for each in {name, _OTHER_NAMES.get(name, name)} if (match := _match(wanted, each, rules))
        ]:
            found.append((min(matches), figure))
    return sorted(found, key=lambda each: each[0])


def best_matches(typed: str, figures: Mapping[str, Figure], rules: str = "") -> list[Figure]:
    """Those that answer to every typed word, or its start. Those that these rules use come first."""
    return [figure for match, figure in _ranked(typed, figures, rules) if not match.missing]


def suggestions(typed: str, figures: Mapping[str, Figure], rules: str = "") -> list[Figure]:
    """The best matches. Failing any, slips are mended, and those that answer to most of the words will do."""
    if found := best_matches(typed, figures, rules):
        return found
    known = {word for name in figures for words in _words_for(name) for word in words}
    mended = (
        word if any(each.startswith(word) for each in known) else names.nearest(word, sorted(known), least=75) or word
        for word in _words_in(typed[:200])[:_MOST_WORDS]
    )
    return [figure for _, figure in _ranked(" ".join(mended), figures, rules)]


def find_figure(typed: str, figures: Mapping[str, Figure]) -> Figure:
    """By its name, or by words that only one figure answers to."""
    if figure := figures.get(typed) or next(
        (f for f in figures.values() if names.fold(f.name) == names.fold(typed)), None
    ):
        return figure
    ranked = [each for each in _ranked(typed, figures) if not each[0].missing] if _words_in(typed) else []
    found, whole = [figure for _, figure in ranked], [figure for match, figure in ranked if not match.begun]
    if len(found) == 1 or len(whole) == 1:
        return found[0]
    if found:
        either = listed((quote(each.name, 100) for each in found), "or", most=4)
        raise Refusal(f"{quote(typed, 100)} could be {either}. Give more of its words, or pick it from the list.")
    near = names.nearest(typed, figures, least=80)
    advice = (
        f"Did you mean {quote(near, 100)}?" if near else "Type a few words, such as d6 shield, and pick from the list."
    )
    raise Refusal(f"The rulebook has no figure called {quote(typed, 100)}. {advice}")
