"""/creature: the referee adds a weakness, reveals it, or tells its rumor."""

from dataclasses import dataclass

from bot.game.core import Action, Combatant, Event, Ref, RefereeEvent, Scene, Stale, Who
from bot.game.creatures.briefing import name_actions
from bot.game.creatures.nature import RumorsHeard, change_nature, find_creature, hear_rumor, nature_of
from bot.game.creatures.own_actions import action_for
from bot.rules.core import Refusal, limits, names, quote
from bot.rules.creatures import Rank, Weakness


class WeaknessAdded(RefereeEvent):
    creature: Who
    weakness: Weakness
    action_names: dict[Rank, str] = {}


class WeaknessRevealed(Event):
    creature: Who
    weakness: Weakness
    action: str | None = None
    """The name of the action that it is tied to, if any."""
    lost_action: str | None = None


class RumorTold(Event):
    creature: Who
    rumor: str


def with_weakness(weaknesses: tuple[Weakness, ...], new: Weakness) -> tuple[Weakness, ...]:
    """One of the same name is replaced where it stands, since Reveal buttons go by place."""
    if not (new.bonus or new.loses or new.grounds):
        raise Refusal("A weakness needs a bonus or an effect. Give it bonus, loses or grounds.")
    amended = tuple({names.fold(each.name): each for each in (*weaknesses, new)}.values())
    if len(amended) > limits.WEAKNESSES:
        raise Refusal(f"A creature can have at most {limits.WEAKNESSES} weaknesses.")
    return amended


@dataclass(frozen=True)
class AddWeakness(Action):
    label = "new weakness"

    weakness: Weakness
    creature: str | None = None

    def apply(self, scene: Scene) -> None:
        creature = find_creature(scene, self.creature)
        change_nature(scene, creature.id, weaknesses=with_weakness(nature_of(creature).weaknesses, self.weakness))
        action_names = name_actions(scene, creature.id)
        scene.emit(WeaknessAdded(creature=scene.who(creature), weakness=self.weakness, action_names=action_names))


@dataclass(frozen=True)
class Reveal(Action):
    label = "revelation"

    creature: Ref | None = None
    weakness: str | int | None = None
    """Its name, its place in the list, or None for the next that is still secret."""
    rumor_only: bool = False

    def apply(self, scene: Scene) -> None:
        creature = find_creature(scene, self.creature)
        weakness = self._chosen(creature)
        if self.rumor_only:
            if not weakness.rumor:
                raise Refusal(f"{quote(weakness.name)} has no rumor to tell.")
            if isinstance(self.weakness, int) and weakness.rumor in creature.part_or_blank(RumorsHeard).told:
                raise Stale("That rumor has already been told.")
            hear_rumor(scene, creature.id, weakness.rumor)
            return scene.emit(RumorTold(creature=scene.who(creature), rumor=weakness.rumor))
        known = weakness.but(revealed=True)
        # Others of its kind share the weakness.
        for kin in [
            c
            for c in scene.combatants.values()
            if c is creature or (c.stats.kind and c.stats.kind == creature.stats.kind)
        ]:
            if weakness in nature_of(kin).weaknesses:
                change_nature(
                    scene, kin.id, weaknesses=tuple(known if w == weakness else w for w in nature_of(kin).weaknesses)
                )
        during, loses = (rank and action_for(scene.server, creature, rank).name for rank in (known.during, known.loses))
        return scene.emit(
            WeaknessRevealed(creature=scene.who(creature), weakness=known, action=during, lost_action=loses)
        )

    def _chosen(self, creature: Combatant) -> Weakness:
        name, weaknesses = creature.name, nature_of(creature).weaknesses
        secret = [weakness for weakness in weaknesses if not weakness.revealed]
        if isinstance(self.weakness, int):
            if self.weakness >= len(weaknesses) or weaknesses[self.weakness].revealed:
                raise Stale("That weakness has already been revealed.")
            return weaknesses[self.weakness]
        if not secret:
            raise Refusal(f"{name} has no secret weakness left. Add one with /creature weakness.")
        if self.weakness is None:
            return _with_untold_rumor(creature, secret) if self.rumor_only else secret[0]
        return names.match(
            self.weakness, secret, lambda weakness: weakness.name, f"{name} has no secret weakness called"
        )


def _with_untold_rumor(creature: Combatant, secret: list[Weakness]) -> Weakness:
    told = creature.part_or_blank(RumorsHeard).told
    if fresh := next((weakness for weakness in secret if weakness.rumor and weakness.rumor not in told), None):
        return fresh
    raise Refusal(creature.that("has no new rumor to tell. To repeat one, name it in the weakness option."))
