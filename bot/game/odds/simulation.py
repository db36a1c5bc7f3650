"""A whole fight, played many times."""

import json
import math
import random
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.game.combat import blows
from bot.game.core import Action, Actor, Blow, Combatant, Context, Encounter, Header, Scene, Server, View
from bot.game.creatures import cards
from bot.game.creatures.nature import Creature, nature_of
from bot.game.map.table import Mapped, Placed
from bot.game.odds import guesses
from bot.game.odds.known import known_to
from bot.game.odds.simulated_scene import EndlessDice, SimulatedScene, play
from bot.game.orders import carrying_out
from bot.game.orders.standing import AUTO, Order
from bot.game.turns.phases import Next
from bot.rules.core import Model, Refusal, rulebook
from bot.rules.creatures import built_in
from bot.rules.house import book_for
from bot.rules.rulebook import Rulebook

FIGHTS = 2_000
MOST_TURNS = 50
Z_95 = 1.96
_REFEREE = Actor(user=0)
_PLAIN_OPTIONS = {
    "turns": "quick",
    "cards": "on",
    "enemy_health": "numbers",
    "parry_timeout": "off",
    "victory": "field",
}
_NEXT = Next(whole_turn=True)


class Ending(NamedTuple):
    sides: frozenset[str]
    """Those still in the fight."""
    fallen: frozenset[int]
    turns: int


class Setup(Model):
    """All that a simulation is told. A player's holds no secret."""

    header: Header
    combatants: tuple[Combatant, ...]
    server: Server = Server()
    version: int
    blows: tuple[Blow, ...] = ()
    """Attacks that are waiting. Nobody has seen their dice, so each fight rolls them afresh."""
    unknown_decks: tuple[int, ...] = ()
    cued: tuple[int, ...] = ()
    """Creatures with a face-down card that is not known."""
    unknown_strengths: dict[int, int] = {}
    """With the word for their health."""
    whole: bool = True
    """Whether it was made with the referee's knowledge."""
    amendments: str = "{}"
    """To the rulebook under which it was made."""

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(c.side for c in self.combatants if c.in_fight))


@dataclass
class Tally:
    fights: int = 0
    wins: dict[str, int] = field(default_factory=dict)
    falls: dict[int, int] = field(default_factory=dict)
    lengths: dict[int, int] = field(default_factory=dict)
    """Of the fights that ended, by their turns."""

    @property
    def undecided(self) -> int:
        return self.fights - sum(self.lengths.values())

    @property
    def ruinous(self) -> int:
        """The fights that left no side standing."""
        return self.fights - self.undecided - sum(self.wins.values())

    def count(self, ending: Ending) -> None:
        self.fights += 1
        if len(ending.sides) <= 1:
            self.lengths[ending.turns] = self.lengths.get(ending.turns, 0) + 1
            for side in ending.sides:
                self.wins[side] = self.wins.get(side, 0) + 1
        for fallen in ending.fallen:
            self.falls[fallen] = self.falls.get(fallen, 0) + 1

    def margin(self, count: int) -> float:
        """How far the true chance may lie from `count` in `fights`, by Wilson's interval at 95%."""
        share, pull = count / self.fights, Z_95**2 / self.fights
        middle = (share + pull / 2) / (1 + pull)
        return abs(middle - share) + math.sqrt(share * (1 - share) * pull + pull**2 / 4) / (1 + pull)

    def length(self, share: float) -> int:
        """The turns within which so many of the fights that ended did."""
        turns = sorted(Counter(self.lengths).elements())
        return turns[min(int(share * len(turns)), len(turns) - 1)]


def setup_for(viewer: Actor, encounter: Encounter, server: Server, *, informed: bool = False) -> Setup:
    """With `informed`, every weakness counts as revealed."""
    if informed:
        View(encounter.header, encounter.combatants, viewer).require_referee(
            "count weaknesses that are not yet revealed"
        )
    known = known_to(viewer, encounter)
    combatants = {c.id: _ready(c, informed=informed) for c in known.encounter.combatants.values()}
    waiting = [w.blow for w in encounter.header.waiting if {w.blow.attacker, w.blow.target} <= combatants.keys()]
    header = known.encounter.header.without(Mapped)  # everyone is taken to be within reach
    options = header.options | {name: value for name, value in _PLAIN_OPTIONS.items() if name in header.ruleset.offered}
    setup = Setup(
        header=header.but(referees=(_REFEREE.user,), host=None, options=options, phase=None, choice=None),
        combatants=tuple(combatants.values()),
        server=Server(ranks=server.ranks),
        version=encounter.version,
        blows=tuple(waiting),
        amendments=rulebook().amendments,
    )
    if len(setup.sides) < 2:
        raise Refusal("A fight takes two sides that are still in it. Bring them in with /add or /join.")
    return setup if known.whole else _with_unknowns(setup, encounter, known.veiled)


def _ready(c: Combatant, *, informed: bool) -> Combatant:
    if informed and (nature := c.part(Creature)):
        c = c.with_part(nature.but(weaknesses=tuple(each.but(revealed=True) for each in nature.weaknesses)))
    return c.without(Order).without(Placed).but(hidden=False, parry="always" if c.parry == "always" else "never")


def _with_unknowns(setup: Setup, encounter: Encounter, veiled: frozenset[int]) -> Setup:
    standing = [c for c in setup.combatants if c.in_fight]
    cued = tuple(c.id for c in standing if nature_of(encounter.combatants[c.id]).face_down)  # the cue is public

    def has_deck(c: Combatant) -> bool:
        entry = built_in().get(c.stats.kind or "")
        return bool(nature_of(c).seen or c.id in cued or (entry and entry.deck))

    blurred = {c.id: guesses.blurred(c) for c in standing if c.id in veiled}
    return setup.but(
        combatants=tuple(blurred[c.id][0] if c.id in blurred else c for c in setup.combatants),
        server=Server(),
        blows=tuple(blow.but(strike=blow.strike.but(extras=())) for blow in setup.blows),
        unknown_decks=tuple(c.id for c in standing if has_deck(c)),
        cued=cued,
        unknown_strengths={foe: word for foe, (_, word) in blurred.items()},
        whole=False,
    )


@dataclass(frozen=True)
class _Begin(Action):
    """Settles, for one fight, what the setup leaves open."""

    label = "start of a simulated fight"

    setup: Setup
    generator: random.Random

    def apply(self, scene: Scene) -> None:
        for foe, word in self.setup.unknown_strengths.items():
            guesses.guess_strength(scene, foe, word, self.generator)
        for creature in self.setup.unknown_decks:
            guesses.guess_deck(scene, creature, self.generator)
        for creature in self.setup.cued:
            cards.draw(scene, scene[creature])


@dataclass(frozen=True)
class _Land(Action):
    label = "waiting attack"

    blow: Blow

    def apply(self, scene: Scene) -> None:
        attacker, target = scene[self.blow.attacker], scene[self.blow.target]
        if target.in_fight:
            plan = scene.rules.plan(attacker, target.exposed, self.blow.strike, scene.options)
            blows.land(scene, self.blow, plan.roll(scene.dice))


class Simulation:
    def __init__(self, setup: Setup, seed: int) -> None:
        self.setup = setup
        self.tally = Tally()
        is_current = setup.amendments == rulebook().amendments
        self._rulebook = rulebook() if is_current else Rulebook.load(json.loads(setup.amendments))
        with self._rulebook.applied():
            self._rulebook = book_for(setup.header.house_rules)
        self._seeds, self._generator = random.Random(seed), random.Random()
        self._start = Encounter(0, 0, 0, setup.version, setup.header, {c.id: c for c in setup.combatants})
        self._context = Context(_REFEREE, EndlessDice(self._generator), setup.server)

    def fight(self, out_of_time: Callable[[], bool] = lambda: False) -> Ending | None:
        """Plays one, and counts it. One that is cut short counts for nothing."""
        self._generator.seed(self._seeds.getrandbits(64))
        with self._rulebook.applied():
            ending = None if out_of_time() else self._play(out_of_time)
        if ending:
            self.tally.count(ending)
        return ending

    def _play(self, out_of_time: Callable[[], bool]) -> Ending | None:
        scene = SimulatedScene(self._start, self._context)
        for action in (_Begin(self.setup, self._generator), *map(_Land, self.setup.blows)):
            play(scene, action)
        turns = 0
        while turns < MOST_TURNS and len(scene.contenders()) > 1:
            if out_of_time():
                return None
            if scene.header.turn:  # what is left of the present one is the first
                turns += 1
                carrying_out.carry_out(scene, {c.id: AUTO for c in scene.combatants.values() if c.in_fight})
            if len(scene.contenders()) > 1:
                play(scene, _NEXT)
        fallen = frozenset(c.id for c in scene.combatants.values() if c.fallen)
        return Ending(frozenset(scene.contenders()), fallen, max(turns, 1))
