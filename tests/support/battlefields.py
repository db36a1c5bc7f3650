"""Generated fields and orders, which can be laid out as they are, mirrored or turned."""

import random
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from bot.game.core import Action
from bot.game.encounter.combatants import Add
from bot.game.map.setting_up import LayTerrain, PlacePiece, StartMap
from bot.game.map.table import on_the_table, piece_of, set_down
from bot.game.orders.standing import GiveOrder
from bot.game.turns.phases import Next
from bot.rules.core import Refusal
from bot.rules.map.field import square_name
from bot.rules.map.piece import COMPASS
from tests.support.game import Fight

SIDE = 14
"""The table is square, so that it is the same table when it is turned."""
ARMY = (
    *("8x heavy horse", "6x medium horse, lance", "20x heavy foot", "12x light foot, short bow", "9x armored foot"),
    *("24x light foot, levies", "10x light foot, crossbow", "commander, medium horse", "hero, heavy foot"),
)
PARTY = ("fighter 3, sword, chain", "fighter 2, longbow", "5x, 1 HD, spear", "9x, 1 HD, sword", "4 HD, club")
GROUND = ("woods", "marsh", "hill", "rough", "wall", "road", "river")
DOINGS = ("advance", "advance", "charge", "charge", "go", "go", "square", "face", "files", "hold", "withdraw", "shoot")


class Laying(NamedTuple):
    point: Callable = lambda x, y, size: (x, y)
    facing: Callable = lambda way: way

    def square(self, at):
        return square_name(self.point(*at, SIDE - 1))


AS_IT_IS = Laying()
MIRRORED = Laying(lambda x, y, size: (size - x, y), lambda way: -way % 8)
TURNED = Laying(lambda x, y, size: (size - y, x), lambda way: (way + 2) % 8)


@dataclass(frozen=True)
class Nudge(Action):
    """Off the middle of its square, where two ways could be exactly as good and neither be the mirror of itself."""

    label = "placing"

    name: str
    by: tuple

    def apply(self, scene):
        piece = piece_of(scene.find(self.name))
        set_down(scene, scene.find(self.name).id, piece.to((piece.x + self.by[0], piece.y + self.by[1])))


class Battlefield:
    def __init__(self, seed, laying=AS_IT_IS, rules="wargame", turns="simultaneous"):
        self.chance, self.laying = random.Random(seed), laying
        self.fight = fight = Fight(rules, seed=seed, options={"turns": turns})
        fight.do(StartMap(f"{SIDE}x{SIDE}"))
        for _ in range(self.chance.randrange(5)):
            (x, y), kind = self._square(), self.chance.choice(GROUND)
            patch = {(min(x + east, SIDE - 1), min(y + south, SIDE - 1)) for east in (0, 1) for south in (0, 1)}
            fight.do(LayTerrain(kind, ", ".join(map(laying.square, patch))))
        for at in range(self.chance.randrange(4, 10)):
            self._bring(f"Unit {'abcdefghi'[at]}", self.chance.choice(ARMY if rules == "wargame" else PARTY), at % 2)
        fight.do(Next())

    def _square(self):
        return self.chance.randrange(1, SIDE - 1), self.chance.randrange(1, SIDE - 1)

    def _bring(self, name, stats, side):
        """One who has no room at the square that was drawn is left out."""
        before, facing = self.fight.encounter, COMPASS[self.laying.facing(self.chance.randrange(8))]
        at = self.laying.square(self._square())
        nudge = self.laying.point(self.chance.uniform(-0.2, 0.2), self.chance.uniform(-0.2, 0.2), 0)
        try:
            self.fight.do(Add(name, stats, side=("Red", "Blue")[side]))
            self.fight.do(PlacePiece(name, at, facing))
            self.fight.do(Nudge(name, nudge))
        except Refusal:
            self.fight.encounter = before

    def orders(self):
        """One for each who is left, though not all will be accepted."""
        units = [c for c in self.fight.encounter.combatants.values() if c.in_fight]
        return [self._order(unit, units) for unit in units]

    def _order(self, unit, units):
        doing, foe = self.chance.choice(DOINGS), self.chance.choice([c for c in units if c.side != unit.side] or units)
        match doing:
            case "charge" | "shoot":
                return GiveOrder(doing, unit.id, foe.id, for_one_turn=True)
            case "go":
                return GiveOrder("go", unit.id, self.chance.choice(units).id, half=self.chance.random() < 0.2)
            case "square":
                return GiveOrder("go", unit.id, self.laying.square(self._square()))
            case "face":
                return GiveOrder("go", unit.id, facing=self.laying.facing(self.chance.randrange(8)))
            case "files":
                return GiveOrder("go", unit.id, files=self.chance.randrange(1, 9))
        return GiveOrder(doing, unit.id, for_one_turn=True)

    def play_a_turn(self, shuffle=None):
        orders = self.orders()
        if shuffle:
            shuffle(orders)
        for order in orders:
            with suppress(Refusal):
                self.fight.do(order)
        return self.fight.do(Next(whole_turn=True))

    def pieces(self):
        return {c.name: piece_of(c) for c in on_the_table(self.fight.encounter)}


def laid_out(rules, red, blue, ground=None, **options):
    """A fight in its first turn. Each name has its stats and its post, such as "H4 S 5" for five files facing south."""
    fight = Fight(rules, options=options)
    fight.do(StartMap())
    for kind, squares in (ground or {}).items():
        fight.do(LayTerrain(kind, squares))
    for side, members in (("Red", red), ("Blue", blue)):
        for name, (stats, post) in members.items():
            at, facing, *files = post.split()
            fight.do(Add(name, stats, side=side))
            fight.do(PlacePiece(name, at, facing, *map(int, files)))
    fight.do(Next())
    return fight
