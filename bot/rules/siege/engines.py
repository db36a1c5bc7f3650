"""Which engine a name means, and which engines a combatant has."""

import re

from rapidfuzz import fuzz

from bot.rules.core import Refusal, Stats, listed, names, quote, rulebook
from bot.rules.core.vocabulary import phrase
from bot.rules.siege.tables import Engine, mounts_of, siege_tables

OTHER_SPELL = "spell"
MAGIC_WEAPON = "magical weapon"
_SURELY_A_SLIP = 80


def engine_called(name: str) -> Engine:
    return siege_tables().engines[name]


def _holds(text: str, words: str) -> bool:
    return re.search(rf"\b{re.escape(words)}s?\b", text) is not None


def creature_engine(name: str) -> Engine | None:
    """A hill giant is a giant, and a giant rat is not: the last words decide."""
    text = phrase(name)
    creatures = (
        (spelling, engine) for spelling, engine in rulebook().engine_spellings.items() if engine.kind == "creature"
    )
    return next((engine for spelling, engine in creatures if re.search(rf"\b{spelling}s?$", text)), None)


def spell_engine(name: str) -> Engine:
    """For a name that is known to be a spell's."""
    text = phrase(name)
    if "bigby" in text:
        return engine_called("Bigby's hand")
    if _holds(text, "lightning"):
        return engine_called("lightning bolt")
    spells = ((spelling, engine) for spelling, engine in rulebook().engine_spellings.items() if engine.kind == "spell")
    return next((engine for spelling, engine in spells if _holds(text, spelling)), engine_called(OTHER_SPELL))


def find_engine(typed: str, *, caster: bool = False) -> Engine:
    """With `caster`, any name that is no engine's is taken for a spell."""
    text, spellings = phrase(names.clean(typed, "An engine's name")), rulebook().engine_spellings
    begun = {spellings[spelling].name for spelling in names.candidates(text, spellings, str)}
    if len(begun) > 1:
        raise Refusal(f"{quote(typed)} could be {listed(sorted(begun), 'or')}. Type more of the name.")
    if begun:
        return engine_called(begun.pop())
    if found := spellings.get(text.removesuffix("s")) or creature_engine(text):
        return found
    # A flaming catapult is no spell.
    if machines := [each for each, engine in spellings.items() if engine.kind == "machine" and _holds(text, each)]:
        return spellings[max(machines, key=len)]
    spell, near = spell_engine(text), names.nearest(text, spellings)
    if spell.name != OTHER_SPELL or _holds(text, OTHER_SPELL):
        return spell
    slip = near is not None and fuzz.ratio(text, near) >= _SURELY_A_SLIP
    if not slip and (caster or "'s " in text or any(_holds(text, word) for word in siege_tables().spell_words)):
        return spell
    usual = listed((e.name for e in siege_tables().engines.values() if e.kind == "machine"), "or")
    raise Refusal(
        f"There is no engine {quote(typed)}.{f' Did you mean {spellings[near].name}?' if near else ''} "
        f"Use {usual}; a great creature, such as giant; or a spell, with the word spell after its name."
    )


def own_engines(stats: Stats) -> list[Engine]:
    """What a structure or ship mounts, or what a great creature is."""
    if stats.is_object:
        return [engine_called(name) for name in mounts_of(stats)]
    engine = creature_engine(stats.kind) if stats.kind else None
    return [engine] if engine else []


def is_caster(stats: Stats) -> bool:
    return stats.profession in ("magic-user", "cleric") or engine_called("wizard") in own_engines(stats)


def handy_engines(stats: Stats) -> list[Engine]:
    """Everything that a combatant is likely to bring against a wall."""
    engines = own_engines(stats)
    if stats.is_object:
        return engines
    if is_caster(stats):
        engines += [engine for engine in siege_tables().engines.values() if engine.kind == "spell"]
    if any(weapon.plus > 0 for weapon in stats.weapons):
        engines.append(engine_called(MAGIC_WEAPON))
    return engines
