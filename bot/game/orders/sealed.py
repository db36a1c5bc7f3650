"""Under `turns:simultaneous`, what a player would do at once becomes a sealed order."""

from bot.game.combat.attack import Attack
from bot.game.core import Action, Combatant, Scene, View
from bot.game.map import substitutes
from bot.game.map.table import is_simultaneous
from bot.game.movement import Move
from bot.game.orders.standing import GiveOrder
from bot.game.wargame.engaging import Charge
from bot.rules.core import Refusal
from bot.rules.map.piece import read_facing


def _must_wait(view: View) -> bool:
    return is_simultaneous(view) and not (view.is_referee or view.steered)


def instead_of(scene: Scene, action: Action) -> Action | None:
    return (_must_wait(scene) and _as_an_order(scene, action)) or substitutes.instead_of(scene, action)


def _as_an_order(scene: Scene, action: Action) -> GiveOrder | None:
    match action:
        case Move(withdraw=True):
            return GiveOrder("withdraw", action.name, for_one_turn=True)
        case Move(position=None, terrain=None) if action.to or action.facing or action.files or action.charge:
            facing = None if action.facing is None else read_facing(action.facing)
            return GiveOrder("charge" if action.charge else "go", action.name, action.to, False, facing, action.files)
        case Charge():
            return GiveOrder("charge", action.name, action.target)
        case Attack(missile=True, distance=None, figures=None) if not isinstance(action.target, tuple):
            return GiveOrder("shoot", action.attacker, action.target, for_one_turn=True)
    return None


def refuse_to_act_early(scene: Scene, doer: Combatant, deed: str) -> None:
    if deed in ("move", "shoot", "pass-through", "melee", "siege") and _must_wait(scene):
        raise Refusal("In a simultaneous turn, everything happens once all the orders are in. Press Orders.")
