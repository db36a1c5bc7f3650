"""The numbered migrations. One that has been released is never edited: a change is a new file."""

from importlib.resources import files

from bot.store.database import Unusable


def migrations() -> list[str]:
    """The SQL that takes the schema from each version to the next, starting at 0."""
    scripts = sorted(files("bot.store").joinpath("migrations").iterdir(), key=lambda script: script.name)
    return [script.read_text(encoding="utf-8") for script in scripts if script.name.endswith(".sql")]


def require_not_newer(version: int, where: str) -> None:
    if version > len(migrations()):
        raise Unusable(
            f"The database {where} was written by a newer version of the bot (schema {version}; this version knows "
            f"up to {len(migrations())}). It has not been touched. Upgrade the bot, or restore an older backup."
        )
