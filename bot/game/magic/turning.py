"""A cleric turns undead."""

from dataclasses import dataclass

from bot.game.combat.attack import spend_attack
from bot.game.combat.effects import Cause, take_effect
from bot.game.combat.harm import NoEffect
from bot.game.combat.waiting import begin_deed
from bot.game.core import Action, Combatant, Event, Ref, Scene, View, Who
from bot.game.magic.spells import SpellToRule
from bot.rules.combat.effects import Effect
from bot.rules.core import CANNOT_STRIKE, LEFT_THE_FIGHT, Faces, Refusal
from bot.rules.core.company import Company
from bot.rules.magic import DESTROYED, NEVER, TURN_UNDEAD, TURNED, turning_of


class UndeadFaced(Event):
    cleric: Who
    faces: Faces = ()
    number: Faces = ()
    """The dice for how many, if it worked on any."""


class Destroyed(Event):
    who: Who
    members: int | None = None


def can_turn(view: View, cleric: Combatant) -> bool:
    stats = cleric.stats
    applied = view.options.on("spell_effects") and not view.rules.spec.has_units
    return applied and stats.profession == "cleric" and not stats.has("chaotic")


def undead_foes(view: View, cleric: Combatant) -> list[Combatant]:
    foes = (c for c in view.visible() if c.in_fight and not c.hidden and c.side != cleric.side)
    return [c for c in foes if turning_of(cleric.stats, c.stats) and not c.has(TURNED)]


@dataclass(frozen=True)
class TurnUndead(Action):
    label = "turning"
    open_to_players = True

    cleric: Ref | None = None
    target: Ref | tuple[int, ...] | None = None

    def apply(self, scene: Scene) -> None:
        cleric = scene.own(self.cleric, "caster")
        if not can_turn(scene, cleric):
            raise Refusal(cleric.that("cannot turn undead: that takes a cleric who is not chaotic."))
        named = undead_foes(scene, cleric) if self.target is None else scene.find_all(self.target)
        if not named:
            raise Refusal("There are no undead in sight to turn.")
        if (ready := begin_deed(scene, cleric, "cast", *CANNOT_STRIKE)) is None:
            return
        spend_attack(scene, ready, scene.rules.spec.attacks_per_turn)
        _turn(scene, ready, sorted((scene[c.id] for c in named), key=lambda c: c.stats.hit_dice.quarters))


def turn_in_vain(scene: Scene, doer: Combatant) -> None:
    """Like any spell of the wrong class it goes ahead with a note, and the referee may make something of it."""
    if ready := begin_deed(scene, doer, "cast", *CANNOT_STRIKE):
        why = "no undead are in sight" if can_turn(scene, ready) else "that takes a cleric who is not chaotic"
        scene.dice.forget_typed()
        scene.guide(ready, f"tries to turn undead with no effect, since {why}.")
        scene.emit(SpellToRule(caster=scene.who(ready), spell=TURN_UNDEAD))


def _turn(scene: Scene, cleric: Combatant, targets: list[Combatant]) -> None:
    """One throw serves for every kind, and the weakest go first."""
    cells = {c.id: (_free(c) and turning_of(cleric.stats, c.stats)) or NEVER for c in targets}
    faces = scene.dice.roll(2) if any(map(str.isdigit, cells.values())) else ()
    beaten = {at for at, cell in cells.items() if (int(cell) <= sum(faces) if cell.isdigit() else cell != NEVER)}
    number = scene.dice.roll(2) if beaten else ()
    if not beaten:
        scene.dice.take_the_rest()
    scene.emit(UndeadFaced(cleric=scene.who(cleric), faces=faces, number=number))
    left = sum(number)
    for target in targets:
        share = min(left, _free(target)) if target.id in beaten else 0
        left -= share
        if not share:
            scene.emit(NoEffect(who=scene.who(target)))
            continue
        destroys = cells[target.id] == DESTROYED
        if destroys:
            scene.emit(Destroyed(who=scene.who(target), members=share if target.is_group else None))
        effect = Effect(reach="area", kills=destroys, condition=None if destroys else TURNED)
        take_effect(scene, effect, [scene[target.id]], Cause(1, scene.dice, share))


def _free(undead: Combatant) -> int:
    """Those of it who have yet to be turned."""
    return len(Company.of(undead).places_without(TURNED, *LEFT_THE_FIGHT))
