"""What becomes of an ordinary command when there is a map."""

from bot.game.combat.attack import Attack
from bot.game.core import Action, Combatant, Scene
from bot.game.creatures.nature import find_creature
from bot.game.map import melees, moving, routes
from bot.game.map.breath import Breathe, can_breathe
from bot.game.map.moving import MapMove
from bot.game.map.routes import Aim
from bot.game.map.table import Placed, gap_between, has_map
from bot.game.movement import Move
from bot.game.wargame.engaging import Charge
from bot.game.wargame.melee import Melee
from bot.rules.core import Refusal
from bot.rules.movement import March
from bot.rules.siege import is_ship


def instead_of(scene: Scene, action: Action) -> Action | None:
    if not has_map(scene):
        if isinstance(action, Move) and (action.to, action.facing, action.files) != (None, None, None):
            raise Refusal("To, facing and files need a map, and this encounter has none. Leave them out.")
        return None
    match action:
        case Move():
            return _move(scene, action)
        case Charge():
            return MapMove(action.name, moving.aim_of(scene, Move(to=action.target, charge=True)))
        case Melee() if not isinstance(action.attacker, tuple):
            return _joining(scene, scene.find_all(action.attacker), scene.find_all(action.target), action)
        case Attack(missile=True) if can_breathe(scene, dragon := scene.own(action.attacker, "attacker")):
            return Breathe(dragon.id, scene.find_all(action.target)[0].id)
        case Attack(missile=False) if scene.rules.spec.has_units and action.attacker is not None:
            return _joining(scene, scene.find_all(action.attacker), scene.find_all(action.target), action)
    return None


def _move(scene: Scene, move: Move) -> Action | None:
    if move.toward is not None:
        return MapMove(move.name, Aim(target=scene.find(move.toward).id))
    if move.position is None:
        aim = moving.aim_of(scene, move)
        return None if aim == Aim() and is_ship(scene.own(move.name).stats) else MapMove(move.name, aim)
    if move.to is not None:
        raise Refusal("Give a position or a place to go to, and not both.")
    mover, creature = scene.own(move.name), find_creature(scene, move.creature)
    if scene.is_referee or move.position == "far" or not (mover.part(Placed) and creature.part(Placed)):
        return None
    # From too far off, choosing a position is a move towards it.
    reach = routes.inches_of(scene, mover, March(pace=move.pace)) * routes.move_left(scene, mover)
    return MapMove(mover.id, Aim(target=creature.id)) if gap_between(mover, creature) > max(reach, 1) else None


def _joining(scene: Scene, units: list[Combatant], targets: list[Combatant], then: Attack | Melee) -> Action | None:
    if len(units) == len(targets) == 1 and (route := melees.way_to_join(scene, units[0], targets[0])):
        return melees.JoinIn(units[0].id, targets[0].id, route, then)
    return None
