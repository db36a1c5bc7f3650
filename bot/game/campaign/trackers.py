"""Rations, torches and doom clocks."""

from dataclasses import dataclass

from bot.game.campaign.books import Books
from bot.game.campaign.state import MOST_AMOUNT, MOST_TRACKERS, CampaignTracker
from bot.rules.core import Refusal, names, within


@dataclass(frozen=True)
class Movement:
    tracker: CampaignTracker
    asked: int
    moved: int
    """Less than was asked, when it met an end."""


def visible(books: Books) -> list[CampaignTracker]:
    return [tracker for tracker in books.all(CampaignTracker) if books.is_referee or not tracker.secret]


def find(books: Books, typed: str) -> CampaignTracker:
    return names.match(typed, visible(books), lambda tracker: tracker.name, "There is no tracker")


def set_tracker(
    books: Books, typed: str, value: int, most: int | None, per_day: int | None, *, secret: bool | None
) -> CampaignTracker:
    """What is None stays as it is, and a maximum of 0 is none."""
    books.require_referee("change trackers")
    name = names.clean(typed)
    old = books.named(CampaignTracker, name)
    if old is None and len(books.all(CampaignTracker)) >= MOST_TRACKERS:
        raise Refusal(f"A campaign has at most {MOST_TRACKERS} trackers. Take one away with /tracker remove.")
    old = old or CampaignTracker(id=books.new_id(), name=name, value=0)
    most = old.most if most is None else within(most, 0, MOST_AMOUNT, "max") or None
    return books.put(
        old.but(
            value=within(value, 0 if most else -MOST_AMOUNT, most or MOST_AMOUNT, "value"),
            most=most,
            per_day=old.per_day if per_day is None else within(per_day, -MOST_AMOUNT, MOST_AMOUNT, "per_day"),
            secret=old.secret if secret is None else secret,
        )
    )


def move(books: Books, tracker: CampaignTracker, amount: int) -> Movement:
    """It stops at its maximum, and at 0 unless it was set below that."""
    least = 0 if tracker.value >= 0 else -MOST_AMOUNT
    value = min(max(tracker.value + amount, least), tracker.most or MOST_AMOUNT)
    return Movement(books.put(tracker.but(value=value)), amount, value - tracker.value)


def add(books: Books, typed: str, amount: int) -> Movement:
    books.require_referee("change trackers")
    return move(books, find(books, typed), within(amount, -MOST_AMOUNT, MOST_AMOUNT, "amount"))


def remove(books: Books, typed: str) -> CampaignTracker:
    books.require_referee("change trackers")
    books.discard(tracker := find(books, typed))
    return tracker
