"""One dungeon turn: light burns down, effects run out, and wanderers may come."""

from typing import get_args

from bot.game.campaign.books import Books
from bot.game.campaign.enrolment import party_of
from bot.game.dungeon.state import MOST_WAITING, Delving, Expedition, Meeting, effects_of
from bot.rules.core import Dice, Model
from bot.rules.dungeon.tables import Light, tables
from bot.rules.dungeon.wanderers import roll_wanderers

LIT = "lit"
"""The condition that a spell of light gives."""


class Passing(Model):
    """What the table sees as a turn passes."""

    gone_out: tuple[Light, ...] = ()
    ended: tuple[tuple[str, str], ...] = ()
    """Each is someone's name, and the effect that they have lost."""


def after_a_turn(books: Books, delving: Delving, *, resting: bool = False) -> tuple[Delving, Passing]:
    was, effects = delving.clock, effects_of(books, delving)
    lights = {light: getattr(was, light) for light in get_args(Light)}
    burnt = {light: max(turns - 1, 0) for light, turns in lights.items()}
    clock = was.but(turn=was.turn + 1, unrested=0 if resting else was.unrested + 1, **burnt)
    passing = Passing(
        gone_out=tuple(light for light, turns in lights.items() if turns == 1),
        ended=tuple((books.records[each.entry].name, each.condition.name) for each in effects if each.turns == 1),
    )
    left = tuple(each.but(turns=each.turns and each.turns - 1) for each in effects if each.turns != 1)
    return delving.but(clock=clock, effects=left), passing


def has_light(books: Books, delving: Delving) -> bool:
    by_magic = any(each.condition.name == LIT for each in effects_of(books, delving))
    return bool(delving.clock.torch or delving.clock.lantern or by_magic)


def check_for_wanderers(books: Books, expedition: Expedition, dice: Dice) -> Expedition:
    return with_meeting(books, expedition, dice) if dice.roll(1)[0] >= tables().wanderers_from else expedition


def with_meeting(books: Books, expedition: Expedition, dice: Dice, guards_treasure: bool | None = None) -> Expedition:
    """`guards_treasure` is given for monsters in a room, whom even a party with lights can surprise."""
    party = sum(entry.health.standing for entry in party_of(books))
    unawares = guards_treasure is not None or not has_light(books, expedition.now)
    wanderers = roll_wanderers(expedition.clock.depth, party, dice, can_be_surprised=unawares)
    if wanderers is None:
        return expedition
    meeting = Meeting(
        id=expedition.met + 1, turn=expedition.clock.turn, wanderers=wanderers, guards_treasure=guards_treasure
    )
    return expedition.but(met=meeting.id, waiting=(*expedition.waiting, meeting)[-MOST_WAITING:])


def met_since(before: Expedition, after: Expedition) -> Meeting | None:
    return after.waiting[-1] if after.met > before.met else None
