"""The private panel behind the board's Siege button: who acts, and then what they do."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from bot.display.core import (
    MENU_CHOICES,
    Button,
    Choice,
    Control,
    Menu,
    Message,
    Panel,
    bold,
    combatants,
    in_rows,
    small,
)
from bot.display.core.combatants import LineOf
from bot.display.siege.buttons import packed
from bot.game.act.trial import objection
from bot.game.core import Combatant, Encounter, Ref, Sight
from bot.game.siege.assault import Assault
from bot.game.siege.attack import SiegeAttack
from bot.game.siege.defense import Defend
from bot.game.siege.orders import Order
from bot.game.siege.possible_orders import loose_shots, orders_for
from bot.game.siege.sailing import Anchor, Cross, Ignite
from bot.rules.core import Refusal, capitalized
from bot.rules.siege import is_ship

CHOOSE, LOOSE_ENGINE = -1, -2
MOST_MENUS = 4
_MOST = MOST_MENUS * MENU_CHOICES
_METHODS = {
    "ladders": "Raise a ladder against {}",
    "tower": "Roll a tower up to {}",
    "mine": "Dig a mine under {}",
    "fill moat": "Fill the moat of {}",
    "breach": "Storm the gap in {}",
    "clear breach": "Clear the gap in {}",
    "withdraw": "Draw back from {}",
    "stones": "Drop stones from {}",
    "oil": "Pour oil from {}",
    "push ladder": "Push a ladder off {}",
    "disable ram": "Disable the ram at {}",
    "countermine": "Countermine under {}",
    "block breach": "Block the gap in {}",
}


def siege_button(sight: Sight) -> Iterator[Control]:
    objects = [c for c in sight.combatants.values() if c.stats.is_object]
    if objects:
        yield Button("Ships" if all(is_ship(c.stats) for c in objects) else "Siege", "siege-panel", (0,))


def _choice(sight: Sight, order: Order) -> Choice:
    def name(ref: Ref | None) -> str:
        return sight[ref].name if isinstance(ref, int) else ""

    about = None
    match order:
        case SiegeAttack():
            label = f"{capitalized(order.engine)} at {name(order.target)}"
        case Assault():
            label = _METHODS[order.method].format(name(order.target))
        case Defend():
            label, about = _METHODS[order.method].format(name(order.name)), name(order.target) or None
        case Cross():
            label = {"embark": "Embark on {}", "board": "Board {}", "disembark": "Go ashore"}[order.how]
            label = label.format(name(order.ship))
        case Anchor():
            label = "Drop anchor" if order.down else "Weigh anchor"
        case Ignite():
            label = "Fire breaks out aboard"
        case _:
            label = "Sail one move"
    return Choice(label, packed(order), about)


def _menus(label: str, verb: str, args: tuple[int, ...], choices: Sequence[Choice]) -> list[Control]:
    """Each has its number among the arguments, since no two controls may share an id."""
    starts = range(0, min(len(choices), _MOST), MENU_CHOICES)
    return [
        Menu(f"{label} (more)" if at else label, verb, (*args, at), tuple(choices[at : at + MENU_CHOICES]))
        for at in starts
    ]


def _panel(encounter: Encounter, text: str, choices: int, controls: list[Control]) -> Message:
    rest = f"\n{small('There are more than fit here: /siege and /ship take any name.')}" * (choices > _MOST)
    return Message([Panel(text + rest)], in_rows(controls), encounter_id=encounter.id)


def siege_panel(encounter: Encounter, sight: Sight, wanted: int, line_of: LineOf) -> Message:
    """`wanted` is a combatant's id, one of the two constants, or 0 for whoever is plainly meant."""
    if wanted == LOOSE_ENGINE:
        return _target_picker(encounter, sight)
    if wanted > 0:
        return _orders(encounter, sight, sight.own(wanted), line_of)
    mine = sorted(filter(sight.controls, sight.visible()), key=lambda c: (not c.stats.is_object, c.player is not None))
    able = list(islice((c for c in mine if next(orders_for(sight, c), None)), _MOST + 1))
    if len(able) == 1 and not sight.is_referee:
        return _orders(encounter, sight, able[0], line_of)
    if not able and not sight.is_referee:
        raise Refusal("You have nobody here with an engine to fire, a wall to storm or hold, or a ship to take.")
    controls = _menus("Who acts?", "siege-who", (), [combatants.target_choice(sight, c) for c in able])
    if sight.is_referee:
        controls.append(Button("An engine not on the board", "siege-panel", (LOOSE_ENGINE,)))
    return _panel(encounter, "Who acts?", len(able), controls)


def order_menus(encounter: Encounter, sight: Sight, label: str, orders: Iterable[Order]) -> list[Control]:
    """Of those orders that are legal just now. Shots come last, as there can be very many."""
    first = islice(sorted(orders, key=lambda order: isinstance(order, SiegeAttack)), _MOST)
    choices = [_choice(sight, order) for order in first if objection(sight, order) is None]
    return _menus(label, "siege-order", (encounter.version,), choices)


def _order_menus(encounter: Encounter, sight: Sight, text: str, orders: list[Order]) -> Message:
    controls = order_menus(encounter, sight, "Give an order", orders)
    text += "\nWhat are the orders?" if controls else "\nThere is no order to give there just now."
    return _panel(encounter, text, len(orders), [*controls, Button("Someone else", "siege-panel", (CHOOSE,))])


def _orders(encounter: Encounter, sight: Sight, doer: Combatant, line_of: LineOf) -> Message:
    return _order_menus(encounter, sight, line_of(sight, doer), list(orders_for(sight, doer)))


def _target_picker(encounter: Encounter, sight: Sight) -> Message:
    sight.require_referee("fire an engine that is not on the board")
    targets = sorted((c for c in sight.visible() if c.in_fight), key=lambda c: not c.stats.is_object)
    controls = _menus("At what?", "siege-target", (), [combatants.target_choice(sight, c) for c in targets])
    return _panel(encounter, "At what?", len(targets), [*controls, Button("Someone else", "siege-panel", (CHOOSE,))])


def engine_picker(encounter: Encounter, sight: Sight, target: int) -> Message:
    sight.require_referee("fire an engine that is not on the board")
    found = sight.find(target)
    return _order_menus(encounter, sight, f"The target is {bold(found.name)}.", list(loose_shots(sight, found)))
