"""/move: the allowance, and positions round a creature."""

from dataclasses import dataclass

from bot.game.combat.attack import Attack, Offer
from bot.game.combat.conditions import require_in_fight
from bot.game.combat.conduct import checked_charge, in_melee, note_charge
from bot.game.combat.situation import Means, Situation, situation
from bot.game.combat.waiting import begin_deed
from bot.game.core import Action, Combatant, Event, Ref, Scene, Stale, View, Who, own_troops
from bot.game.creatures.fantasy_combat import Repositioned, reposition
from bot.game.creatures.nature import creatures_in, find_creature
from bot.rules.combat import Intent
from bot.rules.core import CANNOT_MOVE, Refusal, mixed, rulebook
from bot.rules.core.fighter import HASTED, SLOWED, TURNED
from bot.rules.movement import Allowance, March, Pace, Position, read_terrain, terrains


class Moved(Event):
    who: Who
    allowance: Allowance
    charge: bool = False


@dataclass(frozen=True)
class Move(Action):
    label = "move"
    open_to_players = True

    name: Ref | None = None
    position: Position | None = None
    creature: Ref | None = None
    terrain: str | None = None
    charge: bool = False
    pace: Pace | None = None
    toward: Ref | None = None
    """For a creature: whom it brings to its front."""
    by_menu: bool = False
    withdraw: bool = False
    to: Ref | None = None
    """On a map: a square or a combatant."""
    facing: str | None = None
    files: int | None = None

    def apply(self, scene: Scene) -> None:
        if instead := scene.sequence.on_the_map(scene, self):
            return instead.apply(scene)
        return self._as_typed(scene)

    def _as_typed(self, scene: Scene) -> None:
        mover = require_in_fight(own_troops(scene, self.name, "name") if self.position else scene.own(self.name))
        if self.by_menu and not self.position and mover.acts.moved:
            raise Stale(mover.that("has already moved in this turn. To move again all the same, use /move."))
        terrain = read_terrain(self.terrain) if self.terrain else "open"
        march = March(pace=self.pace, terrain=terrain, charge=self.charge, withdraw=self.withdraw)
        if mover.stats.is_object:
            scene.sequence.object_moves(scene, mover, march)
            return
        checked_charge(mover, self.charge and not self.terrain)
        if self.charge and mover.has(TURNED):
            raise Refusal(mover.that("is turned, and can only flee."))
        allowance = allowance_of(scene, mover, march)
        creature = self._creature(scene, mover) if self.position else None
        if self.position and not scene.is_referee:
            _require_no_roll(scene, mover, self.position, creature)
        # The referee may place anyone anywhere.
        bars = () if self.position and scene.is_referee else (*CANNOT_MOVE, "grabbed")
        if (ready := begin_deed(scene, mover, "move", *bars)) is None:
            return
        if self.position:
            self._take_position(scene, ready, self.position, creature)
        if self.toward:
            scene.require_referee("bring someone to a creature's front")
            reposition(scene, require_in_fight(scene.find(self.toward)).id, mover.id, "front")
        if not (self.position or self.toward) or march != March():
            self._march(scene, scene[mover.id], allowance, terrain)
        if self.position in (None, "far"):
            scene.change(mover.id, melee_turn=None)

    def _creature(self, scene: Scene, mover: Combatant) -> Combatant | None:
        """None when the position holds towards every creature."""
        others = [c for c in creatures_in(scene) if c.id != mover.id and not c.hidden]
        if self.creature is None and len(others) != 1 and self.position not in ("on", "under"):
            return None
        creature = others[0] if self.creature is None and len(others) == 1 else find_creature(scene, self.creature)
        if creature.id == mover.id:
            raise Refusal(f"{mover.name} cannot take a position round themselves. Name who moves, in the name option.")
        return require_in_fight(creature)

    def _take_position(self, scene: Scene, mover: Combatant, position: Position, creature: Combatant | None) -> None:
        was = {mover.position_to(creature.id)} if creature else {mover.position, *mover.positions.values()}
        if self.by_menu and was == {position}:
            raise Stale(mover.that("is already there."))
        if not scene.is_referee and (mover.acts.repositioned or mover.acts.spent):
            scene.remind(mover, "may change position only once a turn, before attacking.")
        scene.put(mover.did(repositioned=True))
        if creature:
            reposition(scene, mover.id, creature.id, position)
        else:
            scene.change(mover.id, position=position, positions={})
            scene.emit(Repositioned(who=scene.who(mover), position=position))

    def _march(self, scene: Scene, mover: Combatant, allowance: Allowance, terrain: str) -> None:
        if mover.acts.moved and mover.acts.fired and not scene.rules.may_split_move(mover):
            scene.remind(mover, "may not split a move round a shot.")
        elif mover.acts.moved and (mover.acts.move_finished or not mover.acts.fired):
            scene.remind(mover, "has already moved in this turn.")
        if self.withdraw and not in_melee(scene, mover):
            scene.remind(mover, "is in no melee to withdraw from.")
        scene.emit(Moved(who=scene.who(mover), allowance=allowance, charge=self.charge))
        hindrance = None if terrains()[terrain].allows_charge else terrain
        scene.put(mover.did(moved=True, move_finished=mover.acts.moved or mover.acts.fired, hindered_by=hindrance))
        if self.charge:
            note_charge(scene, mover.id)
        scene.sequence.moved(scene, mover.id, self.charge)


def allowance_of(view: View, mover: Combatant, march: March) -> Allowance:
    """As the rules give it, and as spells change it."""
    allowance, magic = view.rules.allowance(mover, march, view.options), rulebook().magic
    if any(held.name == "flying" and held.caster_level for held in mover.conditions):
        inch = rulebook().combat.feet_per_inch if allowance.unit == "feet" else 1
        allowance = allowance.but(distance=float(magic.flying_inches * inch), steps=("flying by magic",), notes=())
    if mover.has(HASTED) == mover.has(SLOWED):
        return allowance
    name, factor = (HASTED, 1 + magic.haste_adds) if mover.has(HASTED) else (SLOWED, 1 - magic.slow_takes)
    return allowance.but(distance=allowance.distance * factor, steps=(*allowance.steps, f"{name} ×{mixed(factor)}"))


def _require_no_roll(scene: Scene, mover: Combatant, position: Position, creature: Combatant | None) -> None:
    """Some positions must be won."""
    for great in [creature] if creature else creatures_in(scene):
        now = mover.position_to(great.id)
        climbing = position in ("on", "under") and position != now
        fleeing = position == "far" and now != "far" and (now in ("on", "under") or great.id in mover.closed_with)
        mode = scene.rules.choose_mode(mover, great, single_combat=False, missile=False)
        if (climbing or fleeing) and "climb" in scene.rules.intents(mode):
            intent: Intent = "climb" if climbing else "disengage"
            situation(scene, mover, great, Means(intent=intent), Situation())
            attack = Attack((great.id,), mover.id, intent=intent, goal=position, seen=scene.before.version)
            deed = f"Getting {position} {great.name}" if climbing else f"Breaking away from {great.name}"
            raise Offer(f"{deed} takes a successful roll, and a failure costs 1 HD.", "Roll for it", attack)
