"""A measured figure with its goal, and what a quiet table waits beside a busy one."""

import asyncio
from dataclasses import dataclass

from benchmarks.rig import Table, seconds_to_answer


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    detail: str
    most: float | None = None
    least: float | None = None

    @property
    def holds(self) -> bool:
        return (self.most is None or self.value <= self.most) and (self.least is None or self.value >= self.least)

    def __str__(self) -> str:
        goal = f"at least {self.least:.2f}" if self.most is None else f"at most {self.most:g}"
        return f"{'ok  ' if self.holds else 'MISS'} {self.name:<56} {self.value:>7.2f}  {goal:<14} {self.detail}"


async def longest_wait(table: Table, noise: "asyncio.Future[object]") -> float:
    waits = []
    while not noise.done():
        waits.append(seconds_to_answer(await table.attack()))
    await noise
    return max(waits)
