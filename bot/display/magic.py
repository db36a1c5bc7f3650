"""Spells, as they are begun and as they take effect."""

from collections.abc import Iterator
from functools import partial

from bot.display.core import Block, Button, Reader, bold, dice, plain, render
from bot.display.turns import HEARD_AT_NEXT
from bot.game.core import Combatant, Sight
from bot.game.magic import Casting, SpellNews
from bot.game.magic.daily import counts_spells, spells_left
from bot.game.magic.minds import ChangedSides, ConfusionDelayed, Mood, MoodRolled, mood_of
from bot.game.magic.spells import SpellToRule
from bot.game.magic.turning import Destroyed, UndeadFaced
from bot.game.magic.wards import Concentrating
from bot.rules.core import counted
from bot.rules.magic import spells_a_day

_MOODS: dict[Mood, str] = {
    "hostile": "attacks the caster's side",
    "idle": "stands idle",
    "treacherous": "attacks its own side",
}


@render.register
def _spell(event: SpellNews, reader: Reader) -> Block:
    says, spell = partial(reader.that, event.caster), bold(event.spell)
    named = [*filter(None, [event.target]), *event.others]
    target = f" at {reader.names(named)}" if named else ""
    return Block(
        {
            "begun": f"{says('begins')} {spell}{target}. It takes effect later in the turn, if they are left alone.",
            "postponed": f"{says('is')} {event.why}: {spell} is **postponed** to the next turn",
            "lost": f"{says('is')} {event.why}: {spell} is **lost**",
            "cast": f"{says('casts')} {spell}{target}: it **takes effect**",
        }[event.stage],
        [HEARD_AT_NEXT] * event.secret,
    )


@render.register
def _to_rule(event: SpellToRule, reader: Reader) -> Block:
    buttons = [Button(label, label.lower()) for label in ("Save", "Hurt", "Condition")]
    text = f"You rule on what {bold(event.spell)} does, which {reader.name(event.caster)} cast."
    return Block(text, [plain(event.note)] * bool(event.note), controls=[*buttons, Button("Heal", "heal")])


@render.register
def _faced(event: UndeadFaced, reader: Reader) -> Block:
    lines = [f"Rolled {dice.faces(event.faces, reader)} = {sum(event.faces)}"] * bool(event.faces)
    lines += [f"Up to {sum(event.number)} of them {dice.faces(event.number, reader)}"] * bool(event.number)
    return Block(f"{reader.that(event.cleric, 'tries')} to turn the undead", lines)


@render.register
def _destroyed(event: Destroyed, reader: Reader) -> Block:
    some = f"{event.members} " if event.members and reader.counts(event.who) else ""
    return Block(f"{reader.name(event.who)}: {some}**destroyed**")


@render.register
def _changed_sides(event: ChangedSides, reader: Reader) -> Block:
    return Block(f"{reader.that(event.who, 'fights')} for {bold(event.side)} now")


@render.register
def _mood_rolled(event: MoodRolled, reader: Reader) -> Block:
    return Block(
        f"{reader.name(event.who)}, confused: {_MOODS[event.mood]} in this turn {dice.faces(event.faces, reader)}"
    )


@render.register
def _delayed(event: ConfusionDelayed, reader: Reader) -> Block:
    when = f"after {counted(event.turns, 'turn')}" if event.turns else "at once"
    return Block(f"The confusion takes hold of {reader.name(event.who)} {when} {dice.die(event.face)}")


def spell_facts(sight: Sight, caster: Combatant) -> Iterator[str]:
    if sight.counts(caster) and counts_spells(sight, caster):
        levels = enumerate(zip(spells_left(caster), spells_a_day(caster.stats), strict=False), 1)
        each = [f"{left} of {most * caster.health.standing} at level {at}" for at, (left, most) in levels if most]
        yield f"Spells left today: {', '.join(each) or 'none at this level'}"


def spell_tags(sight: Sight, combatant: Combatant) -> Iterator[str]:
    if casting := combatant.part(Casting):
        yield f"casting {plain(casting.spell)}"
    if combatant.part(Concentrating):
        yield "concentrating"
    if mood := _MOODS.get(mood_of(combatant)):
        yield mood
