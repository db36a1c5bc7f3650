"""What `chainmail run` says when a secure connection fails. Every server here is on loopback."""

import argparse
import asyncio
import shutil
import ssl
import subprocess
from contextlib import closing, suppress

import discord
import pytest
from pydantic import SecretStr

from bot.store.database import Unusable
from bot.tools import run
from bot.tools.common import Stop
from tests.support.tools import Host


def self_signed(folder, name):
    if not shutil.which("openssl"):
        pytest.skip("openssl is not installed")
    key, certificate = folder / f"{name}.key", folder / f"{name}.pem"
    request = f"openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN={name}"
    subprocess.run([*request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    return certificate, key


@pytest.fixture
def tls(tmp_path):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(*self_signed(tmp_path, "server"))
    return context


@pytest.fixture
def start(tmp_path, monkeypatch, unused_tcp_port):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(run, "_spare_the_collector", lambda: None)
    monkeypatch.setattr(discord.http.Route, "BASE", f"https://127.0.0.1:{unused_tcp_port}/api/v10")

    def start(url=None):
        host = Host(tmp_path / "games.db", url, token=SecretStr("a.b.c"))
        return run.run(host.settings, argparse.Namespace(or_demo=False))

    return start


async def speak_plainly(reader, writer):
    with closing(writer):
        await reader.read(4096)
        writer.write(b"HTTP/1.1 400 Bad Request\r\n\r\n")


async def test_a_certificate_that_cannot_be_checked_is_named(start, tls, unused_tcp_port):
    async with await asyncio.start_server(speak_plainly, "127.0.0.1", unused_tcp_port, ssl=tls):
        with pytest.raises(Stop, match=r"cannot be checked: self.signed certificate.*Install Certificates\.command"):
            await start()


async def test_a_failed_handshake_is_not_called_a_want_of_permission(start, unused_tcp_port):
    async with await asyncio.start_server(speak_plainly, "127.0.0.1", unused_tcp_port):
        with pytest.raises(Stop, match="No secure connection"):
            await start()


async def test_a_closed_port_is_still_put_down_to_the_network(start):
    with pytest.raises(Stop, match="Check the network"):
        await start()


async def test_the_databases_certificate_is_not_taken_for_a_malformed_url(start, tls, tmp_path, unused_tcp_port):
    async def agree_to_tls(reader, writer):
        with closing(writer), suppress(OSError):
            await reader.readexactly(8)
            writer.write(b"S")
            await writer.start_tls(tls)

    stranger, _ = self_signed(tmp_path, "stranger")
    async with await asyncio.start_server(agree_to_tls, "127.0.0.1", unused_tcp_port):
        with pytest.raises(Unusable, match=r"certificate of PostgreSQL .* cannot be checked: self.signed"):
            await start(f"postgres://u@127.0.0.1:{unused_tcp_port}/games?sslmode=verify-full&sslrootcert={stranger}")
