"""/siege attack."""

from dataclasses import dataclass, replace
from typing import Literal

from pydantic import SerializeAsAny

from bot.game.combat import harm
from bot.game.combat.attack import Attack, ShotWasted, spend_attack
from bot.game.combat.situation import Means, Situation, situation
from bot.game.combat.specials import specials_of
from bot.game.combat.waiting import begin_deed
from bot.game.combat.wounding import wound
from bot.game.core import Action, Blow, Combatant, Event, Ref, Scene, View, Who
from bot.game.magic import Casting, disturb
from bot.game.siege import vessels, walls
from bot.game.siege.aiming import (
    Shot,
    own_platform,
    require_mounted,
    require_split_move,
    require_standing,
    require_vulnerable,
    served_by,
    ship_modifiers,
)
from bot.game.siege.engines import reload
from bot.game.siege.orders import Order
from bot.rules.combat import Modifier, OutOfReach, Roll, Strike, modifiers
from bot.rules.core import CANNOT_STRIKE, Refusal, checked_bonus, names, rulebook, within
from bot.rules.siege import (
    RAM,
    Engine,
    MeasuredPlan,
    MeasuredRoll,
    SiegePlan,
    find_engine,
    is_caster,
    is_ship,
    is_wall,
    own_engines,
    ship_type,
    shots,
    spell_engine,
)

HURLER = "giant"
MOST_INCHES = 100_000


@dataclass(frozen=True)
class SiegeAttack(Order):
    label = "siege attack"
    rulings = ("bonus", "size", "suitability", "movement")

    target: Ref
    engine: str
    attacker: Ref | None = None
    bonus: int = 0
    size: int = 0
    suitability: int = 0
    movement: int = 0
    split: bool = False
    scatter: bool = False
    distance: int | None = None
    crew: int | None = None
    figures: int | None = None
    lands: bool = False
    """The referee rules that a shot which scattered strikes all the same."""

    def apply(self, scene: Scene) -> None:
        if self.lands:
            scene.require_referee("rule that a stray shot lands")
        try:
            shot = self.aimed(scene)
        except OutOfReach as wide:
            if not scene.sequence.spends_wild_shots(scene):
                raise
            self._waste(scene, wide.limit)
            return
        kind = f"{'land' if self.lands else 'fire' if shot.attacker else 'suffer'} {shot.engine.name}"
        self.claim(scene, (shot.attacker or shot.target).id, kind)
        if shot.attacker and not self.lands:
            deed = "move" if self.split else "siege"
            if begin_deed(scene, scene[shot.attacker.id], deed, *CANNOT_STRIKE) is None:
                return
        roll = shot.plan.roll(scene.dice)
        attacker = scene.who(shot.attacker) if shot.attacker else None
        scene.emit(SiegeShot(attacker=attacker, target=scene.who(shot.target), engine=shot.engine.name, roll=roll))
        _take_effect(scene, shot, roll)
        if isinstance(roll, MeasuredRoll) and roll.hits and self.figures is None:
            scene.sequence.engine_strikes(scene, shot)
        if not self.lands:
            self._spend(scene, shot)
        if scene[shot.target.id].in_fight:
            again = replace(
                self, target=shot.target.id, engine=shot.engine.name, attacker=attacker.id if attacker else None
            )
            again = replace(again, seen=scene.version, lands=False, split=False)
            strayed = isinstance(roll, MeasuredRoll) and not roll.hits
            people = (scene.who(shot.target), *([attacker] if attacker else []))
            scene.emit(SiegeOffered(who=people, attack=again, why="strayed" if strayed else "again"))

    def _waste(self, scene: Scene, limit: str) -> None:
        target = scene.find(self.target)
        attacker, engine = self._armed(scene, target)
        if attacker and begin_deed(scene, attacker, "siege", *CANNOT_STRIKE):
            scene.emit(ShotWasted(who=scene.who(attacker), target=scene.who(target), limit=limit))
            platform = attacker if attacker.stats.is_object else served_by(scene, attacker, engine)
            self._spend(scene, Shot(attacker, platform, target, engine, MeasuredPlan(why=engine.name, points=0)))
            scene.dice.forget_typed()

    def aimed(self, scene: Scene) -> Shot:
        """What it would roll, with every modifier. Changes nothing."""
        target = require_standing(scene.find(self.target))
        attacker, engine = self._armed(scene, target)
        platform = attacker
        if attacker and engine.kind == "machine" and not attacker.stats.is_object:
            platform = served_by(scene, attacker, engine)
        if platform and target.id in (platform.id, attacker and attacker.id):
            raise Refusal(f"{target.name} cannot be its own target. Name another.")
        if platform and platform.stats.is_object:
            require_mounted(platform, engine)
        typed = Situation(figures=1 if self.figures is None else self.figures, distance=self.distance)
        means = Means(missile=not engine.contact, engine=engine.name, figures_typed=self.figures is not None)
        placed = situation(scene, platform, target, means, typed)
        require_vulnerable(scene, target)
        if self.split:
            require_split_move(platform, engine)
        return Shot(attacker, platform, target, engine, self._plan(scene, platform, target, engine, placed))

    def _armed(self, view: View, target: Combatant) -> tuple[Combatant | None, Engine]:
        """`engine` may name someone on the board. The referee may also fire an engine that is not on it."""
        piece = self._piece(view, target)
        if self.attacker is not None:
            attacker: Combatant | None = view.own(self.attacker, "attacker")
        elif piece and view.controls(piece):
            attacker = piece
        else:
            attacker = None if view.is_referee else view.own(None, "attacker")
        caster = attacker is not None and is_caster(attacker.stats)
        engine = own_engines(piece.stats)[0] if piece else find_engine(self.engine, caster=caster)
        if attacker and self.attacker is None and attacker is not piece:
            attacker = own_platform(view, target, engine) or attacker
        return attacker and require_standing(attacker), engine

    def _piece(self, view: View, target: Combatant) -> Combatant | None:
        if self.seen is not None:
            return None
        wanted = names.fold(self.engine)
        named = (c for c in view.visible() if names.fold(c.name) == wanted and c.in_fight and c.id != target.id)
        return next((c for c in named if len(own_engines(c.stats)) == 1), None)

    def _plan(
        self, scene: Scene, platform: Combatant | None, target: Combatant, engine: Engine, placed: Situation
    ) -> SiegePlan | MeasuredPlan:
        book = scene.rules.spec.measured_sieges
        if placed.distance is not None:
            if not book:
                raise Refusal("These rules give engines no range: the referee says what is in reach. Leave out range.")
            shots.require_in_reach(engine, within(placed.distance, 0, MOST_INCHES, "range"))
        if self.crew is not None:
            within(self.crew, 1, rulebook().siege.full_crew, "crew")
        if shots.has_defense_points(target) or (book and target.is_group and not target.stats.is_object):
            return self._measured(scene, target, engine, placed.figures)
        if self.scatter or self.figures is not None:
            raise Refusal(f"A shot at {target.name} is a throw of 2d6, for one hit. Leave out scatter and figures.")
        applied = ship_modifiers(platform, target, engine) + self._typed_modifiers(target)
        if target.stats.is_object:
            return shots.matrix_plan(engine, target, applied)
        return shots.creature_plan(engine, applied)

    def _typed_modifiers(self, target: Combatant) -> tuple[Modifier, ...]:
        judged = modifiers(("size", self.size), ("suitability", self.suitability), ("movement", self.movement))
        if judged and target.stats.is_object:
            raise Refusal(f"{judged[0].label} counts only against a creature. Use bonus instead.")
        step = rulebook().siege.creature_modifier
        if odd := next((each for each in judged if abs(each.value) != step), None):
            raise Refusal(f"{odd.label} must be {step}, 0 or {-step}, not {odd.value}.")
        return judged + modifiers(("bonus", checked_bonus(self.bonus)))

    def _measured(self, scene: Scene, target: Combatant, engine: Engine, figures: int) -> MeasuredPlan:
        if self.bonus or self.size or self.suitability or self.movement:
            raise Refusal(
                f"A shot at {target.name} is measured on the table, so there is no roll to add to. "
                "Leave out the bonus. The referee can deal more with /hit."
            )
        if self.scatter and engine.contact:
            raise Refusal(f"A blow from the {engine.name} does not scatter. Leave out scatter.")
        return MeasuredPlan(
            why=engine.name,
            points=engine.points if target.stats.is_object else 0,
            figures=within(figures, 1, target.health.standing, f"figures of {target.name} in the hit area"),
            scatter=not engine.contact and not self.lands and (self.scatter or scene.dice.has_typed),
        )

    def _spend(self, scene: Scene, shot: Shot) -> None:
        if shot.attacker and not shot.attacker.stats.is_object:
            spend_attack(scene, scene[shot.attacker.id], scene.rules.spec.attacks_per_turn)
        elif shot.attacker:
            scene.put(scene[shot.attacker.id].did(spent=scene.rules.spec.attacks_per_turn))
        if shot.platform and is_ship(shot.platform.stats):
            _note_prow_engine(scene, scene[shot.platform.id], shot.engine)
            if self.split:
                vessels.spend_moves(scene, shot.platform.id, rulebook().ships.split_move_cost)
                scene.guide(shot.platform, "gives up one move to fire in the course of another.")
                return
        if shot.engine.kind == "machine":
            reload(scene, shot, self.crew)


class SiegeShot(Event):
    attacker: Who | None = None
    target: Who
    engine: str
    roll: SerializeAsAny[Roll]


class SiegeOffered(Event):
    who: tuple[Who, ...]
    attack: SiegeAttack
    why: Literal["again", "strayed", "spell"]


def _take_effect(scene: Scene, shot: Shot, roll: Roll) -> None:
    target = shot.target
    if not target.stats.is_object:
        scene.put(scene[target.id].did(under_fire=True))
        if shot.attacker and shot.engine.kind == "creature":  # a rock is a missile like any other
            wound(scene, Blow(attacker=shot.attacker.id, target=target.id, strike=Strike(missile=True)), roll.hits)
        else:
            harm.deal_hits(scene, target.id, roll.hits)
        if roll.hits or scene.rules.spec.disturbed_spells == "postponed":
            disturb(scene, target.id, "under fire")
        return
    if shot.engine.name == RAM and is_wall(target.stats):
        walls.rework(scene, target.id, rammed=True, rammed_by=shot.platform and shot.platform.id)
    if roll.hits and is_ship(target.stats):
        vessels.take_hit(scene, target.id)
    elif roll.hits:
        walls.batter(scene, target.id, shot.plan.points if isinstance(shot.plan, MeasuredPlan) else 1)


def _note_prow_engine(scene: Scene, ship: Combatant, engine: Engine) -> None:
    if ship_type(ship.stats).one_only and engine.name != RAM:
        if (mounted := vessels.vessel(ship).prow_engine) not in (None, engine.name):
            scene.remind(ship, f"has room for one engine, and that was a {mounted}.")
        vessels.refit(scene, ship.id, prow_engine=engine.name)


def hurling(thrower: Combatant, target: int) -> SiegeAttack:
    """One that is no engine by its kind throws as a giant does."""
    engine = next(iter(own_engines(thrower.stats)), None)
    return SiegeAttack(target, engine.name if engine and not engine.contact else HURLER, thrower.id)


def rock_for_a_shot(scene: Scene, attack: Attack) -> Action | None:
    if not attack.missile or attack.attacker is None:
        return None
    thrower = scene.own(attack.attacker, "attacker")
    if not specials_of(scene, thrower).hurls_as or scene.rules.can_shoot(thrower):
        return None
    target, *others = scene.find_all(attack.target)
    if others:
        raise Refusal("A rock is hurled at one target. Name only one.")
    return replace(hurling(thrower, target.id), distance=attack.distance, bonus=attack.bonus, figures=attack.figures)


def offer_spell_as_engine(scene: Scene, caster: Combatant, casting: Casting) -> None:
    target = scene.combatants.get(casting.target or 0)
    engine = spell_engine(casting.spell)
    if target and target.stats.is_object and target.in_fight and shots.can_harm(engine, target):
        attack = SiegeAttack(target.id, engine.name, caster.id, seen=scene.version)
        scene.emit(SiegeOffered(who=(scene.who(caster), scene.who(target)), attack=attack, why="spell"))
