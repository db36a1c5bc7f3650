"""One action on one encounter."""

from bot.game.core import Action, Context, DiceTyped, Encounter, Outcome, Scene
from bot.rules.core import Refusal


def play(encounter: Encounter, action: Action, context: Context) -> Outcome:
    """The new state and what happened, or a refusal."""
    scene = Scene(encounter, context)
    if not action.open_to_players:
        scene.require_referee()
    if context.dice.has_typed and not scene.is_referee and not scene.options.on("player_dice"):
        raise Refusal("Only the referee can type dice here, unless they turn on player_dice. Leave out rolled.")
    scene.action_to_dry_run = action
    action.apply(scene)
    scene.sequence.action_ends(scene)
    context.dice.finish()
    if context.dice.has_typed:
        scene.emit(DiceTyped())
    context.dice.secret |= bool(context.dice.generated) and _hides_dice(scene)
    return scene.outcome()


def _hides_dice(scene: Scene) -> bool:
    if any(waiting not in scene.before.header.waiting for waiting in scene.header.waiting):
        return True
    return any(e.audience != "table" or any(who.hidden or who.veiled for who in e.people) for e in scene.events)
