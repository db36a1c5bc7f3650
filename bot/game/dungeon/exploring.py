"""/explore: the steps that the table sees, and taking one back."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bot.game.campaign import trackers, wounds
from bot.game.campaign.books import Books
from bot.game.campaign.enrolment import party_of
from bot.game.campaign.state import CampaignTracker
from bot.game.core import Stale
from bot.game.dungeon.state import MOST_UNDONE, Attempt, Clock, Deed, Delving, Expedition, Meeting, Step, latest_in
from bot.game.dungeon.turn import Passing, after_a_turn, check_for_wanderers, met_since
from bot.rules.core import Dice, Refusal, Stats, within
from bot.rules.dungeon.tables import MOST_DEPTH, Light, chance_of, tables

MOST_EXPEDITIONS = 50
NAME = "An expedition"
NOT_INSIDE = "The party is not in a dungeon here. The referee takes them in with /explore."
SUPPLIES: dict[Light, str] = {"torch": "Torches", "lantern": "Oil"}


class Place(NamedTuple):
    channel: int
    parent: int | None = None
    ended_fight: int | None = None
    """The channel's latest fight, if that is over."""


@dataclass(frozen=True)
class Report:
    """What came of a step. Its meeting, and any attempt but one at a door, are for the referee alone."""

    expedition: Expedition
    deed: Deed | None = None
    """None for a change of depth, or an undo."""
    new_depth: bool = False
    undone: bool = False
    passing: Passing = field(default_factory=Passing)
    drawn: trackers.Movement | None = None
    attempt: Attempt | None = None
    meeting: Meeting | None = None


class Overtaken(Stale):
    """The panel that was pressed is behind the expedition."""


def require_inside(books: Books, channel: int) -> Expedition:
    found = latest_in(books, channel)
    if found is None or found.now.has_left:
        raise Refusal(NOT_INSIDE)
    return found


def _require_no_fight(books: Books, channel: int) -> None:
    if any(fight.channel_id == channel for fight in books.fights.values()):
        raise Refusal("The party is in a fight here. The referee ends it first, with End or /encounter end.")


def _require_current(expedition: Expedition | None, seen: tuple[int, int] | None) -> None:
    if seen and (expedition is None or (expedition.id, expedition.steps) != seen):
        raise Overtaken("That panel was out of date, since the party had already gone on. Nothing was done.")


@dataclass(frozen=True)
class Explore:
    place: Place
    deed: Deed | None = None
    depth: int | None = None
    seen: tuple[int, int] | None = None
    """For a button: the expedition's id, and its number of steps, when the button was made."""

    def apply(self, books: Books, dice: Dice) -> Report:
        found = latest_in(books, self.place.channel)
        _require_current(found, self.seen)
        self._require_the_right(books, dice)
        if self.depth is not None:
            within(self.depth, 1, MOST_DEPTH, "depth")
        if (found is None or found.now.has_left) and self.deed in ("enter", None):
            report = self._enter(books)
        else:
            report = self._go_on(books, require_inside(books, self.place.channel), dice)
        dice.finish()
        return replace(report, expedition=books.put(report.expedition.but(stepped_after=self.place.ended_fight)))

    def _require_the_right(self, books: Books, dice: Dice) -> None:
        if self.deed in ("enter", "leave") or self.depth is not None:
            books.require_referee("take the party in or out, or to another depth")
        if dice.has_typed:
            books.require_referee("type the dice of an expedition")
        if not (books.is_referee or any(entry.player == books.actor.user for entry in party_of(books))):
            raise Refusal("You have nobody in the party. Press New character, or use /roster add.")

    def _enter(self, books: Books) -> Report:
        for over in (each for each in books.all(Expedition) if each.now.has_left):
            books.discard(over)
        if len(books.all(Expedition)) >= MOST_EXPEDITIONS:
            raise Refusal(f"A campaign has at most {MOST_EXPEDITIONS} expeditions at once. Leave one of them first.")
        inside = Delving(clock=Clock(depth=self.depth or 1))
        entered = Expedition(
            id=books.new_id(),
            name=NAME,
            guild=books.before.guild_id,
            channel=self.place.channel,
            parent=self.place.parent,
            now=inside,
            earlier=(Step(before=inside.but(has_left=True)),),
        )
        return Report(entered, "enter")

    def _go_on(self, books: Books, was: Expedition, dice: Dice) -> Report:
        deed, depth = None if self.deed == "enter" else self.deed, self.depth or was.clock.depth
        if deed is None and depth == was.clock.depth:
            raise Refusal(f"The party is already in the dungeon, at depth {depth}. /explore alone shows its panel.")
        if deed not in SUPPLIES:
            _require_no_fight(books, self.place.channel)
        here = was.but(guild=books.before.guild_id, channel=self.place.channel, parent=self.place.parent)
        report = Report(_with_clock(here, depth=depth), deed, new_depth=depth != was.clock.depth)
        if deed in ("move", "search", "rest"):
            report = _spend_a_turn(books, report, dice)
        if deed in ("search", "listen", "door"):
            attempt = throw_for(books, report.expedition, deed, dice)
            noticed = was.noticed if deed == "door" else attempt
            report = replace(report, expedition=report.expedition.but(noticed=noticed), attempt=attempt)
        elif deed in ("torch", "lantern"):
            report = _light(books, report, deed)
        elif deed == "leave":
            report = replace(report, expedition=here.but(now=was.now.but(has_left=True)))
        step = Step(before=was.now, met_before=was.met, drew_on=report.drawn and report.drawn.tracker.id)
        stepped = report.expedition.but(steps=was.steps + 1, earlier=(*was.earlier, step)[-MOST_UNDONE:])
        return replace(report, expedition=stepped)


def _with_clock(expedition: Expedition, **changes: int) -> Expedition:
    return expedition.but(now=expedition.now.but(clock=expedition.clock.but(**changes)))


def _spend_a_turn(books: Books, report: Report, dice: Dice) -> Report:
    was = report.expedition
    delving, passing = after_a_turn(books, was.now, resting=report.deed == "rest")
    checked = check_for_wanderers(books, was.but(now=delving), dice)
    return replace(report, expedition=checked, passing=passing, meeting=met_since(was, checked))


def _doers(books: Books) -> list[Stats]:
    """A player's own, or for the referee the whole party."""
    able = [entry for entry in party_of(books) if entry.fit and (books.is_referee or entry.player == books.actor.user)]
    return [wounds.stats_of(entry, books.server.bestiary, books.charter.rules) for entry in able]


def throw_for(books: Books, expedition: Expedition, what: str, dice: Dice) -> Attempt:
    thrown = {"face": dice.roll(1)[0], "chance": chance_of(what, _doers(books)), "turn": expedition.clock.turn}
    return Attempt.model_validate({"what": what, **thrown})


def _light(books: Books, report: Report, light: Light) -> Report:
    burns, supply = tables().burns[light], books.named(CampaignTracker, SUPPLIES[light])
    if getattr(report.expedition.clock, light) == burns:
        raise Refusal(f"The {light} has only just been lit.")
    if supply and supply.value < 1:
        raise Refusal(f"The party has run out of {SUPPLIES[light].lower()}. The referee can add more with /tracker.")
    drawn = trackers.move(books, supply, -1) if supply else None
    return replace(report, expedition=_with_clock(report.expedition, **{light: burns}), drawn=drawn)


def is_latest_news(books: Books, place: Place) -> bool:
    """Whether a step that can be undone has been taken since the channel's last fight."""
    found = latest_in(books, place.channel)
    return bool(found and found.earlier and found.stepped_after == place.ended_fight)


def undo(books: Books, channel: int, seen: tuple[int, int] | None = None) -> Report:
    was = latest_in(books, channel)
    _require_current(was, seen)
    books.require_referee("undo a step")
    _require_no_fight(books, channel)
    if was is None or not was.earlier:
        raise Refusal(f"There is no step to undo. Only the last {MOST_UNDONE} since a fight can be taken back.")
    step = was.earlier[-1]
    if isinstance(supply := books.records.get(step.drew_on or 0), CampaignTracker):
        trackers.move(books, supply, 1)
    waiting = tuple(each for each in was.waiting if each.id <= step.met_before)
    back = was.but(now=step.before, steps=was.steps + 1, earlier=was.earlier[:-1], waiting=waiting, noticed=None)
    return Report(books.put(back), undone=True)
