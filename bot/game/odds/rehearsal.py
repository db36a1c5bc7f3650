"""A scene on which a whole fight is played with nobody watching."""

from bot.game.events import Who
from bot.game.scene import Action, Context, Scene
from bot.game.state import Combatant, Encounter
from bot.rules.refusal import Refusal


class Rehearsal(Scene):
    narrated = False

    def __init__(self, encounter: Encounter, context: Context) -> None:
        super().__init__(encounter, context)
        self.quarry: dict[int, int] = {}
        """Whom each combatant last attacked."""
        self._who: dict[int, Who] = {}

    def who(self, c: Combatant) -> Who:
        if c.id not in self._who:
            self._who[c.id] = Who(id=c.id, name=c.name)
        return self._who[c.id]

    def attempt(self, action: Action) -> bool:
        """Plays it as the referee. A refusal changes nothing."""
        header, combatants = self.header, self._combatants.copy()
        self.version += 1
        self.events = []
        self.dice.begin_action()
        try:
            action.apply(self)
        except Refusal:
            self.header, self.events = header, []
            self._combatants.clear()
            self._combatants.update(combatants)
            return False
        return True
