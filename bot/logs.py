"""The log, which says where something failed but never with what.

An exception's text can quote anything: pydantic repeats its input, a KeyError a hidden name, aiohttp an address with a
token in it. So the log has each exception's class and frames, and its text only for the classes known to be harmless.
"""

import logging
import os
import sqlite3
import ssl
import traceback
import warnings
from collections.abc import Iterator
from types import TracebackType

import discord

from bot.settings import Settings, text_of
from bot.store.database import Unavailable, Uncertain

ExcInfo = tuple[type[BaseException], BaseException, TracebackType | None] | tuple[None, None, None]


def summary(error: BaseException) -> str:
    name = type(error).__name__
    if isinstance(error, discord.HTTPException):
        return f"{name}: status {error.status}, code {error.code}"
    if isinstance(error, discord.ConnectionClosed):
        return f"{name}: code {error.code}"
    if isinstance(error, ssl.SSLError):  # its errno is not the system's
        return f"{name}: {getattr(error, 'reason', None) or 'TLS failed'}"
    if isinstance(error, OSError) and error.errno and error.errno > 0:
        return f"{name}: {os.strerror(error.errno)}"
    if isinstance(error, sqlite3.Error) and (code := getattr(error, "sqlite_errorname", None)):
        return f"{name}: {code}"
    if isinstance(error, Unavailable | Uncertain) and str(error):
        return f"{name}: {error}"
    return name


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)


def _outage(record: logging.LogRecord) -> BaseException | None:
    """A database that is down, full or locked is no fault in the code, so frames would only bury the cause."""
    error = record.exc_info[1] if record.exc_info else None
    if isinstance(error, Unavailable | Uncertain):
        return next((cause for cause in _chain(error) if str(cause)), error)
    return error if record.name == "asyncpg.pool" else None


class Discreet(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def formatException(self, ei: ExcInfo) -> str:  # noqa: N802
        return "\nwhich led to:\n".join(
            f"Traceback (most recent call last):\n{''.join(traceback.format_tb(error.__traceback__))}{summary(error)}"
            for error in reversed(list(_chain(ei[1])))
        )

    def format(self, record: logging.LogRecord) -> str:
        record = logging.makeLogRecord(vars(record) | {"exc_text": None})
        if record.name == "asyncio":
            # After its first line, and in brackets, it prints tasks and callbacks with their values.
            record.msg, record.args = record.getMessage().partition("\n")[0].partition("(")[0], None
        if error := _outage(record):
            record.msg, record.args, record.exc_info = f"{record.getMessage()} ({summary(error)})", None, None
        text = super().format(record)
        return text.replace(self._token, "[token]") if self._token else text


def _log_warning(_: Warning | str, category: type[Warning], filename: str, lineno: int, *__: object) -> None:
    logging.getLogger("warnings").warning("%s at %s:%s", category.__name__, filename, lineno)


def start_logging(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet(text_of(settings.token)))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    warnings.showwarning = _log_warning  # type: ignore[assignment]
    # The libraries' own debug logs would hold messages, and so secrets.
    for package in ("bot", "cogs"):
        logging.getLogger(package).setLevel(settings.log_level)
