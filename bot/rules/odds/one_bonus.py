"""Many like tries, of which one takes the bonus."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from bot.rules.combat import Placement
from bot.rules.odds.spread import Spread, binomial

MOST_EXACT_TRIES = 2_000


class Step(NamedTuple):
    """One result of a try: a face, or a total of 2d6."""

    ways: int
    hits: bool
    hits_with_bonus: bool
    breaks: bool = False
    breaks_with_bonus: bool = False

    @property
    def gain(self) -> int:
        return self.hits_with_bonus - self.hits


def in_order_of_claim(steps: Sequence[Step], placement: Placement) -> list[Step]:
    """From results that rise, to an order in which the last result rolled takes the bonus."""
    return sorted(steps, key=lambda step: placement == "best" and step.gain > 0)


def with_one_bonus(tries: int, steps: Sequence[Step]) -> Spread:
    if tries <= MOST_EXACT_TRIES:
        return Spread.of(_by_runs(tries, steps))
    # Among so many, the last result is all but sure to come up.
    share = sum(step.ways for step in steps if step.hits) / sum(step.ways for step in steps)
    return Spread.bell(tries * share + steps[-1].gain, tries * share * (1 - share))


def _by_runs(tries: int, steps: Sequence[Step]) -> Iterator[tuple[int, int]]:
    """Numbers of hits, with ways that are to be summed.

    The rolls whose bonus goes to a run of steps are those that stay within the run's end, less those that stay below
    its start. Both are binomial.
    """
    if not tries:
        yield 0, 1
        return
    good = bad = 0
    below: list[tuple[int, int]] = []
    for gain, run in groupby(steps, key=lambda step: step.gain):
        for step in run:
            good, bad = good + step.ways * step.hits, bad + step.ways * (not step.hits)
        within = list(binomial(tries, good, bad))
        yield from ((count + gain, ways) for count, ways in within)
        yield from ((count + gain, -ways) for count, ways in below)
        below = within


def with_no_break(tries: int, steps: Sequence[Step]) -> Iterator[tuple[int, int]]:
    """Like `_by_runs`, for only the rolls in which no try breaks a weapon. There is one try at least."""
    good = bad = 0
    for step in steps:
        lower = good, bad
        if not step.breaks:
            good, bad = good + step.ways * step.hits, bad + step.ways * (not step.hits)
        if step.breaks_with_bonus:
            continue
        if step.breaks:  # so it can come up only once, for the bonus to change it
            others = binomial(tries - 1, *lower)
            yield from ((count + step.hits_with_bonus, ways * tries * step.ways) for count, ways in others)
        else:
            yield from ((count + step.gain, ways) for count, ways in binomial(tries, good, bad))
            yield from ((count + step.gain, -ways) for count, ways in binomial(tries, *lower))
