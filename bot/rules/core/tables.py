"""How a rule reaches its tables, which are those of the current rulebook, and the form in which one is printed."""

import functools
from collections.abc import Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Never, TypeVar

from pydantic import AfterValidator

if TYPE_CHECKING:
    from bot.rules.rulebook import Rulebook

K = TypeVar("K")
V = TypeVar("V")

CURRENT: ContextVar["Rulebook"] = ContextVar("rulebook")


def rulebook() -> "Rulebook":
    """The one that `Rulebook.applied` has made current, or else the built-in one."""
    return CURRENT.get(None) or _built_in()


@functools.cache
def _built_in() -> "Rulebook":
    from bot.rules.rulebook import Rulebook  # it holds every feature's tables, and they all import this file

    return Rulebook.load()


class FrozenDict(dict[K, V]):
    """Every game under one rulebook shares its tables, so none may be changed in place."""

    def _refuse(self, *_: object, **__: object) -> Never:
        raise TypeError("A rulebook cannot be changed. Make another with Rulebook.amended.")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[type, tuple[dict[K, V]]]:
        return FrozenDict, (dict(self),)


Lookup = Annotated[dict[K, V], AfterValidator(FrozenDict)]


@dataclass(frozen=True)
class Table:
    heads: Sequence[str]
    rows: Sequence[Sequence[object]]
    caption: str = ""
