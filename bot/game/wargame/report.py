"""Each side's strength in points, and the report after the battle."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Literal

from bot.game.combat.harm import began_with
from bot.game.core import Combatant, Event, Scene, Who
from bot.game.wargame.flight import IN_FLIGHT
from bot.rules.core import Model
from bot.rules.wargame.troops import points

UnitFate = Literal["kept the field", "in flight", "fled", "taken prisoner", "destroyed"]


class SideReport(Model):
    side: str
    figures: int
    slain: int
    fled: int
    prisoners: int
    points: Fraction
    points_left: Fraction
    fates: tuple[tuple[Who, UnitFate], ...]


class BattleReport(Event):
    sides: tuple[SideReport, ...]


def strength(units: Iterable[Combatant]) -> tuple[Fraction, Fraction]:
    """The points still in the fight, and those that began it."""
    left = began = Fraction(0)
    for unit in units:
        left += points(unit, unit.health.standing) if unit.in_fight else 0
        began += points(unit, began_with(unit))
    return left, began


def fate_of(unit: Combatant) -> UnitFate:
    if unit.fallen:
        return "destroyed"
    if not unit.in_fight:
        return "fled" if unit.has("routed") else "taken prisoner"
    return "in flight" if unit.has(*IN_FLIGHT) else "kept the field"


def _side_report(scene: Scene, side: str, units: list[Combatant]) -> SideReport:
    left, began = strength(units)
    troops = [unit for unit in units if not unit.stats.is_object]
    return SideReport(
        side=side,
        figures=sum(map(began_with, troops)),
        slain=sum(began_with(unit) - unit.health.standing for unit in troops),
        fled=sum(unit.health.standing for unit in troops if fate_of(unit) == "fled"),
        prisoners=sum(unit.health.standing for unit in troops if fate_of(unit) == "taken prisoner"),
        points=began,
        points_left=left,
        fates=tuple((scene.who(unit), fate_of(unit)) for unit in units),
    )


def report_battle(scene: Scene) -> None:
    sides: dict[str, list[Combatant]] = {}
    for unit in scene.combatants.values():
        if not unit.hidden:
            sides.setdefault(unit.side, []).append(unit)
    if sides and scene.rules.spec.has_units:
        scene.emit(BattleReport(sides=tuple(_side_report(scene, side, units) for side, units in sides.items())))
