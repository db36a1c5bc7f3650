"""One shot of an engine: 2d6 against a number in the d6 rules, or measured on the table in the book's."""

from bot.rules.combat import Modifier, OutOfReach, Plan, Roll
from bot.rules.core import Dice, Fighter, Refusal, Stats, capitalized, listed, rulebook
from bot.rules.movement import Allowance, March, across, terrains
from bot.rules.siege.tables import Engine, hull_of, is_ship, is_wall, row_of, siege_tables, work_called

BEST_THROW = 12


# This project's own.
MOST_LADDERS = 20


class SiegePlan(Plan):
    """2d6, for one hit."""

    needs: int | None
    """None when no total will do."""
    natural_twelve: bool = False
    """Whether two sixes hit, whatever the total."""

    def hits_for(self, thrown: int) -> int:
        reached = self.needs is not None and thrown + self.bonus >= self.needs
        return int(reached or (self.natural_twelve and thrown == BEST_THROW))

    def roll(self, dice: Dice) -> "SiegeRoll":
        return SiegeRoll(plan=self, faces=dice.roll(2))


class SiegeRoll(Roll):
    plan: SiegePlan

    @property
    def hits(self) -> int:
        return self.plan.hits_for(sum(self.faces))


class MeasuredPlan(Plan):
    """A shot that the players have measured. It lands, unless the scatter dice are thrown and differ."""

    points: int = 0
    """What a hit costs a structure."""
    figures: int = 1
    """How many of a group stand in the hit area."""
    scatter: bool = False

    def roll(self, dice: Dice) -> "MeasuredRoll":
        return MeasuredRoll(plan=self, faces=dice.roll(2) if self.scatter else ())


class MeasuredRoll(Roll):
    plan: MeasuredPlan

    @property
    def drift(self) -> int:
        """In inches: over the mark, or below zero short of it."""
        over, under = self.faces or (0, 0)
        return 0 if over == under else over if over > under else -under

    @property
    def hits(self) -> int:
        return 0 if self.drift else self.plan.figures


def _title(engine: Engine) -> str:
    return capitalized(engine.name if engine.name == engine.column else f"{engine.name} as {engine.column}")


def can_harm(engine: Engine, target: Fighter) -> bool:
    """Only the matrix has targets that are proof against an engine."""
    if not target.stats.is_object or has_defense_points(target):
        return True
    return engine.column in siege_tables().matrix[row_of(target.stats)].needs or engine.cracks_stone


def has_defense_points(target: Fighter) -> bool:
    return target.stats.is_object and not is_ship(target.stats) and target.health.scale == "points"


def matrix_plan(engine: Engine, target: Fighter, applied: tuple[Modifier, ...] = ()) -> SiegePlan:
    name = row_of(target.stats)
    row = siege_tables().matrix[name]
    against = f"a {hull_of(target.stats)} hull" if is_ship(target.stats) else work_called(target.stats)
    if not can_harm(engine, target):
        raise Refusal(
            f"{_title(engine)} cannot harm {target.name}: the table gives Nil against {against}, and no bonus "
            f"changes that. Use a {listed(row.needs, 'or')}."
        )
    return SiegePlan(
        why=f"{_title(engine)} against {against}",
        needs=row.needs.get(engine.column),
        natural_twelve=engine.cracks_stone and row.material.endswith("stone"),
        modifiers=applied,
    )


def creature_plan(engine: Engine, applied: tuple[Modifier, ...] = ()) -> SiegePlan:
    return SiegePlan(
        why=f"{capitalized(engine.name)} against a creature", needs=rulebook().siege.creature_needs, modifiers=applied
    )


def require_in_reach(engine: Engine, inches: int) -> None:
    if engine.reach and not engine.reach[0] <= inches <= engine.reach[1]:
        least, most = engine.reach
        reach = f"from {least} to {most}" if least else f"up to {most}"
        raise OutOfReach(f"That is out of range: a {engine.name} reaches {reach} inches, not {inches}.")


def turns_between_shots(engine: Engine, crew: int) -> int:
    return engine.every + (rulebook().siege.full_crew - crew if engine.is_artillery else 0)


def engine_allowance(stats: Stats, march: March, *, inches: bool) -> Allowance:
    if march.charge or march.terrain == "marsh":
        raise Refusal("An engine can neither charge nor enter a marsh.")
    scale, road = 1 if inches else rulebook().combat.feet_per_inch, terrains()[march.terrain].road
    move = stats.numbers.get("move", rulebook().siege.engine_move)
    steps = (f"engine {move * scale}", *[f"road +{rulebook().siege.road_bonus * scale}"] * road)
    allowance = Allowance(
        distance=(move + rulebook().siege.road_bonus * road) * scale, unit="inches" if inches else "feet", steps=steps
    )
    return across(allowance, march, units_per_inch=scale)


def is_collapsing(wall: Fighter) -> bool:
    health = wall.health
    return (
        is_wall(wall.stats)
        and health.scale == "HD"
        and health.damage > 0
        and health.member_left <= rulebook().siege.collapsing_hd
    )
