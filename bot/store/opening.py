"""Finds and opens the database that the settings name."""

import logging
import os
import sys
from importlib.util import find_spec
from pathlib import Path

from bot.settings import Settings
from bot.store.database import Database, Unusable
from bot.store.sqlite import Sqlite

log = logging.getLogger(__name__)

SWITCH_INTERVAL = 0.0002
"""Seconds. SQLite's thread needs the interpreter's lock several times a statement. While other code computes,
it would wait Python's usual 5 ms each time, and a batch of 200 tables' changes would take seconds."""

_PACKAGES = [Path(__file__).resolve().parents[2] / name for name in ("bot", "cogs", "data")]
_WIPING_HOSTS = {
    "DYNO": "Heroku",
    "RENDER": "Render",
    "RAILWAY_PROJECT_ID": "Railway",
    "FLY_APP_NAME": "Fly.io",
    "KOYEB_APP_NAME": "Koyeb",
    "K_SERVICE": "Cloud Run",
    "KUBERNETES_SERVICE_HOST": "Kubernetes",
}
"""A variable that each such host sets."""


async def open_database(settings: Settings) -> Database:
    if url := postgres_url(settings):
        from bot.store.postgres import Postgres
        from bot.store.postgres_connection import address_of

        log.info("Games are kept in PostgreSQL at %s", address_of(url))
        return await Postgres.open(url, settings.db_connections)
    path = sqlite_path(settings)
    log.info("Games are kept in %s", path)
    for risk in sqlite_risks(settings):
        log.warning("%s", risk)
    sys.setswitchinterval(SWITCH_INTERVAL)
    return await Sqlite.open(path)


def postgres_url(settings: Settings) -> str | None:
    """Once this returns a URL, the PostgreSQL modules can be imported."""
    if settings.database_url is None:
        return None
    if find_spec("asyncpg") is None:
        raise Unusable(
            "DATABASE_URL is set, and PostgreSQL needs the postgres extra. "
            'In the project\'s folder, run: pip install ".[postgres]"'
        )
    return settings.database_url.get_secret_value()


def sqlite_path(settings: Settings) -> Path:
    path = Path(os.path.expanduser(settings.db)).resolve()  # noqa: PTH111 - Path's own raises on an unknown user
    if any(path.is_relative_to(package) for package in _PACKAGES):
        raise Unusable(
            f"CHAINMAIL_DB is {path}, inside the bot's own code, which an upgrade replaces. Choose another folder."
        )
    if path.is_dir():
        raise Unusable(f"CHAINMAIL_DB is the folder {path}. Name a file, such as {path / 'chainmail.db'}.")
    return path


def sqlite_risks(settings: Settings) -> list[str]:
    """What would go wrong on SQLite here, though the bot can start."""
    risks = []
    host = next((name for variable, name in _WIPING_HOSTS.items() if variable in os.environ), None)
    if host and not _on_a_volume(path := sqlite_path(settings)):
        risks.append(
            f"EVERY GAME WILL BE LOST AT THE NEXT RESTART OR DEPLOY. This looks like {host}, which wipes its disk, "
            f"and {path} is not on a volume. Set DATABASE_URL to a PostgreSQL database, "
            "or CHAINMAIL_DB to a file on a disk that is kept."
        )
    if settings.shard_ids and len(settings.shard_ids) != settings.shard_count:
        risks.append(
            "This process serves only some of the shards, and no other can share its SQLite file, so buttons in "
            "DMs will not find their encounters. Set DATABASE_URL, or leave CHAINMAIL_SHARD_IDS unset."
        )
    return risks


def _on_a_volume(path: Path) -> bool:
    """Heroku has no volumes, though it does mount the folders that it wipes."""
    mount = next(folder for folder in path.parents if os.path.ismount(folder) or folder == folder.parent)
    return "DYNO" not in os.environ and mount.as_posix() not in (mount.anchor, "/tmp", "/dev/shm")
