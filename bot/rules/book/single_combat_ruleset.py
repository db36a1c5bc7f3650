"""Single combat as Chainmail prints it, for every ruleset that keeps the book's parries and order of blows."""

from bot.rules.book import blow_order, parry_bands
from bot.rules.book.individual_missiles import shots_allowed
from bot.rules.book.throws import ThrowsRoll
from bot.rules.combat import Approach, Conduct, FirstBlow, Intent, Mode, Parry, Roll, Strike
from bot.rules.core import Dice, Fighter, Options
from bot.rules.ruleset import Ruleset


class SingleCombatRuleset(Ruleset):
    def intents(self, mode: Mode) -> tuple[Intent, ...]:
        return ("unhorse",) if mode == "man-to-man" else ()

    def reminders(self, attacker: Fighter, strike: Strike, conduct: Conduct) -> tuple[str, ...]:
        reloading = strike.missile and strike.weapon is not None and not shots_allowed(strike.weapon, conduct)
        bent = {
            "is surprised, and the other side has a free action first.": attacker.has("surprised"),
            "was attacked from the rear, and has no return blow in this round.": conduct.taken_from_behind,
            "is still reloading: a heavy crossbow fires every other turn.": reloading,
            "has moved, and pass-through fire is for those who stand still.": strike.pass_through and conduct.moved,
        }
        return tuple(text for text, applies in bent.items() if applies)

    def parry_bar(self, attacker: Fighter, defender: Fighter, strike: Strike, options: Options) -> str | None:
        return self.bars_all_parries(options) or parry_bands.parry_bar(attacker, defender, strike)

    def parry_cost(self, attacker: Fighter, defender: Fighter, strike: Strike) -> int:
        return parry_bands.parry_cost(attacker, defender, strike)

    def parry_terms(self, attacker: Fighter, defender: Fighter, strike: Strike) -> str:
        return parry_bands.terms(attacker, defender, strike)

    def parry(
        self, roll: Roll, attacker: Fighter, defender: Fighter, strike: Strike, options: Options, dice: Dice
    ) -> Parry:
        assert isinstance(roll, ThrowsRoll)
        return parry_bands.parry(roll, attacker, defender, strike)

    def first_blow(
        self, attacker: Fighter, defender: Fighter, approach: Approach, options: Options, dice: Dice
    ) -> FirstBlow:
        return blow_order.first_blow(attacker, defender, approach)
