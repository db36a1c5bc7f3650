"""Where walls, engines and ships depart from troops: the words for their state, their moves and their morale."""

from collections.abc import Iterator

from bot.game.core import Combatant, Scene, View
from bot.game.movement import Moved
from bot.game.siege import vessels
from bot.game.siege.sailing import sail
from bot.rules.core import Refusal
from bot.rules.movement import March
from bot.rules.siege import engine_allowance, is_collapsing, is_ship, is_wall, ships


def state_words(view: View, combatant: Combatant) -> Iterator[str]:
    stats = combatant.stats
    if combatant.fallen and stats.is_object:
        yield "sunk" if is_ship(stats) else "breached" if is_wall(stats) else "wrecked"
    elif is_ship(stats) and view.is_veiled(combatant):
        yield from ["slowed"] * bool(vessels.vessel(combatant).lost_move)
    elif is_ship(stats):
        yield f"Move {vessels.move_left(combatant)}/{ships.full_move(stats)}"
    elif is_collapsing(combatant):
        yield "collapsing"


def words_for_damage(view: View, combatant: Combatant) -> Iterator[str]:
    return ("sinks" if word == "sunk" else word for word in state_words(view, combatant))


def words_for_fate(view: View, combatant: Combatant) -> Iterator[str]:
    if combatant.stats.is_object:
        yield from state_words(view, combatant)
        yield from ["abandoned"] * (vessels.vessel(combatant).abandoned is not None and not combatant.fallen)


def move_object(scene: Scene, mover: Combatant, march: March) -> None:
    if is_wall(mover.stats):
        raise Refusal(f"{mover.name} is a structure, and stays where it is.")
    if is_ship(mover.stats):
        if march != March():
            raise Refusal("A ship takes no terrain, pace or charge. Use /ship move, or ram with /siege attack.")
        return sail(scene, mover, 1)
    allowance = engine_allowance(mover.stats, march, inches=scene.rules.spec.measured_sieges)
    scene.sequence.acting(scene, mover, "move")
    if mover.acts.moved:
        scene.remind(mover, "has already moved in this turn.")
    scene.put(scene[mover.id].did(moved=True))
    return scene.emit(Moved(who=scene.who(mover), allowance=allowance))


def check_ships_crew(scene: Scene, ship: Combatant, bonus: int) -> None:
    vessels.require_crew(ship)
    vessels.check_crew(scene, ship.id, bonus=bonus)
