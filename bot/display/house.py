"""/house, and the mark on whatever followed a house rule."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from bot.display.core.layout import document, paged
from bot.display.core.message import MESSAGE_LENGTH, Attachment, Button, Message, Panel, Tone
from bot.display.core.text import bold, plain, small
from bot.display.core.wording import Block, Reader, render
from bot.game.core.events import HouseRuled
from bot.rules.core import Refusal, counted, names, rulebook
from bot.rules.core.house import HouseRules
from bot.rules.core.words import plural_of
from bot.rules.house import house_rules, usual_figures
from bot.rules.reference import Topic

MARK = "A house rule applies here. `/house show` lists them."
MOST_UNDER_A_TOPIC = 8
NEXT_FIGHT = "The fight in this channel keeps the rules that it began with. This holds from the next one."


@render.register
def _house_ruled(event: HouseRuled, reader: Reader) -> Block:
    return Block(small(MARK), footnote=True, aside=True)


def whose(campaign: str | None) -> str:
    return bold(campaign) if campaign else "this server"


def _lines(house: HouseRules) -> list[str]:
    usual = usual_figures(house)
    lines = [f"- The {each.kind} {bold(each.name)} is new, and like {each.like}" for each in house.gear]
    return lines + [
        f"- {plain(name)}: {bold(value)}, where the rulebook has {plain(usual[name].text)}"
        for name, value in house.figures
        if name in usual
    ]


def house_page(house: HouseRules, campaign: str | None, in_play: HouseRules | None, page: int) -> Message:
    """`in_play` are those of the channel's fight."""
    lines = _lines(house) or ["There are none. `/house set` changes any figure of the rulebook."]
    if in_play is not None and (in_play.figures, in_play.gear) != (house.figures, house.gear):
        lines += ["**The fight in this channel keeps those that it began with**", *(_lines(in_play) or ["- None"])]
    return paged(f"### The house rules of {plain(campaign) if campaign else 'this server'}", lines, page, "house")


def changed(news: str, house: HouseRules | None = None, *, fighting: bool) -> Message:
    """With `house`, it lists them all."""
    return document([news, *(_lines(house) if house else ()), *[small(NEXT_FIGHT)] * fighting], Tone.GOOD)


def reset_question(house: HouseRules, campaign: str | None, file: bytes) -> Message:
    size = counted(len(house.figures) + len(house.gear), "house rule")
    text = f"Drop the {size} of {whose(campaign)}? `/house import` brings them back from this file."
    confirm = Button("Drop them all", "house-reset", (), "danger")
    return Message([Panel(text, Tone.ASK)], [[confirm]], files=[Attachment("house-rules.toml", file)])


def _with_footnote(message: Message, lines: list[str]) -> Message:
    """Where there is no room for them, the mark alone has to do."""
    *earlier, last = message.panels
    room = MESSAGE_LENGTH - sum(len(panel.text) + 1 for panel in message.panels)
    note = next((text for text in ("\n".join(lines), small(MARK)) if len(text) < room), None)
    return replace(message, panels=[*earlier, replace(last, text=f"{last.text}\n{note}")]) if note else message


def marked(message: Message) -> Message:
    return _with_footnote(message, [small(MARK)]) if rulebook().house_rules.figures else message


def marked_if_changed(make: Callable[[], Message]) -> Message:
    """For an answer that rolls nothing, and can be worked out again by the rulebook alone."""
    message, house = make(), rulebook().house_rules
    if not house.figures:
        return message
    with house_rules(house.but(figures=())), suppress(Refusal):
        if make() == message:
            return message
    return marked(message)


def _words_in(text: str) -> set[str]:
    """Each in the plural, so that hero and heroes compare as equal."""
    return set(map(plural_of, re.findall(r"[\w-]+", names.fold(text))))


def under_topic(message: Message, topic: Topic, rules: str) -> Message:
    """A topic's tables follow the house rules, and its sentences cannot. Those nearest to it are listed first."""
    lines = _lines(rulebook().house_rules)
    about = _words_in(" ".join((topic.name, *topic.also, *topic.tables)))
    lines.sort(key=lambda line: (-len(about & _words_in(line)), not _words_in(rules) & _words_in(line)))
    rest = [small(f"And {len(lines) - MOST_UNDER_A_TOPIC} more: `/house show`.")] * (len(lines) > MOST_UNDER_A_TOPIC)
    head = "**House rules**, which come before anything above"
    return _with_footnote(message, [head, *lines[:MOST_UNDER_A_TOPIC], *rest]) if lines else message
