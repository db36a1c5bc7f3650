"""One action on one encounter."""

from collections.abc import Sequence

from bot.game.core import STAGED, Action, Context, DiceTyped, Encounter, Event, Outcome, Scene
from bot.game.core.events import Guidance, HouseRuled
from bot.rules.core import Refusal, agreeing, rulebook
from bot.rules.core.dice import OutOfStep
from bot.rules.house import house_rules


def play(encounter: Encounter, action: Action, context: Context) -> Outcome:
    """The new state and what happened, or a refusal."""
    # Stat lines meet under whatever rules hold where they were typed.
    house = rulebook().house_rules if encounter.id == STAGED else encounter.header.house_rules
    if not house.figures:
        with house_rules(house):
            return _played(encounter, action, context).outcome()
    echo = context.for_an_echo()
    with house_rules(house):
        scene = _played(encounter, action, context)
    with house_rules(house.but(figures=())):
        try:
            by_the_book: Scene | None = _played(encounter, action, echo)
        except (Refusal, OutOfStep):
            by_the_book = None
    _note_house_rules(scene, by_the_book)
    return scene.outcome()


def _note_house_rules(scene: Scene, by_the_book: Scene | None) -> None:
    """Playing it twice tells whether a changed figure was used, with no rule having to keep track."""
    earlier, usual = scene.before.header.waiting, by_the_book.header.waiting if by_the_book else ()
    if fresh := [each for each in scene.header.waiting if each not in earlier and each not in usual]:
        # Its dice are secret, so the note waits until it lands.
        scene.set(waiting=tuple(w.but(by_house_rule=True) if w in fresh else w for w in scene.header.waiting))
    still_waiting = {each.token for each in scene.header.waiting}
    landed = any(each.by_house_rule and each.token not in still_waiting for each in earlier)
    told, would_be = scene.events, by_the_book.events if by_the_book else []
    public = _public(told) and (landed or _public(told) != _public(would_be))
    if (public or (landed and told) or told != would_be) and HouseRuled() not in told:
        scene.emit(HouseRuled(secret=not public))


def _public(events: Sequence[Event]) -> list[Event]:
    return [event for event in events if event.audience == "table" and not event.incidental]


def _played(encounter: Encounter, action: Action, context: Context) -> Scene:
    scene = Scene(encounter, context)
    scene.hosting = action.sets_up and scene.may_set_up
    if not action.open_to_players:
        scene.require_referee()
    if context.dice.has_typed and not scene.is_referee and not scene.options.on("player_dice"):
        raise Refusal("Only the referee can type dice here, unless they turn on player_dice. Leave out rolled.")
    scene.action_to_dry_run = action
    action.apply(scene)
    if scene.header.is_unrefereed:
        _require_fair_play(scene, action)
    scene.sequence.action_ends(scene)
    context.dice.finish()
    if context.dice.has_typed:
        scene.emit(DiceTyped())
    context.dice.secret |= bool(context.dice.generated) and _hides_dice(scene)
    return scene


def _require_fair_play(scene: Scene, action: Action) -> None:
    """With no referee, there is nobody to allow a bonus or a bent rule."""
    if ruled := next((name for name in action.rulings if getattr(action, name) > 0), None):
        raise Refusal(f"With no referee, nobody can grant a bonus. Leave out {ruled}.")
    for event in scene.events:
        if isinstance(event, Guidance) and event.bends_a_rule:
            about = (
                f"{event.about.name} {agreeing(event.text, plural=event.about.plural)}" if event.about else event.text
            )
            raise Refusal(f"With no referee, no rule can be bent: {about}")


def _hides_dice(scene: Scene) -> bool:
    if any(waiting not in scene.before.header.waiting for waiting in scene.header.waiting):
        return True
    return any(e.audience != "table" or any(who.hidden or who.veiled for who in e.people) for e in scene.events)
