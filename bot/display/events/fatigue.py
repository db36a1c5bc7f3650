"""Rest, and the approach of fatigue."""

from collections.abc import Iterator

from bot.display import board
from bot.display.render import Block, Reader, render
from bot.display.text import small
from bot.game.fatigue import Refreshed, Rested, Tiring, is_tiring
from bot.game.sight import Sight
from bot.game.state import Combatant


@render.register
def _rested(event: Rested, reader: Reader) -> Block:
    turn = "This turn has had its exertions, so the next one" if event.too_late else "This turn"
    terms = f"{turn} clears all fatigue, if it passes with no move, shot or melee."
    return Block(f"{reader.name(event.who)} rests", [small(terms)])


@render.register
def _warned(event: Tiring, reader: Reader) -> Block:
    return Block(f"{reader.name(event.who)}: **fatigued** once this round is over")


@render.register
def _refreshed(event: Refreshed, reader: Reader) -> Block:
    return Block(f"{reader.name(event.who)}: fresh again, after a turn of rest")


@board.tags.listen()
def _tiring(sight: Sight, combatant: Combatant) -> Iterator[str]:
    if is_tiring(sight, combatant):
        yield "fatigued after this round"
