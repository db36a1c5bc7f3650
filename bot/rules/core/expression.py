"""The small grammar of /roll: sums of dice and numbers, with a label."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from bot.rules.core import limits
from bot.rules.core.dice import Dice, Faces
from bot.rules.core.model import Model
from bot.rules.core.names import clean, fold
from bot.rules.core.refusal import Refusal, quote, within

MOST_SIDES = 10**12
MOST_TERMS = 20
_EXAMPLES = "Try 2d6+1, d20, 4d6kh3, 3d6x10, d% or 6d6>=5."
_FLAGS = re.VERBOSE | re.ASCII | re.IGNORECASE
_PLAIN = str.maketrans({"≥": ">=", "≤": "<=", "×": "x", "÷": "/", "−": "-", "–": "-", "—": "-"})
_SIGNS = re.compile(r"\s*([+-])?\s*(-)?\s*")
_ATOM = re.compile(
    r"""(?:(?P<factor>\d{1,6})\s*\*\s*(?=\d*d\d|\())?
    (?: (?P<count>\d+)?d(?P<sides>\d+|%)
        (?: \s*k(?P<end>[hl])?(?:\s*(?P<keep>\d{1,12})|(?![a-z]))
          | \s*d(?:(?P<lose>[hl])(?![a-z])\s*|(?=\d))(?P<drop>\d{1,12})?
          | \s*-\s*(?P<less>[hl])(?![a-z\d]) )?
        (?:\s*(?P<test>>=|<=|>|<|=|t)\s*(?P<against>\d{1,12}))?
      | (?P<number>\d{1,12}) | (?P<bracket>\() )""",
    _FLAGS,
)
_SCALE = re.compile(
    r"""(?:\s*[x*]\s*(?P<times>\d{1,3},\d{3}|\d{1,6})(?!\d|d[\d%]))?
    (?:\s*/\s*(?P<divisor>\d{1,6})(?!\d|d[\d%]))?
    (?:\s*\[[^][]*\])?""",
    _FLAGS,
)
_SETS = re.compile(r"\s*(\d{1,6})(?:\s*\#\s*|\s+)(?=\(?\d*d[\d%])", _FLAGS)
_UNSUPPORTED = (
    (r"!|\s*(?:i?e\d|![!<>=\d]|explod)", "Exploding dice are not supported. Roll again for each that explodes."),
    (r"\s*(?:(?:r[ro]?|ir)\s*[<>=]*\d|reroll)", "Rerolls are not supported. Roll again for each such die."),
    (r"\s*/\s*\d*d[\d%]", "Those are separate attacks, not a division. Roll each by itself, or add them with +."),
    (r"\s*[x*]\s*\(?\d*d[\d%]", "Dice cannot multiply, or be a multiplier. For six sets of 3d6, write 6#3d6."),
    (r"\s*(?:with\s)?(?:dis)?adv(?:antage)?\b", "For advantage write 2d20kh, and for disadvantage 2d20kl."),
    (r"\s*(?:drop|keep)\s*(?:the\s)?(?:low|high|best|\d)", "To keep or drop dice, write 4d6kh3 or 4d6dl1."),
)
_NOT_A_LABEL = re.compile(r"^\s*(?:[a-z]{1,2}\d|[a-z]$|(?:plus|minus|times)\b)|[-+*/]\s*\d|\b\d*d\d", _FLAGS)


class Term(Model):
    sign: Literal[1, -1] = 1
    times: int = 1
    number: int = 0
    faces: Faces = ()
    dropped: frozenset[int] = frozenset()
    hits: frozenset[int] | None = None
    """Which dice passed the test, when the term counts hits."""
    parts: tuple["Term", ...] = ()
    """The terms within its brackets."""
    divisor: int = 1

    @property
    def value(self) -> int:
        kept = sum(face for at, face in enumerate(self.faces) if at not in self.dropped)
        own = self.number + kept + sum(part.value for part in self.parts) if self.hits is None else len(self.hits)
        return self.sign * (self.times * own // self.divisor)

    @property
    def dice(self) -> int:
        return len(self.faces) + sum(part.dice for part in self.parts)


class Rolled(Model):
    expression: str
    label: str
    terms: tuple[Term, ...]

    @property
    def total(self) -> int:
        return sum(term.value for term in self.terms)

    @property
    def counts_hits(self) -> bool:
        return all(term.hits is not None for term in self.terms)


class _Written(NamedTuple):
    """A term before its dice are rolled."""

    term: Term
    atom: re.Match[str]
    parts: Sequence["_Written"]


def roll_expression(text: str, dice: Dice) -> Rolled:
    """One total, which may be a bare number."""
    if _SETS.match(text):
        raise Refusal(f"{quote(text)} is several sets of dice, and this takes one. {_EXAMPLES}")
    written, label, terms = _read(text, sets=1)
    return Rolled(expression=written, label=label, terms=tuple(_roll(term, dice) for term in terms))


def roll_sets(text: str, dice: Dice) -> tuple[Rolled, ...]:
    """`6#3d6` is six totals. There must be dice in it."""
    found = _SETS.match(text)
    sets = within(int(found[1]), 1, limits.ROLL_SETS, "The number of sets") if found else 1
    written, label, terms = _read(text[found.end() if found else 0 :], sets)
    if not _dice_in(terms):
        raise Refusal(f"There are no dice in {quote(written)}. {_dice_for(written) or _EXAMPLES}")
    return tuple(
        Rolled(expression=written, label=label, terms=tuple(_roll(term, dice) for term in terms)) for _ in range(sets)
    )


def dice_of_range(low: int, high: int) -> str | None:
    """Old books give a roll as its range."""
    fitting = [
        (n, sides) for sides in (6, 4, 8, 10, 12, 20, 100, 3, 2) for n in range(1, 21) if n * (sides - 1) == high - low
    ]
    if not fitting:
        return None
    count, sides = min(fitting, key=lambda dice: (dice[0] > low, abs(low - dice[0])))
    return f"{count}d{sides}{f'{low - count:+}' if low != count else ''}"


def _dice_for(written: str) -> str | None:
    if not (found := re.fullmatch(r"([0-9]+) ?- ?([0-9]+)", written.translate(_PLAIN))):
        return None
    low, high = int(found[1]), int(found[2])
    dice = dice_of_range(low, high)
    return dice and f"For {low} to {high}, roll {dice}."


def _read(text: str, sets: int) -> tuple[str, str, list[_Written]]:
    written, _, label = text.partition("#")
    if not written.strip():
        raise Refusal(f"There are no dice to roll. {_EXAMPLES}")
    written = clean(written, "A dice expression", limits.NOTE).replace("≥", ">=").replace("≤", "<=")
    written = re.sub(r"^\[\[(.*?)\]\]", r"\1", written).strip()
    plain = written.translate(_PLAIN)
    terms, end = _sum(plain, 0)
    if end < len(written):
        label = f"{_label(written, end, has_dice=bool(_dice_in(terms)))} {label}"
    if _size(terms) > MOST_TERMS:
        raise Refusal(f"One roll can add up at most {MOST_TERMS} parts.")
    if sets * _dice_in(terms) > limits.ROLL_DICE:
        raise Refusal(f"One roll can have at most {limits.ROLL_DICE:,} dice.")
    return written[:end], clean(label, "A label", limits.NOTE) if fold(label) else "", terms


def _label(written: str, at: int, *, has_dice: bool) -> str:
    """Words after the dice, unless they may have been meant to change the roll."""
    rest = written[at:].translate(_PLAIN)
    for pattern, cause in _UNSUPPORTED:
        if re.match(pattern, rest, _FLAGS):
            raise Refusal(cause)
    if has_dice and (marked := re.match(r" ! ?(?=\S)", rest)):
        return written[at + marked.end() :]
    if has_dice and re.match(r" [^\W\d]", rest) and not _NOT_A_LABEL.search(rest):
        return written[at:]
    raise _unreadable(written, at)


def _unreadable(text: str, at: int) -> Refusal:
    what = f"I cannot read {quote(text[at:])} in {quote(text)}" if text[at:] else f"{quote(text)} is unfinished"
    return Refusal(f"{what}. {_EXAMPLES} A label goes after #.")


def _sum(text: str, at: int, depth: int = 0) -> tuple[list[_Written], int]:
    terms: list[_Written] = []
    while (signs := _SIGNS.match(text, at)) and (signs[1] or not terms):
        if depth > MOST_TERMS or not (atom := _ATOM.match(text, signs.end())):
            raise _unreadable(text, at)
        parts, at = _sum(text, atom.end(), depth + 1) if atom["bracket"] else ([], atom.end())
        if parts:
            if not (closing := re.compile(r"\s*\)").match(text, at)):
                raise _unreadable(text, at)
            at = closing.end()
        scale = _SCALE.match(text, at)
        assert scale  # all of it is optional
        term = Term(
            sign=-1 if (signs[1] == "-") != bool(signs[2]) else 1,
            times=int((scale["times"] or "1").replace(",", "")) * int(atom["factor"] or 1),
            divisor=within(int(scale["divisor"] or 1), 1, 999_999, "A divisor"),
        )
        terms.append(_Written(term, atom, parts))
        at = scale.end()
    return terms, at


def _size(terms: Sequence[_Written]) -> int:
    return sum(1 + _size(each.parts) for each in terms)


def _dice_in(terms: Sequence[_Written]) -> int:
    own = (_count(each.atom) for each in terms if each.atom["sides"])
    return sum(own) + sum(_dice_in(each.parts) for each in terms)


def _count(atom: re.Match[str]) -> int:
    return within(int(atom["count"] or 1), 1, limits.ROLL_DICE, "The number of dice")


def _kept(atom: re.Match[str], count: int) -> tuple[int, bool]:
    """How many dice are kept, and whether they are the highest."""
    lost = (atom["lose"] or atom["less"] or "l" * bool(atom["drop"])).lower()
    if lost:
        return count - within(int(atom["drop"] or 1), 0, count - 1, "The number of dice dropped"), lost == "l"
    keep = int(atom["keep"] or 1) if "k" in atom[0].lower() else count
    return within(keep, 1, count, "The number of dice kept"), (atom["end"] or "").lower() != "l"


def _roll(written: _Written, dice: Dice) -> Term:
    term, atom = written.term, written.atom
    if not atom["sides"]:
        return term.but(number=int(atom["number"] or 0), parts=tuple(_roll(part, dice) for part in written.parts))
    count = _count(atom)
    sides = 100 if atom["sides"] == "%" else within(int(atom["sides"]), 1, MOST_SIDES, "A die's sides")
    keep, highest = _kept(atom, count)
    faces = dice.roll(count, sides)
    ranked = sorted(range(count), key=faces.__getitem__, reverse=highest)
    term = term.but(faces=faces, dropped=frozenset(ranked[keep:]))
    if not atom["test"]:
        return term
    against, test = int(atom["against"]), atom["test"].lower().replace("t", ">=")
    relations = {at: "=" if faces[at] == against else "<>"[faces[at] > against] for at in ranked[:keep]}
    return term.but(hits=frozenset(at for at, relation in relations.items() if relation in test))
