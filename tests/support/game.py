"""An encounter without Discord or a database, for quick tests of the rules in play.

fight = Fight(Aldric="3 HD, sword", vs={"Orc": "1 HD, leather"})
assert "1 hit" in fight.do(Attack("Orc", "Aldric"), "5 1 1")
"""

from bot.display.core.combatants import in_numbers
from bot.display.core.compose import blocks_of
from bot.display.core.text import unformatted
from bot.display.core.wording import Reader
from bot.game.core.scene import Context
from bot.game.core.server import Actor, Server
from bot.game.encounter.combatants import Add
from bot.game.encounter.start_and_end import SetOption, Start, blank
from bot.game.play import play
from bot.rules.core.dice import Dice, read_typed
from tests.support.dice import LoadedDice

REF, ANN, BOB = Actor(1, "ref", manager=True), Actor(2, "ann"), Actor(3, "bob")


class Fight:
    """Keyword arguments are the Party, and `vs` the Foes. Nobody has a player until one is given."""

    def __init__(self, rules="d6", /, *, vs=None, options=None, seed=1, **party):
        self.dice, self.server, self.now = LoadedDice(seed), Server(), 0.0
        self.encounter = blank(1, 1, 1, REF)
        self.do(Start(rules))
        for option, value in (options or {}).items():
            self.do(SetOption(option, value))
        for side, members in (("Party", party), ("Foes", vs or {})):
            for name, stats in members.items():
                self.do(Add(name, stats, side=side))

    def do(self, action, rolled=None, by=REF):
        """What the whole table is told. `events` has the rest."""
        dice = Dice(self.dice, read_typed(rolled, 20) if rolled else ())
        outcome = play(self.encounter, action, Context(by, dice, self.server, self.now))
        self.encounter, self.events = outcome.encounter, outcome.events
        return self.told(Reader(encounter=self.encounter))

    def told(self, reader):
        blocks = blocks_of(self.events, reader)
        lines = (line for block in blocks for line in block.whole)
        return "" if all(block.aside for block in blocks) else unformatted("\n".join(lines))

    def event(self, kind):
        return next(event for event in self.events if isinstance(event, kind))

    def __getitem__(self, name):
        return next(c for c in self.encounter.combatants.values() if c.name == name)

    def health(self, name):
        return in_numbers(self[name].health)
