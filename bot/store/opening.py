"""Opens the database that the settings name."""

import logging

from bot.settings import Settings
from bot.store.database import Database
from bot.store.sqlite import Sqlite

log = logging.getLogger(__name__)


async def open_database(settings: Settings) -> Database:
    log.info("Games are kept in %s", settings.db)
    return await Sqlite.open(settings.db.expanduser())
