"""Breath, gaze and the other special attacks that are used when the referee says."""

from dataclasses import dataclass

from bot.game.combat.attack import spend_attack
from bot.game.combat.conditions import require_free
from bot.game.combat.effects import Cause, take_effect
from bot.game.combat.specials import SpecialsUsed, count_use, specials_of, uses_left
from bot.game.combat.waiting import begin_deed
from bot.game.core import Action, Combatant, Event, Ref, Scene, View, Who
from bot.game.creatures.nature import nature_of
from bot.rules.combat.effects import MOST_CAUGHT
from bot.rules.combat.specials import BREATH, GAZE, Power
from bot.rules.core import CANNOT_STRIKE, Faces, Refusal, names, quote, within
from bot.rules.core.fighter import ASLEEP


class PowerUsed(Event):
    who: Who
    name: str
    targets: tuple[Who, ...] = ()
    faces: Faces = ()
    """Of its chance, if it has only that."""
    comes: bool = True


def power_called(view: View, creature: Combatant, typed: str) -> Power | None:
    """The last word will do, as breath does for fire breath."""
    powers, wanted = specials_of(view, creature).powers, names.fold(typed)
    return next((each for each in powers if each.name == wanted), None) or next(
        (each for each in powers if each.kind == wanted), None
    )


def _bar(view: View, creature: Combatant, power: Power) -> str | None:
    if power.kind == BREATH and nature_of(creature).deck and view.options.on("cards"):
        return "breathes by its deck. To play its breath by the tables instead, turn the option cards off."
    if power.uses and not uses_left(creature, power.kind, power.uses):
        return f"has no use of its {power.kind} left for today."
    if power.chance and creature.part_or_blank(SpecialsUsed).tried_in == view.header.turn:
        return f"has rolled for its {power.kind} in this turn, and may only attack."
    return None


def ready_powers(view: View, creature: Combatant) -> list[Power]:
    """Those that it could use now, bending no rule."""
    powers = specials_of(view, creature).powers
    if not powers or not creature.in_fight:
        return []
    free = not creature.acts.spent and not creature.has(*CANNOT_STRIKE)
    able = (each for each in powers if (not creature.has(ASLEEP) if each.kind == GAZE else free))
    return [each for each in able if not _bar(view, creature, each)]


@dataclass(frozen=True)
class UsePower(Action):
    label = "special attack"
    open_to_players = True

    creature: Ref
    power: str
    target: Ref | tuple[int, ...] | None = None
    figures: int | None = None

    def apply(self, scene: Scene) -> None:
        creature = scene.own(self.creature, "caster")
        if (power := power_called(scene, creature, self.power)) is None:
            raise Refusal(creature.that(f"has no special attack called {quote(self.power)}."))
        if bar := _bar(scene, creature, power):
            raise Refusal(creature.that(bar))
        named = {each.id for each in scene.find_all(self.target)} if self.target else set()
        if not (named or power.effect.summons):
            raise Refusal(f"Say who is caught by the {power.name} of {creature.name}.")
        if self.figures is not None:
            within(self.figures, 1, MOST_CAUGHT, "figures")
        if power.kind == GAZE:
            scene.require_referee("rule on who meets a gaze")
            require_free(creature, ASLEEP)
        elif begin_deed(scene, creature, "shoot" if scene.header.allows("shoot") else "melee", *CANNOT_STRIKE) is None:
            return
        self._use(scene, scene[creature.id], power, [c for c in scene.combatants.values() if c.id in named])

    def _use(self, scene: Scene, creature: Combatant, power: Power, targets: list[Combatant]) -> None:
        comes, faces = power.chance.roll(scene.dice) if power.chance else (True, ())
        whom = tuple(map(scene.who, targets))
        scene.emit(PowerUsed(who=scene.who(creature), name=power.name, targets=whom, faces=faces, comes=comes))
        if not comes:
            scene.put(creature.with_part(creature.part_or_blank(SpecialsUsed).but(tried_in=scene.header.turn)))
            scene.dice.take_the_rest()
            return
        if power.kind != GAZE:
            spend_attack(scene, creature, scene.rules.spec.attacks_per_turn)
        count_use(scene, creature.id, power.kind)
        cause = Cause.by(scene[creature.id], scene.dice, self.figures)
        first = scene.find_all(self.target)[:1] if self.target and power.kind != GAZE else []
        take_effect(scene, power.effect, *scene.sequence.covered(scene, power.effect, first, targets, cause))
