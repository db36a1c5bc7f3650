"""One entry of a bestiary."""

from bot.rules.core import FrozenDict, Lookup, Model
from bot.rules.creatures.cards import Card, Rank, Suit
from bot.rules.creatures.deck import TableRow, Weakness, Wording
from bot.rules.creatures.repertoire import Repertoire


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
    note: str = ""
    """For keepers alone, since it may tell of treasure or tricks."""
    specials: tuple[str, ...] = ()
    """Its special attacks and defenses, in the words that `read_specials` knows."""
    deck: tuple[Card, ...] = ()
    deck_rules: tuple[str, ...] = ()
    """The only rulesets in which it has its deck and weaknesses, for a monster that is rank and file in the others."""
    wording: Lookup[Rank, Wording] = FrozenDict()
    area_cues: Lookup[Suit, tuple[str, ...]] = FrozenDict()
    weaknesses: tuple[Weakness, ...] = ()
    d6: tuple[TableRow, ...] = ()
    """Its own rows of the table for a creature without a deck. The other faces keep their usual ones."""

    @property
    def repertoire(self) -> Repertoire:
        return Repertoire.model_construct(wording=self.wording, area_cues=self.area_cues, d6=self.d6)

    def with_secrets_of(self, other: "Entry") -> "Entry":
        secrets = ("note", "specials", "deck", "wording", "area_cues", "weaknesses", "d6")
        return self.but(**{field: getattr(other, field) for field in secrets})

    def deck_under(self, rules: str) -> tuple[Card, ...]:
        return self.deck if not self.deck_rules or rules in self.deck_rules else ()
