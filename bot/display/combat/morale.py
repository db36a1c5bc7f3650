"""Morale."""

from collections.abc import Iterator

from bot.display.core import Block, Button, Reader, Tone, bold, dice, plain, render, small
from bot.game.combat.harm import MoraleDue
from bot.game.combat.morale import MoraleChecked
from bot.game.combat.mounts import MountChecked, MountFear, MountTerrified
from bot.game.core import Sight
from bot.rules.combat import MoraleRoll
from bot.rules.core import capitalized, listed


@render.register
def _due(event: MoraleDue, reader: Reader) -> Block:
    name = reader.called(event.who) if event.who else event.side or ""
    button = Button("Check morale", "morale", (event.token, event.who.id if event.who else 0), "primary")
    return Block(f"{bold(name)}: **morale check due**", controls=[button], about=name)


@render.register
def _mount_terrified(event: MountTerrified, reader: Reader) -> Block:
    button = Button("Check morale of the mount", "mount", (event.token, event.rider.id), "primary")
    head = f"The mount of {reader.name(event.rider)} is terrified: **morale check due**"
    return Block(head, controls=[button] if reader.knows(event.rider) else [], about=reader.called(event.rider))


@render.register
def _mount_checked(event: MountChecked, reader: Reader) -> Block:
    return _result(f"the mount of {reader.name(event.rider)}", event.roll, reader)


@render.register
def _checked(event: MoraleChecked, reader: Reader) -> Block:
    # A side's check is for its individuals alone, so they are named: its groups and characters fight on.
    who = reader.names(event.who, most=4)
    return _result(f"{bold(event.side)} ({who})" if event.side else who, event.roll, reader, secret=event.secret)


def _result(subject: str, roll: MoraleRoll, reader: Reader, *, secret: bool = False) -> Block:
    band = roll.band
    applied = listed(f"{each.value:+} for {plain(each.label)}" for each in roll.modifiers)
    thrown = (
        f"Rolled {dice.faces(roll.faces, reader)}{f', with {applied},' * bool(applied)} for a total of {roll.total}."
    )
    lines = [*[thrown] * bool(roll.faces), f"{capitalized(plain(roll.why))}."]
    if secret and (mark := band.condition or band.mark):
        lines.append(small(f"The table has not been told. When it shows, give them the condition {mark}."))
    head = f"Morale of {subject}: {bold(band.outcome)}{f', {band.meaning}' if band.meaning else ''}"
    return Block(head, lines, tone=Tone.HIT if band.condition or band.mark else Tone.PLAIN)


def awaited_checks(sight: Sight) -> Iterator[str]:
    owing = [c.name for c in sight.in_the_open() if c.morale_due]
    for name in (*owing, *(side for side in sight.header.sides_due if side in sight.sides())):
        yield f"⏳ {bold(name)}: morale check due"
    for rider in sight.in_the_open():
        if (fear := rider.part(MountFear)) and fear.token and rider.stats.mounted:
            yield f"⏳ The mount of {bold(rider.name)}: morale check due"
