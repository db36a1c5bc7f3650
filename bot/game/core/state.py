"""An encounter: a header, and one record for each combatant."""

import math
from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass
from typing import ClassVar, Literal, Self, TypeVar, cast

from pydantic import SerializeAsAny

from bot.rules.combat import Pool, PoolRoll, Roll, Strike
from bot.rules.core import Fighter, Model, Options, Tagged
from bot.rules.core.company import Company
from bot.rules.core.fighter import Condition, places_of
from bot.rules.core.house import NO_HOUSE_RULES, HouseRules
from bot.rules.movement import Position
from bot.rules.ruleset import Phase, Ruleset, rulesets

ParryHabit = Literal["ask", "never", "always"]
_PUBLIC_OF_COMBATANT = (
    *("id", "name", "side", "player", "hidden", "joined", "stats", "health", "conditions", "position"),
    *("last_acts", "melee_turn", "melee_since", "attacked_at", "morale_due"),
)
# The sides that these name were all in the open when the table was told of them.
_PUBLIC_OF_HEADER = (
    *("rules", "name", "referees", "open", "options", "turn", "phase", "step", "choice", "sides_due"),
    *("house_rules", "knows_spells", "host"),
    *("order", "initiative_turn", "initiative_winner"),
)
_NO_DICE = PoolRoll(plan=Pool(why="", dice=0, needs=6), faces=())


class Part(Tagged):
    """What one feature remembers about a combatant or an encounter."""

    secret_from_referees: ClassVar[bool] = False
    is_its_players: ClassVar[bool] = False
    """Whoever plays the combatant may know all of it, and it goes when the combatant changes hands."""

    @property
    def due_at(self) -> float | None:
        """For a part of the encounter as a whole: when time must be made to pass."""
        return None

    bears_on_a_second_blow: ClassVar[bool] = True
    """If one blow has changed it, a second is tried before it is offered."""

    def public(self, seen: Container[int]) -> "Part | None":
        """What a player who can see these combatants may know of it. A part with a secret or an id overrides this."""
        return self


P = TypeVar("P", bound=Part)


class HasParts(Model):
    parts: tuple[SerializeAsAny[Part], ...] = ()

    def part(self, kind: type[P]) -> P | None:
        for part in self.parts:
            if kind in type(part).__mro__:  # isinstance is slow on models
                return cast(P, part)
        return None

    def part_or_blank(self, kind: type[P]) -> P:
        """For a kind whose every field has a default."""
        return self.part(kind) or kind()

    def without(self, kind: type[Part]) -> Self:
        return self.but(parts=tuple(part for part in self.parts if not isinstance(part, kind)))

    def with_part(self, part: Part) -> Self:
        return self.but(parts=(*(other for other in self.parts if not isinstance(other, type(part))), part))

    def _public_parts(self, seen: Container[int], *, own: bool = False) -> tuple[Part, ...]:
        return tuple(filter(None, (part if own and part.is_its_players else part.public(seen) for part in self.parts)))


class Acts(Model):
    """What a combatant has done and suffered in this turn."""

    spent: int = 0
    moved: bool = False
    move_finished: bool = False
    """It has moved after its shot, or twice, so no part of a split move is left."""
    repositioned: bool = False
    hindered_by: str | None = None
    """The terrain of its last move, if that allows no charge."""
    charged: bool = False
    charge_spent: bool = False
    """The round that the charge began is over."""
    fired: bool = False
    shots: int = 0
    under_fire: bool = False
    taken_from_behind: bool = False
    """In the first round of a melee."""
    struck_at: tuple[int, ...] = ()
    """Whom it has attacked man-to-man in this round."""
    holding: bool = False
    """An attack is held, to parry the next blow."""


FRESH = Acts()


class Combatant(Fighter, HasParts):
    id: int
    side: str
    hidden: bool = False
    joined: bool = False
    """Its player brought it in with /join, so it is their character rather than a follower."""
    parry: ParryHabit | None = None
    acts: Acts = FRESH
    last_acts: Acts = FRESH
    """Whether it charged or fired in the turn before."""
    melee_turn: int | None = None
    """The last turn of melee, forgotten on moving."""
    melee_since: int = 0
    """The turn in which that melee began."""
    attacked_at: int = 0
    """The version of its last attack. An attack button older than that is stale."""
    morale_due: int | None = None
    """The version at which a check fell due."""
    position: Position = "front"
    positions: dict[int, Position] = {}
    """Towards particular creatures, where that differs."""
    closed_with: tuple[int, ...] = ()
    """The creatures that it has fought in melee, and not broken away from."""
    held_by: dict[int, int] = {}
    """Those who hold it, and with how many members."""

    @property
    def parry_habit(self) -> ParryHabit:
        return self.parry or ("never" if self.player is None else "ask")

    def position_to(self, creature: int) -> Position:
        return self.positions.get(creature, self.position)

    def made_up_as(self, company: Company) -> Self:
        return self.but(health=company.health, conditions=company.conditions)

    def with_conditions(self, conditions: tuple[Condition, ...]) -> Self:
        """Where some hold for only part of a group, its members are put in the order in which they are hit."""
        if all(held.members is None for held in conditions):
            return self.but(conditions=conditions)
        return self.made_up_as(Company(health=self.health, conditions=conditions).with_health(self.health))

    def without_conditions(self, ends: Callable[[Condition], bool]) -> Self:
        """Those that remain stay with the members who had them."""
        placed = zip(self.conditions, places_of(self.conditions, self.health.standing), strict=True)
        return self.with_conditions(
            tuple(held.but(at=tuple(places)) if held.members else held for held, places in placed if not ends(held))
        )

    def handed_to(self, player: int | None) -> Self:
        return self.but(player=player, parts=tuple(part for part in self.parts if not part.is_its_players))

    def did(self, **deeds: object) -> Self:
        return self.but(acts=self.acts.but(**deeds))

    def engaged(self, turn: int) -> bool:
        return self.melee_turn is not None and self.melee_turn >= turn - 1

    def public(self, seen: Container[int], *, own: bool) -> "Combatant":
        """As a player knows it. A field that is not named here stays out of their sight."""
        return Combatant(
            **{name: getattr(self, name) for name in _PUBLIC_OF_COMBATANT},
            parry=self.parry if own else None,
            acts=self.acts.but(struck_at=tuple(other for other in self.acts.struck_at if other in seen)),
            positions={other: position for other, position in self.positions.items() if other in seen},
            closed_with=tuple(other for other in self.closed_with if other in seen),
            held_by={other: members for other, members in self.held_by.items() if other in seen},
            parts=self._public_parts(seen, own=own),
        )


class Blow(Model):
    attacker: int
    target: int
    strike: Strike


class Waiting(Model):
    """A rolled attack whose defender has yet to choose. Its dice are secret."""

    token: int
    blow: Blow
    roll: SerializeAsAny[Roll]
    deadline: float | None = None
    by_house_rule: bool = False

    def public(self, seen: Container[int]) -> "Waiting":
        """With no dice, and with 0 for an attacker who is not seen."""
        blow = Blow(
            attacker=self.blow.attacker * (self.blow.attacker in seen), target=self.blow.target, strike=Strike()
        )
        return Waiting(token=self.token, blow=blow, roll=_NO_DICE, deadline=self.deadline)


class Duel(Model):
    pair: frozenset[int]
    round: int
    first: int
    turn: int = 0
    """In which the round was called."""


class Header(HasParts):
    rules: str
    name: str = ""
    referees: tuple[int, ...]
    open: bool = True
    options: dict[str, str] = {}
    turn: int = 0
    """0 until the first Next."""
    phase: str | None = None
    step: int = 0
    """The version at which this turn or phase began. A Next button from another is stale."""
    order: tuple[str, ...] = ()
    """The sides, as they move."""
    initiative_turn: int = 0
    initiative_winner: str | None = None
    choice: int | None = None
    """A token, while the side at the head of the order may still choose to move first or last."""
    waiting: tuple[Waiting, ...] = ()
    duels: tuple[Duel, ...] = ()
    sides_due: dict[str, int] = {}
    """Sides whose individuals owe a morale check, and the version at which it fell due."""
    house_rules: HouseRules = NO_HOUSE_RULES
    """Those that it began with."""
    knows_spells: bool = False
    """False in a fight that was stored before spells had effects, where `spell_effects` is off until it is set."""
    host: int | None = None
    """Who started it, if it is played with no referee."""

    @property
    def is_unrefereed(self) -> bool:
        return self.host is not None

    @property
    def advances_itself(self) -> bool:
        return self.is_unrefereed or self.options.get("advance") == "when_done"

    @property
    def is_by_post(self) -> bool:
        """Whether play can move on with no Next."""
        return self.advances_itself or self.options.get("deadline", "off") != "off"

    @property
    def ruleset(self) -> Ruleset:
        return rulesets()[self.rules]

    @property
    def settings(self) -> Options:
        return self.ruleset.options(self.options if self.knows_spells else {"spell_effects": "off", **self.options})

    @property
    def current_phase(self) -> Phase | None:
        phases = self.ruleset.spec.phases if self.phase else ()
        return next((phase for phase in phases if phase.key == self.phase), None)

    @property
    def due_at(self) -> int | None:
        """When the first waiting attack times out, or the turn's reminder or deadline comes."""
        times = (*(waiting.deadline for waiting in self.waiting), *(part.due_at for part in self.parts if self.open))
        return min(map(math.ceil, filter(None, times)), default=None)

    def allows(self, deed: str) -> bool:
        """Whether the deed belongs in this phase. A quick turn allows them all."""
        return (phase := self.current_phase) is None or deed in phase.allows

    def duel(self, one: int, other: int) -> Duel | None:
        return next((duel for duel in self.duels if duel.pair == {one, other}), None)

    def public(self, seen: Container[int]) -> "Header":
        """As a player knows it. A field that is not named here stays out of their sight."""
        return Header(
            **{name: getattr(self, name) for name in _PUBLIC_OF_HEADER},
            waiting=tuple(waiting.public(seen) for waiting in self.waiting if waiting.blow.target in seen),
            duels=tuple(duel for duel in self.duels if all(party in seen for party in duel.pair)),
            parts=self._public_parts(seen),
        )


@dataclass(frozen=True)
class Encounter:
    id: int
    guild_id: int
    channel_id: int
    version: int
    header: Header
    combatants: Mapping[int, Combatant]
    """In the order in which they came."""


class SecretPart(Part):
    """A player's sight holds nothing of it."""

    def public(self, seen: Container[int]) -> None:
        return None


class LastingPart(Part):
    """Damage that a campaign's roster keeps, through rest and export, until the referee repairs it.

    The combatant brings it into its next encounter, where it is already in place when `sequence.entered` runs.
    """

    def kept(self) -> "LastingPart | None":
        """What remains once the encounter is over: no ids, turns or passing states. None if nothing does."""
        return self

    def after_rest(self, days: int) -> "LastingPart | None":
        """What remains after so many days of rest."""
        return self

    def described(self) -> str:
        """A few plain words for the roster, such as `Move 2/3`."""
        return ""
