"""Finds a package's modules, so that a new cog or subcommand is only a new file."""

import functools
import importlib
import pkgutil
from types import ModuleType


@functools.cache
def modules_of(package: str) -> tuple[ModuleType, ...]:
    path = importlib.import_module(package).__path__
    return tuple(importlib.import_module(found.name) for found in pkgutil.walk_packages(path, f"{package}."))
