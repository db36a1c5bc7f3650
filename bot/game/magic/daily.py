"""Spells a day: what a caster has spent, and what is left."""

from collections.abc import Sequence
from itertools import zip_longest

from bot.game.core import Combatant, LastingPart, Scene, View
from bot.rules.core import counted, listed
from bot.rules.magic import OwnSpell, Spell, every_spell, known_spell, spell_name, spells_a_day, stand_in_for


class SpellsSpent(LastingPart):
    by_level: tuple[int, ...] = ()

    def after_rest(self, days: int) -> None:
        return None

    def described(self) -> str:
        return f"{counted(sum(self.by_level), 'spell')} cast today"


def counts_spells(view: View, caster: Combatant) -> bool:
    return not view.rules.spec.has_units and bool(spells_a_day(caster.stats))


def spells_left(caster: Combatant) -> list[int]:
    """Of each spell level. The members of a group cast by turns, so each has their own."""
    pairs = zip_longest(spells_a_day(caster.stats), caster.part_or_blank(SpellsSpent).by_level, fillvalue=0)
    return [max(each * caster.health.standing - spent, 0) for each, spent in pairs]


def _has_left(caster: Combatant, level: int) -> bool:
    return any(spells_left(caster)[level - 1 : level])


def spells_on_offer(caster: Combatant, own: Sequence[OwnSpell]) -> dict[str, Spell]:
    """Those of the caster's class, for which a spell of that level is left. The lowest come first."""
    stats = caster.stats
    theirs = (each for each in every_spell(own).items() if stats.profession in each[1].levels)
    offered = [(name, spell) for name, spell in theirs if _has_left(caster, spell.level_for(stats))]
    return dict(
        sorted(
            (each for each in offered if not stand_in_for(each[0], stats)), key=lambda each: each[1].level_for(stats)
        )
    )


def spend_spell(scene: Scene, caster_id: int, typed: str, level: int | None) -> None:
    """It is spent once it is begun, whether or not it is then lost."""
    caster, own = scene[caster_id], scene.server.spells
    stats, spell = caster.stats, known_spell(typed, own)
    if scene.rules.spec.has_units or level is None:
        return
    if spell and stats.profession not in spell.levels and not stats.has("monster"):
        scene.remind(caster, f"is not a {listed(spell.levels, 'or')}, whose spell that is.")
    elif instead := stand_in_for(spell_name(typed, own) or "", stats):
        scene.remind(caster, f"has that spell only as {instead}, since it is evil clerics who reverse it.")
    elif counts_spells(scene, caster) and not _has_left(caster, level):
        scene.remind(caster, f"has no spell of level {level} left for today.")
    if counts_spells(scene, caster) and _has_left(caster, level):
        spent = [*caster.part_or_blank(SpellsSpent).by_level]
        spent += [0] * (level - len(spent))
        spent[level - 1] += 1
        scene.put(caster.with_part(SpellsSpent(by_level=tuple(spent))))
