"""Notes, health, conditions, saving throws and the referee's overrides."""

from bot.display import dice
from bot.display.health import health_text
from bot.display.message import Tone
from bot.display.render import Block, Reader, render
from bot.display.text import bold, plain, small
from bot.game.actions.overrides import Adjusted, SavesCalled
from bot.game.conditions import ConditionEnded, ConditionSet
from bot.game.events import DiceTyped, Guidance, RefereeNote
from bot.game.harm import HealthChanged
from bot.game.history import Reversed
from bot.game.saves import Saved
from bot.game.side_rolls import SideRoll
from bot.rules.words import counted


@render.register
def _note(event: Guidance | RefereeNote, reader: Reader) -> Block:
    text = reader.that(event.about, plain(event.text)) if event.about else plain(event.text)
    if isinstance(event, Guidance) and event.reminder:
        return Block(small(f"{text} The referee may undo it."), footnote=True, aside=True)
    return Block(text)


@render.register
def _typed(event: DiceTyped, reader: Reader) -> Block:
    return Block(small("Typed dice"), footnote=True, aside=True)


@render.register
def _side_roll(event: SideRoll, reader: Reader) -> Block:
    return Block(small("Side roll: nothing on the board changes"), footnote=True, aside=True)


@render.register
def _health(event: HealthChanged, reader: Reader) -> Block:
    numbers = reader.counts(event.who)
    facts = [f"{reader.name(event.who)} {health_text(event.health, numbers=numbers)}"]
    if not event.health.standing and numbers and not event.is_object:
        facts.append("**down**")
    facts += map(bold, event.remarks)
    if event.damage_dice:
        facts.append(f"damage {dice.faces(event.damage_dice, reader)}")
    return Block(" · ".join(facts))


@render.register
def _condition_set(event: ConditionSet, reader: Reader) -> Block:
    part = f"{event.members} " if event.members else ""
    span = {None: "", 1: " for this turn", 2: " through the next turn"}.get(event.turns)
    span = f" for this turn and {counted((event.turns or 1) - 1, 'more', 'more')}" if span is None else span
    return Block(f"{reader.name(event.who)}: {part}{plain(event.name)}{span}")


@render.register
def _condition_ended(event: ConditionEnded, reader: Reader) -> Block:
    return Block(f"{reader.names((event.who, *event.others))}: no longer {plain(event.name)}")


@render.register
def _adjusted(event: Adjusted, reader: Reader) -> Block:
    names = reader.names(event.who)
    if event.amount < 0:
        return Block(f"The referee deals {-event.amount} to {names}", tone=Tone.HIT)
    return Block(f"The referee restores {event.amount} to {names}", tone=Tone.GOOD)


@render.register
def _saves_called(event: SavesCalled, reader: Reader) -> Block:
    stake = f", or take {event.damage}" if event.damage else ""
    return Block(f"**Saving throw**: {event.needs}+ on a d6{stake}", tone=Tone.OMEN)


@render.register
def _saved(event: Saved, reader: Reader) -> Block:
    face = f"{event.face}→{event.face + event.bonus}" if event.bonus else event.face
    return Block(f"{reader.that(event.who, 'saves' if event.passed else 'fails')} {dice.die(face, hit=event.passed)}")


@render.register
def _reversed(event: Reversed, reader: Reader) -> Block:
    what = f"the last {event.label}" if event.label else "something behind the screen"
    lines = [f"Gone again: {reader.names(event.gone)}"] * bool(event.gone)
    lines += [f"Back again: {reader.names(event.back)}"] * bool(event.back)
    return Block(f"**{'Redone' if event.redone else 'Undone'}**: {what}", lines, tone=Tone.PLAIN)
