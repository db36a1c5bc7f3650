"""The expedition's one public panel, and its line in the summary of a fight."""

from dataclasses import replace
from typing import get_args

from bot.display.campaign.trackers import movement_line
from bot.display.characters import NEW_CHARACTER
from bot.display.core import Block, Button, Message, Panel, Reader, Tone, bold, in_rows, mention, plain, render, small
from bot.game.campaign.books import Books
from bot.game.dungeon.exploring import Report
from bot.game.dungeon.fights import DungeonTurnPassed
from bot.game.dungeon.state import Attempt, Clock, Deed, Expedition, effects_of, under_way
from bot.game.dungeon.turn import Passing, has_light
from bot.rules.core import counted, listed
from bot.rules.dungeon.tables import Light

EXPLORE = Button("Explore", "expedition", (), "primary")
MOST_EFFECTS = 10
_DEEDS: dict[Deed, str] = {
    "enter": "The party enters the dungeon.",
    "move": "{who} leads the party on.",
    "search": "{who} searches. The referee knows what there is to find.",
    "listen": "{who} listens. The referee knows what there is to hear.",
    "door": "{who} forces a door:",
    "rest": "The party rests.",
    "torch": "{who} lights a torch.",
    "lantern": "{who} fills and lights the lantern.",
    "leave": "The party leaves the dungeon.",
}


def clock_line(clock: Clock) -> str:
    lights = (f"{light} {turns}" for light in get_args(Light) if (turns := getattr(clock, light)))
    return " · ".join([f"Turn {clock.turn}", f"depth {clock.depth}", *lights])


def throw_text(attempt: Attempt) -> str:
    return f"The die shows {attempt.face}, and the chance was {attempt.chance} in 6."


def with_the_way_on(message: Message, books: Books, channel: int, *more: Button) -> Message:
    """For what comes between the steps of an expedition, and would leave its panel out of sight."""
    buttons = [*more, *[EXPLORE] * bool(under_way(books, channel))]
    return replace(message, rows=in_rows([*(control for row in message.rows for control in row), *buttons]))


def _passing_lines(passing: Passing) -> list[str]:
    lines = [f"The {light} **goes out**." for light in passing.gone_out]
    ended = (f"{plain(effect)} on {bold(name)}" for name, effect in passing.ended)
    return lines + [f"An effect runs out: {listed(ended, most=MOST_EFFECTS)}."] * bool(passing.ended)


def _rest_lines(clock: Clock) -> list[str]:
    return [f"After {counted(clock.unrested, 'turn')}, a **rest is due**."] * clock.rest_is_due


def _news(report: Report, actor: int) -> list[str]:
    lines = ["The last step is undone."] * report.undone
    lines += [f"The party goes to depth {report.expedition.clock.depth}."] * report.new_depth
    if report.deed:
        lines.append(_DEEDS[report.deed].format(who=mention(actor)))
    if report.attempt and report.deed == "door":
        outcome = "it **opens**" if report.attempt.succeeds else "it **stays shut**"
        lines[-1] += f" {outcome}. {throw_text(report.attempt)}"
    if report.drawn and not report.drawn.tracker.secret:
        lines.append(small(movement_line(report.drawn)))
    return lines + _passing_lines(report.passing)


def _effects_lines(books: Books, expedition: Expedition) -> list[str]:
    effects = [
        f"{plain(books.records[each.entry].name)}: {plain(each.condition.name)}"
        + (f", for {counted(each.turns, 'turn')}" if each.turns else "")
        for each in effects_of(books, expedition.now)
    ]
    return [small(listed(effects, most=MOST_EFFECTS))] * bool(effects)


def _step(books: Books, expedition: Expedition, deed: str, *, urged: bool = False) -> Button:
    args = (books.before.id, expedition.id, expedition.steps, deed)
    return Button(deed.capitalize(), "explore", args, "primary" if urged else "secondary")


def expedition_panel(books: Books, expedition: Expedition | None, report: Report | None = None) -> Message:
    """It is the same whatever the referee has been told."""
    news = _news(report, books.actor.user) if report else []
    if expedition is None or expedition.now.has_left:
        length = f" They were {counted(expedition.clock.turn, 'turn')} in it." if expedition else ""
        text = "\n".join(news) + length * bool(report and report.deed) or "The party is not in a dungeon."
        undo = [_step(books, expedition, "undo")] if expedition and expedition.earlier else []
        return Message([Panel(text)], [[Button("Enter", "enter-dungeon", (), "primary"), *undo, NEW_CHARACTER]])
    clock, is_dark = expedition.clock, not has_light(books, expedition.now)
    lines = [f"### {clock_line(clock)}", *news, *_rest_lines(clock), *["The party has no light."] * is_dark]
    urged = "torch" if is_dark else "rest" if clock.rest_is_due else "move"
    first, second = (
        [_step(books, expedition, deed, urged=deed == urged) for deed in row]
        for row in (("move", "search", "listen", "door", "rest"), ("torch", "lantern", "undo"))
    )
    second += [Button("Referee", "screen", (books.before.id, expedition.id)), NEW_CHARACTER]
    return Message([Panel("\n".join([*lines, *_effects_lines(books, expedition)]), Tone.TURN)], [first, second])


@render.register
def _turn_passed(event: DungeonTurnPassed, reader: Reader) -> Block:
    lines = [*_passing_lines(event.passing), *_rest_lines(event.clock)]
    return Block(f"The fight took a dungeon turn. {clock_line(event.clock)}", lines, [EXPLORE])
