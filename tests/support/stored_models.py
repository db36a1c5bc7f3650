"""Every class that is written to the database or to an export, with the type and the default of each field."""

import dataclasses
import json
import types
import typing

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from bot.files.campaign.archive import Archive
from bot.files.encounter import ExportedEncounter
from bot.game.core.server import Server
from bot.game.encounter.history import Previous
from bot.rules.core.model import Tagged

REQUIRED = "required"


def _fields(kind):
    """The name, type and default of each."""
    if issubclass(kind, BaseModel):
        return [
            (field.alias or name, field.annotation, REQUIRED if field.is_required() else _json(field.get_default()))
            for name, field in kind.model_fields.items()
        ]
    hints = typing.get_type_hints(kind)
    return [
        (field.name, hints[field.name], REQUIRED if field.default is dataclasses.MISSING else _json(field.default))
        for field in dataclasses.fields(kind)
    ]


def _json(default):
    if isinstance(default, BaseModel):  # its own defaults have their own rows
        return default.model_dump_json(exclude_defaults=True)
    return json.dumps(to_jsonable_python(default, fallback=str), ensure_ascii=False)


def _shapes(annotation, met, within=""):
    """Each shape that a value may take, such as `tuple > int`. The classes that they name are added to `met`."""
    origin, parts = typing.get_origin(annotation), typing.get_args(annotation)
    if origin is typing.Literal:
        return [f"{within}{value!r}" for value in parts]
    if origin is typing.Annotated:
        return _shapes(parts[0], met, within)
    if origin in (typing.Union, types.UnionType):
        return [shape for part in parts for shape in _shapes(part, met, within)]
    if origin:
        places = [(at, part) for at, part in enumerate(parts) if part is not Ellipsis]
        return [shape for at, part in places for shape in _shapes(part, met, f"{within}{origin.__name__}[{at}] > ")]
    if issubclass(annotation, BaseModel) or dataclasses.is_dataclass(annotation):
        met.append(annotation)
    return [f"{within}{annotation.__name__}"]


def stored_models():
    """By `Class.field`: its default, and then its shapes."""
    tagged = [kind for kind in Tagged.classes.values() if kind.__module__.startswith("bot.")]
    waiting, seen, found = [Archive, ExportedEncounter, Previous, Server, *tagged], {}, {}
    while waiting:
        kind = waiting.pop()
        if kind.__name__ in seen:
            assert seen[kind.__name__] is kind, f"two stored classes are named {kind.__name__}"
            continue
        seen[kind.__name__] = kind
        found[kind.__name__] = []
        for name, annotation, default in _fields(kind):
            found[f"{kind.__name__}.{name}"] = [default, *_shapes(annotation, waiting)]
    return dict(sorted(found.items()))


def breaks_of(released, today):
    """Each way in which what a release stored would no longer be read as it was meant."""
    for name, was in released.items():
        if name not in today:
            yield f"{name} is gone"
        elif was[:1] != today[name][:1] and was[0] != REQUIRED:
            yield f"{name} had the default {was[0]}, and now has {today[name][0]}"
        elif lost := set(was[1:]) - set(today[name][1:]):
            yield f"{name} no longer takes {sorted(lost)}"
    for name, now in today.items():
        if name not in released and name.partition(".")[0] in released and now[0] == REQUIRED:
            yield f"{name} is new, and has no default"
