"""Specials as a monster enters, and as the referee changes them in a fight."""

from dataclasses import dataclass

from bot.game.combat.conditions import impose
from bot.game.combat.specials import NONE, OwnSpecials, may_rise, own_lines, sear, specials_of
from bot.game.core import Action, Ref, RefereeEvent, Scene, Who
from bot.rules.combat.specials import checked_specials
from bot.rules.core import Condition, Refusal
from bot.rules.core.fighter import INVISIBLE


class SpecialsListed(RefereeEvent):
    who: tuple[Who, ...]
    lines: tuple[str, ...]


def take_specials_from_bestiary(scene: Scene, newcomers: list[int]) -> None:
    if lines := own_lines(scene, scene[newcomers[0]].stats):
        for newcomer in newcomers:
            scene.put(scene[newcomer].with_part(OwnSpecials(lines=lines)))


def keep_the_long_dead_down(scene: Scene, newcomers: list[int]) -> None:
    for newcomer in (each for each in newcomers if may_rise(scene, scene[each])):
        sear(scene, newcomer, fallen=True)


def list_specials(scene: Scene, newcomers: list[int]) -> None:
    first = scene[newcomers[0]]
    specials = specials_of(scene, first)
    for newcomer in newcomers if specials.unseen else ():
        impose(scene, newcomer, Condition(name=INVISIBLE), announce=False)
    if specials.lines and first.player is None and scene.narrated:
        scene.emit(SpecialsListed(who=tuple(scene.who(scene[each]) for each in newcomers), lines=specials.lines))


@dataclass(frozen=True)
class SetSpecials(Action):
    """For this fight alone."""

    label = "change of specials"

    name: Ref | tuple[int, ...]
    lines: tuple[str, ...]
    more: bool = False
    """They are added to those that it has."""

    def apply(self, scene: Scene) -> None:
        if scene.rules.spec.has_units:
            raise Refusal("In the wargame, monsters fight by its own tables and have no specials.")
        creatures = scene.find_all(self.name)
        for creature in creatures:
            had = [line for line in specials_of(scene, creature).lines if self.more and line not in NONE]
            lines = checked_specials([*had, *self.lines]) or NONE
            scene.put(creature.with_part(OwnSpecials(lines=lines)))
        list_specials(scene, [creature.id for creature in creatures])
