import socket

import pytest

from bot import cli
from bot.settings import Settings
from bot.tools import backup


@pytest.fixture(autouse=True)
def plain_settings(monkeypatch):
    monkeypatch.setattr(cli, "load_settings", Settings.model_construct)
    monkeypatch.setattr(cli, "start_logging", lambda settings: None)


def test_with_no_command_it_lists_them(capsys):
    with pytest.raises(SystemExit):
        cli.main([])
    assert "check the settings and the database" in capsys.readouterr().out


def test_an_interrupted_backup_does_not_pass_for_a_finished_one(monkeypatch):
    async def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(backup, "backup", interrupted)
    assert cli.main(["backup"]) == 130


def test_a_port_that_the_practice_table_cannot_have_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for port in (taken.getsockname()[1], 99999):
            assert cli.main(["demo", "--no-browser", "--port", str(port)]) == 1
            assert f"Port {port} cannot be used" in capsys.readouterr().err
