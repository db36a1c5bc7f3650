"""Morale."""

from collections.abc import Iterator

from bot.display import board, dice
from bot.display.message import Button, Tone
from bot.display.render import Block, Reader, render
from bot.display.text import bold, plain, small
from bot.game.actions.morale import MoraleChecked
from bot.game.harm import MoraleDue
from bot.game.sight import Sight


@render.register
def _due(event: MoraleDue, reader: Reader) -> Block:
    name = reader.called(event.who) if event.who else event.side or ""
    button = Button("Check morale", "morale", (event.token, event.who.id if event.who else 0), "primary")
    return Block(f"{bold(name)}: **morale check due**", controls=[button], about=name)


@render.register
def _checked(event: MoraleChecked, reader: Reader) -> Block:
    roll, band = event.roll, event.roll.band
    subject = bold(event.side) if event.side else reader.names(event.who)
    thrown = " ".join(filter(None, [dice.faces(roll.faces, reader), dice.modifiers(roll.modifiers)]))
    lines = [f"{thrown} = {roll.total}, {plain(roll.why)}" if roll.faces else plain(roll.why)]
    if event.secret and band.condition:
        lines.append(small(f"The table has not been told. When it shows, use /condition with {band.condition}."))
    head = f"Morale of {subject}: {bold(band.outcome)}{f', {band.meaning}' if band.meaning else ''}"
    return Block(head, lines, tone=Tone.HIT if band.condition else Tone.PLAIN)


@board.notes.listen(order=20)
def _awaited_checks(sight: Sight) -> Iterator[str]:
    owing = [c.name for c in sight.in_the_open() if c.morale_due]
    for name in (*owing, *(side for side in sight.header.sides_due if side in sight.sides())):
        yield f"⏳ {bold(name)}: morale check due"
