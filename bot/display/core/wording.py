"""How an event becomes a block of text for one reader."""

import functools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import singledispatch

from bot.display.core.message import Control, Picture, Tone
from bot.display.core.text import bold
from bot.game.core import NOBODY, Encounter, Event, Sight, Who
from bot.rules.core import agreeing, listed

UNSEEN = "Someone unseen"


class Detail(IntEnum):
    EACH_DIE = 0
    FACE_COUNTS = 1
    TOTALS = 2


@dataclass(frozen=True)
class Reader:
    """By default, the whole channel."""

    user: int = 0
    referee: bool = False
    detail: Detail = Detail.EACH_DIE
    encounter: Encounter | None = None
    """As it is now. None in the log and for a side roll, which have no controls."""

    @functools.cached_property
    def public_sight(self) -> Sight | None:
        return Sight(self.encounter.header, self.encounter.combatants, NOBODY) if self.encounter else None

    def knows(self, who: Who) -> bool:
        return not who.hidden or self.referee or who.player == self.user

    def counts(self, who: Who) -> bool:
        """Whether this reader may have the combatant's numbers."""
        return self.referee or (self.knows(who) and not who.veiled)

    def called(self, who: Who) -> str:
        """Unescaped, for labels."""
        return who.name if self.knows(who) else UNSEEN

    def name(self, who: Who) -> str:
        return bold(self.called(who))

    def that(self, who: Who, predicate: str) -> str:
        """A sentence about them, from a predicate that is written for one."""
        return f"{self.name(who)} {agreeing(predicate, plural=who.plural and self.knows(who))}"

    def names(self, people: Iterable[Who], most: int = 8) -> str:
        """Of those whom the reader knows of."""
        return listed((self.name(who) for who in people if self.knows(who)), most=most) or bold(UNSEEN)


@dataclass(frozen=True)
class Block:
    head: str
    """The outcome. It is never cut."""
    lines: Sequence[str] = ()
    controls: Sequence[Control] = ()
    about: str = ""
    """Tells these buttons from others of the same label."""
    pings: Sequence[int] = ()
    tone: Tone | None = None
    """Given, it starts a new panel."""
    picture: Picture | None = None
    footnote: bool = False
    aside: bool = False
    """Not worth a message by itself, nor a line of the log."""
    reasons: Sequence[str] = ()
    """They follow everything else in the panel, so that what changed comes before why."""
    working: Sequence[str] = ()
    """Dice and arithmetic. It follows the reasons, or in a long result goes behind Details."""
    wanted: str = ""
    """What is asked of those who are pinged."""
    subject: int | None = None
    """A combatant's id. A later block with the same one and a `sequel` adds that to this head, and takes no line."""
    sequel: str = ""

    @property
    def whole(self) -> list[str]:
        return [line for line in (self.head, *self.lines, *self.reasons, *self.working) if line]


@singledispatch
def render(event: Event, reader: Reader) -> Block:
    raise NotImplementedError(f"{type(event).__name__} has no wording")
