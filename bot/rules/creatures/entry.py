"""One entry of a bestiary."""

from bot.rules.core import FrozenDict, Lookup, Model
from bot.rules.creatures.cards import Card, Rank, Suit
from bot.rules.creatures.deck import Weakness, Wording


class Entry(Model):
    name: str
    also: tuple[str, ...] = ()
    stats: str
    under: Lookup[str, str] = FrozenDict()
    """Terms that amend `stats`, by ruleset."""
    instead: Lookup[str, str] = FrozenDict()
    """Whole lines that replace `stats`, by ruleset."""
    about: str = ""
    appearing: str | None = None
    deck: tuple[Card, ...] = ()
    deck_rules: tuple[str, ...] = ()
    """The only rulesets in which it has its deck and weaknesses, for a monster that is rank and file in the others."""
    wording: Lookup[Rank, Wording] = FrozenDict()
    area_cues: Lookup[Suit, tuple[str, ...]] = FrozenDict()
    weaknesses: tuple[Weakness, ...] = ()

    def deck_under(self, rules: str) -> tuple[Card, ...]:
        return self.deck if not self.deck_rules or rules in self.deck_rules else ()
