"""/siege attack."""

from dataclasses import dataclass, replace
from typing import Literal

from pydantic import SerializeAsAny

from bot.game import fortifications, harm, vessels
from bot.game.actions.attack import spend_attack
from bot.game.actions.cast import Casting, disturb, spell_lands
from bot.game.artillery import Reloading, unloaded
from bot.game.conditions import require_in_fight
from bot.game.events import Event, Who
from bot.game.fortifications import RAM_DISABLED
from bot.game.orders import Order
from bot.game.scene import Scene
from bot.game.sight import Ref, Sight
from bot.game.state import Combatant
from bot.game.waiting import set_about
from bot.rules import limits, names, ships, siege
from bot.rules.attack import Modifier, Roll, modifiers
from bot.rules.engines import find_engine, is_caster, own_engines, spell_engine
from bot.rules.fighter import CANNOT_STRIKE
from bot.rules.refusal import Refusal, within
from bot.rules.siege import MeasuredPlan, MeasuredRoll, SiegePlan
from bot.rules.siege_tables import RAM, Engine, by_the_book, is_ship, is_wall, ship_type
from bot.rules.words import listed

MOST_INCHES = 100_000


@dataclass(frozen=True)
class Shot:
    """A siege attack that is aimed, and not yet rolled."""

    attacker: Combatant | None
    platform: Combatant | None
    """Whose engine it is: the attacker's own, or that of the ship which carries them."""
    target: Combatant
    engine: Engine
    plan: SiegePlan | MeasuredPlan


@dataclass(frozen=True)
class SiegeAttack(Order):
    label = "siege attack"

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
        shot = self.aimed(scene)
        kind = f"{'land' if self.lands else 'fire' if shot.attacker else 'suffer'} {shot.engine.name}"
        self.claim(scene, (shot.attacker or shot.target).id, kind)
        if shot.attacker and not self.lands:
            deed = "move" if self.split else "siege"
            if set_about(scene, scene[shot.attacker.id], deed, *CANNOT_STRIKE) is None:
                return
        roll = shot.plan.roll(scene.dice)
        attacker = scene.who(shot.attacker) if shot.attacker else None
        scene.emit(SiegeShot(attacker=attacker, target=scene.who(shot.target), engine=shot.engine.name, roll=roll))
        _take_effect(scene, shot, roll)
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

    def aimed(self, scene: Scene) -> Shot:
        """What it would roll, with every modifier. Changes nothing."""
        target = _require_standing(scene.find(self.target))
        attacker, engine = self._armed(scene, target)
        platform = attacker
        if attacker and engine.kind == "machine" and not attacker.stats.is_object:
            deck = vessels.carrier_of(scene, attacker)
            platform = deck if deck and (not deck.hidden or scene.controls(deck)) else attacker
        if platform and target.id in (platform.id, attacker and attacker.id):
            raise Refusal(f"{target.name} cannot be its own target. Name another.")
        if platform and platform.stats.is_object:
            _require_mounted(platform, engine)
        _require_reach(scene, platform, target, engine)
        if self.split:
            _require_split_move(platform, engine)
        return Shot(attacker, platform, target, engine, self._plan(scene, platform, target, engine))

    def _armed(self, sight: Sight, target: Combatant) -> tuple[Combatant | None, Engine]:
        """`engine` may name someone on the board. The referee may also fire an engine that is not on it."""
        piece = self._piece(sight, target)
        if self.attacker is not None:
            attacker: Combatant | None = sight.own(self.attacker, "attacker")
        elif piece and sight.controls(piece):
            attacker = piece
        else:
            attacker = None if sight.is_referee else sight.own(None, "attacker")
        caster = attacker is not None and is_caster(attacker.stats)
        engine = own_engines(piece.stats)[0] if piece else find_engine(self.engine, caster=caster)
        if attacker and self.attacker is None and attacker is not piece:
            attacker = _own_platform(sight, target, engine) or attacker
        return attacker and _require_standing(attacker), engine

    def _piece(self, sight: Sight, target: Combatant) -> Combatant | None:
        if self.seen is not None:
            return None
        wanted = names.fold(self.engine)
        named = (c for c in sight.visible() if names.fold(c.name) == wanted and c.in_fight and c.id != target.id)
        return next((c for c in named if len(own_engines(c.stats)) == 1), None)

    def _plan(
        self, scene: Scene, platform: Combatant | None, target: Combatant, engine: Engine
    ) -> SiegePlan | MeasuredPlan:
        book = by_the_book(scene.rules.key)
        if self.distance is not None:
            if not book:
                raise Refusal("These rules give engines no range: the referee says what is in reach. Leave out range.")
            siege.require_in_reach(engine, within(self.distance, 0, MOST_INCHES, "range"))
        if self.crew is not None:
            within(self.crew, 1, siege.FULL_CREW, "crew")
        if siege.has_defense_points(target) or (book and target.is_group and not target.stats.is_object):
            return self._measured(scene, target, engine)
        if self.scatter or self.figures is not None:
            raise Refusal(f"A shot at {target.name} is a throw of 2d6, for one hit. Leave out scatter and figures.")
        applied = _ship_modifiers(platform, target, engine) + self._typed_modifiers(target)
        if target.stats.is_object:
            return siege.matrix_plan(engine, target, applied)
        return siege.creature_plan(engine, applied)

    def _typed_modifiers(self, target: Combatant) -> tuple[Modifier, ...]:
        judged = modifiers(("size", self.size), ("suitability", self.suitability), ("movement", self.movement))
        if judged and target.stats.is_object:
            raise Refusal(f"{judged[0].label} counts only against a creature. Use bonus instead.")
        if odd := next((each for each in judged if each.value not in siege.CREATURE_MODIFIERS), None):
            raise Refusal(f"{odd.label} must be 2, 0 or -2, not {odd.value}.")
        return judged + modifiers(("bonus", within(self.bonus, -limits.BONUS, limits.BONUS, "bonus")))

    def _measured(self, scene: Scene, target: Combatant, engine: Engine) -> MeasuredPlan:
        if self.bonus or self.size or self.suitability or self.movement:
            raise Refusal(
                f"A shot at {target.name} is measured on the table, so there is no roll to add to. "
                "Leave out the bonus. The referee can deal more with /hit."
            )
        if self.scatter and engine.contact:
            raise Refusal(f"A blow from the {engine.name} does not scatter. Leave out scatter.")
        figures = 1 if self.figures is None else self.figures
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
                vessels.spend_moves(scene, shot.platform.id, ships.SPLIT_MOVE_COST)
                scene.guide(shot.platform, "gives up one move to fire in the course of another.")
                return
        if shot.engine.kind == "machine":
            _reload(scene, shot, self.crew)


class SiegeShot(Event):
    attacker: Who | None = None
    target: Who
    engine: str
    roll: SerializeAsAny[Roll]


class ReloadBegan(Event):
    who: Who | None = None
    engine: str
    ready: int
    crew: int


class FiredEarly(Event):
    who: Who | None = None
    engine: str
    ready: int | None = None
    """None for an engine that takes no longer than a turn."""


class SiegeOffered(Event):
    who: tuple[Who, ...]
    attack: SiegeAttack
    why: Literal["again", "strayed", "spell"]


def _own_platform(sight: Sight, target: Combatant, engine: Engine) -> Combatant | None:
    """A player who names no attacker fires from what they own that has the engine, or at sea from their ship."""
    if engine.kind != "machine":
        return None
    owned = [c for c in sight.visible() if sight.controls(c) and c.in_fight and c.id != target.id]
    armed = [c for c in owned if engine in own_engines(c.stats)]
    afloat = [c for c in owned if is_ship(c.stats) and is_ship(target.stats)]
    if len(armed) > 1:
        raise Refusal(f"Say whose {engine.name}, in the attacker option: {listed((c.name for c in armed), 'or')}.")
    return next(iter(armed or afloat), None)


def _require_standing(combatant: Combatant) -> Combatant:
    if combatant.fallen and is_ship(combatant.stats):
        vessels.require_afloat(combatant)
    if combatant.fallen and combatant.stats.is_object:
        raise Refusal(f"{combatant.name} is already in ruins. The referee can rebuild it with /heal.")
    return require_in_fight(combatant)


def _require_mounted(platform: Combatant, engine: Engine) -> None:
    if is_ship(platform.stats):
        vessels.require_crew(platform)
    mounts = [each.name for each in own_engines(platform.stats)]
    if engine.name not in mounts:
        has = f"It has: {listed(mounts)}." if mounts else "It has no engines: those who man it can /shoot."
        other = " For a spell or a creature, name them as attacker." * (engine.kind != "machine")
        raise Refusal(f"{platform.name} cannot mount a {engine.name}. {has}{other}")
    if engine.name == RAM and is_ship(platform.stats):
        vessels.require_way(platform, "ram")


def _require_reach(scene: Scene, platform: Combatant | None, target: Combatant, engine: Engine) -> None:
    if engine.name == RAM and (platform or target).has(RAM_DISABLED):
        holder = (platform or target).name
        raise Refusal(
            f"The ram is disabled. When there is another, take “{RAM_DISABLED}” off {holder} with /condition."
        )
    if not engine.contact:
        if scene.rules.shelters_from_missiles(target) and target.engaged(scene.header.turn):
            raise Refusal(f"{target.name} is a hero in melee, and cannot be shot at. Pick another target.")
    elif not (platform and ships.can_fly(platform)):
        if ships.is_aloft(target):
            raise Refusal(f"{target.name} is flying, out of reach of the {engine.name}. Use something that shoots.")
        if engine.name == RAM:
            fortifications.require_approach(target, "a ram")


def _require_split_move(platform: Combatant | None, engine: Engine) -> None:
    if platform is None or not is_ship(platform.stats) or engine.contact:
        raise Refusal("Split-move fire is for a ship's engines that shoot. Name the ship as attacker, or leave it out.")
    vessels.require_way(platform, "split a move")
    if vessels.move_left(platform) < ships.SPLIT_MOVE_COST:
        raise Refusal(
            f"Split-move fire takes {ships.SPLIT_MOVE_COST} Move, which {platform.name} lacks. Fire as usual."
        )


def _ship_modifiers(platform: Combatant | None, target: Combatant, engine: Engine) -> tuple[Modifier, ...]:
    found: list[tuple[str, int]] = []
    if platform and is_ship(platform.stats):
        design = ship_type(platform.stats)
        found.append(("its prow", design.ram or 0) if engine.name == RAM else (f"small {engine.name}", design.aim))
        found.append(("under half its HD", -ships.is_battered(platform)))
    if is_ship(target.stats) and (still := vessels.why_still(target)):
        found.append((f"target {still}", ships.SITTING_TARGET))
    return modifiers(*found)


def _take_effect(scene: Scene, shot: Shot, roll: Roll) -> None:
    target = shot.target
    if not target.stats.is_object:
        scene.put(scene[target.id].did(under_fire=True))
        harm.deal_hits(scene, target.id, roll.hits)
        if roll.hits or scene.rules.spec.disturbed_spells == "postponed":
            disturb(scene, target.id, "under fire")
        return
    if shot.engine.name == RAM and is_wall(target.stats):
        fortifications.rework(scene, target.id, rammed=True, rammed_by=shot.platform and shot.platform.id)
    if roll.hits and is_ship(target.stats):
        vessels.take_hit(scene, target.id)
    elif roll.hits:
        fortifications.batter(scene, target.id, shot.plan.points if isinstance(shot.plan, MeasuredPlan) else 1)


def _note_prow_engine(scene: Scene, ship: Combatant, engine: Engine) -> None:
    if ship_type(ship.stats).one_only and engine.name != RAM:
        if (mounted := vessels.vessel(ship).prow_engine) not in (None, engine.name):
            scene.remind(ship, f"has room for one engine, and that was a {mounted}.")
        vessels.refit(scene, ship.id, prow_engine=engine.name)


def _crew_of(platform: Combatant | None) -> int:
    if platform is None:
        return siege.FULL_CREW
    present = min(platform.able, siege.FULL_CREW) if platform.is_group else siege.FULL_CREW
    return max(platform.stats.numbers.get("crew", present), 1)


def _reload(scene: Scene, shot: Shot, typed_crew: int | None) -> None:
    """Only the book's engines take longer than a turn, and a ship's never do."""
    platform, name, turn = shot.platform and scene[shot.platform.id], shot.engine.name, scene.header.turn
    afloat = is_ship((platform or shot.target).stats)
    slow = not afloat and (by_the_book(scene.rules.key) or isinstance(shot.plan, MeasuredPlan))
    crew = typed_crew or _crew_of(platform)
    wait = siege.turns_between_shots(shot.engine, crew) if slow else 1
    if wait == 1 and (platform is None or not platform.stats.is_object):
        return
    if platform is None and shot.target.hidden:
        return  # the board would tell of a shot that nobody saw
    who = platform and scene.who(platform)
    busy = unloaded(platform or scene.header, turn)
    if name in busy:
        scene.emit(FiredEarly(who=who, engine=name, ready=busy[name] if wait > 1 else None))
    reloading = Reloading(ready=busy | {name: turn + wait})
    if platform:
        scene.put(platform.with_part(reloading))
    else:
        scene.header = scene.header.with_part(reloading)
    if wait > 1:
        scene.emit(ReloadBegan(who=who, engine=name, ready=turn + wait, crew=crew))


@spell_lands.listen()
def _offer_spell_as_engine(scene: Scene, caster: Combatant, casting: Casting) -> None:
    target = scene.combatants.get(casting.target or 0)
    engine = spell_engine(casting.spell)
    if target and target.stats.is_object and target.in_fight and siege.can_harm(engine, target):
        attack = SiegeAttack(target.id, engine.name, caster.id, seen=scene.version)
        scene.emit(SiegeOffered(who=(scene.who(caster), scene.who(target)), attack=attack, why="spell"))
