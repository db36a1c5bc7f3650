"""The working copy on which one action is played. The encounter that it was made from is never touched."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple

from bot.game.core.events import Event, Guidance
from bot.game.core.server import Actor, Server
from bot.game.core.sight import View
from bot.game.core.state import Combatant, Encounter, Header, Part
from bot.rules.combat import Caution
from bot.rules.core import Dice

_IDS_A_VERSION = 1_000
STAGED = 0
"""The id of the throwaway encounter in which stat lines meet."""


@dataclass(frozen=True)
class Context:
    """Everything that an action needs from outside the encounter."""

    actor: Actor
    dice: Dice
    server: Server
    now: float = 0.0

    def for_an_echo(self) -> "Context":
        """In which the same action can be played again afterwards, with the same dice and to no effect."""
        return replace(self, dice=self.dice.echo())


@dataclass(frozen=True)
class Outcome:
    encounter: Encounter
    events: tuple[Event, ...]
    recorded: bool = True
    """False when the action only repeated something, and there is nothing to store."""


class Mark(NamedTuple):
    """A scene as it stood, to go back to."""

    header: Header
    combatants: dict[int, Combatant]
    events: list[Event]


class Scene(View):
    narrated: ClassVar[bool] = True
    """False in a simulated fight, where work that only tells the table something may be skipped."""

    def __init__(self, encounter: Encounter, context: Context) -> None:
        self._combatants = dict(encounter.combatants)
        super().__init__(encounter.header, self._combatants, context.actor)
        self.before = encounter
        self.context = context
        self.dice = context.dice
        self.server = context.server
        self.version = encounter.version + 1
        self.events: list[Event] = []
        self.recorded = True
        self._ids_given = 0
        self.action_to_dry_run: Action | None = None
        """The action that is being played. Before it makes a waiting attack land, it is tried once without that."""

    @property
    def is_staged(self) -> bool:
        """There is no board, so nobody has a position and no turn follows."""
        return self.before.id == STAGED

    def new_id(self) -> int:
        """Versions only rise, even over an undo, so no id or token is ever given twice."""
        self._ids_given += 1
        return self.version * _IDS_A_VERSION + self._ids_given

    def put(self, combatant: Combatant) -> Combatant:
        self._combatants[combatant.id] = combatant
        return combatant

    def change(self, combatant: int, **fields: object) -> Combatant:
        return self.put(self[combatant].but(**fields))

    def discard(self, combatant: int) -> None:
        del self._combatants[combatant]

    def set(self, **fields: object) -> None:
        self.header = self.header.but(**fields)

    def remember(self, part: Part) -> None:
        """Of the encounter as a whole, in place of any part of its kind."""
        self.header = self.header.with_part(part)

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def guide(self, about: Combatant | None, text: str) -> None:
        self.emit(Guidance(about=about and self.who(about), text=text))

    def remind(self, about: Combatant, text: str) -> None:
        """For a rule that was bent. The bot guides, and the referee rules."""
        self.emit(Guidance(about=self.who(about), text=str(text), reminder=True, caution=isinstance(text, Caution)))

    def marked(self) -> "Mark":
        return Mark(self.header, dict(self._combatants), list(self.events))

    def go_back_to(self, mark: "Mark") -> None:
        self.header, self.events = mark.header, mark.events
        self._combatants.clear()
        self._combatants.update(mark.combatants)

    def is_new(self, token: int) -> bool:
        """Whether this action gave that id or token."""
        return token > self.version * _IDS_A_VERSION

    def outcome(self) -> Outcome:
        was = self.before
        if not self.recorded:
            return Outcome(was, tuple(self.events), recorded=False)
        now = Encounter(was.id, was.guild_id, was.channel_id, self.version, self.header, self._combatants)
        return Outcome(now, tuple(self.events))


class Action(ABC):
    label: ClassVar[str]
    """What an undo notice calls it."""
    open_to_players: ClassVar[bool] = False
    """If so, `apply` checks whose combatant acts."""
    sets_up: ClassVar[bool] = False
    """The host of a fight with no referee may do it until the fight begins."""

    rulings: ClassVar[tuple[str, ...]] = ()
    """Its fields for bonuses that only a referee can vouch for."""

    @abstractmethod
    def apply(self, scene: Scene) -> None: ...
