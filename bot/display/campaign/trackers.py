"""Trackers and their bars."""

from collections.abc import Sequence
from fractions import Fraction

from bot.display.core import Message, bold, document
from bot.display.core.combatants import bar
from bot.game.campaign.state import CampaignTracker
from bot.game.campaign.trackers import Movement

MOST_CELLS = 10


def line(tracker: CampaignTracker) -> str:
    text = f"{bold(tracker.name)} {tracker.value}"
    if tracker.most:
        text += f"/{tracker.most} {bar(Fraction(tracker.value, tracker.most), min(tracker.most, MOST_CELLS))}"
    return " · ".join([text, *[f"{tracker.per_day:+} a day"] * bool(tracker.per_day), *["secret"] * tracker.secret])


def movement_line(movement: Movement) -> str:
    tracker, short = movement.tracker, abs(movement.asked - movement.moved)
    text = f"{line(tracker)} · was {tracker.value - movement.moved}"
    if movement.asked < 0 and tracker.value == 0:
        return f"{text} · **run out**" + f", {short} short" * bool(short)
    return text + " · **full**" * (movement.asked > 0 and tracker.value == tracker.most)


def tracker_list(trackers: Sequence[CampaignTracker]) -> Message:
    return document(list(map(line, trackers)) or ["No trackers yet. The referee makes one with `/tracker set`."])
