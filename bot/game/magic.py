"""/cast: a spell, from its first word until it takes effect."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Literal

from bot.game.combat import blows
from bot.game.combat.conduct import in_melee
from bot.game.combat.waiting import begin_deed
from bot.game.core import Action, Audience, Blow, Combatant, DiceTyped, Event, Part, Ref, Scene, View, Who
from bot.game.turns.declarations import count_as_declared
from bot.rules.combat import Roll, Strike
from bot.rules.core import CANNOT_STRIKE, Dice, Faces, Refusal, names, within
from bot.rules.ruleset import Phase

HIGHEST_LEVEL = 9
Stage = Literal["begun", "postponed", "lost", "cast"]


class Casting(Part):
    spell: str
    level: int | None = None
    target: int | None = None
    turn: int
    """In which it takes effect."""
    typed: Faces = ()
    """The caster's own dice, kept for its attack."""
    secret: bool = False
    """Begun among the declarations, which the table hears at the next Next."""
    delayed_by: str = ""

    def public(self, seen: Container[int]) -> "Casting | None":
        return None if self.secret else self.but(target=self.target if self.target in seen else None, typed=())


class SpellNews(Event):
    caster: Who
    spell: str
    target: Who | None = None
    stage: Stage
    why: str = ""
    secret: bool = False

    @property
    def audience(self) -> Audience:
        return "owner" if self.secret else super().audience

    @property
    def people(self) -> list[Who]:
        return [self.caster]


@dataclass(frozen=True)
class Cast(Action):
    label = "spell"
    open_to_players = True

    spell: str
    caster: Ref | None = None
    target: Ref | None = None
    level: int | None = None

    def apply(self, scene: Scene) -> None:
        phase = scene.header.current_phase
        casting = Casting(
            spell=names.clean(self.spell, "A spell's name"),
            level=None if self.level is None else within(self.level, 1, HIGHEST_LEVEL, "level"),
            target=None if self.target is None else scene.find(self.target).id,
            turn=scene.header.turn,
            secret=phase is not None and {"declare", "cast"} <= set(phase.allows),
        )
        if (caster := begin_deed(scene, scene.own(self.caster, "caster"), "cast", *CANNOT_STRIKE)) is None:
            return
        if scene.dice.has_typed and attack_of(scene, caster, casting):
            casting = casting.but(typed=scene.dice.roll(2))
        if caster.part(Casting) and not casting.secret:
            scene.guide(caster, "gives up the spell that they had begun.")
        caster = scene.put(caster.with_part(casting))
        if casting.secret:
            count_as_declared(scene, caster.id)
        if caster.acts.moved and scene.rules.spec.casters_stand_still:
            scene.remind(caster, "has moved in this turn, and a caster cannot both move and cast.")
        # A delay comes of any threat, but a spell is lost only to a foe who is at hand or to a missile that hits.
        delays = scene.rules.spec.disturbed_spells == "postponed"
        if delays and caster.acts.under_fire:
            disturb(scene, caster.id, "under fire")
        elif caster.engaged(scene.header.turn) if delays else in_melee(scene, caster):
            disturb(scene, caster.id, "in melee")
        else:
            _tell(scene, caster, casting, "begun")


def attack_of(scene: Scene, caster: Combatant, casting: Casting) -> Strike | None:
    """The attack that the spell makes, if it is cast at a foe and the rules roll for it."""
    target = scene.combatants.get(casting.target or 0)
    if target is None or not target.in_fight or target.side == caster.side:
        return None
    return scene.rules.spell_attack(target, casting.level)


def _tell(scene: Scene, caster: Combatant, casting: Casting, stage: Stage, why: str = "") -> None:
    target = scene.combatants.get(casting.target or 0)
    at = target and scene.who(target)
    scene.emit(
        SpellNews(caster=scene.who(caster), spell=casting.spell, target=at, stage=stage, why=why, secret=casting.secret)
    )


def disturb(scene: Scene, combatant: int, why: str) -> None:
    caster = scene[combatant]
    casting = caster.part(Casting)
    if casting is None or casting.turn > scene.header.turn:
        return
    fate = scene.rules.spec.disturbed_spells
    later = casting.but(turn=scene.header.turn + 1, delayed_by=why)
    scene.put(caster.without(Casting) if fate == "lost" else caster.with_part(later))
    _tell(scene, caster, casting, fate, why)


def reveal_declared_spells(scene: Scene) -> None:
    for caster in list(scene.combatants.values()):
        if (casting := caster.part(Casting)) and casting.secret:
            known = casting.but(secret=False)
            stage: Stage = "postponed" if known.delayed_by else "begun"
            _tell(scene, scene.put(caster.with_part(known)), known, stage, known.delayed_by)


def disturb_casters(scene: Scene, blow: Blow, roll: Roll) -> None:
    if not blow.strike.missile:
        disturb(scene, blow.target, "in melee")
        disturb(scene, blow.attacker, "in melee")
    elif roll.hits or scene.rules.spec.disturbed_spells == "postponed":
        disturb(scene, blow.target, "under fire")


def disturb_moving_caster(scene: Scene, mover: int, charged: bool) -> None:
    if scene.rules.spec.casters_stand_still:
        disturb(scene, mover, "on the move")


def has_spell_due(view: View, combatant: Combatant) -> bool:
    casting = combatant.part(Casting)
    return casting is not None and casting.turn <= view.header.turn


def land_spells_in_their_phase(scene: Scene, phase: Phase) -> None:
    if phase.spells_land:
        _land_spells(scene)


def land_remaining_spells(scene: Scene) -> None:
    # A spell begun while the table gets ready waits for its phase in the first turn, where it can be disturbed.
    if scene.header.turn or scene.options["turns"] != "phases":
        _land_spells(scene)


def _land_spells(scene: Scene) -> None:
    for due in [c.id for c in scene.combatants.values() if has_spell_due(scene, c)]:
        if scene[due].melee_turn == scene.header.turn:
            disturb(scene, due, "in melee")
        elif scene[due].has(*CANNOT_STRIKE):
            disturb(scene, due, "unable to act")
        elif casting := scene[due].part(Casting):
            caster = scene.put(scene[due].without(Casting))
            _tell(scene, caster, casting, "cast")
            scene.sequence.spell_lands(scene, caster, casting)


def drop_spell(scene: Scene, gone: int) -> None:
    if scene[gone].part(Casting):
        scene.put(scene[gone].without(Casting))


def strike_with_spell(scene: Scene, caster: Combatant, casting: Casting) -> None:
    if casting.target is None or (strike := attack_of(scene, caster, casting)) is None:
        return
    try:
        blow, plan = blows.aim(scene, caster, scene[casting.target], strike)
    except Refusal:
        scene.guide(caster, "finds the creature proof against that spell.")
        return
    with scene.dice.untyped():
        blows.land(scene, blow, plan.roll(Dice(typed=casting.typed) if casting.typed else scene.dice))
    if casting.typed and DiceTyped() not in scene.events:
        scene.emit(DiceTyped())


def is_casting(view: View, combatant: Combatant) -> bool:
    return combatant.part(Casting) is not None
