import errno
import logging

from bot.logs import Discreet
from bot.store.database import Unavailable

SECRET = "Zzyzx"


def written(message, *, logger="cogs", error=None):
    exc_info = error and (type(error), error, error.__traceback__)
    return Discreet("the.token").format(logging.LogRecord(logger, logging.ERROR, "", 0, message, None, exc_info))


def failure():
    try:
        try:
            raise OSError(errno.ENOSPC, SECRET)
        except OSError as cause:
            raise KeyError(SECRET) from cause
    except KeyError as error:
        return error


def test_a_traceback_has_its_classes_and_frames_but_no_values():
    text = written("Error 1234abcd", error=failure())
    assert SECRET not in text
    assert "in failure" in text
    assert text.index("OSError: No space left on device") < text.rindex("KeyError")


def test_the_token_is_struck_out():
    assert written("Bot the.token").endswith("Bot [token]")


def test_asyncio_does_not_print_a_task():
    text = written(f"Task exception was never retrieved\nfuture: <Task exception=KeyError({SECRET})>", logger="asyncio")
    assert text.endswith("never retrieved")


def test_a_database_outage_is_one_line_with_its_cause():
    passed_on = Unavailable()
    passed_on.__cause__ = Unavailable("database or disk is full")
    assert written("Error 1234abcd", error=passed_on).endswith("Error 1234abcd (Unavailable: database or disk is full)")
    assert written("Retrying", logger="asyncpg.pool", error=failure()).endswith("Retrying (KeyError)")
