"""Who is asking, and what a server keeps outside its encounters."""

from dataclasses import dataclass

from bot.rules.bestiary import Bestiary, Entry
from bot.rules.cards import Rank
from bot.rules.deck import CreatureAction, deck_tables
from bot.rules.model import Model
from bot.rules.ruleset import DEFAULT_RULES, Ruleset


@dataclass(frozen=True)
class Actor:
    user: int
    name: str = ""
    manager: bool = False
    """Has Manage Server."""
    roles: frozenset[int] = frozenset()


NOBODY = Actor(user=0)
"""The bot itself, and the public as a reader."""


class Server(Model):
    rules: str = DEFAULT_RULES
    options: dict[str, str] = {}
    referee_role: int | None = None
    ranks: dict[Rank, CreatureAction] = {}
    entries: tuple[Entry, ...] = ()

    @property
    def bestiary(self) -> Bestiary:
        return Bestiary(self.entries)

    def action_of(self, rank: Rank) -> CreatureAction:
        return self.ranks.get(rank) or deck_tables().ranks[rank]

    def options_under(self, rules: Ruleset) -> dict[str, str]:
        """Two rulesets may give one option different values."""
        offered = ((name, value, rules.offered[name]) for name, value in self.options.items() if name in rules.offered)
        return {name: value for name, value, option in offered if option.kind != "choice" or value in option.values}

    def without_secrets(self) -> "Server":
        """Its own monsters have only the decks and weaknesses that they have on every server."""
        common = Bestiary()
        known = ((entry, common.exact(entry.name) or Entry(name=entry.name, stats="")) for entry in self.entries)
        return self.but(entries=tuple(own.but(deck=usual.deck, weaknesses=usual.weaknesses) for own, usual in known))

    @property
    def has_secrets(self) -> bool:
        return self.entries != self.without_secrets().entries

    def is_keeper(self, actor: Actor) -> bool:
        return actor.manager or self.referee_role in actor.roles
