"""What the store asks of a database."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import Any, Literal, Protocol

Value = int | str | None
Row = Sequence[Any]
Meanwhile = Callable[[], object] | None
Reservable = Literal["channel", "server", "campaign"]


@dataclass(frozen=True)
class Statement:
    """SQL with ? for each value, in the dialect that SQLite and PostgreSQL share."""

    sql: str
    values: Sequence[Value] = ()
    guarded: bool = False
    """It must change a row, or the whole change is a conflict."""


class Write(Protocol):
    """Plain data that knows its SQL."""

    def statements(self) -> Iterator[Statement]: ...


@dataclass(frozen=True)
class Worded:
    """Writes whose statements have been made already, as in a thread."""

    made: Sequence[Statement]

    @classmethod
    def of(cls, writes: Sequence[Write]) -> "Worded":
        return cls([statement for write in writes for statement in write.statements()])

    def statements(self) -> Iterator[Statement]:
        return iter(self.made)


class Conflict(Exception):
    """A version had moved on, or a unique index said no. Nothing was written."""


class Unavailable(Exception):
    """The database could not be read or written. Nothing was written."""


class Uncertain(Exception):
    """The connection broke during the commit itself. The change was written whole, or not at all."""


class Unusable(Exception):
    """The database cannot be opened. The message tells the operator what to do."""


class Database(Protocol):
    shared: bool
    """Whether other processes write to it too."""

    async def fetch(self, sql: str, *values: Value) -> list[Row]:
        """Sees only what has been committed."""

    async def commit(self, change: Sequence[Write], meanwhile: Meanwhile = None) -> None:
        """All or nothing, and durable on return. `meanwhile` is called while the disk works, so perhaps in vain."""

    def reserve(self, key: int, of: Reservable = "channel") -> AbstractAsyncContextManager[None]:
        """Keeps other processes from changing a channel's encounter, a server or a campaign, so that no retry starves.

        It lasts until this task's next commit. One may be nested in another, the channel's outermost.
        """

    async def close(self) -> None: ...
