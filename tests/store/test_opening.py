import os
from pathlib import Path

import pytest
from pydantic import SecretStr

import data
from bot.settings import Settings
from bot.store import opening
from bot.store.database import Unusable
from tests.support.store import opened


@pytest.fixture
def settings(tmp_path, monkeypatch):
    for variable in opening._WIPING_HOSTS:
        monkeypatch.delenv(variable, raising=False)
    return lambda **given: Settings.model_construct(**{"db": tmp_path / "disk" / "games.db"} | given)


@pytest.mark.parametrize(
    ("host", "volume", "warned"),
    [
        (None, False, False),
        ("DYNO", False, True),
        ("DYNO", True, True),
        ("RENDER", False, True),
        ("RENDER", True, False),
    ],
)
async def test_a_host_that_wipes_its_disk_gets_a_warning(settings, monkeypatch, caplog, host, volume, warned):
    if host:
        monkeypatch.setenv(host, "1")
    monkeypatch.setattr(os.path, "ismount", lambda folder: volume and folder.name == "disk")
    async with opened(opening.open_database(settings())):
        assert ("EVERY GAME WILL BE LOST" in caplog.text) is warned


async def test_database_url_chooses_postgres(settings, postgres_url, monkeypatch, caplog):
    monkeypatch.setenv("DYNO", "worker.1")
    caplog.set_level("INFO", "bot")
    chosen = settings(database_url=SecretStr(f"{postgres_url}&password=hunter2"))
    async with opened(opening.open_database(chosen)) as database:
        assert database.shared
    assert "PostgreSQL" in caplog.text
    assert "hunter2" not in caplog.text
    assert "LOST" not in caplog.text
    assert not chosen.db.exists()


async def test_a_missing_extra_is_named(settings, monkeypatch):
    monkeypatch.setattr(opening, "find_spec", lambda name: None)
    with pytest.raises(Unusable, match=r'pip install "\.\[postgres\]"'):
        await opening.open_database(settings(database_url=SecretStr("postgres://127.0.0.1/games")))


async def test_the_database_may_not_be_in_the_package_or_be_a_folder(settings, tmp_path):
    with pytest.raises(Unusable, match="inside the bot's own code"):
        await opening.open_database(settings(db=Path(data.__file__).with_name("games.db")))
    with pytest.raises(Unusable, match="Name a file"):
        await opening.open_database(settings(db=tmp_path))


def test_some_of_the_shards_on_sqlite_is_a_risk(settings):
    assert "only some of the shards" in opening.sqlite_risks(settings(shard_count=2, shard_ids=[1]))[0]
    assert opening.sqlite_risks(settings(shard_count=2, shard_ids=[0, 1])) == []
