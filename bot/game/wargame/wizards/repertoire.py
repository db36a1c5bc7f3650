"""What a wizard has: one missile, so many spells, and one piece of magic in a turn."""

from dataclasses import dataclass

from bot.game.combat.conditions import require_in_fight
from bot.game.core import Action, Combatant, Event, Part, Ref, Scene, View, Who
from bot.game.magic import Casting
from bot.game.magic.spells import wizard_rank
from bot.game.wargame.units import require_battle
from bot.rules.core import Refusal, counted, listed, quote
from bot.rules.wargame.wizardry import BattleSpell, Rank, battle_spell_name, missiles, wizardry


class WizardsMagic(Part):
    """It holds only what the table has heard, so a secret spell enters it when it is revealed."""

    missile: str | None = None
    spells: tuple[str, ...] = ()
    busy_in: int | None = None
    """The last turn in which the wizard finished a spell or threw a counter-spell."""


class MissilePicked(Event):
    who: Who
    missile: str


def _lack(wizard: Combatant, rank: Rank, name: str) -> str | None:
    """Why the wizard does not have this spell, to follow their name."""
    has, spell = wizard.part_or_blank(WizardsMagic), wizardry().spells[name]
    if spell.complexity is None:
        return None if has.missile in (None, name) else f"has {has.missile} as their missile, and no other."
    if not rank.may_learn(spell):
        return f"is a {rank.name}, and only a {next(iter(wizardry().grades))} can cast {name}."
    if name in has.spells or len(has.spells) < rank.grade.spells:
        return None
    return f"has only {counted(rank.grade.spells, 'spell')} as a {rank.name}: {listed(has.spells, most=20)}."


def spells_of(view: View, wizard: Combatant) -> dict[str, BattleSpell]:
    """Those that they have, and those that they could still turn out to have."""
    rank = wizard_rank(view, wizard)
    return {name: spell for name, spell in wizardry().spells.items() if rank and not _lack(wizard, rank, name)}


def is_busy(view: View, wizard: Combatant) -> bool:
    return wizard.part_or_blank(WizardsMagic).busy_in == view.header.turn


def take_the_turn(scene: Scene, wizard: int) -> Combatant:
    return scene.put(scene[wizard].with_part(scene[wizard].part_or_blank(WizardsMagic).but(busy_in=scene.header.turn)))


def hindrance(view: View, wizard: Combatant) -> str | None:
    """What they have done in this turn that leaves no room for magic, to follow their name."""
    if is_busy(view, wizard):
        return "has already worked magic in this turn."
    return "has moved in this turn, and a wizard must stand still to cast." if wizard.acts.moved else None


def note_spell(scene: Scene, caster: int, casting: Casting) -> None:
    wizard = scene[caster]
    if (rank := wizard_rank(scene, wizard)) is None:
        return
    if why := hindrance(scene, wizard):
        scene.remind(wizard, why)
    if (name := battle_spell_name(casting.spell)) is None:
        return
    has, spell = wizard.part_or_blank(WizardsMagic), wizardry().spells[name]
    if lack := _lack(wizard, rank, name):
        scene.remind(wizard, lack)
    elif spell.complexity is None:
        scene.put(wizard.with_part(has.but(missile=name)))
    elif name not in has.spells:
        scene.put(wizard.with_part(has.but(spells=(*has.spells, name))))
    # The range would tell a veiled wizard's grade.
    is_told = not (scene.is_veiled(wizard) or scene.sequence.has_map(scene))
    if (inches := rank.inches(spell)) and casting.target not in (None, caster) and is_told:
        scene.guide(wizard, f"has a range of {inches} inches with it, which the players measure.")


def remind_of_magic(scene: Scene, doer: Combatant, deed: str) -> None:
    if doer.parts and deed == "move" and is_busy(scene, doer):
        scene.remind(doer, "has worked magic in this turn, and a wizard must stand still for that.")


@dataclass(frozen=True)
class PickMissile(Action):
    label = "choice of missile"
    open_to_players = True

    name: Ref
    missile: str

    def apply(self, scene: Scene) -> None:
        require_battle(scene)
        wizard, missile = require_in_fight(scene.own(self.name)), battle_spell_name(self.missile)
        has = wizard.part_or_blank(WizardsMagic)
        if wizard_rank(scene, wizard) is None:
            raise Refusal(f"{wizard.name} has no missile to pick. That takes a wizard, with spell_effects on.")
        if missile is None or missile not in missiles():
            raise Refusal(f"{quote(self.missile)} is not a wizard's missile. Pick {listed(missiles(), 'or')}.")
        if has.missile:
            raise Refusal(wizard.that(f"has {has.missile} already, and keeps it for the whole battle."))
        scene.put(wizard.with_part(has.but(missile=missile)))
        scene.emit(MissilePicked(who=scene.who(wizard), missile=missile))
