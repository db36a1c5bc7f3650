"""Cuts a stat line into terms. The longest term wins, and none runs across a comma."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from rapidfuzz.distance import OSA

from bot.rules.core import HitDice, Item, Refusal, limits, quote, vocabulary, within
from bot.rules.core.names import nearest
from bot.rules.core.stats import RACES

MOST_PLUS = 20
_LONGEST_TERM = limits.NAME + 2  # a bestiary entry, in the plural
_WORD_END = re.compile(r"(?<=\S)(?![a-z'])")
_END = r"(?!\w|[/.]\d)"
_AMOUNT = r"(?P<dice>\d*\.\d+|\d+(?:/\d+)?)"
_ITS_PLUS = r"(?: ?(?P<plus>[+-] ?\d+))?"
_HIT_DICE = [
    re.compile(rf"{_AMOUNT}{_ITS_PLUS}[ -]?(?:hds?|hit dice|hit die)(?P<late>[+-]\d+| [+-] ?\d+$)?{_END}"),
    re.compile(rf"(?:hd|hit dice)[ :=]*{_AMOUNT}{_ITS_PLUS}(?P<late>){_END}"),
]
_COUNT = re.compile(rf"(?:(\d+) ?x|x ?(\d+)){_END}")
_NUMBER_FIRST = re.compile(r"(?:(?:level|lvl) ?(\d+)|(\d+)(?:st|nd|rd|th)?[ -]?(?:level)?) ?")
_PLUS = re.compile(rf" ?([+-]) ?(\d+){_END}")
_VALUE = re.compile(rf"[ :=]*(?:level |lvl )?(-?\d+){_END}")
_LIST = re.compile(rf"[ :=]*([0-9]+(?:/[0-9]+)+){_END}")
_NEGATION = re.compile(r"(?:no|not|without) ")
_SILVER = re.compile(r"(?:silver tipped|silver(?:ed)?)(?: (?P<shot>arrows?|bolts?|quarrels?|bullets?))?(?: |$)")
SILVER, SILVER_SHOT = "silver", "silver arrows"
"""Alone, they mark a weapon that the line has named already."""
_FILLER = re.compile(r"(?:and|with|an?)(?: |$)|[&/:|] ?|[-+.](?! ?\d) ?")
_SURELY_MEANT = 74
"""Below this likeness, a word from another game would be taken for a slip of the finger."""


@dataclass(frozen=True)
class Term:
    kind: str
    name: str = ""
    value: int = 0
    hd: HitDice | None = None
    negated: bool = False
    each: tuple[int, ...] = ()
    """Hit points, member by member."""
    silver: bool = False

    def __str__(self) -> str:
        """In the words that the bot itself uses for it."""
        if self.negated:
            return f"no {self.name}"
        if self.each:
            return f"{self.name} {'/'.join(map(str, self.each))}"
        if self.kind in ("class", "number"):
            return f"{self.name} {self.value}"
        if self.kind == "count":
            return f"{self.value}x"
        return str(self.hd or Item(name=self.name, plus=self.value, silver=self.silver))


class UnknownTerm(Refusal):
    pass


class _NoTermError(Exception):
    """It holds the text that no term begins."""


def too_long(line: str) -> Refusal:
    return Refusal(f"A stat line can have at most {limits.STAT_LINE} characters; that one has {len(line)}.")


def number_term(name: str, value: int) -> Term:
    word = vocabulary.word(name)
    return Term("number", name, within(value, word.least, word.most, name))


def hit_points_term(each: Sequence[int]) -> Term:
    if len(each) > limits.LISTED_HIT_POINTS:
        raise Refusal(f"Hit points can be listed for at most {limits.LISTED_HIT_POINTS} members. Give one HP for all.")
    terms = [number_term("HP", points) for points in each]
    return terms[0] if len(terms) == 1 else Term("number", "HP", each=tuple(each))


def terms_of(line: str, entries: Mapping[str, str]) -> Iterator[Term]:
    """`entries` gives the bestiary entry that each spelling means."""
    try:
        yield from _terms(line, entries)
    except _NoTermError as stuck:
        raise _unknown(stuck.args[0], entries) from None


def terms_if_any(text: str, entries: Mapping[str, str]) -> list[Term] | None:
    """None if it is no stat line. It spends no time on saying why."""
    try:
        return list(_terms(text, entries))
    except (_NoTermError, Refusal):
        return None


def _terms(line: str, entries: Mapping[str, str]) -> Iterator[Term]:
    if len(line) > limits.STAT_LINE:
        raise too_long(line)
    spaced = re.sub(r"[½¼]", r" \g<0>", re.sub(r"\b0,(25|5)\b", r"0.\1", line))
    for piece in re.split(r"[,;\n()]", spaced):
        text = vocabulary.phrase(piece).rstrip(".")
        while text:
            if _known(text, entries) is None and (filler := _FILLER.match(text)):
                text = text[filler.end() :]
                continue
            term, text = _first_term(text, entries)
            text = text.lstrip()
            yield term


def _first_term(text: str, entries: Mapping[str, str]) -> tuple[Term, str]:
    for pattern in _HIT_DICE:
        if found := pattern.match(text):
            return Term("hd", hd=_hit_dice(found)), text[found.end() :]
    if found := _COUNT.match(text):
        count = within(int(found[1] or found[2]), 1, limits.GROUP, "The members of a group")
        return Term("count", value=count), text[found.end() :]
    if known := _known(text, entries):
        return _with_value(*_made_by_a_race(text, known, entries) or known)
    return _of_silver(text, entries) or _prefixed(text, entries)


def _made_by_a_race(text: str, known: tuple[Term, str], entries: Mapping[str, str]) -> tuple[Term, str] | None:
    """`elven chain` is chain, and makes nobody an elf."""
    if known[0].name not in RACES or not re.match(r"\w+(?:en|ish) ", text):
        return None
    item = _known(known[1].lstrip(), entries)
    return item if item and is_item(item[0]) else None


def _of_silver(text: str, entries: Mapping[str, str]) -> tuple[Term, str] | None:
    if not (found := _SILVER.match(text)):
        return None
    if not (rest := text[found.end() :]):
        return Term(SILVER, SILVER_SHOT if found["shot"] else SILVER), ""
    known = _known(rest, entries)
    if found["shot"] or not known or known[0].kind != "weapon":
        return None
    weapon, rest = _with_value(*known)
    return replace(weapon, silver=True), rest


def _prefixed(text: str, entries: Mapping[str, str]) -> tuple[Term, str]:
    """`no shield`, `+1 sword`, `9 HP`, `level 4 fighter` or `12 goblins`."""
    if (found := _NEGATION.match(text)) and (known := _known(text[found.end() :], entries)):
        return Term(known[0].kind, known[0].name, negated=True), known[1]
    found = _PLUS.match(text)
    item = text[found.end() :].lstrip() if found else ""
    if found and (known := _known(item, entries) or _of_silver(item, entries)) and is_item(known[0]):
        return _with_value(known[0], found[0])[0], known[1]
    if (found := _NUMBER_FIRST.match(text)) and (known := _known(text[found.end() :], entries)):
        number = found[1] or found[2]
        if known[0].kind in ("number", "class"):
            return _with_value(known[0], number)[0], known[1]
        if known[0].kind in ("entry", "troop", "trait"):
            return _first_term(f"{number}x {text[found.end() :]}", entries)
    raise _NoTermError(text)


def is_item(term: Term) -> bool:
    return term.kind in ("weapon", "armor", "shield")


def _known(text: str, entries: Mapping[str, str]) -> tuple[Term, str] | None:
    ends = [found.start() for found in _WORD_END.finditer(text) if found.start() <= _LONGEST_TERM]
    for end in reversed(ends):
        if (word := vocabulary.by_phrase().get(text[:end])) and not (word.yields and text[:end] in entries):
            return Term(word.kind, word.name), text[end:]
        if entry := entries.get(text[:end]):
            return Term("entry", entry), text[end:]
    return None


def _with_value(term: Term, rest: str) -> tuple[Term, str]:
    if is_item(term) and (plus := _PLUS.match(rest)):
        value = within(int(plus[1] + plus[2]), -MOST_PLUS, MOST_PLUS, "A magical plus")
        return replace(term, value=value), rest[plus.end() :]
    if term.kind not in ("number", "class"):
        return term, rest
    if term.name == "HP" and (found := _LIST.match(rest)):
        return hit_points_term([int(points) for points in found[1].split("/")]), rest[found.end() :]
    found = _VALUE.match(rest)
    if term.kind == "class":
        if found and _HIT_DICE[0].match(rest.lstrip()) and not _HIT_DICE[1].match(rest[found.end() :].lstrip()):
            found = None  # in `fighter 3 HD` the number belongs to the hit dice
        level = within(int(found[1]), 1, limits.HIT_DICE, "A level") if found else 1
        return Term("class", term.name, level), rest[found.end() if found else 0 :]
    if found is None:
        raise Refusal(f"{term.name} needs a whole number after it, such as {term.name} 7.")
    rest = rest[found.end() :]
    return number_term(term.name, int(found[1])), rest.removeprefix('"') if term.name == "move" else rest


def _hit_dice(found: re.Match[str]) -> HitDice:
    written = found["dice"]
    fractions = {"1/2": 2, "0.5": 2, ".5": 2, "1/4": 1, "0.25": 1, ".25": 1}
    if not written.isdigit() and written not in fractions:
        raise Refusal(f"{quote(found[0])} is not an amount of hit dice. Use a whole number, 1/2 or 1/4.")
    quarters = fractions.get(written) or 4 * within(int(written), 1, limits.HIT_DICE, "HD")
    plus = int((found["plus"] or found["late"] or "0").replace(" ", ""))
    return HitDice(quarters=quarters, plus=within(plus, -MOST_PLUS, MOST_PLUS, "The plus on hit dice"))


def slip_for(typed: str) -> str | None:
    """The word of a stat line that this misses by one letter. Short words and plurals are too easily alike."""
    typed = vocabulary.phrase(typed)
    if len(typed) < 4 or typed in vocabulary.by_phrase():
        return None
    for spelling, word in vocabulary.by_phrase().items():
        if word.yields:  # `elves` is no slip for `elven`
            continue
        if spelling[0] == typed[0] and typed != f"{spelling}s" and OSA.distance(typed, spelling, score_cutoff=1) == 1:
            return word.name if len(spelling) > 4 or sorted(spelling) == sorted(typed) else None
    return None


def _unknown(text: str, entries: Mapping[str, str]) -> UnknownTerm:
    words = text.split()
    if re.fullmatch(r"[0-9]{1,4}", number := words[0]):
        return UnknownTerm(
            f"I don't know what {quote(number)} counts in a stat line. "
            f"Write {number} HD, a class such as fighter {number}, or {number}x for a group."
        )
    size = next((n for n in range(1, len(words)) if _known(" ".join(words[n:]), entries)), len(words))
    spellings = {spelling: word.name for spelling, word in vocabulary.by_phrase().items()} | dict(entries)
    for guess in (" ".join(words[:size]), " ".join(words[: size + 1]), words[0]):
        near = nearest(guess, spellings, _SURELY_MEANT)
        if near and near not in words and OSA.distance(guess, near) <= 1 + len(near) // 10:
            return UnknownTerm(f"I don't know {quote(guess)} in a stat line. Did you mean {spellings[near]}?")
    if near := slip_for(words[0]):
        return UnknownTerm(f"I don't know {quote(words[0])} in a stat line. Did you mean {near}?")
    return UnknownTerm(
        f"I don't know {quote(' '.join(words[:size]))} in a stat line. One reads like: 3 HD, sword, chain, shield."
    )
