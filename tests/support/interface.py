"""Every name that users type or have stored, as flat lists."""

import argparse

from bot import cli
from bot.rules.core.model import Tagged
from bot.rules.ruleset import rulesets
from bot.settings import Settings, variable_of
from cogs.runtime import presses


def _commands(table):
    for command, options in table.commands().items():
        yield f"/{command}"
        for name, option in options.items():
            kind = f"/{command} {name} (type {option['type']})"
            yield kind
            yield from (f"{kind} = {choice['value']}" for choice in option.get("choices", ()))


def required_options(table):
    return sorted(
        f"/{command} {name}"
        for command, options in table.commands().items()
        for name, option in options.items()
        if option.get("required")
    )


def _command_line(parser, path="chainmail"):
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, subcommand in action.choices.items():
                yield f"{path} {name}"
                yield from _command_line(subcommand, f"{path} {name}")
        else:
            yield from (f"{path} {flag}" for flag in action.option_strings or [f"<{action.dest}>"])


def interface(table):
    stored = {name: kind for name, kind in Tagged.classes.items() if kind.__module__.startswith("bot.")}
    names = {
        "commands": _commands(table),
        "buttons": presses._HANDLERS,
        "encounter options": (f"{key} {name}" for key, rules in rulesets().items() for name in rules.offered),
        "command line": _command_line(cli._parser()),
        "settings": map(variable_of, Settings.model_fields),
        "stored classes": stored,
        "stored fields": (f"{name}.{field}" for name, kind in stored.items() for field in kind.model_fields),
    }
    return {kind: sorted(found) for kind, found in names.items()}
