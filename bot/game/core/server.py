"""Who is asking, and what a server keeps outside its encounters."""

from dataclasses import dataclass

from bot.game.core.policy import Actor as Actor
from bot.game.core.policy import Credentials, Right
from bot.rules.core import Model, Option, Refusal, find_option, limits
from bot.rules.core.house import NO_HOUSE_RULES, HouseRules
from bot.rules.creatures import Bestiary, CreatureAction, Entry, Rank, deck_tables
from bot.rules.magic import OwnSpell
from bot.rules.ruleset import DEFAULT_RULES, Ruleset, find_ruleset, rulesets

USUAL = "default"


NOBODY = Actor(user=0)
"""The bot itself, and the public as a reader."""


class Server(Model):
    rules: str = DEFAULT_RULES
    options: dict[str, str] = {}
    referee_role: int | None = None
    ranks: dict[Rank, CreatureAction] = {}
    entries: tuple[Entry, ...] = ()
    spells: tuple[OwnSpell, ...] = ()
    house_rules: HouseRules = NO_HOUSE_RULES
    """They hold while it has no campaign."""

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
        """Its own monsters have only the secrets that they have on every server. Its ranks stay."""
        common = Bestiary()
        known = ((entry, common.exact(entry.name) or Entry(name=entry.name, stats="")) for entry in self.entries)
        return self.but(entries=tuple(own.with_secrets_of(usual) for own, usual in known))

    @property
    def has_secrets(self) -> bool:
        pairs = zip(self.entries, self.without_secrets().entries, strict=True)
        return bool(self.ranks) or any(
            own.but(specials=own.specials or usual.specials) != usual for own, usual in pairs
        )


def every_option(first: str) -> dict[str, Option]:
    """Of every ruleset, as the ruleset named has it where they differ."""
    options: dict[str, Option] = {}
    for rules in (rulesets()[first], *rulesets().values()):
        for name, option in rules.offered.items():
            known = options.get(name, option)
            options[name] = known.but(values=tuple(dict.fromkeys((*known.values, *option.values))))
    return options


@dataclass(frozen=True)
class DefaultsEdit:
    """What is None stays as it is."""

    rules: str | None = None
    option: str | None = None
    value: str | None = None
    referee_role: int | None = None
    no_referee_role: bool = False

    def applied(self, server: Server, actor: Actor) -> Server:
        Credentials(actor).require(Right.CHANGE_SETTINGS)
        server = server.but(
            rules=server.rules if self.rules is None else find_ruleset(self.rules).key,
            referee_role=None if self.no_referee_role else self.referee_role or server.referee_role,
        )
        if self.option is None and self.value is None:
            return server
        if self.option is None or self.value is None:
            raise Refusal(f"Give both option and value. The value {USUAL} goes back to each ruleset's own.")
        offered = every_option(server.rules)
        name = find_option(offered, self.option)
        others = {key: value for key, value in server.options.items() if key != name}
        if self.value.strip().lower() == USUAL:
            return server.but(options=others)
        return server.but(options=others | {name: offered[name].read(name, self.value)})


def with_referee(referees: tuple[int, ...], user: int, *, remove: bool, of: str) -> tuple[int, ...]:
    """One more referee, or one fewer. `of` is `encounter` or `campaign`."""
    if remove != (user in referees):
        raise Refusal(f"They are {'not' if remove else 'already'} a referee of this {of}.")
    referees = tuple(other for other in referees if other != user) if remove else (*referees, user)
    if not 1 <= len(referees) <= limits.REFEREES:
        raise Refusal(f"{'An' if of == 'encounter' else 'A'} {of} needs from 1 to {limits.REFEREES} referees.")
    return referees
