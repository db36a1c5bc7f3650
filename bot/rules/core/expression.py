"""The small grammar of /roll: sums of dice and numbers, with a label."""

import re
from typing import Literal

from bot.rules.core import limits
from bot.rules.core.dice import Dice, Faces
from bot.rules.core.model import Model
from bot.rules.core.names import clean, fold
from bot.rules.core.refusal import Refusal, quote, within

MOST_SIDES = 10**12
MOST_TERMS = 20
_EXAMPLES = "Try 2d6+1, d20, 4d6kh3, 3d6x10, d% or 6d6>=5."
_TERM = re.compile(
    r"""\s*(?P<sign>[+-])?\s*
    (?: (?P<count>\d+)?d(?P<sides>\d+|%)
        (?:\s*k(?P<end>[hl])?\s*(?P<keep>\d{1,12}))?
        (?:\s*(?P<test>>=|<=|>|<|=)\s*(?P<against>\d{1,12}))?
      | (?P<number>\d{1,12}) )
    (?:\s*[x*]\s*(?P<times>\d{1,6}))?""",
    re.VERBOSE | re.ASCII,
)


class Term(Model):
    sign: Literal[1, -1] = 1
    times: int = 1
    number: int = 0
    faces: Faces = ()
    dropped: frozenset[int] = frozenset()
    hits: frozenset[int] | None = None
    """Which dice passed the test, when the term counts hits."""

    @property
    def value(self) -> int:
        kept = sum(face for at, face in enumerate(self.faces) if at not in self.dropped)
        return self.sign * self.times * (self.number + kept if self.hits is None else len(self.hits))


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


def roll_expression(text: str, dice: Dice) -> Rolled:
    written, _, label = text.partition("#")
    if not written.strip():
        raise Refusal(f"There are no dice to roll. {_EXAMPLES}")
    written = clean(written, "A dice expression", limits.NOTE)
    label = clean(label, "A label", limits.NOTE) if fold(label) else ""
    terms = _split(written.lower().translate(str.maketrans({"≥": ">=", "≤": "<=", "×": "x", "−": "-", "–": "-"})))
    if sum(int(term["count"] or 1) for term in terms if term["sides"]) > limits.ROLL_DICE:
        raise Refusal(f"One roll can have at most {limits.ROLL_DICE:,} dice.")
    return Rolled(expression=written, label=label, terms=tuple(_roll(term, dice) for term in terms))


def _split(text: str) -> list[re.Match[str]]:
    terms: list[re.Match[str]] = []
    at = 0
    while at < len(text):
        term = _TERM.match(text, at)
        if term is None or (terms and not term["sign"]):
            raise Refusal(f"I cannot read {quote(text[at:])} in {quote(text)}. {_EXAMPLES} A label goes after #.")
        terms.append(term)
        at = term.end()
    if len(terms) > MOST_TERMS:
        raise Refusal(f"One roll can add up at most {MOST_TERMS} parts.")
    return terms


def _roll(written: re.Match[str], dice: Dice) -> Term:
    term = Term(sign=-1 if written["sign"] == "-" else 1, times=int(written["times"] or 1))
    if written["number"]:
        return term.but(number=int(written["number"]))
    count = within(int(written["count"] or 1), 1, limits.ROLL_DICE, "The number of dice")
    sides = 100 if written["sides"] == "%" else within(int(written["sides"]), 1, MOST_SIDES, "A die's sides")
    keep = within(int(written["keep"] or count), 1, count, "The number of dice kept")
    faces = dice.roll(count, sides)
    ranked = sorted(range(count), key=faces.__getitem__, reverse=written["end"] != "l")
    term = term.but(faces=faces, dropped=frozenset(ranked[keep:]))
    if not written["test"]:
        return term
    against = int(written["against"])
    relations = {at: "=" if faces[at] == against else "<>"[faces[at] > against] for at in ranked[:keep]}
    return term.but(hits=frozenset(at for at, relation in relations.items() if relation in written["test"]))
