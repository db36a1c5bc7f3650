"""The allowance of background requests, on a clock that moves only when someone sleeps."""

import asyncio
from types import SimpleNamespace

import pytest

from bot.client import bot_for
from bot.settings import Settings
from cogs.runtime import outbox


@pytest.mark.parametrize(
    ("shards", "in_flight", "seconds"),
    [({}, 0, 1), ({"shard_count": 4}, 0, 1), ({"shard_count": 4, "shard_ids": [2]}, 0, 4), ({}, 51, 4)],
    ids=["alone", "all shards", "one shard of four", "busy"],
)
async def test_how_long_25_requests_take(monkeypatch, database, shards, in_flight, seconds):
    now = 0.0

    async def sleep(delay):
        nonlocal now
        now += max(delay, 0)

    app = bot_for(Settings.model_construct(**shards), database).app
    app.admission.inside.update(range(in_flight))
    monkeypatch.setattr(outbox, "time", SimpleNamespace(monotonic=lambda: now))
    monkeypatch.setattr(outbox, "asyncio", SimpleNamespace(sleep=sleep))
    await asyncio.gather(*(app.outbox.budget() for _ in range(1 + 25)))
    assert now == pytest.approx(seconds)
