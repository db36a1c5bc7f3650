"""/waiting: the games in which it is someone's move."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.display.core import Message, bold, document, notice, small
from bot.display.encounter.log import Line
from bot.display.orders import when
from bot.game.combat.ending import Finished
from bot.game.core import Encounter, Sight
from bot.game.orders.awaited import progress_of
from bot.rules.core import listed

MOST_LINES = 4


@dataclass(frozen=True)
class AwaitedIn:
    encounter: Encounter
    sight: Sight
    combatants: Sequence[int]
    """Those for whom this person has yet to act."""
    news: Sequence[Line]
    """What has happened since they last acted, newest first."""


def _lines(game: AwaitedIn) -> list[str]:
    header, progress = game.sight.header, progress_of(game.sight)
    moment = f"turn {header.turn}" if header.turn else "getting ready"
    facts = [f"<#{game.encounter.channel_id}>", *[bold(header.name)] * bool(header.name), moment]
    facts += [header.current_phase.title] if header.current_phase else []
    facts += [f"play moves on {when(progress.deadline)}"] if progress.deadline else ["paused"] * progress.paused
    yours = listed(bold(game.sight[each].name) for each in game.combatants)
    for_the_referee = f"The players wait for your {'End' if header.part(Finished) else 'Next'}."
    move = f"To act: {yours}" if yours else for_the_referee if game.sight.is_referee else "Press Done."
    earlier = [small("There is more in /encounter log.")] * (len(game.news) > MOST_LINES)
    news = [line for _, line in reversed(game.news[:MOST_LINES])]
    return [f"### {' · '.join(facts)}", move, *["Since you last acted:"] * bool(news), *earlier, *news]


def waiting_message(games: Sequence[AwaitedIn]) -> Message:
    """The nearest deadline comes first."""
    if not games:
        return notice("No game on this server is waiting for you.")
    in_order = sorted(games, key=lambda game: progress_of(game.sight).deadline or float("inf"))
    return document([line for game in in_order for line in _lines(game)], file_name="waiting.txt")
