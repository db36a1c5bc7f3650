"""Morale checks that fear makes due: a cavalry charge, and a mount before a terrifying creature."""

from dataclasses import dataclass

from bot.game import harm
from bot.game.conditions import require_in_fight
from bot.game.events import Event, Who
from bot.game.scene import Action, Scene
from bot.game.sight import Ref, Stale
from bot.game.state import Blow, Part
from bot.game.unhorsing import unhorse
from bot.rules.attack import Roll
from bot.rules.morale import MoraleRoll
from bot.rules.refusal import Refusal, checked_bonus


class MountFear(Part):
    faced: tuple[int, ...] = ()
    """The terrifying creatures that it has met. Each calls for one check."""
    token: int | None = None
    """Set while a check is due."""


class MountTerrified(Event):
    rider: Who
    token: int


class MountChecked(Event):
    rider: Who
    roll: MoraleRoll


def check_against_cavalry(scene: Scene, blow: Blow, roll: Roll) -> None:
    target, strike = scene[blow.target], blow.strike
    if not (scene.rules.spec.morale_when_charged and strike.charge and scene[blow.attacker].stats.mounted):
        return
    if target.in_fight and not (strike.missile or target.is_player_character or target.stats.is_object):
        scene.guide(target, "must stand up to a cavalry charge.")
        harm.call_for_morale(scene, target.id)


def terrify_mounts(scene: Scene, blow: Blow, roll: Roll) -> None:
    parties = (scene[blow.attacker], scene[blow.target])
    for rider, creature in (parties, parties[::-1]):
        if blow.strike.missile or not (rider.stats.mounted and creature.stats.has("terrifying")):
            continue
        fear = rider.part(MountFear) or MountFear()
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
        fear = rider.part(MountFear) or MountFear()
        if self.token not in (None, fear.token):
            raise Stale("That morale check is no longer due: it has already been made.")
        if not rider.stats.mounted:
            raise Refusal(f"{rider.name} is on foot, and has no mount to check for.")
        plan = scene.rules.mount_morale(rider, checked_bonus(self.bonus))
        if plan is None:
            raise Refusal(f"Mounts have no morale of their own under the {scene.rules.key} rules. Leave out check.")
        roll = plan.roll(scene.dice)
        scene.put(rider.with_part(fear.but(token=None)))
        scene.emit(MountChecked(rider=scene.who(rider), roll=roll))
        if roll.band != plan.bands[0]:
            unhorse(scene, rider.id)
