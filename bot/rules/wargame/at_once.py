"""An attack on a figure that falls only to several hits together, as a hero does."""

from pydantic import SerializeAsAny

from bot.rules.attack import Plan, Roll
from bot.rules.dice import Dice


class AllAtOnce(Plan):
    attack: SerializeAsAny[Plan]
    needed: int

    def roll(self, dice: Dice) -> "AllAtOnceRoll":
        rolled = self.attack.roll(dice)
        return AllAtOnceRoll(faces=rolled.faces, attack=rolled, needed=self.needed)


class AllAtOnceRoll(Roll):
    attack: SerializeAsAny[Roll]
    needed: int

    @property
    def hits(self) -> int:
        """The figures felled."""
        return self.attack.hits // self.needed
