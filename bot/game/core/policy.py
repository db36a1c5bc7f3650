"""Who may do what. Every check of a right comes here, with the facts as they stand at that moment."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum, auto

from bot.rules.core import Refusal


@dataclass(frozen=True)
class Actor:
    user: int
    name: str = ""
    manager: bool = False
    """Has Manage Server."""
    roles: frozenset[int] = frozenset()


class Role(Enum):
    PLAYER = auto()
    """Of the combatant or the roster entry in question."""
    ENCOUNTER_REFEREE = auto()
    CAMPAIGN_REFEREE = auto()
    """Of the campaign in question."""
    KEEPER = auto()
    """A manager, a member of the referee role, or a referee of any of the server's campaigns."""
    MANAGER = auto()
    SETTLER = auto()
    """Anyone, while the server has no campaign, no referee role and no secret."""


class Right(Enum):
    RUN_ENCOUNTER = auto()
    ACT_FOR_COMBATANT = auto()
    TAKE_OVER = auto()
    RUN_CAMPAIGN = auto()
    EDIT_ENTRY = auto()
    GIVE_UP_CHANNEL = auto()
    FOUND_CAMPAIGN = auto()
    IMPORT_CAMPAIGN = auto()
    KEEP_SECRETS = auto()
    """To read and change the server's own decks, weaknesses and rank table."""
    RULE_CAMPAIGN = auto()
    """To change its house rules."""
    RULE_SERVER = auto()
    CHANGE_SETTINGS = auto()
    ERASE_SERVER = auto()


_GRANTED_TO: dict[Right, set[Role]] = {
    Right.RUN_ENCOUNTER: {Role.ENCOUNTER_REFEREE},
    Right.ACT_FOR_COMBATANT: {Role.PLAYER, Role.ENCOUNTER_REFEREE},
    Right.TAKE_OVER: {Role.MANAGER},
    Right.RUN_CAMPAIGN: {Role.CAMPAIGN_REFEREE},
    Right.EDIT_ENTRY: {Role.PLAYER, Role.CAMPAIGN_REFEREE},
    Right.GIVE_UP_CHANNEL: {Role.CAMPAIGN_REFEREE, Role.MANAGER},
    Right.FOUND_CAMPAIGN: {Role.KEEPER, Role.SETTLER},  # since a founder becomes a keeper
    Right.IMPORT_CAMPAIGN: {Role.KEEPER, Role.CAMPAIGN_REFEREE},
    Right.KEEP_SECRETS: {Role.KEEPER},
    Right.RULE_CAMPAIGN: {Role.CAMPAIGN_REFEREE, Role.MANAGER},
    Right.RULE_SERVER: {Role.KEEPER},
    Right.CHANGE_SETTINGS: {Role.MANAGER},
    Right.ERASE_SERVER: {Role.MANAGER},
}
_REFUSALS: dict[Right, str] = {
    Right.RUN_ENCOUNTER: "Only this encounter's referee can {deed}. Ask them.",
    Right.ACT_FOR_COMBATANT: "{subject} not yours. Only their player or the referee can act for them.",
    Right.RUN_CAMPAIGN: "Only the referee of {subject} can {deed}. Ask them.",
    Right.EDIT_ENTRY: "Only the referee of {subject} can {deed}. Ask them.",
    Right.GIVE_UP_CHANNEL: (
        "This channel belongs to {subject}, and only its referee can give it up. Use another channel."
    ),
    Right.FOUND_CAMPAIGN: (
        "Here only managers, the referee role and the referees of other campaigns can begin a campaign, since its "
        "referee can read the secrets of this server's monsters. Ask a manager for the role in /settings, or to "
        "begin one and add you with /campaign referee."
    ),
    Right.IMPORT_CAMPAIGN: "Only a campaign's referee, a manager or the referee role can import a campaign. Ask one.",
    Right.KEEP_SECRETS: (
        "The server's monsters and rank table belong to its managers, its referee role and the referees of its "
        "campaigns. Starting an encounter is not enough: ask one of them."
    ),
    Right.RULE_CAMPAIGN: "Only the referee of {subject}, or a manager, can change its house rules. Ask them.",
    Right.RULE_SERVER: "Only managers and the referee role can change this server's house rules. Ask one.",
    Right.CHANGE_SETTINGS: (
        "Only members with Manage Server can change this server's settings. "
        "A referee changes one encounter's with /encounter set."
    ),
    Right.ERASE_SERVER: "Only members with Manage Server can erase the server's data.",
}
_TAKEN_OVER_WITH = {
    Right.RUN_ENCOUNTER: "/encounter referee",
    Right.RUN_CAMPAIGN: "/campaign referee",
    Right.EDIT_ENTRY: "/campaign referee",
}


@dataclass(frozen=True)
class Credentials:
    """Someone, and what is known of the things that they ask about. What is left out grants nothing."""

    actor: Actor
    player: int | None = None
    encounter_referees: Collection[int] = ()
    campaign_referees: Collection[int] = ()
    server_referees: Collection[int] = ()
    """Of all the server's campaigns."""
    referee_role: int | None = None
    unsettled: bool = False

    def _is(self, role: Role) -> bool:
        actor = self.actor
        match role:
            case Role.PLAYER:
                return actor.user == self.player
            case Role.ENCOUNTER_REFEREE:
                return actor.user in self.encounter_referees
            case Role.CAMPAIGN_REFEREE:
                return actor.user in self.campaign_referees
            case Role.KEEPER:
                return actor.manager or self.referee_role in actor.roles or actor.user in self.server_referees
            case Role.MANAGER:
                return actor.manager
            case Role.SETTLER:
                return self.unsettled

    def may(self, right: Right) -> bool:
        return any(map(self._is, _GRANTED_TO[right]))

    def require(self, right: Right, deed: str = "do that", subject: str = "") -> None:
        if not self.may(right):
            command = _TAKEN_OVER_WITH.get(right) if self.may(Right.TAKE_OVER) else None
            advice = f" If they are gone, take over with {command}." if command else ""
            raise Refusal(_REFUSALS[right].format(deed=deed, subject=subject) + advice)


def referees(user: int, appointed: Collection[int]) -> bool:
    """`RUN_ENCOUNTER` and `RUN_CAMPAIGN`, for callers that ask too often to build credentials."""
    return user in appointed


def acts_for(user: int, player: int | None, appointed: Collection[int]) -> bool:
    """`ACT_FOR_COMBATANT`, likewise."""
    return user == player or user in appointed
