"""Moves, and positions round a creature."""

from collections.abc import Iterator
from fractions import Fraction

from bot.display.core import MENU_CHOICES, Block, Choice, Menu, Reader, plain, render, small
from bot.display.creatures.bestiary import WHERE
from bot.game.core import Combatant, Sight
from bot.game.creatures.fantasy_combat import Repositioned
from bot.game.creatures.nature import creatures_in, creatures_to_stand_round, nature_of
from bot.game.movement import Moved
from bot.rules.core import capitalized, mixed
from bot.rules.movement import POSITIONS

GOING = {
    "front": "in front of",
    "side": "to the side of",
    "back": "behind",
    "far": "far from",
    "under": "under",
    "on": "on to",
}


@render.register
def _moved(event: Moved, reader: Reader) -> Block:
    allowance = event.allowance
    distance = f"**{mixed(Fraction(allowance.distance))} {allowance.unit}**"
    lines = [f"*{plain(note)}*" for note in allowance.notes]
    lines.append(small(f"That is worked out from: {plain(', '.join(allowance.steps))}."))
    return Block(f"{reader.name(event.who)} may {'charge' if event.charge else 'move'} {distance}", lines)


@render.register
def _repositioned(event: Repositioned, reader: Reader) -> Block:
    if event.creature is None or not reader.knows(event.creature):
        return Block(reader.that(event.who, f"takes a position: **{event.position}**"))
    return Block(f"{reader.that(event.who, 'moves')} {GOING[event.position]} {reader.name(event.creature)}")


def position_tags(sight: Sight, combatant: Combatant) -> Iterator[str]:
    if subdual := nature_of(combatant).subdual:
        yield f"subdual {subdual}"
    if combatant.in_fight and (combatant.positions or combatant.position != "front"):
        foes = [
            c
            for c in creatures_in(sight)
            if c.id != combatant.id and (c.side != combatant.side or c.id in combatant.positions)
        ]
        yield from [combatant.position] * (not foes and combatant.position != "front")
        for creature in foes[:3]:
            position = combatant.position_to(creature.id)
            yield position if len(foes) == 1 else f"{position} ({plain(creature.name)})"


def position_menu(sight: Sight) -> Iterator[Menu]:
    rolled = "climb" in sight.rules.intents("fantasy")
    creatures = creatures_to_stand_round(sight) if sight.header.allows("move") else []
    choices = [
        Choice(
            capitalized(WHERE[position]) + (f": {creature.name}" if len(creatures) > 1 else ""),
            f"{creature.id}.{position}",
            "Takes a successful roll" if rolled and position in ("on", "under") else None,
        )
        for creature in creatures[: MENU_CHOICES // len(POSITIONS)]
        for position in POSITIONS
    ]
    if choices:
        yield Menu("Change position", "position", (), tuple(choices))
