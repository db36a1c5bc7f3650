"""What each deed of the Act panel is called."""

from bot.display.movement import GOING
from bot.game.combat.attack import Attack
from bot.game.combat.brace import Brace
from bot.game.combat.duel import BeginRound
from bot.game.combat.fatigue import Rest
from bot.game.combat.grapple import Grapple, Struggle
from bot.game.combat.morale import CheckMorale
from bot.game.combat.parry import AnswerAttack
from bot.game.core import Action, Ref, Sight
from bot.game.creatures.deck import Draw
from bot.game.magic.turning import TurnUndead
from bot.game.movement import Move
from bot.game.siege.attack import SiegeAttack
from bot.game.wargame.commanders import ReachUnit
from bot.game.wargame.engaging import Charge
from bot.game.wargame.melee import Melee
from bot.game.wargame.units import TakeRank
from bot.game.wargame.wizards.counters import CounterSpell
from bot.game.wargame.wizards.repertoire import PickMissile
from bot.rules.core import capitalized
from bot.rules.movement import terrains
from bot.rules.wargame.wizardry import wizardry

MENUS = {
    "attack": "Attack…",
    "shoot": "Shoot at…",
    "hurl": "Hurl a rock at…",
    "counter": "Counter the spell of…",
    "missile": "Pick a missile…",
    "position": "Change position…",
    "charge": "Charge…",
    "outflank": "Attack a flank or a rear…",
    "ruse": "Try something else…",
    "grapple": "Grapple…",
    "duel": "Duel…",
    "advance": "Turn to face…",
    "commander": "Where is the commander?",
    "march": "Move another way…",
}
"""For a deed with too many ways for buttons."""
_PLAIN: dict[type[Action], str] = {
    Struggle: "Struggle",
    AnswerAttack: "Ready a parry",
    Brace: "Brace",
    Rest: "Rest",
    CheckMorale: "Try to rally",
    TurnUndead: "Turn undead",
    Draw: "Draw a card",
}
_INTENTS = {
    "kill": "Attack",
    "subdue": "Subdue",
    "disengage": "Break away from",
    "unhorse": "Unhorse",
    "other": "Try a trick on",
}
_REACHES = {"with": "is with it", "near": "is within 12 inches", None: "is farther off"}


def label_of(sight: Sight, action: Action) -> str:
    def name(ref: Ref | tuple[int, ...]) -> str:
        return sight.find_all(ref)[0].name

    match action:
        case Attack(missile=True):
            return f"Shoot at {name(action.target)}"
        case Attack():
            return f"{_INTENTS.get(action.intent) or f'Climb {action.goal}'} {name(action.target)}"
        case Grapple() | BeginRound():
            return f"{'Grapple' if isinstance(action, Grapple) else 'Duel'} {name(action.target)}"
        case Charge() | Melee():
            return f"{'Charge' if isinstance(action, Charge) else 'Attack'} {name(action.target)}, {action.angle}"
        case SiegeAttack():
            return f"Hurl a rock at {name(action.target)}"
        case Move():
            return _move(sight, action)
        case ReachUnit():
            return f"{name(action.commander)} {_REACHES[action.reach]}"
        case TakeRank():
            return "Second rank" if action.second else "To the front"
        case CounterSpell():
            return f"Counter the spell of {name(action.caster)}"
        case PickMissile():
            return capitalized(action.missile)
        case _:
            return _PLAIN[type(action)]


def _move(sight: Sight, move: Move) -> str:
    if move.position and move.creature:
        return f"Go {GOING[move.position]} {sight.find(move.creature).name}"
    if move.toward:
        return f"Close on {sight.find(move.toward).name}"
    if move.terrain:
        return f"Move {'by' if terrains()[move.terrain].road else 'across'} {move.terrain}"
    return "Charge" if move.charge else "Withdraw from the melee" if move.withdraw else "Move"


def note_on(action: Action) -> str | None:
    """What a menu says under the label."""
    if isinstance(action, Move) and action.terrain:
        return terrains()[action.terrain].about
    if isinstance(action, PickMissile):
        return wizardry().spells[action.missile].note
    return (
        "It takes a roll, and a failure may hurt." if isinstance(action, Attack) and action.intent != "kill" else None
    )
