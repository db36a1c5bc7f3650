"""An order of a siege or a sea fight packed into a button's id or a menu's value, and read back."""

from dataclasses import MISSING, fields

from pydantic import TypeAdapter

from bot.display.core import ARGUMENTS_LENGTH, Button, Style
from bot.game.siege.assault import Assault
from bot.game.siege.attack import SiegeAttack
from bot.game.siege.defense import Defend
from bot.game.siege.orders import Order
from bot.game.siege.sailing import Anchor, Cross, Ignite, Sail

# The letters are in buttons already posted, so none may change its meaning.
_KINDS: dict[str, type[Order]] = {
    "F": SiegeAttack,
    "A": Assault,
    "D": Defend,
    "I": Ignite,
    "N": Anchor,
    "S": Sail,
    "C": Cross,
}
_COMBATANTS = {"target": "t", "attacker": "a", "name": "n", "ship": "s", "troops": "o"}
_LETTERS = _COMBATANTS | {
    "engine": "e",
    "method": "m",
    "how": "h",
    "bonus": "b",
    "size": "z",
    "suitability": "u",
    "movement": "v",
    "split": "p",
    "scatter": "c",
    "distance": "r",
    "crew": "w",
    "figures": "f",
    "lands": "l",
    "down": "d",
    "count": "k",
    "moves": "g",
}


def packed(order: Order) -> str:
    """Its combatants must be given by id. `seen` travels apart."""
    kind = next(letter for letter, known in _KINDS.items() if isinstance(order, known))
    values = ((f, getattr(order, f.name)) for f in fields(order) if f.name != "seen")
    given = ((f.name, value) for f, value in values if f.default is MISSING or value != f.default)
    return ".".join([kind, *(f"{_LETTERS[name]}{int(v) if isinstance(v, bool) else v}" for name, v in given)])


def read_order(seen: str, code: str) -> Order:
    kind, *particulars = code.split(".")
    names = {letter: name for name, letter in _LETTERS.items()}
    values = {names[text[0]]: int(text[1:]) if names[text[0]] in _COMBATANTS else text[1:] for text in particulars}
    return TypeAdapter(_KINDS[kind]).validate_python(values | {"seen": int(seen)})


def order_button(label: str, order: Order, style: Style = "secondary") -> list[Button]:
    """One button, or none for an order with too many particulars to fit."""
    args = (order.seen or 0, packed(order))
    return [Button(label, "siege", args, style)] if len(f"{args[0]}:{args[1]}") <= ARGUMENTS_LENGTH else []
