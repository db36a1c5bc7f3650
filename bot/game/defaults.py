"""A server's defaults for new encounters and campaigns."""

from dataclasses import dataclass

from bot.game.server import Actor, Server
from bot.rules.options import Option, find_option
from bot.rules.refusal import Refusal
from bot.rules.ruleset import find_ruleset, rulesets

USUAL = "default"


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
        if not actor.manager:
            raise Refusal(
                "Only members with Manage Server can change this server's settings. "
                "A referee changes one encounter's with /encounter set."
            )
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
