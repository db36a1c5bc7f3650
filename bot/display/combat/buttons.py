"""An attack packed into a button's id, and read back."""

from dataclasses import fields

from pydantic import TypeAdapter

from bot.display.core import ARGUMENTS_LENGTH, Button, Style
from bot.game.combat.attack import Attack

# The letters are in buttons already posted, so none may change its meaning.
_LETTERS = {
    "missile": "m",
    "figures": "f",
    "weapon": "w",
    "mode": "o",
    "angle": "a",
    "charge": "c",
    "intent": "i",
    "goal": "g",
    "aim": "p",
    "distance": "r",
    "indirect": "n",
    "cover": "v",
    "pass_through": "t",
    "bonus": "b",
    "extra_dice": "x",
    "regardless": "y",
    "woods": "d",
}
_USUAL = {field.name: field.default for field in fields(Attack) if field.name in _LETTERS}
_ATTACK = TypeAdapter(Attack)


def attack_button(label: str, attack: Attack, style: Style = "secondary") -> list[Button]:
    """One button, or none for an attack with too many particulars to fit."""
    assert isinstance(attack.target, tuple)
    changed = {name: value for name, usual in _USUAL.items() if (value := getattr(attack, name)) != usual}
    particulars = [f"{_LETTERS[name]}{1 if value is True else value}" for name, value in changed.items()]
    args = (attack.seen or 0, attack.attacker or 0, ".".join(map(str, attack.target)), *particulars)
    fits = len(":".join(map(str, args)).encode()) <= ARGUMENTS_LENGTH and not any(":" in text for text in particulars)
    return [Button(label, "attack", args, style)] if fits else []


def read_attack(seen: str, attacker: str, targets: str, *particulars: str) -> Attack:
    names = {letter: name for name, letter in _LETTERS.items()}
    values = {"seen": int(seen), "attacker": int(attacker), "target": tuple(map(int, targets.split(".")))}
    return _ATTACK.validate_python(values | {names[text[0]]: text[1:] for text in particulars})
