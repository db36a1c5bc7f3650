"""The fantasy roll of the d6 rules: 2d6 + HD against 6 + the creature's HD."""

from bot.rules.combat import Intent, Plan, Roll
from bot.rules.core import Dice, rulebook


class FantasyPlan(Plan):
    hd: int
    creature_hd: int
    intent: Intent = "kill"
    missile: bool = False

    @property
    def target(self) -> int:
        return rulebook().d6.fantasy_base + self.creature_hd

    def margin(self, thrown: int) -> int:
        return thrown + self.hd + self.bonus - self.target

    def hits_for(self, thrown: int) -> int:
        margin = self.margin(thrown)
        if margin == 0:
            return int(self.missile)
        return max(margin, 0) if self.intent == "kill" else 0

    @property
    def hopeless(self) -> bool:
        return self.margin(12) <= 0 and not self.hits_for(12)

    def roll(self, dice: Dice) -> "FantasyRoll":
        return FantasyRoll(plan=self, faces=dice.roll(2))


class FantasyRoll(Roll):
    plan: FantasyPlan

    @property
    def margin(self) -> int:
        return self.plan.margin(sum(self.faces))

    @property
    def hits(self) -> int:
        return self.plan.hits_for(sum(self.faces))
