import os

import pytest
from pydantic import ValidationError

from bot.settings import Settings, problems_in, variable_of


@pytest.fixture
def read(tmp_path, monkeypatch):
    for name in list(os.environ):
        if name.startswith(("CHAINMAIL_", "DISCORD_", "DATABASE_URL")):
            monkeypatch.delenv(name)

    def from_file(lines):
        (tmp_path / ".env").write_text(lines, encoding="utf-8-sig")
        return Settings(_env_file=tmp_path / ".env")

    return from_file


@pytest.mark.parametrize(
    ("typed", "ids"), [("2", [2]), ("0,1", [0, 1]), ("0-3", [0, 1, 2, 3]), ("3, 0-1,1", [0, 1, 3])]
)
def test_shards_are_listed_or_given_as_ranges(read, typed, ids):
    assert read(f"CHAINMAIL_SHARD_COUNT=4\nCHAINMAIL_SHARD_IDS={typed}").shard_ids == ids


@pytest.mark.parametrize(
    ("lines", "problem"),
    [
        ("CHAINMAIL_SHARD_IDS=0", "CHAINMAIL_SHARD_IDS: set CHAINMAIL_SHARD_COUNT too"),
        ("CHAINMAIL_SHARD_COUNT=4\nCHAINMAIL_SHARD_IDS=2-4", "shards run from 0 to 3"),
        ("CHAINMAIL_SHARD_COUNT=4\nCHAINMAIL_SHARD_IDS=3-1", "such as 0,1 or 0-3"),
        ("CHAINMAIL_SHARD_COUNT=4\nCHAINMAIL_SHARD_IDS=-1", "such as 0,1 or 0-3"),
        ("CHAINMAIL_SHARD_COUNT=0\nCHAINMAIL_SHARD_IDS=0", "CHAINMAIL_SHARD_COUNT: "),
        ("DATABASE_URL=mysql://user:hunter2@127.0.0.1/games", "DATABASE_URL: it must start with postgres://"),
    ],
)
def test_a_wrong_setting_is_named_and_not_quoted(read, lines, problem):
    with pytest.raises(ValidationError) as wrong:
        read(lines)
    (said,) = problems_in(wrong.value)
    assert problem in said
    assert "hunter2" not in f"{said} {wrong.value}"


def test_secrets_do_not_print(read):
    settings = read("DISCORD_TOKEN=hunter1\nDATABASE_URL=postgres://user:hunter2@127.0.0.1/games")
    assert settings.token.get_secret_value() == "hunter1"
    assert settings.database_url.get_secret_value().endswith("/games")
    assert "hunter" not in repr(settings)


@pytest.mark.parametrize("page", [".env.example", "docs/hosting.md"])
def test_every_setting_is_described(pytestconfig, page):
    text = (pytestconfig.rootpath / page).read_text(encoding="utf-8")
    assert [name for name in map(variable_of, Settings.model_fields) if name not in text] == []
