"""The functions and classes that other programs may build on, with the arguments that each takes."""

import inspect

from bot.discovery import modules_of
from bot.game.core.events import Event
from bot.game.core.scene import Action
from bot.game.core.state import Part

NAMED_IN_THE_MANUAL = {"play", "Scene", "Context", "Outcome", "Encounter", "Sight", "Hook", "render", "pressed"}
_MARKS = {
    inspect.Parameter.VAR_POSITIONAL: "*",
    inspect.Parameter.VAR_KEYWORD: "**",
    inspect.Parameter.KEYWORD_ONLY: ":",
}


def arguments_of(thing):
    """Such as `one two= :three=`, where `=` marks a default and `:` an argument that must be named."""
    try:
        parameters = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):  # a property, or an exception that takes anything
        return ""
    return " ".join(
        _MARKS.get(each.kind, "") + each.name + "=" * (each.default is not each.empty) for each in parameters
    )


def still_takes(released, today):
    """Whether every call that fitted the released arguments fits today's."""
    old, new = released.split(), today.split()
    placed = [each for each in old if each[0] not in ":*"]
    if any(now not in (was, f"{was}=") for was, now in zip(placed, new, strict=False)):
        return False
    was, now = ({each.strip(":="): each[0] == "*" or each[-1] == "=" for each in side} for side in (old, new))
    return was.keys() <= now.keys() and all(optional or was.get(name) is False for name, optional in now.items())


def _is_promised(module, name, thing):
    if name.startswith("_") or not callable(thing) or getattr(thing, "__module__", None) != module.__name__:
        return False
    in_the_game = inspect.isclass(thing) and issubclass(thing, Action | Event | Part)
    return module.__name__.startswith("bot.rules") or name in NAMED_IN_THE_MANUAL or in_the_game


def _members(kind):
    for name, member in vars(kind).items():
        if not name.startswith(("_", "model_")) and isinstance(member, property | classmethod | type(_members)):
            yield name, getattr(kind, name)


def library():
    """By `module:name`, or `module:Class.member`."""
    found = {}
    for module in (
        each for package in ("bot.rules", "bot.game", "bot.display", "cogs") for each in modules_of(package)
    ):
        for name, thing in vars(module).items():
            if _is_promised(module, name, thing):
                found[f"{module.__name__}:{name}"] = arguments_of(thing)
                for member, value in _members(thing) if inspect.isclass(thing) else ():
                    found[f"{module.__name__}:{name}.{member}"] = arguments_of(value)
    return dict(sorted(found.items()))
