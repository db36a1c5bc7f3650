import os
from pathlib import Path

import pytest

from bot.env_file import BadSettings
from bot.settings import Settings, load_settings, slips, variable_of


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.startswith(("CHAINMAIL_", "DISCORD_", "DATABASE_URL")):
            monkeypatch.delenv(name)

    def from_file(lines, encoding="utf-8"):
        (tmp_path / ".env").write_bytes(lines.encode(encoding))
        return load_settings()

    return from_file


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_a_file_is_read_as_windows_saves_it(read, encoding):
    settings = read("DISCORD_TOKEN=a.b.c\r\n\r\n# mine\r\nCHAINMAIL_DB=Zoë's games\\new.db\r\n", encoding)
    assert (settings.token.get_secret_value(), settings.db) == ("a.b.c", Path("Zoë's games\\new.db"))


def test_an_encoding_that_would_be_a_guess_is_refused(read):
    with pytest.raises(BadSettings, match="as UTF-8"):
        read("CHAINMAIL_DB=Zoë.db", "cp1252")


@pytest.mark.parametrize(
    "lines",
    [
        'export DISCORD_TOKEN = "a.b.c" # mine',
        "DISCORD_TOKEN=Bot a.b.c",
        "DISCORD_TOKEN=“a.b.c”",
        "discord_token=a.b.c\nDISCORD_TOKEN=\nCHAINMAIL_SHARD_COUNT=",
        "DISCORD_TOKEN=\nDISCORD_TOKEN=a.b.c",
        "START=a.b\nDISCORD_TOKEN=${START}.c",
    ],
)
def test_a_token_is_found_as_people_paste_it(read, lines):
    assert read(lines).token.get_secret_value() == "a.b.c"


def test_the_environment_comes_before_the_file_unless_it_is_empty(read, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", '"x.y.z" ')
    monkeypatch.setenv("CHAINMAIL_BOARD_DELAY", "")
    settings = read("DISCORD_TOKEN=a.b.c\nCHAINMAIL_BOARD_DELAY=3")
    assert (settings.token.get_secret_value(), settings.board_delay) == ("x.y.z", 3)


def test_names_that_are_not_settings_are_pointed_out(read, tmp_path):
    read("TOKEN=a.b.c\nCHAINMAIL_DB=games.db\nPWD=/")
    assert list(slips()) == ["PWD is not a setting.", "TOKEN is not a setting. Did you mean DISCORD_TOKEN?"]
    (tmp_path / ".env").rename(".env.txt")
    assert list(slips()) == ["The settings file is named .env.txt. Rename it to .env"]


@pytest.mark.parametrize(
    ("typed", "ids"), [("2", [2]), ("0,1", [0, 1]), ("0-3", [0, 1, 2, 3]), ("3, 0-1,1", [0, 1, 3])]
)
def test_shards_are_listed_or_given_as_ranges(read, typed, ids):
    assert read(f"CHAINMAIL_SHARD_COUNT=4\nCHAINMAIL_SHARD_IDS={typed}").shard_ids == ids


@pytest.mark.parametrize(
    ("lines", "problem"),
    [
        ("CHAINMAIL_SHARD_IDS=0", "CHAINMAIL_SHARD_IDS is wrong: set CHAINMAIL_SHARD_COUNT too"),
        ("CHAINMAIL_SHARD_COUNT=4\nCHAINMAIL_SHARD_IDS=2-4", "shards run from 0 to 3"),
        ("CHAINMAIL_SHARD_COUNT=4\nCHAINMAIL_SHARD_IDS=3-1", "such as 0,1 or 0-3"),
        ("CHAINMAIL_SHARD_COUNT=4\nCHAINMAIL_SHARD_IDS=-1", "such as 0,1 or 0-3"),
        ("CHAINMAIL_SHARD_COUNT=0\nCHAINMAIL_SHARD_IDS=0", "CHAINMAIL_SHARD_COUNT is wrong"),
        ("DATABASE_URL=mysql://user:hunter2@127.0.0.1/games", "DATABASE_URL is wrong: it must start with postgres://"),
        ("CHAINMAIL_DB=postgres://user:hunter2@127.0.0.1/games", "goes in DATABASE_URL"),
        ("CHAINMAIL_DB=/data/", "names a folder"),
        (r'CHAINMAIL_DB="games\new.db"', "take them off"),
        ('# mine\n\nDATABASE_URL="postgres://user:hunter2@127.0.0.1/games', "Line 3 of .env"),
        ("postgres://user:hunter2@127.0.0.1/games?sslmode=require", "Line 1 of .env"),
        ("DISCORD_TOKEN=\nhunter2", "Line 2 of .env"),
        ("DISCORD_TOKEN: hunter2", "Line 1 of .env"),
    ],
)
def test_a_wrong_setting_is_named_and_not_quoted(read, lines, problem):
    with pytest.raises(BadSettings) as wrong:
        read(lines)
    (said,) = str(wrong.value).splitlines()
    assert problem in said
    assert "hunter2" not in said


def test_secrets_do_not_print(read):
    settings = read("DISCORD_TOKEN=hunter1\nDATABASE_URL=postgres://user:hunter2@127.0.0.1/games")
    assert settings.token.get_secret_value() == "hunter1"
    assert settings.database_url.get_secret_value().endswith("/games")
    assert "hunter" not in repr(settings)


@pytest.mark.parametrize("page", [".env.example", "docs/hosting.md"])
def test_every_setting_is_described(pytestconfig, page):
    text = (pytestconfig.rootpath / page).read_text(encoding="utf-8")
    assert [name for name in map(variable_of, Settings.model_fields) if name not in text] == []
