"""What every feature works with: the state, events, and the scene on which an action is played."""

from bot.game.core.events import (
    Audience,
    DiceTyped,
    Event,
    Guidance,
    OwnerEvent,
    Question,
    RefereeEvent,
    RefereeNote,
    Who,
)
from bot.game.core.policy import Credentials, Right
from bot.game.core.scene import STAGED, Action, Context, Outcome, Scene
from bot.game.core.server import NOBODY, USUAL, Actor, DefaultsEdit, Server, every_option, with_referee
from bot.game.core.sight import Ref, Sight, Stale, View, own_troops
from bot.game.core.state import (
    FRESH,
    Acts,
    Blow,
    Combatant,
    Duel,
    Encounter,
    HasParts,
    Header,
    LastingPart,
    ParryHabit,
    Part,
    SecretPart,
    Waiting,
)
