"""What every event has: the people in it, and who may learn of it."""

from typing import ClassVar, Literal, NamedTuple

from bot.rules.core import Model, Tagged

Audience = Literal["table", "referee", "owner"]


class Who(Model):
    """A combatant, as it was when the event happened."""

    id: int
    name: str
    player: int | None = None
    hidden: bool = False
    veiled: bool = False
    """Players get its health in words."""
    plural: bool = False
    """Its name takes a plural verb."""


class Event(Tagged):
    by_dm: ClassVar[bool] = False
    incidental: ClassVar[bool] = False
    """Shown only beside other events, so it does not make its action a public one."""
    alerts_referees: ClassVar[bool] = False
    """The referees are told of it by DM when it follows from what someone else did."""
    is_a_request: ClassVar[bool] = False
    """An action that ends with it has only asked or reminded, so an undo passes over it."""

    @property
    def bends_a_rule(self) -> bool:
        """Whether it notes that the action went ahead against the rules. No button offers such an action."""
        return False

    @property
    def people(self) -> list[Who]:
        found = []
        for value in self.__dict__.values():
            if type(value) is Who:  # isinstance is slow on models
                found.append(value)
            elif type(value) is tuple:
                found += [who for who in value if type(who) is Who]
        return found

    @property
    def audience(self) -> Audience:
        """An event about hidden combatants alone is for referees and those combatants' players."""
        people = self.people
        return "owner" if people and people[0].hidden and all(who.hidden for who in people) else "table"

    def is_for(self, user: int, *, referee: bool) -> bool:
        if self.audience == "table" or referee:
            return True
        return self.audience == "owner" and any(who.player == user for who in self.people)


class RefereeEvent(Event):
    @property
    def audience(self) -> Audience:
        return "referee"


class OwnerEvent(Event):
    """For referees, and for the players of those in it."""

    @property
    def audience(self) -> Audience:
        return "owner"


class Guidance(Event):
    """A remark that stops nothing. The text follows the name, and never holds another name."""

    about: Who | None = None
    text: str
    reminder: bool = False
    """It is about the manner of the action, and follows the outcome."""
    caution: bool = False
    """The reminder is of something that the bot cannot judge, so the action may well have been legal."""

    @property
    def bends_a_rule(self) -> bool:
        return self.reminder and not self.caution


class RefereeNote(RefereeEvent):
    about: Who | None = None
    text: str


class DiceTyped(Event):
    incidental = True


class HouseRuled(Event):
    """By the rulebook alone, the action would have gone or read otherwise."""

    incidental = True
    secret: bool = False

    @property
    def audience(self) -> Audience:
        return "referee" if self.secret else "table"


class Question(NamedTuple):
    """Something that play is waiting for, as the event that asks it."""

    event: Event
    asked: tuple[int, ...]
    """The combatants whose players may answer."""
    is_a_melee: bool = False
    """In a simultaneous turn it is fought unasked."""
