"""A fight in the course of an expedition: it costs a turn, and spells go into it and come out of it."""

from collections.abc import Iterator

from bot.game.campaign import enrolment, standing
from bot.game.campaign.books import Books, books_of
from bot.game.combat.conditions import impose
from bot.game.core import Combatant, Event, RefereeEvent, Scene
from bot.game.dungeon.state import Clock, Lingering, Meeting, effects_of, under_way
from bot.game.dungeon.turn import Passing, after_a_turn, check_for_wanderers, met_since
from bot.rules.core import rulebook
from bot.rules.core.fighter import CHARMED, CONFUSED, INVISIBLE, SWALLOWED, TURNED

_NEEDS_ITS_FIGHT = (CHARMED, CONFUSED, SWALLOWED, TURNED)
"""Each of these depends on another combatant."""


class DungeonTurnPassed(Event):
    clock: Clock
    passing: Passing = Passing()


class WanderersCame(RefereeEvent):
    guild: int
    campaign: int
    expedition: int
    meeting: Meeting


def bring_lingering_effects(scene: Scene, newcomers: list[int]) -> None:
    books = books_of(scene)
    expedition = books and under_way(books, scene.before.channel_id)
    if not (books and expedition):
        return
    pieces = enrolment.pieces_of((scene[each] for each in newcomers), books.before.id)
    for effect in effects_of(books, expedition.now):
        until = effect.turns and scene.header.turn + effect.turns * rulebook().magic.turns_a_dungeon_turn
        for piece in pieces.get(effect.entry, ()):
            impose(scene, piece.id, effect.condition.but(until=until), announce=False)


def _outlasting(scene: Scene, books: Books, entry: int, c: Combatant) -> Iterator[Lingering]:
    """With the turns that each has left, of which the fight's own is the first."""
    for held in c.conditions if not (c.fallen or c.hidden) else ():
        if held.name not in _NEEDS_ITS_FIGHT and (held.until is not None or held.name == INVISIBLE):
            rounds = None if held.until is None else held.until - scene.header.turn
            turns = None if rounds is None else -(-rounds // rulebook().magic.turns_a_dungeon_turn)
            if turns is None or turns > 1:
                condition = held.but(until=None, counted_from=0, at=())
                yield Lingering(entry=entry, condition=condition, day=books.charter.day, turns=turns)


def spend_a_dungeon_turn(scene: Scene) -> None:
    books = standing.counting_books(scene)
    was = books and under_way(books, scene.before.channel_id)
    if (
        not (books and was and any(not c.hidden for c in scene.combatants.values()))
        or was.last_fight == scene.before.id
    ):
        return
    pieces = enrolment.pieces_of(scene.combatants.values(), books.before.id)
    effects = [each for each in was.now.effects if each.entry not in pieces]
    effects += [each for entry, (first, *_) in pieces.items() for each in _outlasting(scene, books, entry, first)]
    delving, passing = after_a_turn(books, was.now.but(effects=tuple(effects)))
    with scene.dice.untyped():
        now = check_for_wanderers(books, was.but(now=delving, earlier=(), last_fight=scene.before.id), scene.dice)
    books.put(now)
    scene.dice.secret = True
    scene.emit(DungeonTurnPassed(clock=now.clock, passing=passing))
    if (meeting := met_since(was, now)) and books.is_referee:
        scene.emit(WanderersCame(guild=now.guild, campaign=books.before.id, expedition=now.id, meeting=meeting))
