"""Spells, as they are begun and as they take effect."""

from collections.abc import Iterator
from functools import partial

from bot.display.core import Block, Reader, bold, plain, render
from bot.display.turns import HEARD_AT_NEXT
from bot.game.core import Combatant, Sight
from bot.game.magic import Casting, SpellNews


@render.register
def _spell(event: SpellNews, reader: Reader) -> Block:
    says, spell = partial(reader.that, event.caster), bold(event.spell)
    target = f" at {reader.name(event.target)}" if event.target else ""
    return Block(
        {
            "begun": f"{says('begins')} {spell}{target}. It takes effect later in the turn, if they are left alone.",
            "postponed": f"{says('is')} {event.why}: {spell} is **postponed** to the next turn",
            "lost": f"{says('is')} {event.why}: {spell} is **lost**",
            "cast": f"{says('casts')} {spell}{target}: it **takes effect**",
        }[event.stage],
        [HEARD_AT_NEXT] * event.secret,
    )


def spell_tags(sight: Sight, combatant: Combatant) -> Iterator[str]:
    if casting := combatant.part(Casting):
        yield f"casting {plain(casting.spell)}"
