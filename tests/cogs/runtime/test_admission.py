"""The order in which waiting interactions are let in."""

import asyncio
import itertools
from types import SimpleNamespace
from unittest.mock import Mock

from cogs.runtime.admission import AT_ONCE, Admission

FLOODER, OTHER = 1, 2


class Crowd:
    def __init__(self):
        self.admission = Admission(SimpleNamespace(shared=False), Mock(), Mock())
        self.ids, self.admitted, self.done = itertools.count(), [], asyncio.Event()

    def send(self, user, channel):
        async def visit(interaction):
            assert await self.admission.admit(interaction, Mock(is_open=False))
            self.admitted.append(user)
            await self.done.wait()

        interaction = SimpleNamespace(id=next(self.ids), user=SimpleNamespace(id=user), channel_id=channel)
        return asyncio.create_task(visit(interaction))


async def test_a_newcomer_passes_a_flood_that_came_first():
    crowd = Crowd()
    crowd.done.set()
    await asyncio.gather(*(crowd.send(FLOODER, channel) for channel in range(100)), crowd.send(OTHER, 100))
    assert crowd.admitted == [FLOODER, OTHER, *[FLOODER] * 99]


async def test_a_flood_starts_at_most_one_command_in_each_round_of_the_loop():
    crowd = Crowd()
    visits = [crowd.send(FLOODER, channel) for channel in range(100)]
    for rounds in range(1, 20):
        await asyncio.sleep(0)
        assert len(crowd.admitted) <= rounds
    crowd.done.set()
    await asyncio.gather(*visits)
    assert len(crowd.admitted) == 100


async def test_one_person_has_only_a_few_commands_under_way_in_a_channel():
    crowd = Crowd()
    visits = [crowd.send(FLOODER, 1) for _ in range(10)]
    for _ in range(100):
        await asyncio.sleep(0)
    assert len(crowd.admitted) == AT_ONCE
    crowd.done.set()
    await asyncio.gather(*visits)
    assert len(crowd.admitted) == 10
