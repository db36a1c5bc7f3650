"""Starting and ending, options, and who is present."""

from itertools import groupby

from bot.display.health import health_text
from bot.display.message import Tone
from bot.display.render import Block, Reader, render
from bot.display.text import bold, mention, plain, small
from bot.game.actions.combatants import Edited, Removed, Vanished
from bot.game.actions.encounter import Ended, OptionSet, RefereesChanged, Started
from bot.game.arrivals import Entered
from bot.rules.words import counted


@render.register
def _started(event: Started, reader: Reader) -> Block:
    return Block(f"{bold(event.name or 'An encounter')} begins, under the {event.rules} rules.")


@render.register
def _option_set(event: OptionSet, reader: Reader) -> Block:
    # A switch is described by what it does when it is on.
    about = [small(plain(event.about))] * (event.value != "off")
    return Block(f"{bold(event.option)} is now {bold(event.value)}", about)


@render.register
def _referees(event: RefereesChanged, reader: Reader) -> Block:
    why = " A manager of this server has taken over the encounter." * event.takeover
    return Block(f"{mention(event.user)} is {'no longer' if event.removed else 'now'} a referee here.{why}")


@render.register
def _entered(event: Entered, reader: Reader) -> Block:
    first, many = event.who[0], len(event.who) > 1
    names = f"{reader.name(first)} to {reader.name(event.who[-1])}" if len(event.who) > 2 else reader.names(event.who)
    verb = "join" if many or event.health.count > 1 else "joins"
    names += f" ({event.health.standing})" * (event.health.count > 1 and not many and reader.counts(first))
    facts = [f"{names} {verb} {bold(event.side)}", *["hidden"] * first.hidden]
    facts += [f"played by {mention(first.player)}"] if first.player else []
    lines = [health_text(event.health), small(plain(event.line))] if reader.counts(first) else []
    return Block(" · ".join(facts), lines, tone=Tone.PLAIN)


@render.register
def _edited(event: Edited, reader: Reader) -> Block:
    changes = [f"was called {plain(event.was_called)}"] if event.was_called else []
    changes += [plain(event.line)] if event.line and reader.counts(event.who) else []
    changes += [f"on the side of {bold(event.side)}"] if event.side else []
    changes += [f"played by {mention(event.player)}"] if event.player else []
    changes += [f"parry set to {event.parry}"] if event.parry else []
    return Block(reader.that(event.who, "is revealed" if event.revealed else "is changed"), changes)


@render.register
def _vanished(event: Vanished, reader: Reader) -> Block:
    return Block(reader.that(event.who, "is now hidden from the players."))


@render.register
def _removed(event: Removed, reader: Reader) -> Block:
    return Block(f"Removed: {reader.names(event.who)}")


@render.register
def _ended(event: Ended, reader: Reader) -> Block:
    sides = list(dict.fromkeys(fate.side for fate in event.fates))
    lines = []
    for side, fates in groupby(sorted(event.fates, key=lambda fate: sides.index(fate.side)), lambda fate: fate.side):
        lines.append(f"__{bold(side)}__")
        for fate in fates:
            health = health_text(fate.health, numbers=reader.counts(fate.who))
            lines.append(" · ".join([f"{reader.name(fate.who)} {health}", *map(plain, fate.conditions)]))
    length = f", after {counted(event.turns, 'turn')}" if event.turns else ""
    head = f"{bold(event.name or 'The encounter')} has ended{length}."
    return Block(head, [*lines, small("`/undo` reopens it.")], tone=Tone.TURN)
