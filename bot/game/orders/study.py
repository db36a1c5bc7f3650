"""How weaknesses come to light with no referee: a rumor in each turn, and a character's study."""

from dataclasses import dataclass

from bot.game.combat.attack import spend_attack
from bot.game.combat.waiting import begin_deed
from bot.game.core import Action, Combatant, Event, Part, Ref, Scene, View, Who
from bot.game.creatures.nature import RumorsHeard, hear_rumor, is_creature, nature_of
from bot.game.creatures.weaknesses import Reveal, RumorTold
from bot.rules.core import CANNOT_STRIKE, Faces, Refusal, rulebook


class StudiedOut(Part):
    """A study has shown that it has no secret weakness left."""


class Studied(Event):
    who: Who
    creature: Who
    faces: Faces
    needs: int
    found_nothing: bool = False


def tell_a_rumor(scene: Scene) -> None:
    """A new one while there is any, and then each again. They are of secret weaknesses until none is left."""
    if not (scene.header.is_unrefereed and scene.narrated):
        return
    weaknesses = [(c, w) for c in scene.in_the_open() if c.player is None for w in nature_of(c).weaknesses if w.rumor]
    secret = [(c, each) for c, each in weaknesses if not each.revealed]
    rumors = [(c, each.rumor) for c, each in secret or weaknesses]
    fresh = [(c, rumor) for c, rumor in rumors if rumor not in c.part_or_blank(RumorsHeard).told]
    if rumors:
        creature, rumor = fresh[0] if fresh else rumors[scene.header.turn % len(rumors)]
        hear_rumor(scene, creature.id, rumor)
        scene.emit(RumorTold(creature=scene.who(creature), rumor=rumor))


def _bar(view: View, student: Combatant, creature: Combatant) -> str | None:
    if not view.header.is_unrefereed:
        return "Here the referee reveals weaknesses. Ask them what you notice."
    if not (is_creature(view, creature) and creature.in_fight) or creature.side == student.side:
        return f"{creature.name} is no great creature among the foes, so there is nothing to study."
    if creature.part(StudiedOut):
        return creature.that("has no secret weakness left.")
    if student.is_group or student.stats.is_object or student.stats.has("monster"):
        return f"That takes a character, which {student.name} is not."
    if not view.header.turn or student.acts.spent or student.acts.shots or view.sequence.is_casting(view, student):
        return f"A study takes a whole turn, and {student.that('has no whole turn left')}."
    return None


def may_study(view: View, student: Combatant, creature: Combatant) -> bool:
    return _bar(view, student, creature) is None


@dataclass(frozen=True)
class Study(Action):
    label = "study"
    open_to_players = True

    student: Ref | None
    creature: Ref

    def apply(self, scene: Scene) -> None:
        student, creature = scene.own(self.student), scene.find(self.creature)
        if bar := _bar(scene, student, creature):
            raise Refusal(bar)
        phase = scene.header.current_phase
        if (
            ready := begin_deed(scene, student, phase.allows[0] if phase and phase.allows else "study", *CANNOT_STRIKE)
        ) is None:
            return
        spend_attack(scene, ready, scene.rules.spec.attacks_per_turn)
        faces, needs = scene.dice.roll(2), rulebook().creatures.study_needs
        secret = [at for at, weakness in enumerate(nature_of(creature).weaknesses) if not weakness.counts]
        nothing = sum(faces) >= needs and not secret
        scene.emit(
            Studied(
                who=scene.who(student), creature=scene.who(creature), faces=faces, needs=needs, found_nothing=nothing
            )
        )
        if nothing:
            scene.put(scene[creature.id].with_part(StudiedOut()))
        elif sum(faces) >= needs:
            Reveal(creature.id, secret[0]).apply(scene)
