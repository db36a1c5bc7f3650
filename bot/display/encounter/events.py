"""Starting and ending, options, who is present, undo, and the notes that may follow any result."""

from itertools import groupby

from bot.display.core import Block, Button, Reader, Tone, bold, mention, plain, render, small
from bot.display.core.combatants import health_text
from bot.game.combat.arrivals import Entered
from bot.game.combat.ending import FightFinished, FoesStillHidden
from bot.game.core import DiceTyped, Guidance, RefereeNote
from bot.game.encounter.as_printed import Converted, Noted
from bot.game.encounter.combatants import Edited, Removed, Vanished
from bot.game.encounter.history import Reversed
from bot.game.encounter.printed_attacks import DamageTaken, SpecialsOffered
from bot.game.encounter.side_rolls import SideRoll
from bot.game.encounter.start_and_end import Ended, OptionSet, RefereesChanged, Started
from bot.game.turns.phases import Prompted
from bot.rules.core import counted, listed, quote, sounds_plural


@render.register
def _started(event: Started, reader: Reader) -> Block:
    return Block(f"{bold(event.name or 'An encounter')} begins, under the {event.rules} rules.")


@render.register
def _option_set(event: OptionSet, reader: Reader) -> Block:
    # A switch is described by what it does when it is on.
    about = [small(plain(event.about))] * (event.value != "off")
    return Block(f"The option {bold(event.option)} is now {bold(event.value)}", about)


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
    if not reader.counts(first):
        return Block(" · ".join(facts), tone=Tone.PLAIN)
    each = [f"{reader.name(who)} {health_text(health)}" for who, health in zip(event.who, event.healths, strict=False)]
    lines = [small(plain(event.line)), *[f"{'Each: ' * many}{health_text(event.health)}"] * (not each)]
    return Block(" · ".join(facts), lines, working=each, tone=Tone.PLAIN)


@render.register
def _edited(event: Edited, reader: Reader) -> Block:
    changes = [f"was called {plain(event.was_called)}"] if event.was_called else []
    changes += [plain(event.line)] if event.line and reader.counts(event.who) else []
    changes += [f"on the side of {bold(event.side)}"] if event.side else []
    changes += [f"played by {mention(event.player)}"] if event.player else []
    changes += [f"parry set to {event.parry}"] if event.parry else []
    return Block(reader.that(event.who, "is revealed" if event.revealed else "is changed"), changes)


@render.register
def _converted(event: Converted, reader: Reader) -> Block:
    if not reader.counts(event.who):
        return Block("", aside=True)
    return Block(small(f"{reader.name(event.who)}: {plain(' '.join(event.remarks))}"))


@render.register
def _noted(event: Noted, reader: Reader) -> Block:
    return Block(f"Kept as a note on the sheet of {reader.name(event.who)}: {plain(event.text)}")


@render.register
def _damage_taken(event: DamageTaken, reader: Reader) -> Block:
    return Block(f"From the block of {reader.names(event.who, 3)}: {plain(event.remark)}")


@render.register
def _specials_offered(event: SpecialsOffered, reader: Reader) -> Block:
    ids = [who.id for who in event.who]
    buttons = [Button(f"Add {line}", "offer", (min(ids), max(ids), key)) for key, line in event.offers.items()]
    attacks = plain(listed(map(quote, event.offers.values())))
    text = f"The block of {reader.names(event.who, 3)} seems to give it {attacks}. That counts only if you add it."
    return Block(text, controls=buttons, about=event.who[0].name)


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
    return Block(
        f"{head} {_victory(event.winner, on_points=event.on_points)}" if event.finished else head, lines, tone=Tone.TURN
    )


def _victory(winner: str | None, *, on_points: bool = False) -> str:
    if winner is None:
        return "It is a **draw**." if on_points else "**Nobody is left** to fight on."
    return f"{'The side of the ' * sounds_plural(winner)}{bold(winner)} **wins**."


@render.register
def _finished(event: FightFinished, reader: Reader) -> Block:
    presses = "Press" if reader.encounter and reader.encounter.header.is_unrefereed else "The referee presses"
    rest = " No other side can fight on." * (event.winner is not None and not event.on_points)
    return Block(
        f"{_victory(event.winner, on_points=event.on_points)}{rest}",
        [small(f"{presses} End to sum up.")],
        tone=Tone.GOOD,
    )


@render.register
def _still_hidden(event: FoesStillHidden, reader: Reader) -> Block:
    where = f" in <#{reader.encounter.channel_id}>" if reader.encounter else ""
    head = f"The players have been told that the fight{where} is won. Still hidden, and able to fight: "
    return Block(f"{head}{reader.names(event.who)}.", tone=Tone.ASK)


@render.register
def _prompted(event: Prompted, reader: Reader) -> Block:
    return Block("", aside=True)


@render.register
def _note(event: Guidance | RefereeNote, reader: Reader) -> Block:
    text = reader.that(event.about, plain(event.text)) if event.about else plain(event.text)
    if isinstance(event, Guidance) and event.reminder:
        return Block(small(text + " The referee may undo it." * event.bends_a_rule), footnote=True, aside=True)
    return Block(text)


@render.register
def _typed(event: DiceTyped, reader: Reader) -> Block:
    return Block(small("Typed dice"), footnote=True, aside=True)


@render.register
def _side_roll(event: SideRoll, reader: Reader) -> Block:
    return Block(small("Side roll: nothing on the board changes"), footnote=True, aside=True)


@render.register
def _reversed(event: Reversed, reader: Reader) -> Block:
    what = f"the last {event.label}" if event.label else "something behind the screen"
    lines = [f"Gone again: {reader.names(event.gone)}"] * bool(event.gone)
    lines += [f"Back again: {reader.names(event.back)}"] * bool(event.back)
    return Block(f"**{'Redone' if event.redone else 'Undone'}**: {what}", lines, tone=Tone.PLAIN)
