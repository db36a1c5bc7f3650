"""A battle that is won on points: when a side has lost half of them, or after the last turn."""

from fractions import Fraction

from bot.game.combat.ending import Verdict
from bot.game.core import Event, Scene
from bot.game.wargame.report import strength
from bot.rules.core import rulebook


class WonOnPoints(Event):
    winner: str | None
    """None in a draw."""
    shares: tuple[tuple[str, Fraction, Fraction], ...]
    """Each side, with the points that it has left and those that it began with."""
    out_of_time: bool = False


def judge(scene: Scene) -> None:
    """As a turn ends. The side that has kept the greater share of its points wins."""
    if not (scene.rules.spec.has_units and scene.header.turn) or scene.options["victory"] != "points":
        return
    seen = [c for c in scene.combatants.values() if not c.hidden]
    sides = {c.side: strength(each for each in seen if each.side == c.side) for c in {c.side: c for c in seen}.values()}
    kept = {side: left / began for side, (left, began) in sides.items() if began}
    figures = rulebook().map
    holding = [side for side in kept if 1 - kept[side] < figures.beaten_at]
    if scene.header.part(Verdict) or len(kept) < 2 or (len(holding) > 1 and scene.header.turn < figures.last_turn):
        return
    best = [side for side in kept if kept[side] == max(kept.values())]
    winner = best[0] if len(best) == 1 else None
    scene.remember(Verdict(winner=winner))
    shares = tuple((side, *sides[side]) for side in kept)
    scene.emit(WonOnPoints(winner=winner, shares=shares, out_of_time=len(holding) > 1))
