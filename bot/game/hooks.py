"""How a program that builds on this one adds a step to a moment of play. The bot's own are in `sequence.py`."""

from collections.abc import Callable
from itertools import accumulate
from typing import Generic

from bot.game.sequence import Moment, P, R, Sequence

USUAL_ORDER = 50
# Listeners choose their `order` by these numbers, which the bot's own steps were released with.
RELEASED_ORDERS = {
    10: "land_waiting_attacks refresh_attacks remind_of_phase vet_objects_and_fliers",
    15: "remind_idle_chargers",
    20: "add_weaknesses land_remaining_spells",
    30: "renew_moves_and_fires",
    40: "add_up_points climb_dig_and_burn resolve_cards",
    55: "report_battle take_planned_nature",
    60: "call_for_rallies rally_those_left_alone reveal_known_weaknesses",
    70: "drive_on_the_disordered lose_commanders",
    80: "brief_the_referee tire_after_the_blow tire_or_refresh",
    90: "expire_conditions warn_of_fatigue write_back_to_campaign",
}
_ORDER_OF = {step: order for order, steps in RELEASED_ORDERS.items() for step in steps.split()}


class Hook(Generic[P, R]):
    def __init__(self, moment: Moment[P, R] | None = None) -> None:
        self._moment: Moment[P, R] = moment or Moment()
        # No step counts as earlier than the one before it, so that a listener never reorders them.
        orders = accumulate((_ORDER_OF.get(step.__name__, USUAL_ORDER) for step in self.listeners), max)
        self._ranked = [(order, "", step) for order, step in zip(orders, self.listeners, strict=True)]

    @property
    def listeners(self) -> list[Callable[P, R]]:
        return self._moment.steps

    def listen(self, order: int = USUAL_ORDER) -> Callable[[Callable[P, R]], Callable[P, R]]:
        """Lower orders run first. Among equals, the bot's own steps come first, and then listeners by name."""

        def add(listener: Callable[P, R]) -> Callable[P, R]:
            self._ranked.append((order, f"{listener.__module__}.{listener.__qualname__}", listener))
            self._ranked.sort(key=lambda entry: entry[:2])
            self._moment.steps[:] = [step for _, _, step in self._ranked]
            return listener

        return add

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> list[R]:
        return self._moment(*args, **kwargs)


entered = Hook(Sequence.entered)
left = Hook(Sequence.left)
hiding = Hook(Sequence.hiding)
acting = Hook(Sequence.acting)
aiming = Hook(Sequence.aiming)
attack_begins = Hook(Sequence.attack_begins)
closing = Hook(Sequence.closing)
attacked = Hook(Sequence.attacked)
parry_asked = Hook(Sequence.parry_asked)
landed = Hook(Sequence.landed)
moved = Hook(Sequence.moved)
round_begins = Hook(Sequence.round_begins)
rested = Hook(Sequence.rested)
condition_lifted = Hook(Sequence.condition_lifted)
next_pressed = Hook(Sequence.next_pressed)
phase_begins = Hook(Sequence.phase_begins)
turn_ends = Hook(Sequence.turn_ends)
turn_begins = Hook(Sequence.turn_begins)
encounter_ends = Hook(Sequence.encounter_ends)
