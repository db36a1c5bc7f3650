"""What happens to riders: a fall from the saddle, and a mount's fear of a terrifying creature."""

from collections.abc import Container
from dataclasses import dataclass

from bot.game.combat import harm
from bot.game.combat.conditions import condition_for_turns, impose, require_in_fight
from bot.game.combat.harm import NO_LONGER_DUE
from bot.game.combat.wounding import wound
from bot.game.core import Action, Blow, Combatant, Event, Part, Ref, Scene, Stale, View, Who
from bot.rules.book.man_to_man import weapon_table
from bot.rules.book.throws import ThrowsRoll
from bot.rules.combat import MoralePlan, MoraleRoll, Roll
from bot.rules.core import Refusal, checked_bonus
from bot.rules.statline.reading import amend
from bot.rules.statline.terms import Term


class FellFromSaddle(Event):
    who: Who
    face: int
    stunned_for: int


def hit_or_unhorse(roll: ThrowsRoll, scene: Scene, blow: Blow) -> None:
    wound(scene, blow, roll.hits)
    if roll.unhorses and scene[blow.target].stats.mounted:
        unhorse(scene, blow.target)


def unhorse(scene: Scene, rider: int) -> None:
    before = scene[rider]
    (face,) = scene.dice.roll(1)
    turns = weapon_table().fall_stuns[face - 1]
    scene.emit(FellFromSaddle(who=scene.who(before), face=face, stunned_for=turns))
    stats = amend(before.stats, [Term("trait", "dismounted")])
    scene.change(rider, stats=stats)
    with scene.dice.untyped():
        health = scene.rules.edited_health(before.stats, before.health, stats, scene.options, scene.dice)
    if health != before.health:
        harm.set_health(scene, rider, health)
    impose(scene, rider, condition_for_turns(scene, "prone", turns), announce=False)
    if turns:
        impose(scene, rider, condition_for_turns(scene, "stunned", turns), announce=False)


class MountFear(Part):
    faced: tuple[int, ...] = ()
    """The terrifying creatures that it has met. Each calls for one check."""
    token: int | None = None
    """Set while a check is due."""

    def public(self, seen: Container[int]) -> "MountFear":
        return self.but(faced=tuple(creature for creature in self.faced if creature in seen))


class MountTerrified(Event):
    rider: Who
    token: int


class MountChecked(Event):
    rider: Who
    roll: MoraleRoll


def terrify_mounts(scene: Scene, blow: Blow, roll: Roll) -> None:
    parties = (scene[blow.attacker], scene[blow.target])
    for rider, creature in (parties, parties[::-1]):
        if blow.strike.missile or not (rider.stats.mounted and creature.stats.has("terrifying")):
            continue
        fear = rider.part_or_blank(MountFear)
        face_to_face = rider.in_fight and creature.in_fight
        if face_to_face and creature.id not in fear.faced and scene.rules.mount_morale(rider, 0):
            token = scene.new_id()
            scene.put(rider.with_part(MountFear(faced=(*fear.faced, creature.id), token=token)))
            scene.emit(MountTerrified(rider=scene.who(rider), token=token))


@dataclass(frozen=True)
class CheckMount(Action):
    label = "morale check"
    open_to_players = True

    rider: Ref
    bonus: int = 0
    token: int | None = None

    def apply(self, scene: Scene) -> None:
        rider = require_in_fight(scene.own(self.rider))
        fear = rider.part_or_blank(MountFear)
        if self.token not in (None, fear.token):
            raise Stale(NO_LONGER_DUE)
        plan = mount_plan(scene, rider, self.bonus)
        roll = plan.roll(scene.dice)
        scene.put(rider.with_part(fear.but(token=None)))
        scene.emit(MountChecked(rider=scene.who(rider), roll=roll))
        if roll.band != plan.bands[0]:
            unhorse(scene, rider.id)


def mount_plan(view: View, rider: Combatant, bonus: int) -> MoralePlan:
    if not rider.stats.mounted:
        raise Refusal(f"{rider.name} is on foot, and has no mount to check for.")
    if (plan := view.rules.mount_morale(rider, checked_bonus(bonus))) is None:
        raise Refusal(f"Mounts have no morale of their own under the {view.rules.key} rules. Leave out check.")
    return plan
