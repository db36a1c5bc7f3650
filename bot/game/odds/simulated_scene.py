"""A scene on which a whole fight is played with nobody watching."""

import math
from functools import cached_property
from typing import NamedTuple

from bot.game.core import Action, Combatant, Context, Encounter, Scene, Who
from bot.game.siege.vessels import vessel
from bot.rules.core import Dice, Options, Refusal
from bot.rules.ruleset import Ruleset


class EndlessDice(Dice):
    """They serve a whole simulation, in which a horde need not attack a few figures at a time."""

    most = math.inf


class Ending(NamedTuple):
    sides: frozenset[str]
    """Those still in the fight."""
    fallen: frozenset[int]
    turns: int


class SimulatedScene(Scene):
    narrated = False

    def __init__(self, encounter: Encounter, context: Context) -> None:
        super().__init__(encounter, context)
        self.last_foe: dict[int, int] = {}
        """Whom each combatant last attacked."""
        self.has_objects = any(c.stats.is_object for c in self.combatants.values())
        self._manned = {c.side for c in self.in_the_open() if not c.stats.has("structure")}
        self._who: dict[int, Who] = {}

    @cached_property
    def rules(self) -> Ruleset:
        return self.header.ruleset

    @cached_property
    def options(self) -> Options:
        return self.header.settings

    def who(self, c: Combatant) -> Who:
        if c.id not in self._who:
            self._who[c.id] = Who(id=c.id, name=c.name)
        return self._who[c.id]

    def contenders(self) -> list[str]:
        """The sides still in the fight. Neither an abandoned ship nor the walls of a fallen garrison keep one in."""
        if not self.has_objects:
            return self.sides()
        holding = (c for c in self.in_the_open() if not (c.stats.has("structure") and c.side in self._manned))
        return list(dict.fromkeys(c.side for c in holding if not vessel(c).abandoned))

    def attempt(self, action: Action) -> bool:
        """Plays it as the referee. A refusal changes nothing."""
        header, combatants = self.header, self._combatants.copy()
        self.before = Encounter(0, 0, 0, self.version, header, combatants)
        self.version += 1
        self.events = []
        try:
            action.apply(self)
        except Refusal:
            self.header, self.events = header, []
            self._combatants.clear()
            self._combatants.update(combatants)
            return False
        return True
