"""Damage and healing that are given as dice."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from bot.game.core import Combatant, Scene
from bot.rules.core import Dice, Faces, within
from bot.rules.core.expression import Term, roll_expression

MOST_AMOUNT = 1_000_000


@dataclass(frozen=True)
class Amount:
    """Where health is in hit dice, each die is one hit and is not rolled."""

    total: int
    hits: int
    faces: Faces = ()

    def for_(self, target: Combatant) -> int:
        return self.hits if target.health.scale == "HD" else self.total


def _faces(terms: Sequence[Term]) -> Faces:
    return tuple(face for term in terms for face in (*term.faces, *_faces(term.parts)))


def _hits(terms: Sequence[Term]) -> int:
    return sum(
        term.sign * (term.times * (len(term.faces) - len(term.dropped) + _hits(term.parts)) // term.divisor)
        for term in terms
    )


def amount_of(scene: Scene, expression: str, targets: Sequence[Combatant], *, always_rolled: bool = False) -> Amount:
    """One roll serves them all."""
    is_rolled = always_rolled or any(target.health.scale != "HD" for target in targets)
    with scene.dice.untyped():
        rolled = roll_expression(expression, scene.dice if is_rolled else Dice(random.Random(0)))
    faces = _faces(rolled.terms)
    total = within(max(rolled.total, 0) if faces else rolled.total, 0, MOST_AMOUNT, "The amount")
    hits = min(max(_hits(rolled.terms), 0), MOST_AMOUNT) if faces and not always_rolled else total
    return Amount(total, hits, faces if is_rolled else ())
