"""Reading and changing the spells that a server keeps beside its bestiary."""

import re
from collections.abc import Sequence

from bot.game.core import Server
from bot.game.creatures.summons import require_summonable, summoned_by
from bot.rules.combat.typed_effects import read_effect_line
from bot.rules.core import Refusal, limits, listed, names, quote, rulebook, vocabulary, within
from bot.rules.magic import OwnSpell, is_turning, spell_name

LEVELS_EXAMPLE = "magic-user 3, cleric 4"


def read_spell_name(typed: str) -> str:
    name = names.clean(typed, "A spell's name")
    if not any(map(str.isalnum, names.fold(name))):
        raise Refusal("A spell's name needs a letter or a digit.")
    if is_turning(name):
        raise Refusal(f"{quote(name)} means turning undead, which is no spell. Pick another name.")
    return name


def read_caster(typed: str) -> str:
    word, casters = vocabulary.by_phrase().get(vocabulary.phrase(typed)), list(rulebook().magic.a_day)
    if word is None or word.name not in casters:
        raise Refusal(f"{quote(typed)} is not a class that casts spells. Those are {listed(casters)}.")
    return word.name


def read_levels(typed: str) -> dict[str, int]:
    """The reverse of `levels_text`."""
    levels: dict[str, int] = {}
    for piece in re.split(r"[,;]| and ", names.fold(typed).strip(" .,;")):
        if not (found := re.fullmatch(r"([a-z][a-z -]*?)[ :]*(?:level )?([0-9]{1,9})", piece.strip())):
            raise Refusal(f"{quote(piece.strip())} is not a class and a level. Write them as: {LEVELS_EXAMPLE}.")
        if (caster := read_caster(found[1])) in levels:
            raise Refusal(f"That gives two levels for a {caster}. Keep one.")
        levels[caster] = within(int(found[2]), 1, limits.SPELL_LEVEL, "A spell's level")
    return levels


def levels_text(spell: OwnSpell) -> str:
    return ", ".join(f"{caster} {level}" for caster, level in spell.levels.items())


def read_spell_effect(typed: str) -> str:
    """It may be empty."""
    if not typed.strip():
        return ""
    line = names.clean(
        ", ".join(filter(None, (each.strip(" ,") for each in typed.splitlines()))), "An effect", limits.SPECIAL
    )
    read_effect_line(line)
    return line


def read_spell(name: str, levels: str, effect: str) -> OwnSpell:
    return OwnSpell(name=read_spell_name(name), levels=read_levels(levels), effect=read_spell_effect(effect))


def namesake(name: str, spells: Sequence[OwnSpell]) -> OwnSpell | None:
    """The one of these that a caster would get by that name."""
    meant = spell_name(name, spells)
    return next((spell for spell in spells if spell.name == meant), None)


def stands_in_front_of(spell: OwnSpell) -> str | None:
    """The built-in spell that its name would otherwise mean."""
    return spell_name(spell.name)


def with_spell(server: Server, old: OwnSpell | None, new: OwnSpell) -> Server:
    others = [spell for spell in server.spells if spell != old]
    if taken := namesake(new.name, others):
        raise Refusal(
            f"This server already has a spell called {quote(taken.name)}. Pick another name, or change that one."
        )
    if len(others) >= limits.SERVER_SPELLS:
        raise Refusal(f"A server can keep at most {limits.SERVER_SPELLS} spells of its own. Delete one first.")
    require_summonable(server.bestiary, summoned_by(new.effect))
    return server.but(spells=tuple(new if each == old else each for each in server.spells) if old else (*others, new))


def without_spell(server: Server, gone: OwnSpell) -> Server:
    return server.but(spells=tuple(spell for spell in server.spells if spell != gone))
