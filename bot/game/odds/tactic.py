"""How a fight is played with nobody watching: everyone follows a plain tactic, by the game's own actions."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from bot.game.combat.attack import Attack
from bot.game.combat.conditions import impose
from bot.game.combat.grapple import Grapple
from bot.game.combat.harm import MoraleDue
from bot.game.combat.knocks import place
from bot.game.combat.morale import CheckMorale, MoraleChecked
from bot.game.combat.mounts import CheckMount, MountTerrified
from bot.game.core import Action, Combatant, Context, Encounter, Scene, Who
from bot.game.creatures.nature import is_creature, nature_of
from bot.game.siege.attack import SiegeAttack
from bot.game.siege.engines import ready_engines
from bot.game.siege.vessels import vessel
from bot.game.wargame.flight import IN_FLIGHT, Rally, rally_needs
from bot.rules.core import CANNOT_STRIKE, Condition, Dice, Options, Refusal
from bot.rules.movement import Position
from bot.rules.ruleset import Ruleset
from bot.rules.siege import can_harm

TACTIC = (
    "Tactic: all start within reach, and sides act in the order of initiative. Each combatant picks a foe at random "
    "and attacks it until it is out of the fight: in melee if they can, or else by shooting. They stand where known "
    "weaknesses help most, and engines fire when loaded. Morale is rolled when due."
)
LEFT_OUT = (
    "Left out: spells, healing, charges, flanks, first blow by weapon, shots before contact, second shots, new "
    "grapples, climbing, dodging a cue, the shelter of walls, running away, and parries by anyone not set to always. "
    "So are gazes, volleys, breath that is not a card, and rising again after the last foe has fallen. "
    "A side that uses these well will do better."
)
QUITTING = ("retreats", "negotiates")
OPEN_POSITIONS: tuple[Position, ...] = ("front", "side", "back")
MOST_FOES_TRIED = 4


class EndlessDice(Dice):
    """They serve a whole simulation, in which a horde need not attack a few figures at a time."""

    most = math.inf


class Ending(NamedTuple):
    sides: frozenset[str]
    """Those still in the fight."""
    fallen: frozenset[int]
    turns: int


class SimulatedScene(Scene):
    narrated = False

    def __init__(self, encounter: Encounter, context: Context) -> None:
        super().__init__(encounter, context)
        self.last_foe: dict[int, int] = {}
        """Whom each combatant last attacked."""
        self.has_objects = any(c.stats.is_object for c in self.combatants.values())
        self._manned = {c.side for c in self.in_the_open() if not c.stats.has("structure")}
        self._who: dict[int, Who] = {}

    @cached_property
    def rules(self) -> Ruleset:
        return self.header.ruleset

    @cached_property
    def options(self) -> Options:
        return self.header.settings

    def who(self, c: Combatant) -> Who:
        if c.id not in self._who:
            self._who[c.id] = Who(id=c.id, name=c.name)
        return self._who[c.id]

    def contenders(self) -> list[str]:
        """The sides still in the fight. Neither an abandoned ship nor the walls of a fallen garrison keep one in."""
        if not self.has_objects:
            return self.sides()
        holding = (c for c in self.in_the_open() if not (c.stats.has("structure") and c.side in self._manned))
        return list(dict.fromkeys(c.side for c in holding if not vessel(c).abandoned))

    def attempt(self, action: Action) -> bool:
        """Plays it as the referee. A refusal changes nothing."""
        header, combatants = self.header, self._combatants.copy()
        self.before = Encounter(0, 0, 0, self.version, header, combatants)
        self.version += 1
        self.events = []
        try:
            action.apply(self)
        except Refusal:
            self.header, self.events = header, []
            self._combatants.clear()
            self._combatants.update(combatants)
            return False
        return True


def play(scene: SimulatedScene, action: Action) -> bool:
    """The action, and then the morale checks that it makes due."""
    played = scene.attempt(action)
    for event in scene.events:
        if isinstance(event, MoraleDue):
            play(scene, CheckMorale(event.who.id if event.who else None, token=event.token))
        elif isinstance(event, MountTerrified):
            play(scene, CheckMount(event.rider.id))
        elif isinstance(event, MoraleChecked):
            _quit_the_field(scene, event)
    return played


def _quit_the_field(scene: SimulatedScene, check: MoraleChecked) -> None:
    """Where the rules leave a retreat to the referee, it is the end of their fight."""
    if check.roll.band.outcome in QUITTING and not check.roll.band.condition:
        for who in check.who:
            impose(scene, who.id, Condition(name="routed"), announce=False)


def settle_old_debts(scene: SimulatedScene) -> None:
    owing: list[tuple[int | None, int]] = [(c.id, c.morale_due) for c in scene.combatants.values() if c.morale_due]
    for subject, token in [*owing, *((None, token) for token in scene.header.sides_due.values())]:
        play(scene, CheckMorale(subject, token=token))


def play_turn(scene: SimulatedScene) -> None:
    order, attacks = scene.header.order, scene.rules.spec.attacks_per_turn
    actors = sorted(scene.in_the_open(), key=lambda c: order.index(c.side) if c.side in order else len(order))
    # Those who strike twice in a turn do so after everyone has struck once.
    for _ in range(attacks):
        actors = [c for c in actors if scene[c.id].acts.spent < attacks and act(scene, scene[c.id])]


def act(scene: SimulatedScene, fighter: Combatant) -> bool:
    """Whether it attacked."""
    if not fighter.in_fight:
        return False
    if fighter.conditions and fighter.has(*CANNOT_STRIKE):
        holder = next(iter(fighter.held_by), None)
        return fighter.has("pinned") and holder is not None and play(scene, Grapple(holder, fighter.id))
    if fighter.conditions and fighter.has(*IN_FLIGHT):
        if rally_needs(scene, fighter):
            play(scene, Rally(fighter.id, scene.header.turn))
        return False
    foes = [c for c in scene.combatants.values() if c.side != fighter.side and c.in_fight]
    if fighter.stats.is_object:
        return _fire(scene, fighter, foes)
    troops = [foe for foe in foes if not foe.stats.is_object] if scene.has_objects else foes
    if scene.rules.spec.creatures_always_act and scene.rules.is_fantastic(fighter):
        # Its cards, and the wounds of those who fail against it, are its melee with lesser foes.
        _close_in(scene, fighter, troops)
        troops = [foe for foe in troops if scene.rules.is_fantastic(foe)]
    if _strike(scene, fighter, troops):
        return True
    return scene.has_objects and _fire(scene, fighter, [foe for foe in foes if foe.stats.is_object])


def _by_preference(scene: SimulatedScene, fighter: Combatant, foes: list[Combatant]) -> Iterator[Combatant]:
    """The one that it last attacked, and then a few others at random."""
    last = scene.last_foe.get(fighter.id)
    yield from (foe for foe in foes if foe.id == last)
    others = [foe for foe in foes if foe.id != last]
    for _ in range(min(len(others), MOST_FOES_TRIED)):
        yield others.pop(scene.dice.pick(range(len(others))) if len(others) > 1 else 0)


def _strike(scene: SimulatedScene, fighter: Combatant, foes: list[Combatant]) -> bool:
    """The first attack that could succeed. With none, it fights on all the same."""
    shoots = bool(foes and fighter.stats.weapons) and scene.rules.can_shoot(fighter)
    archer = shoots and not fighter.stats.melee_weapons
    hopeless = []
    for foe in _by_preference(scene, fighter, foes):
        aim = _take_position(scene, fighter, foe, shoots=shoots, archer=archer) if is_creature(scene, foe) else None
        for missile in (archer, not archer) if shoots else (False,):
            attack = Attack(foe.id, fighter.id, missile=missile, aim=aim)
            if (shoots or len(foes) > 1) and _is_hopeless(scene, attack, scene[fighter.id], foe):
                hopeless.append((attack, foe))
            elif _make(scene, attack, fighter, foe):
                return True
    return any(_make(scene, attack, fighter, foe) for attack, foe in hopeless)


def _fire(scene: SimulatedScene, fighter: Combatant, foes: list[Combatant]) -> bool:
    """Engines go for structures and ships first."""
    for engine in ready_engines(scene, fighter):
        objects = [foe for foe in foes if foe.stats.is_object and can_harm(engine, foe)]
        troops = [foe for foe in foes if not foe.stats.is_object and engine.is_artillery]
        for foe in _by_preference(scene, fighter, objects or troops):
            if _make(scene, SiegeAttack(foe.id, engine.name, fighter.id), fighter, foe):
                return True
    return False


def _make(scene: SimulatedScene, attack: Action, fighter: Combatant, foe: Combatant) -> bool:
    if made := play(scene, attack):
        scene.last_foe[fighter.id] = foe.id
    return made


def _is_hopeless(scene: SimulatedScene, attack: Attack, fighter: Combatant, foe: Combatant) -> bool:
    try:
        return attack.aimed(scene, fighter, [foe])[0][1].hopeless
    except Refusal:
        return True


def _take_position(
    scene: SimulatedScene, fighter: Combatant, creature: Combatant, *, shoots: bool, archer: bool
) -> str | None:
    """Moves to the best place that takes no roll, and returns the part to aim at."""
    now = fighter.position_to(creature.id)
    known = [weakness for weakness in nature_of(creature).weaknesses if weakness.revealed and not weakness.during]
    part = max((w for w in known if w.part and w.bonus > 0), key=lambda weakness: weakness.bonus, default=None)
    if (known or archer or now == "far") and not fighter.acts.spent and not fighter.has("grabbed"):
        may_go_far = shoots and (now == "far" or (now in OPEN_POSITIONS and creature.id not in fighter.closed_with))
        here: tuple[Position, ...] = () if now == "far" else (now,)
        far: tuple[Position, ...] = ("far",) if may_go_far else ()
        places = (*far, *here, *OPEN_POSITIONS) if archer else (*here, *OPEN_POSITIONS, *far)
        best = max(places, key=lambda at: sum(weakness.bonus for weakness in known if weakness.position == at))
        if best != now:
            place(scene, fighter.id, creature.id, best)
    return part.part if part else None


def _close_in(scene: SimulatedScene, creature: Combatant, foes: list[Combatant]) -> None:
    """A great creature's own move brings one foe from afar to its front."""
    distant = [foe for foe in foes if foe.position_to(creature.id) == "far"]
    if distant:
        place(scene, scene.dice.pick(distant).id, creature.id, "front")
