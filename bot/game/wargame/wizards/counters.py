"""Counter-spells: thrown at a spell that is under way, or held ready for the moment when spells land."""

from dataclasses import dataclass

from bot.game.combat.conditions import require_free
from bot.game.combat.conduct import in_melee
from bot.game.combat.waiting import land_ignored_attacks
from bot.game.core import Action, Combatant, Event, Ref, Scene, View, Who
from bot.game.magic import Cast, Casting, disturb, has_spell_due
from bot.game.magic.minds import refuse_the_idle
from bot.game.magic.spells import KeptDice, account_for, wizard_rank
from bot.game.wargame.units import require_battle
from bot.game.wargame.wizards.repertoire import hindrance, take_the_turn
from bot.game.wargame.wizards.spellbound import is_shut_off
from bot.rules.core import CANNOT_STRIKE, Faces, Refusal
from bot.rules.wargame.wizardry import counter_needs, is_counter_spell, rank_of


class CounterOffered(Event):
    caster: Who
    wizards: tuple[Who, ...]


class CounterThrown(Event):
    who: Who
    caster: Who
    spell: str
    faces: Faces
    needs: int

    @property
    def succeeded(self) -> bool:
        return sum(self.faces) >= self.needs


def _holds_a_counter(wizard: Combatant) -> bool:
    return (casting := wizard.part(Casting)) is not None and is_counter_spell(casting.spell)


def casters_against(view: View, wizard: Combatant) -> list[Combatant]:
    """The foes whose spells this wizard could counter. A secret spell or a hidden caster is never among them."""
    foes = (c for c in view.in_the_open() if c.side != wizard.side) if wizard_rank(view, wizard) else ()
    known = (c for c in foes if (casting := c.part(Casting)) and not casting.secret and not _holds_a_counter(c))
    return [c for c in known if not is_shut_off(wizard, c)]


def _hindrance(view: View, wizard: Combatant) -> str | None:
    if wizard.acts.under_fire or in_melee(view, wizard):
        return "is under attack, and a wizard must be left alone to cast."
    spent = "has attacked in this turn, and a counter-spell takes a whole one." if wizard.acts.spent else None
    return hindrance(view, wizard) or spent


def offer_counters(scene: Scene, caster: int, casting: Casting) -> None:
    if not scene.rules.spec.has_units:
        return
    facing = (c for c in scene.in_the_open() if any(foe.id == caster for foe in casters_against(scene, c)))
    if free := [c for c in facing if not (c.has(*CANNOT_STRIKE) or _hindrance(scene, c))]:
        scene.emit(CounterOffered(caster=scene.who(scene[caster]), wizards=tuple(map(scene.who, free))))


def _throw(scene: Scene, wizard: int, caster: Combatant, faces: Faces) -> None:
    casting, rank = caster.part(Casting), rank_of(scene[wizard].stats)
    assert casting
    assert rank
    if _holds_a_counter(scene[wizard]):
        scene.put(scene[wizard].without(Casting))
    thrower = scene.put(take_the_turn(scene, wizard).did(spent=scene.rules.spec.attacks_per_turn))
    needs = counter_needs(rank, rank_of(caster.stats))
    thrown = CounterThrown(
        who=scene.who(thrower), caster=scene.who(caster), spell=casting.spell, faces=faces, needs=needs
    )
    scene.emit(thrown)
    if thrown.succeeded:
        scene.put(scene[caster.id].without(Casting))
    disturb(scene, wizard, "busy with a counter-spell")


@dataclass(frozen=True)
class CounterSpell(Action):
    label = "counter-spell"
    open_to_players = True

    name: Ref
    caster: Ref

    def apply(self, scene: Scene) -> None:
        require_battle(scene)
        wizard, caster = require_free(scene.own(self.name), *CANNOT_STRIKE), scene.find(self.caster)
        if all(foe.id != caster.id for foe in casters_against(scene, wizard)):
            raise Refusal(caster.that(f"has no spell under way that {wizard.name} can counter."))
        refuse_the_idle(scene, wizard, "cast")
        if land_ignored_attacks(scene, wizard) is None:
            return
        why = _hindrance(scene, scene[wizard.id])
        _throw(scene, wizard.id, scene[caster.id], scene.dice.roll(2))
        if why:
            scene.remind(wizard, why)


def counter_for_a_cast(scene: Scene, wizard: Combatant, cast: Cast) -> Action | None:
    """With no spell to throw it at, it is begun like any other, and so held ready."""
    if not (wizard_rank(scene, wizard) and is_counter_spell(cast.spell)):
        return None
    named = None if cast.target is None else [c.id for c in scene.find_all(cast.target)]
    casters = [c for c in casters_against(scene, wizard) if named is None or c.id in named]
    if len(casters) > 1:
        scene.guide(wizard, f"counters only the first of {len(casters)} spells. Name one target to pick another.")
    return CounterSpell(wizard.id, casters[0].id) if casters else None


def throw_held_counters(scene: Scene) -> None:
    """Before any spell lands. One who is disturbed is left for the landing, which postpones the counter-spell."""
    for wizard in [c for c in scene.combatants.values() if has_spell_due(scene, c) and wizard_rank(scene, c)]:
        held = wizard.part(Casting)
        if not (held and _holds_a_counter(wizard)) or wizard.melee_turn == scene.header.turn:
            continue
        if wizard.has(*CANNOT_STRIKE):
            continue
        named = [c.id for c in held.targets(scene)]
        if caster := next((c for c in casters_against(scene, wizard) if c.id in named or not named), None):
            dice = KeptDice(held.typed, scene.dice)
            _throw(scene, wizard.id, caster, dice.roll(2))
            account_for(scene, wizard, dice)
        else:
            scene.guide(scene.put(take_the_turn(scene, wizard.id).without(Casting)), "finds no spell to counter.")
