"""How far a unit moves."""

from bot.rules import troop_movement
from bot.rules.fighter import Fighter
from bot.rules.movement import Allowance, March
from bot.rules.options import Options
from bot.rules.troop_movement import Gait, gaits
from bot.rules.wargame import thirty, troops


def gait_of(fighter: Fighter) -> tuple[str, Gait]:
    stats, row = fighter.stats, troops.fantastic(fighter.stats)
    if row and row.kinds:
        if other := troops.variant(fighter, row):
            return row.name.lower(), Gait(move=other.move, charge=other.charge or other.move)
        if not stats.mounted:
            move = row.fly if row.fly and (fighter.has("flying") or not row.move) else row.move or 0
            return row.name.lower(), Gait(move=move, charge=max(row.charge or 0, move))
    if troops.is_peasant(stats):
        # The bestiary's move is for a lone villager.
        stats = stats.but(numbers={})
    if not stats.mounted and "move" not in stats.numbers:
        if stats.has("Swiss") or stats.has("Landsknechte"):
            return "Swiss and Landsknechte", gaits()["swiss and landsknechte"]
        if stats.has("Turk"):
            return "Turk archers", gaits()["turk archers"]
    return troop_movement.gait_of(stats, troops.defends_as(fighter))


def allowance(fighter: Fighter, march: March, options: Options) -> Allowance:
    if options.on("thirty"):
        return troop_movement.allowance("everyone in the Thirty", Gait(move=thirty.MOVE, charge=thirty.MOVE), march)
    row = troops.fantastic(fighter.stats)
    wings = (f"It flies {row.fly} inches.",) if row and row.fly and row.move and not fighter.has("flying") else ()
    return troop_movement.allowance(*gait_of(fighter), march, wings)
