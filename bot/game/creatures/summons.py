"""Whether what an effect summons is in the bestiary."""

from collections.abc import Iterator

from bot.rules.combat.specials import read_specials
from bot.rules.combat.typed_effects import read_effect_line
from bot.rules.core import Refusal, names, quote
from bot.rules.creatures import Bestiary, Entry

Call = tuple[tuple[str | int, ...], str]
"""The keys that lead to an effect, and the name that it summons."""


def summoned_by(effect: str | None) -> str | None:
    return read_effect_line(effect).summons if effect else None


def calls_of(entry: Entry) -> Iterator[Call]:
    for at, line in enumerate(entry.specials):
        specials = read_specials((line,))
        called = (power.effect.summons for power in (*specials.touches, *specials.powers))
        yield from ((("specials", at), name) for name in called if name)
    for rank, wording in entry.wording.items():
        if name := summoned_by(wording.also):
            yield ("wording", rank, "also"), name
    for at, row in enumerate(entry.d6):
        if name := summoned_by(row.action.also):
            yield ("d6", at, "action", "also"), name


def require_summonable(bestiary: Bestiary, name: str | None) -> None:
    if name and not bestiary.exact(name):
        near = names.suggestion(name, [entry.name for entry in bestiary.entries])
        raise Refusal(f"The bestiary has no {quote(name)} to summon.{near or ' Make that entry first.'}")


def require_new_calls_answered(bestiary: Bestiary, old: Entry, new: Entry) -> None:
    """One whose entry has since been deleted does not stand in the way of other changes."""
    earlier = {name for _, name in calls_of(old)}
    for _, name in calls_of(new):
        require_summonable(bestiary, None if name in earlier else name)
