"""/duel: pairs two combatants, and says who strikes first."""

from dataclasses import dataclass

from bot.game.combat.conditions import require_free, require_in_fight
from bot.game.combat.conduct import checked_charge, is_charging
from bot.game.combat.waiting import land_ignored_attacks
from bot.game.core import Action, Combatant, Duel, Event, Ref, Scene, Who
from bot.rules.combat import Angle, Approach, Duellist
from bot.rules.core import Faces, Refusal


class DuelRound(Event):
    first: Who
    second: Who
    round: int
    why: str
    faces: Faces = ()
    version: int
    challenger: int | None = None
    """Whose blow has the angle and the charge."""
    angle: Angle = "front"
    charge: bool = False


@dataclass(frozen=True)
class BeginRound(Action):
    label = "round of the duel"
    open_to_players = True

    target: Ref
    attacker: Ref | None = None
    angle: Angle = "front"
    charge: bool = False

    def apply(self, scene: Scene) -> None:
        attacker = require_free(scene.own(self.attacker, "attacker"), "pinned")
        defender = require_in_fight(scene.find(self.target))
        if attacker.id == defender.id:
            raise Refusal(f"{attacker.name} cannot duel themselves. Name another target.")
        for party in (attacker, defender):
            if party.is_group or party.stats.is_object:
                raise Refusal(f"A duel is between two individuals, and {party.that('is not one')}. Use /attack.")
        if ready := land_ignored_attacks(scene, attacker):
            self._begin(scene, ready, scene[defender.id])

    def _begin(self, scene: Scene, attacker: Combatant, defender: Combatant) -> None:
        last = scene.header.duel(attacker.id, defender.id)
        roles: dict[object, Duellist] = {attacker.id: "attacker", defender.id: "defender"}
        sides: dict[object, Duellist] = {attacker.side: "attacker", defender.side: "defender"}
        ranking = (scene.header.initiative_winner, *scene.header.order)
        approach = Approach(
            angle=self.angle,
            charge=checked_charge(attacker, self.charge) or (last is None and is_charging(attacker)),
            round=last.round + 1 if last else 1,
            struck_first=roles[last.first] if last else None,
            has_initiative=next((sides[side] for side in ranking if side in sides), None),
        )
        blow = scene.rules.first_blow(attacker, defender, approach, scene.options, scene.dice)
        first, second = (attacker, defender) if blow.by == "attacker" else (defender, attacker)
        duel = Duel(pair=frozenset((first.id, second.id)), round=approach.round, first=first.id, turn=scene.header.turn)
        scene.set(duels=(*(other for other in scene.header.duels if other is not last), duel))
        scene.emit(
            DuelRound(
                first=scene.who(first),
                second=scene.who(second),
                round=duel.round,
                why=blow.why,
                faces=blow.faces,
                version=scene.version,
                challenger=attacker.id,
                angle=self.angle,
                charge=self.charge,
            )
        )
        if last:
            scene.sequence.round_begins(scene, (attacker.id, defender.id))


def refresh_attacks(scene: Scene, pair: tuple[int, int]) -> None:
    for duellist in (scene[each] for each in pair):
        fresh = scene.rules.spec.attacks_per_round
        spent = int(duellist.acts.holding) if fresh else duellist.acts.spent
        over = duellist.acts.charge_spent or (duellist.acts.charged and duellist.acts.spent > 0)
        scene.put(duellist.did(struck_at=(), taken_from_behind=False, spent=spent, charge_spent=over))
