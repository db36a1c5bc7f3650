"""The scene on which a whole fight is played with nobody watching."""

import math
from functools import cached_property

from bot.game.core import Action, Combatant, Context, Encounter, Scene, Who
from bot.game.orders.carrying_out import roll_what_is_due
from bot.game.siege.vessels import vessel
from bot.rules.core import Dice, Options, Refusal
from bot.rules.ruleset import Ruleset


class EndlessDice(Dice):
    """They serve a whole simulation, in which a horde need not attack a few figures at a time."""

    most = math.inf


class SimulatedScene(Scene):
    narrated = False

    def __init__(self, encounter: Encounter, context: Context) -> None:
        super().__init__(encounter, context)
        self._has_objects = any(c.stats.is_object for c in self.combatants.values())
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
        if not self._has_objects:
            return self.sides()
        holding = (c for c in self.in_the_open() if not (c.stats.has("structure") and c.side in self._manned))
        return list(dict.fromkeys(c.side for c in holding if not vessel(c).abandoned))


def play(scene: SimulatedScene, action: Action) -> bool:
    """As the referee, and then the morale checks that it makes due. A refusal changes nothing."""
    scene.before = Encounter(0, 0, 0, scene.version, scene.header, dict(scene.combatants))
    scene.version += 1
    scene.events = []
    mark = scene.marked()
    try:
        action.apply(scene)
    except Refusal:
        scene.go_back_to(mark)
        return False
    roll_what_is_due(scene)
    return True
