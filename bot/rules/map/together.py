"""Moves that are made at the same time. Paths that cross stop where they meet."""

import itertools
import math
from collections.abc import Callable, Mapping

from bot.rules.core import rulebook
from bot.rules.map.marching import Route
from bot.rules.map.piece import HEADINGS, Piece, Point, between
from bot.rules.map.room import Octagon, octagon


class _Runner:
    """It covers its whole path at one speed, from time 0 to time 1."""

    def __init__(self, route: Route) -> None:
        self.route, self.until, self.met = route, 1.0, route.met
        lengths = [0.0, *itertools.accumulate(itertools.starmap(math.dist, itertools.pairwise(route.path)))]
        self.times = [length / (lengths[-1] or 1) for length in lengths]
        reach, (xs, ys) = (route.piece.width + route.piece.depth) / 2 + 1, zip(*route.path, strict=True)
        self.bounds = min(xs) - reach, min(ys) - reach, max(xs) + reach, max(ys) + reach

    def at(self, time: float) -> Point:
        time, path = min(time, self.until), self.route.path
        for at in range(1, len(path)):
            if self.times[at - 1] < self.times[at] >= time:
                return between(
                    path[at - 1], path[at], (time - self.times[at - 1]) / (self.times[at] - self.times[at - 1])
                )
        return path[-1]

    def cut_short(self) -> Route:
        route = self.route
        if self.until == 1:
            return route._replace(met=self.met)
        end = self.at(self.until)
        path = (*(point for point, time in zip(route.path, self.times, strict=True) if time < self.until), end)
        return route._replace(
            piece=route.piece.to(end), path=path, spent=route.spent * self.until, halt="blocked", met=self.met
        )


def run_together(
    routes: Mapping[int, Route], are_enemies: Callable[[int, int], bool], controls: Callable[[int], bool]
) -> dict[int, Route]:
    """Each route as far as it gets. Enemies who meet both stop. Of two friends, whoever runs into the other does.

    Every piece that might be met has a route, if only to stand still, and faces at the start as it does at the end.
    """
    runners = {key: _Runner(routes[key]) for key in sorted(routes)}
    rings = {
        (one, other): _rings(runners[one], runners[other], are_enemies(one, other), (controls(one), controls(other)))
        for one, other in itertools.combinations(runners, 2)
        if _may_meet(runners[one], runners[other])
    }
    meetings = {pair: _meeting(runners[pair[0]], runners[pair[1]], rings[pair], 0.0) for pair in rings}
    while due := {pair: meeting for pair, meeting in meetings.items() if meeting}:
        now, stopped = min(time for time, _ in due.values()), dict[int, int]()
        for (one, other), (time, side) in due.items():
            if time <= now + 1e-7:
                closing = [
                    key for key, sign in ((one, -1), (other, 1)) if sign * _speed(runners[key], now, side) > 1e-9
                ]
                for key in (one, other) if are_enemies(one, other) or not closing else closing:
                    stopped.setdefault(key, one + other - key)
                    stopped[key] = one + other - key if are_enemies(one, other) else stopped[key]
        for key, met in stopped.items():
            if runners[key].until > now:
                runners[key].until, runners[key].met = now, met
        for pair in (pair for pair in rings if stopped.keys() & pair):
            meetings[pair] = _meeting(runners[pair[0]], runners[pair[1]], rings[pair], now)
    return {key: runner.cut_short() for key, runner in runners.items()}


def _may_meet(one: _Runner, other: _Runner) -> bool:
    ours, theirs = one.bounds, other.bounds
    moving = len(one.route.path) > 1 or len(other.route.path) > 1
    return moving and ours[0] < theirs[2] and theirs[0] < ours[2] and ours[1] < theirs[3] and theirs[1] < ours[3]


def _rings(one: _Runner, other: _Runner, enemies: bool, control: tuple[bool, bool]) -> list[Octagon]:
    """Where the first cannot be, reckoned from the middle of the second."""
    ours, theirs = one.route.piece, other.route.piece.to((0, 0))
    pairs: list[tuple[Piece, Piece]] = [(ours, theirs)]
    # Whoever is making for an enemy is not kept off by the ground that it controls.
    if enemies and one.route.met is None and other.route.met is None:
        inches = rulebook().map.controlled_inches
        pairs += [(ours.widened(inches), theirs)] * control[0] + [(ours, theirs.widened(inches))] * control[1]
    return [ring for ring in itertools.starmap(octagon, pairs) if not ring.holds(_apart(one, other, 0.0))]


def _apart(one: _Runner, other: _Runner, time: float) -> Point:
    (x, y), (their_x, their_y) = one.at(time), other.at(time)
    return x - their_x, y - their_y


def _meeting(one: _Runner, other: _Runner, rings: list[Octagon], since: float) -> tuple[float, int] | None:
    """When they meet, and the way from the second to the first."""
    if max(one.until, other.until) <= since:
        return None
    times = sorted({since, 1.0, *(time for time in (*one.times, *other.times) if since < time < 1)})
    for start, end in itertools.pairwise(times):
        before, after = _apart(one, other, start), _apart(one, other, end)
        if entries := [entry for ring in rings if not ring.holds(before) and (entry := ring.entry(before, after))]:
            share, side = min(entries)
            return start + share * (end - start), side
    return None


def _speed(runner: _Runner, time: float, way: int) -> float:
    (x, y), (later_x, later_y), (east, south) = runner.at(time), runner.at(time + 1e-4), HEADINGS[way]
    return (later_x - x) * east + (later_y - y) * south
