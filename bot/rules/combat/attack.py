"""The shapes that every attack takes: its circumstances, the plan of its dice, and their roll."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import Literal

from pydantic import SerializeAsAny

from bot.rules.core import CANNOT_STRIKE, Dice, Faces, Fighter, Item, Model, Refusal, Tagged, listed, names, vocabulary
from bot.rules.movement import Position

Mode = Literal["mass", "man-to-man", "fantasy"]
Angle = Literal["front", "flank", "rear", "above", "surprise"]
Intent = Literal["kill", "subdue", "climb", "disengage", "unhorse", "other"]


class Modifier(Model):
    label: str
    value: int


def modifiers(*candidates: tuple[str, int] | Modifier) -> tuple[Modifier, ...]:
    """Those that are not zero."""
    pairs = (c if isinstance(c, tuple) else (c.label, c.value) for c in candidates)
    return tuple(Modifier(label=label, value=value) for label, value in pairs if value)


def total_of(applied: Iterable[Modifier]) -> int:
    return sum(modifier.value for modifier in applied)


class Caution(str):
    """A reminder of a rule that an attack may have bent, which only the players can tell."""


class Strike(Model):
    """The circumstances of one attack on one target."""

    mode: Mode = "mass"
    missile: bool = False
    weapon: Item | None = None
    figures: int = 1
    angle: Angle = "front"
    charge: bool = False
    intent: Intent = "kill"
    goal: Position | None = None
    """Where a climb or a disengagement leads, if not `on` or `far`."""
    aim: str | None = None
    """The part of a creature's body that is aimed at."""
    distance: int | None = None
    indirect: bool = False
    cover: bool = False
    pass_through: bool = False
    """A shot at an enemy who is halfway through a move."""
    spell_level: int | None = None
    """Set when the attack is a spell."""
    extra_dice: int = 0
    extras: tuple[Modifier, ...] = ()
    """Bonuses from outside the ruleset: the typed bonus, and weaknesses."""
    duel_round: int = 0
    """The round of the duel that pairs the two, or 0."""
    melee_round: int = 1
    """How long the two have been fighting, in a duel or not."""
    returning: bool = False
    """The target has already struck at the attacker in this round."""
    counter_dice: int | None = None
    """Set for a counter-attack, whose dice come from the parry."""
    troop: str | None = None
    """The troop type as which a monster strikes, in place of its own. Such a shot is thrown on the melee table."""


class Plan(Tagged):
    """The dice that an attack rolls and what they need. Odds are worked out from the same plan."""

    why: str
    modifiers: tuple[Modifier, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def bonus(self) -> int:
        return total_of(self.modifiers)

    @property
    def hopeless(self) -> bool:
        """Whether a player should be asked before rolling."""
        return False

    @abstractmethod
    def roll(self, dice: Dice) -> "Roll": ...


class Roll(Tagged):
    faces: Faces

    @property
    @abstractmethod
    def hits(self) -> int: ...


class Parry(Model):
    roll: SerializeAsAny[Roll]
    """The attack, as the parry left it."""
    why: str
    faces: Faces = ()
    counter_dice: int = 0
    weapon_breaks: bool = False


def weapon_for(fighter: Fighter, typed: str | None, *, missile: bool) -> Item | None:
    """The weapon named, or the one in hand. In melee, someone with only a bow swings that."""
    stats = fighter.stats
    if typed is None:
        return next(iter(stats.missile_weapons if missile else stats.melee_weapons or stats.weapons), None)
    carried = f"They carry {listed(map(str, stats.weapons))}." if stats.weapons else "They carry none."
    word = vocabulary.by_phrase().get(vocabulary.phrase(typed))
    spelled = [item for item in stats.weapons if word and item.name == word.name]
    missing = fighter.that("has no weapon called")
    weapon = spelled[0] if spelled else names.match(typed, dict.fromkeys(stats.weapons), str, missing, carried)
    if missile and weapon not in stats.missile_weapons:
        raise Refusal(f"A {weapon.name} cannot be shot or thrown. {carried}")
    return weapon


def is_surprised(defender: Fighter, strike: Strike) -> bool:
    return strike.angle == "surprise" or defender.has("surprised")


def cannot_parry(defender: Fighter, strike: Strike) -> str | None:
    """What bars a parry in every ruleset."""
    if strike.missile or strike.mode != "man-to-man" or defender.is_group:
        return "only a man-to-man melee attack can be parried"
    if is_surprised(defender, strike):
        return "the surprised cannot parry"
    if strike.angle == "rear":
        return "a blow from behind cannot be parried"
    if held := next((name for name in CANNOT_STRIKE if defender.has(name)), None):
        return f"the {held} cannot parry"
    return None if defender.stats.weapons else "a parry takes a weapon"


def require_one_throw(strike: Strike) -> None:
    if strike.extra_dice:
        raise Refusal("Fantasy combat is always one throw of 2d6, so it takes no extra dice. Give a bonus instead.")


class OutOfReach(Refusal):
    """Where nobody may measure first, such a shot is spent and not refused."""

    def __init__(self, text: str, limit: str = "range") -> None:
        super().__init__(text)
        self.limit = limit
