"""The largest imports and exports: what a quiet table waits beside them, their memory, and how soon a refusal comes."""

import asyncio
import gzip
import resource
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from statistics import median

from aiohttp import web

from benchmarks import uploads
from benchmarks.figures import Figure, longest_wait
from benchmarks.rig import BOT, Table, peak_megabytes, running, seconds_to_answer
from bot.rules.core.limits import UNPACKED_BYTES
from bot.store.sqlite_writer import SCRUB_AFTER_DELETE
from tests.support.loopback import Process, User
from tests.support.loopback.world import COMMAND, Exchange

MEMORY_CAP = 512_000_000
MOST_TIMES_USUAL = 100


class Importer:
    """The referee of a server of their own, whose attachments are served on loopback."""

    def __init__(self, process: Process, port: int, files: dict[str, bytes]) -> None:
        self._discord, self._port, self._files = process.discord, port, files
        self._channel, self._user = process.discord.channel(server=1), User(1, "importer")

    async def use(self, line: str, content: bytes | None = None) -> Exchange:
        key = str(self._discord.new_id())
        data = self._discord.read(line if content is None else f"{line} file:{key}")
        if content is not None:
            self._files[key], url = content, f"http://127.0.0.1:{self._port}/{key}"
            file = {"id": key, "filename": "file", "size": len(content), "url": url, "proxy_url": url}
            data["resolved"]["attachments"] = {key: file}
        exchange = Exchange(self._discord.new_id(), self._user, self._channel.place, COMMAND, data)
        return await (await self._discord.deliver(exchange)).wait(600)

    def heard(self) -> str:
        return "\n".join(post.text for post in self._channel.place.posts.values())


@asynccontextmanager
async def _importing() -> AsyncIterator[tuple[Process, Importer]]:
    files: dict[str, bytes] = {}

    async def serve(request: web.Request) -> web.Response:
        return web.Response(body=files[request.match_info["key"]])

    application = web.Application()
    application.router.add_get("/{key}", serve)
    await (runner := web.AppRunner(application, access_log=None)).setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        async with running(BOT) as bot:
            resource.prlimit(bot.pid, resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
            yield bot, Importer(bot, runner.addresses[0][1], files)
    finally:
        await runner.cleanup()


async def _largest(name: str, kind: str, content: bytes) -> AsyncIterator[Figure]:
    """Each in a new process, so that the peak of memory is its own."""
    async with _importing() as (bot, importer):
        quiet = await Table(bot).set_up()
        usual = median([seconds_to_answer(await quiet.attack()) for _ in range(200)])
        if kind == "roster":
            await importer.use("/campaign create name:Marches rules:odnd")
        for deed, file, done in (("import", content, "is imported"), ("export", None, "import")):
            began, before = time.perf_counter(), len(importer.heard())
            wait = await longest_wait(quiet, asyncio.ensure_future(importer.use(f"/{kind} {deed}", file)))
            took = time.perf_counter() - began
            # The write-ahead log is emptied a little later.
            wait = max(wait, await longest_wait(quiet, asyncio.ensure_future(asyncio.sleep(SCRUB_AFTER_DELETE + 1))))
            detail = f"{1000 * wait:.0f} ms, usually {1000 * usual:.1f}; it took {took:.1f} s"
            assert done in importer.heard()[before:], importer.heard()
            yield Figure(f"{name}, {deed}: longest wait, to usual", wait / usual, detail, most=MOST_TIMES_USUAL)
        detail = f"a file of {len(content) / 1e6:.1f} MB"
        yield Figure(f"{name}: peak memory, MB", peak_megabytes(bot), detail, most=MEMORY_CAP / 1e6)


async def _refusals() -> AsyncIterator[Figure]:
    cases = [
        ("19,000 rows by 60, xlsx", "roster", uploads.workbook_of(uploads.wide_rows(19_000, 60)), "2,000 entries"),
        ("19,000 rows by 3, xlsx", "roster", uploads.workbook_of(uploads.wide_rows(19_000, 3)), "2,000 entries"),
        ("45,000 rows by 60, CSV", "roster", uploads.csv_of(uploads.wide_rows(45_000, 60)), "2,000 entries"),
        ("a file of 9 MB", "roster", bytes(9_000_000), "8 MB"),
        ("a campaign of 500 MB unpacked", "campaign", gzip.compress(b" " * UNPACKED_BYTES) * 10, "50 MB"),
        ("a campaign of 2,001 entries", "campaign", uploads.long_ledger(entries=2_001), "2,000 entries"),
    ]
    async with _importing() as (_, importer):
        await importer.use("/campaign create name:Isles")
        for name, kind, content, cause in cases:
            exchange = await importer.use(f"/{kind} import", content)
            assert cause in exchange.private, exchange.private
            yield Figure(f"Refusing {name}, s", seconds_to_answer(exchange), f"{len(content) / 1e6:.1f} MB", most=1)


async def imports() -> AsyncIterator[Figure]:
    async for figure in _refusals():
        yield figure
    cases = [
        ("Longest CSV roster", "roster", lambda: uploads.csv_of(uploads.roster_rows(900, 5))),
        ("Longest xlsx roster", "roster", lambda: uploads.workbook_of(uploads.roster_rows(2_000, 100))),
        ("Widest xlsx roster", "roster", lambda: uploads.workbook_of(uploads.wide_rows(2_000, 70))),
        ("2,000 units of 2,000", "campaign", uploads.great_hosts),
        ("50 MB of ledger", "campaign", uploads.long_ledger),
        ("50 MB of chronicle", "campaign", uploads.long_chronicle),
    ]
    for name, kind, make in cases:
        async for figure in _largest(name, kind, make()):
            yield figure
