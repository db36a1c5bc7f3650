"""What befalls a combatant: wounds, conditions, saving throws, fatigue and falls."""

from collections.abc import Iterator

from bot.display.core import Block, Reader, Tone, bold, dice, plain, render, small
from bot.display.core.combatants import health_text
from bot.game.combat.conditions import ConditionEnded, ConditionSet
from bot.game.combat.fatigue import Refreshed, Rested, Tiring, is_tiring
from bot.game.combat.harm import HealthChanged
from bot.game.combat.mounts import FellFromSaddle
from bot.game.combat.overrides import Adjusted
from bot.game.combat.saves import Saved, SavesCalled
from bot.game.core import Combatant, Sight
from bot.rules.core import counted


@render.register
def _health(event: HealthChanged, reader: Reader) -> Block:
    numbers = reader.counts(event.who)
    facts = [health_text(event.health, numbers=numbers)]
    if not event.health.standing and numbers and not event.is_object:
        facts.append("**down**")
    facts += map(bold, event.remarks)
    if event.damage_dice:
        facts.append(f"damage {dice.faces(event.damage_dice, reader)}")
    state = " · ".join(facts)
    return Block(
        f"{reader.name(event.who)} {state}", subject=event.who.id, sequel=f"\n↳ They are struck in turn: {state}"
    )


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
        return Block(f"The referee deals {-event.amount} damage to {names}", tone=Tone.HIT)
    return Block(f"The referee heals {names} by {event.amount}", tone=Tone.GOOD)


@render.register
def _saves_called(event: SavesCalled, reader: Reader) -> Block:
    stake = f", or take {event.damage}" if event.damage else ""
    return Block(f"**Saving throw**: {event.needs}+ on a d6{stake}", tone=Tone.OMEN)


@render.register
def _saved(event: Saved, reader: Reader) -> Block:
    face = f"{event.face}→{event.face + event.bonus}" if event.bonus else event.face
    outcome = reader.that(event.who, "saves" if event.passed else "fails the save")
    return Block(f"{outcome} {dice.die(face, hit=event.passed)}")


@render.register
def _rested(event: Rested, reader: Reader) -> Block:
    turn = "This turn has had its exertions, so the next one" if event.too_late else "This turn"
    terms = f"{turn} clears all fatigue, if it passes with no move, shot or melee."
    return Block(reader.that(event.who, "rests"), [small(terms)])


@render.register
def _warned(event: Tiring, reader: Reader) -> Block:
    return Block(f"{reader.name(event.who)}: **fatigued** once this round is over")


@render.register
def _refreshed(event: Refreshed, reader: Reader) -> Block:
    return Block(f"{reader.name(event.who)}: fresh again, after a turn of rest")


def fatigue_tags(sight: Sight, combatant: Combatant) -> Iterator[str]:
    if is_tiring(sight, combatant):
        yield "fatigued after this round"


@render.register
def _fell(event: FellFromSaddle, reader: Reader) -> Block:
    state = f"**stunned** for {counted(event.stunned_for, 'turn')}" if event.stunned_for else "unhurt"
    return Block(f"{reader.that(event.who, 'lands')} **prone** and {state} {dice.die(event.face)}")
