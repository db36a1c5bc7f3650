import asyncio

from bot.service.keyed import Cache, Locks


async def test_the_least_recently_used_go_first_by_weight():
    cache = Cache(5, len)
    cache.put(1, "aa")
    cache.put(2, "bb")
    assert await cache.get(1, None) == "aa"
    cache.put(3, "cc")
    assert [key in cache for key in (1, 2, 3)] == [True, False, True]


async def test_a_slow_load_does_not_hide_a_write_that_overtook_it():
    cache = Cache(5)

    async def overtaken():
        cache.put(1, "new")
        return "old"

    await cache.get(1, overtaken)
    assert await cache.get(1, None) == "new"


async def test_a_lock_is_shared_while_held_and_then_dropped():
    locks = Locks()
    async with locks[1]:
        await asyncio.sleep(0)
        assert (locks[1].locked(), locks[2].locked()) == (True, False)
    assert len(locks._locks) == 0
