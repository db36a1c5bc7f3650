"""The numbered migrations. One that has been released is never edited: a change is a new file."""

import sqlite3
from contextlib import closing
from graphlib import TopologicalSorter
from importlib.resources import files

from bot.store.database import Unusable

Tables = dict[str, list[str]]
"""Each table's columns. A table comes after those that it refers to."""

FORGET_COMMANDS = "DELETE FROM meta WHERE name = 'commands'"
"""For restored games. Version 1.0 notes there which commands it gave Discord, and may be what runs on them next."""


def migrations() -> list[str]:
    """The SQL that takes the schema from each version to the next, starting at 0."""
    scripts = sorted(files("bot.store").joinpath("migrations").iterdir(), key=lambda script: script.name)
    return [script.read_text(encoding="utf-8") for script in scripts if script.name.endswith(".sql")]


def latest() -> int:
    return len(migrations())


def script(start: int, end: int) -> str:
    return "".join(f"{migration}\n;\n" for migration in migrations()[start:end])


def tables_at(version: int) -> Tables:
    """Found by running the migrations, so that the tools need no list of their own."""
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(script(0, version))
        return tables_in(connection)


def tables_in(connection: sqlite3.Connection) -> Tables:
    def column(sql: str, *values: str) -> list[str]:
        return [row[0] for row in connection.execute(sql, values)]

    names = column("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
    parents = {name: set(column('SELECT "table" FROM pragma_foreign_key_list(?)', name)) - {name} for name in names}
    ordered = TopologicalSorter(parents).static_order()
    return {name: column("SELECT name FROM pragma_table_info(?)", name) for name in ordered}


def require_not_newer(version: int, where: str) -> None:
    if version > latest():
        raise Unusable(
            f"The database {where} was written by a newer version of the bot (schema {version}; this version knows "
            f"up to {latest()}). It has not been touched. Upgrade the bot, or restore an older backup."
        )


def upgrade_failed(where: str, cause: object) -> Unusable:
    return Unusable(
        f"The database {where} could not be brought to schema {latest()}: {cause}. It is as it was. "
        "Fix that and start again, or go back to the earlier version of the bot."
    )
