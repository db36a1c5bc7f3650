"""Work that would hold up other tables goes to a thread, which shares the interpreter with the event loop."""

import asyncio
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from bot.game.core import Encounter, Outcome

P = ParamSpec("P")
T = TypeVar("T")
MANY_COMBATANTS = 40
MANY_EVENTS = 20


def is_crowded(encounter: Encounter) -> bool:
    """Under simultaneous turns, one action may move every piece and fight every melee."""
    return len(encounter.combatants) > MANY_COMBATANTS or encounter.header.options.get("turns") == "simultaneous"


def is_long(outcome: Outcome) -> bool:
    return len(outcome.events) > MANY_EVENTS


async def aside_if(heavy: bool, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Light work is done at once, since handing it over would take longer."""
    return await asyncio.to_thread(work, *args, **kwargs) if heavy else work(*args, **kwargs)
