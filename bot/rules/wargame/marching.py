"""How far a unit moves."""

from bot.rules.book import troop_movement
from bot.rules.book.troop_movement import Gait, gaits
from bot.rules.core import Fighter, Options, rulebook
from bot.rules.creatures import Bestiary, built_in
from bot.rules.movement import Allowance, March
from bot.rules.wargame import troops


def _lone_mans_move(kind: str) -> int | None:
    """The bestiary's move for an armed man, which gives way to that of his troop type."""
    if (entry := built_in().get(kind)) is None:
        return None
    stats = Bestiary().stats_of(entry, "wargame")
    return stats.numbers.get("move") if stats.weapons and not stats.has("monster") else None


def gait_of(fighter: Fighter) -> tuple[str, Gait]:
    stats, row = fighter.stats, troops.fantastic(fighter.stats)
    if row and row.kinds:
        if other := troops.variant(fighter, row):
            return row.name.lower(), Gait(move=other.move, charge=other.charge or other.move)
        if not stats.mounted:
            move = row.fly if row.fly and (fighter.has("flying") or not row.move) else row.move or 0
            return row.name.lower(), Gait(move=move, charge=max(row.charge or 0, move))
    if row is None and stats.kind and stats.numbers.get("move") == _lone_mans_move(stats.kind):
        stats = stats.but(numbers={name: value for name, value in stats.numbers.items() if name != "move"})
    if not stats.mounted and "move" not in stats.numbers:
        if troops.is_swiss_drilled(stats):
            return "Swiss and Landsknechte", gaits()["swiss and landsknechte"]
        if stats.has("Turk"):
            return "Turk archers", gaits()["turk archers"]
    return troop_movement.gait_of(stats, troops.defends_as(fighter))


def allowance(fighter: Fighter, march: March, options: Options) -> Allowance:
    if options.on("thirty"):
        return troop_movement.allowance(
            "everyone in the Thirty", Gait(move=rulebook().thirty.move, charge=rulebook().thirty.move), march
        )
    row = troops.fantastic(fighter.stats)
    wings = (f"It flies {row.fly} inches.",) if row and row.fly and row.move and not fighter.has("flying") else ()
    return troop_movement.allowance(*gait_of(fighter), march, wings)
