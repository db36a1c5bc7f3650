"""Keeps released import paths working, from the table in `moved.toml`. The project itself uses none of them."""

import sys
import tomllib
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from importlib.resources import files
from inspect import ismodule
from types import ModuleType

_TABLE = tomllib.loads(files("bot").joinpath("moved.toml").read_text(encoding="utf-8"))
MODULES: dict[str, list[str]] = _TABLE["modules"]
NAMES: dict[str, str] = _TABLE["names"]


def _look_up(old_module: str, name: str) -> object:
    homes = [vars(import_module(home)) for home in reversed(MODULES[old_module])]
    public = {key: value for home in homes for key, value in home.items() if key[0] != "_" and not ismodule(value)}
    if name == "__all__":
        return list(public)
    if NAMES.get(name, name) not in public:
        raise AttributeError(f"module {old_module!r} has no attribute {name!r}")
    return public[NAMES.get(name, name)]


class _OldPaths(MetaPathFinder, Loader):
    """An old path may still be a file or a folder. That is loaded as usual, and the table supplies what it lacks."""

    def find_spec(self, fullname: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if fullname not in MODULES:
            return None
        spec = PathFinder.find_spec(fullname, path) or ModuleSpec(fullname, None, is_package=True)
        spec.loader_state, spec.loader = spec.loader, self
        return spec

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        if usual_loader := module.__spec__.loader_state:
            module.__loader__ = module.__spec__.loader = usual_loader
            usual_loader.exec_module(module)
        vars(module)["__getattr__"] = partial(_look_up, module.__name__)


def keep_old_paths() -> None:
    sys.meta_path.insert(0, _OldPaths())
