"""What befalls a combatant: wounds, conditions, saving throws, fatigue and falls."""

from collections.abc import Iterator

from bot.display.core import Block, Reader, Tone, bold, dice, plain, render, small
from bot.display.core.combatants import health_text
from bot.display.core.wording import Detail
from bot.game.combat.arrivals import SplitOff
from bot.game.combat.catching import EffectThrown, SpellContested
from bot.game.combat.conditions import ConditionEnded, ConditionSet
from bot.game.combat.effects import ArmorRuined
from bot.game.combat.fatigue import Refreshed, Rested, Tiring, is_tiring
from bot.game.combat.harm import HealthChanged, NoEffect, Woken
from bot.game.combat.lasting import LevelsDrained, Raised
from bot.game.combat.mounts import FellFromSaddle
from bot.game.combat.overrides import Adjusted
from bot.game.combat.saves import MembersSaved, Saved, SavesCalled
from bot.game.combat.wounding import DamageDealt
from bot.game.core import Combatant, Sight
from bot.rules.core import counted

_A_LABEL = " (a label, for the referee to rule on)"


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
        f"{reader.name(event.who)} {state}", subject=event.who.id, sequel=f"\n↳ After the foe's blows: {state}"
    )


@render.register
def _condition_set(event: ConditionSet, reader: Reader) -> Block:
    part = "" if not event.members else f"{event.members} " if reader.counts(event.who) else "some "
    span = {None: "", 1: " for this turn", 2: " through the next turn"}.get(event.turns)
    span = f" for this turn and {counted((event.turns or 1) - 1, 'more', 'more')}" if span is None else span
    return Block(f"{reader.name(event.who)}: {part}{plain(event.name)}{span}{_A_LABEL * event.is_label}")


@render.register
def _condition_ended(event: ConditionEnded, reader: Reader) -> Block:
    return Block(f"{reader.names((event.who, *event.others))}: no longer {plain(event.name)}")


@render.register
def _adjusted(event: Adjusted, reader: Reader) -> Block:
    names, thrown = reader.names(event.who), [dice.faces(event.faces, reader)] * bool(event.faces)
    if event.amount < 0:
        return Block(f"The referee deals {-event.amount} damage to {names}", thrown, tone=Tone.HIT)
    if not event.amount:
        return Block(f"The dice come to nothing for {names}", thrown)
    return Block(f"The referee heals {names} by {event.amount}", thrown, tone=Tone.GOOD)


@render.register
def _no_effect(event: NoEffect, reader: Reader) -> Block:
    return Block(f"{reader.name(event.who)}: no effect" + ", but to split it in pieces that fight on" * event.splits)


@render.register
def _damage_dealt(event: DamageDealt, reader: Reader) -> Block:
    how = [f"{event.each} a hit"] * bool(event.each) + ["halved"] * event.halved
    return Block(f"Damage: {counted(event.amount, 'hit') if event.in_hits else event.amount} ({', '.join(how)})")


@render.register
def _contested(event: SpellContested, reader: Reader) -> Block:
    if event.condition:
        outcome = f"the spell that made them {plain(event.condition)} {'holds' if event.holds else 'breaks'}"
    else:
        outcome = "resists the spell, which has no effect" if event.holds else "does not resist the spell"
    return Block(f"{reader.name(event.who)}: {outcome} {dice.die(event.face)} on a d100")


@render.register
def _armor_ruined(event: ArmorRuined, reader: Reader) -> Block:
    return Block(f"The {plain(event.armor)} of {reader.name(event.who)} is **eaten away**")


@render.register
def _drained(event: LevelsDrained, reader: Reader) -> Block:
    left = {None: "", 0: ", with none left"}.get(event.left, f", down to level {event.left}") * reader.counts(event.who)
    return Block(f"{reader.name(event.who)}: **drained** of {counted(event.levels, 'level')}{left}")


@render.register
def _raised(event: Raised, reader: Reader) -> Block:
    return Block(f"{reader.name(event.who)}: **raised** from the dead, and too weak to fight until rested")


@render.register
def _split_off(event: SplitOff, reader: Reader) -> Block:
    return Block(f"They leave {reader.name(event.out_of)}, as {reader.name(event.who)}")


@render.register
def _effect_thrown(event: EffectThrown, reader: Reader) -> Block:
    if event.what == "number":  # which dice were thrown tells how strong they are
        known = all(map(reader.counts, event.who))
        return Block(f"It catches up to {event.amount} {dice.faces(event.faces, reader)}" * known, aside=not known)
    if event.what == "turns":
        return Block(f"Rolled for its length: {dice.faces(event.faces, reader)}")
    in_points = event.faces or event.in_points
    size = f"{event.amount} {dice.faces(event.faces, reader)}".strip() if in_points else counted(event.amount, "hit")
    return Block(f"{event.what.capitalize()}: {size}")


@render.register
def _woken(event: Woken, reader: Reader) -> Block:
    some = event.members and reader.counts(event.who)
    return Block(f"{reader.name(event.who)}: {f'{event.members} ' if some else ''}woken by the wound")


@render.register
def _saves_called(event: SavesCalled, reader: Reader) -> Block:
    throw = f"a d20 against {event.against}" if event.against else f"{event.needs}+ on a d{event.sides}"
    stake = f", or take {event.damage}" + ". A save halves it" * event.half if event.damage else ""
    thrown = [f"Damage {dice.faces(event.damage_dice, reader)}"] * bool(event.damage_dice)
    return Block(f"**Saving throw**: {throw}{stake}", thrown, tone=Tone.OMEN)


def _save_die(face: int, bonus: int, *, passed: bool) -> str:
    return dice.die(f"{face}→{face + bonus}" if bonus else face, hit=passed)


def _needing(event: Saved | MembersSaved, reader: Reader) -> str:
    """The number would tell how strong a foe is."""
    return f", needing {event.needs}" * (event.sides != 6 and reader.counts(event.who))


@render.register
def _saved(event: Saved, reader: Reader) -> Block:
    outcome = reader.that(event.who, "saves" if event.passed else "fails the save")
    return Block(f"{outcome} {_save_die(event.face, event.bonus, passed=event.passed)}{_needing(event, reader)}")


@render.register
def _members_saved(event: MembersSaved, reader: Reader) -> Block:
    passed = event.passed
    saved, failed = sum(passed), len(passed) - sum(passed)
    if not reader.counts(event.who):
        outcome = (
            "some save, and some fail" if saved and failed else "those who are caught " + ("save" if saved else "fail")
        )
        return Block(f"{reader.name(event.who)}: {outcome}")
    caught = f"{len(passed)} of {event.standing} caught: " * (len(passed) < event.standing)
    counts = [counted(saved, "saves", "save")] * bool(saved) + [counted(failed, "fails", "fail")] * bool(failed)
    if reader.detail == Detail.EACH_DIE and len(passed) <= dice.MOST_DICE_SHOWN:
        thrown = " ".join(
            _save_die(face, bonus, passed=held)
            for face, bonus, held in zip(event.faces, event.bonuses, passed, strict=True)
        )
    else:
        thrown = dice.faces(event.faces, reader)
    return Block(f"{reader.name(event.who)}: {caught}{' and '.join(counts)}{_needing(event, reader)}", [thrown])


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
