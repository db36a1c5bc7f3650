"""/cast: a spell, from its first word until it takes effect."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Literal

from bot.game.combat import blows
from bot.game.combat.conduct import in_melee
from bot.game.combat.waiting import begin_deed
from bot.game.core import Action, Audience, Blow, Combatant, DiceTyped, Event, Part, Ref, Scene, View, Who
from bot.game.magic.daily import spend_spell
from bot.game.magic.spells import SpellToRule, apply_spell, automatic, battle_spell, require_first_dice, wizard_rank
from bot.game.magic.turning import TurnUndead, can_turn, turn_in_vain, undead_foes
from bot.game.magic.wards import require_seen
from bot.game.specials.powers import UsePower, power_called
from bot.game.turns.declarations import count_as_declared
from bot.rules.combat import Roll, Strike
from bot.rules.combat.effects import MOST_CAUGHT
from bot.rules.core import CANNOT_STRIKE, Dice, Faces, Refusal, names, within
from bot.rules.magic import is_turning, known_spell
from bot.rules.ruleset import Phase
from bot.rules.wargame.wizardry import is_counter_spell

HIGHEST_LEVEL = 9
Stage = Literal["begun", "postponed", "lost", "cast"]


class Casting(Part):
    spell: str
    level: int | None = None
    target: int | None = None
    turn: int
    """In which it takes effect."""
    typed: Faces = ()
    """The caster's own dice, kept until it lands."""
    others: tuple[int, ...] = ()
    """Its targets after the first."""
    figures: int | None = None
    secret: bool = False
    """Begun among the declarations, which the table hears when play moves on."""
    delayed_by: str = ""
    late: bool = False
    """A wizard has thrown for it already, and fell a little short."""

    def public(self, seen: Container[int]) -> "Casting | None":
        target, others = self.target if self.target in seen else None, tuple(at for at in self.others if at in seen)
        return None if self.secret else self.but(target=target, others=others, typed=())

    def targets(self, view: View) -> list[Combatant]:
        return [view[at] for at in (self.target or 0, *self.others) if at in view.combatants]


class SpellNews(Event):
    caster: Who
    spell: str
    target: Who | None = None
    stage: Stage
    why: str = ""
    secret: bool = False
    others: tuple[Who, ...] = ()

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
    target: Ref | tuple[int, ...] | None = None
    level: int | None = None
    figures: int | None = None

    def apply(self, scene: Scene) -> None:
        caster = scene.own(self.caster, "caster")
        if is_turning(self.spell) and scene.options.on("spell_effects") and not scene.rules.spec.has_units:
            if can_turn(scene, caster) and (self.target or undead_foes(scene, caster)):
                return TurnUndead(caster.id, self.target).apply(scene)
            return turn_in_vain(scene, caster)
        if power_called(scene, caster, self.spell):
            return UsePower(caster.id, self.spell, self.target, self.figures).apply(scene)
        if instead := next(filter(None, scene.sequence.spell_substitutes(scene, caster, self)), None):
            return instead.apply(scene)
        return self._begin(scene, caster)

    def _casting(self, scene: Scene, caster: Combatant) -> Casting:
        phase, spell = scene.header.current_phase, automatic(scene, self.spell)
        named = [] if self.target is None else scene.find_all(self.target)
        if spell and spell.effect and spell.effect.reach == "one":
            for target in named:
                require_seen(caster, target)
        on_self = spell and spell.effect and (spell.helps or spell.effect.summons)
        targets = [target.id for target in named] or [caster.id] * bool(on_self)
        listed = None if scene.rules.spec.has_units else known_spell(self.spell, scene.server.spells)
        usual = listed.level_for(caster.stats) if listed else None
        return Casting(
            spell=names.clean(self.spell, "A spell's name"),
            level=usual if self.level is None else within(self.level, 1, HIGHEST_LEVEL, "level"),
            target=next(iter(targets), None),
            others=tuple(targets[1:]),
            figures=None if self.figures is None else within(self.figures, 1, MOST_CAUGHT, "figures"),
            turn=scene.header.turn,
            secret=phase is not None and {"declare", "cast"} <= set(phase.allows),
        )

    def _begin(self, scene: Scene, doer: Combatant) -> None:
        casting = self._casting(scene, doer)
        scene.sequence.spell_aimed(scene, doer, casting)
        if (caster := begin_deed(scene, doer, "cast", *CANNOT_STRIKE)) is None:
            return
        if _is_wizardry(scene, caster, casting):
            casting = casting.but(typed=scene.dice.roll(scene.dice.typed_left))
        elif scene.dice.has_typed and attack_of(scene, caster, casting):
            casting = casting.but(typed=scene.dice.roll(2))
        elif affected := _affected(scene, caster, casting):
            require_first_dice(scene, caster, casting.spell, affected, casting.figures)
            casting = casting.but(typed=scene.dice.take_the_rest())
        if caster.part(Casting) and not casting.secret:
            scene.guide(caster, "gives up the spell that they had begun.")
        caster = scene.put(caster.with_part(casting))
        if casting.secret:
            count_as_declared(scene, caster.id)
        else:  # the sheet would give a secret one away
            spend_spell(scene, caster.id, casting.spell, casting.level)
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
        if not casting.secret:
            scene.sequence.spell_begun(scene, caster.id, casting)


def _is_wizardry(view: View, caster: Combatant, casting: Casting) -> bool:
    """Whether the wargame's rules for wizards say what it does."""
    countering = wizard_rank(view, caster) is not None and is_counter_spell(casting.spell)
    return countering or battle_spell(view, caster, casting.spell) is not None


def attack_of(scene: Scene, caster: Combatant, casting: Casting) -> Strike | None:
    """The attack that the spell makes, if it is cast at a foe and the rules roll for it."""
    target = scene.combatants.get(casting.target or 0)
    if target is None or not target.in_fight or target.side == caster.side:
        return None
    return scene.rules.spell_attack(target, casting.level)


def _affected(scene: Scene, caster: Combatant, casting: Casting) -> list[Combatant]:
    """Those to whom the bot applies it. Walls and the Fantasy Combat Table have their own rules."""
    targets = casting.targets(scene) if automatic(scene, casting.spell) else []
    return [c for c in targets if not (c.stats.is_object or attack_of(scene, caster, casting.but(target=c.id)))]


def apply_or_announce(scene: Scene, caster: Combatant, casting: Casting) -> None:
    if _is_wizardry(scene, caster, casting):
        return
    spell, targets = automatic(scene, casting.spell), casting.targets(scene)
    on_the_table = [c for c in targets if attack_of(scene, caster, casting.but(target=c.id))]
    if spell and (affected := _affected(scene, caster, casting)):
        typed = () if targets[0] in on_the_table else casting.typed
        apply_spell(scene, caster, spell, affected, casting.figures, typed)
        if spell.needs_ruling:
            scene.emit(SpellToRule(caster=scene.who(caster), spell=casting.spell))
    elif not (on_the_table or any(c.stats.is_object for c in targets)):
        scene.emit(SpellToRule(caster=scene.who(caster), spell=casting.spell))
    for target in on_the_table:
        own = casting if target.id == casting.target else casting.but(target=target.id, typed=())
        strike_with_spell(scene, caster, own)


def _tell(scene: Scene, caster: Combatant, casting: Casting, stage: Stage, why: str = "") -> None:
    target = scene.combatants.get(casting.target or 0)
    at = target and scene.who(target)
    others = tuple(scene.who(each) for each in casting.targets(scene) if each is not target)
    news = SpellNews(caster=scene.who(caster), spell=casting.spell, target=at, others=others, stage=stage, why=why)
    scene.emit(news.but(secret=casting.secret))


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
            spend_spell(scene, caster.id, known.spell, known.level)
            scene.sequence.spell_begun(scene, caster.id, known)


def disturb_casters(scene: Scene, blow: Blow, roll: Roll) -> None:
    if not blow.strike.missile:
        disturb(scene, blow.target, "in melee")
        disturb(scene, blow.attacker, "in melee")
    elif roll.hits or scene.rules.spec.disturbed_spells == "postponed":
        disturb(scene, blow.target, "under fire")


def disturb_moving_caster(scene: Scene, mover: int, charged: bool) -> None:
    if scene.rules.spec.casters_stand_still or wizard_rank(scene, scene[mover]):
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
    scene.sequence.spells_fall_due(scene)
    for due in [c.id for c in scene.combatants.values() if has_spell_due(scene, c)]:
        if scene[due].melee_turn == scene.header.turn:
            disturb(scene, due, "in melee")
        elif scene[due].has(*CANNOT_STRIKE):
            disturb(scene, due, "unable to act")
        elif casting := scene[due].part(Casting):
            _land(scene, scene.put(scene[due].without(Casting)).id, casting)


def _land(scene: Scene, caster: int, casting: Casting) -> None:
    for step in scene.sequence.spell_tried.steps:
        if (passed := step(scene, scene[caster], casting)) is None:
            return
        casting = passed
    _tell(scene, scene[caster], casting, "cast")
    scene.sequence.spell_lands(scene, scene[caster], casting)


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


def has_begun_a_spell(view: View, combatant: Combatant) -> bool:
    """In this turn. One that is left over from an earlier turn takes no choice of theirs."""
    casting = combatant.part(Casting)
    return casting is not None and not ((casting.delayed_by or casting.late) and casting.turn <= view.header.turn)


def is_absorbed(view: View, combatant: Combatant) -> bool:
    """Someone whose spell a melee has put off may fight instead."""
    return is_casting(view, combatant) and (has_begun_a_spell(view, combatant) or not in_melee(view, combatant))
