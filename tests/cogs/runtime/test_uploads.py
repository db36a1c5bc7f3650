"""Attachments, fetched by discord.py from a server on loopback."""

import asyncio
from contextlib import closing
from types import SimpleNamespace

import aiohttp
import discord
import pytest

from bot.rules.core import Refusal
from bot.rules.core.limits import UPLOAD_BYTES
from cogs.runtime import uploads
from cogs.runtime.uploads import read_upload

OK = b"HTTP/1.1 200 OK\r\n"
WHOLE = OK + b"Content-Length: 6\r\n\r\nAldric"


class Files:
    def __init__(self):
        self.answer, self.stalls, self.requests = WHOLE, False, 0

    async def serve(self, reader, writer):
        with closing(writer):
            await reader.readuntil(b"\r\n\r\n")
            self.requests += 1
            writer.write(self.answer)
            if self.stalls:
                await reader.read()

    def attachment(self, size=6):
        data = {"id": 1, "size": size, "filename": "roster.csv", "url": self.url, "proxy_url": self.url}
        return discord.Attachment(data=data, state=SimpleNamespace(http=self.http))


@pytest.fixture
async def files():
    files = Files()
    async with await asyncio.start_server(files.serve, "127.0.0.1", 0) as server, aiohttp.ClientSession() as session:
        files.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/roster.csv"
        files.http = discord.http.HTTPClient(asyncio.get_running_loop())
        files.http._HTTPClient__session = session  # it would otherwise make one only as it logs in
        yield files


async def test_a_file_at_the_limit_is_read(files):
    assert await read_upload(files.attachment(UPLOAD_BYTES)) == b"Aldric"


async def test_a_file_past_the_limit_is_never_fetched(files):
    with pytest.raises(Refusal, match="at most"):
        await read_upload(files.attachment(UPLOAD_BYTES + 1))
    assert files.requests == 0


@pytest.mark.parametrize(
    "answer",
    [b"", WHOLE[:-3], OK + b"Transfer-Encoding: chunked\r\n\r\n6\r\nAld", b"HTTP/1.1 404 Not Found\r\n\r\n"],
    ids=["unanswered", "cut", "cut in a chunk", "gone"],
)
async def test_a_failed_download_says_to_try_again(files, answer):
    files.answer = answer
    with pytest.raises(Refusal, match=r"nothing was imported.*try again"):
        await read_upload(files.attachment())


async def test_a_stalled_download_says_to_try_again(files, monkeypatch):
    monkeypatch.setattr(uploads, "DOWNLOAD_SECONDS", 0.05)
    files.answer, files.stalls = WHOLE[:-3], True
    with pytest.raises(Refusal, match="try again"):
        await read_upload(files.attachment())
