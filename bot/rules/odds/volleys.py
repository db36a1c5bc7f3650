"""The odds of mass missile fire."""

from collections import Counter

from bot.rules.book.mass_missiles import Volley
from bot.rules.odds.spread import FACES, Spread, unpacked

MOST_EXACT_GROUPS = 100


def volley_hits(plan: Volley) -> Spread:
    total = _exactly(plan) if len(plan.groups) <= MOST_EXACT_GROUPS else _roughly(plan)
    return total.map(lambda hits: hits // 2) if plan.cover else total


def _exactly(plan: Volley) -> Spread:
    """A state is the strongest claim to the bonus so far, and what the bonus would gain there."""
    width, by_gain = (6 ** len(plan.groups)).bit_length(), plan.placement == "best" and plan.bonus > 0
    states = {(-1, 0): 1}
    for at in range(len(plan.groups)):
        after = Counter[tuple[int, int]]()
        for face in FACES:
            hits = plan.group_hits(at, face)
            gain = plan.group_hits(at, face, with_bonus=True) - hits
            claim = gain if by_gain else face
            for best, packed in states.items():
                after[(claim, gain) if claim > best[0] else best] += packed << hits * width
        states = after
    return Spread.of((hits + gain, ways) for (_, gain), all_ in states.items() for hits, ways in unpacked(all_, width))


def _roughly(plan: Volley) -> Spread:
    mean = variance = 0.0
    for size, count in Counter(plan.groups).items():
        one = Spread.of((plan.group_hits(plan.groups.index(size), face), 1) for face in FACES)
        mean, variance = mean + count * float(one.mean), variance + count * float(one.variance)
    # Among so many dice every face comes up, so the bonus gains what it does on one of each.
    six = plan.but(groups=plan.groups[:1] * 6, cover=False)
    return Spread.bell(mean + six.hits_for(tuple(FACES)) - six.but(modifiers=()).hits_for(tuple(FACES)), variance)
