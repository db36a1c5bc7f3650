"""Locks and caches by key, which hold only so much."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")


class Locks:
    """A lock lasts only while someone holds it or waits for it."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def __getitem__(self, key: int) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())


class Cache(Generic[T]):
    """Drops the least recently used values once their weights add up to more than its capacity."""

    def __init__(self, capacity: int, weigh: Callable[[T], int] = lambda _: 1) -> None:
        self._values: OrderedDict[int, T] = OrderedDict()
        self._capacity, self._weigh, self._weight = capacity, weigh, 0
        self._loading: dict[int, object] = {}

    def __contains__(self, key: int) -> bool:
        return key in self._values

    async def get(self, key: int, load: Callable[[], Awaitable[T]]) -> T:
        if key in self._values:
            self._values.move_to_end(key)
            return self._values[key]
        # A write that lands during the load takes the ticket away, so that the older value is not kept.
        ticket = self._loading[key] = object()
        try:
            value = await load()
        finally:
            if current := self._loading.get(key) is ticket:
                del self._loading[key]
        if current:
            self.put(key, value)
        return value

    def put(self, key: int, value: T) -> None:
        self.forget(key)
        self._values[key] = value
        self._weight += self._weigh(value)
        while self._weight > self._capacity and len(self._values) > 1:
            self.forget(next(iter(self._values)))

    def forget(self, key: int) -> None:
        self._loading.pop(key, None)
        if key in self._values:
            self._weight -= self._weigh(self._values.pop(key))

    def clear(self) -> None:
        self._values.clear()
        self._loading.clear()
        self._weight = 0
