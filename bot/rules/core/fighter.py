"""A combatant, as far as the rules care."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import chain, islice
from typing import Self

from bot.rules.core.health import Health
from bot.rules.core.model import Model
from bot.rules.core.stats import Stats
from bot.rules.core.tables import rulebook
from bot.rules.core.words import agreeing, sounds_plural

ASLEEP, PETRIFIED, TURNED, SWALLOWED = "asleep", "petrified", "turned", "swallowed"
CHARMED, INVISIBLE, CONFUSED, HASTED, SLOWED = "charmed", "invisible", "confused", "hasted", "slowed"
BLESSED, BLIGHTED, PROTECTED, PROTECTED_FROM_GOOD = "blessed", "blighted", "protected", "protected from good"
MISSILE_PROOF, WALLED, DRAINED, ROTTING, RECOVERING = "missile-proof", "walled in", "drained", "rotting", "recovering"
LEFT_THE_FIGHT = ("routed", "surrendered", "subdued", PETRIFIED, RECOVERING)
HELPLESS = (ASLEEP, "held", "paralyzed", "webbed", SWALLOWED)
"""They count as prone, and cannot use a shield."""
CANNOT_MOVE = ("pinned", "stunned", "struggling", *HELPLESS)
CANNOT_STRIKE = (*CANNOT_MOVE, TURNED)
CANNOT_GRAPPLE = ("stunned", *HELPLESS, TURNED)
KNOWN_CONDITIONS = (
    *("prone", *CANNOT_STRIKE, CHARMED, INVISIBLE, CONFUSED, HASTED, SLOWED, BLESSED, PROTECTED),
    *("grabbed", "surprised", "fatigued", "flying", *LEFT_THE_FIGHT, "braced", "cornered"),
    *("falling back", "retreating", "routing", "disordered", "surrounded", "second rank"),
    *(BLIGHTED, PROTECTED_FROM_GOOD, MISSILE_PROOF, WALLED, DRAINED, ROTTING),
)
"""A menu has room for only the first of them."""
_CONDITION_SPELLINGS = {
    **dict.fromkeys(("surrenders", "surrender"), "surrendered"),
    **dict.fromkeys(("sleep", "sleeping", "slept"), ASLEEP),
    **dict.fromkeys(("paralysed", "paralysis", "paralyze", "paralyse", "paralyzes", "paralyses"), "paralyzed"),
    **dict.fromkeys(("petrify", "petrifies", "stone", "turned to stone"), PETRIFIED),
    **dict.fromkeys(("fatigue", "tired"), "fatigued"),
    "rout": "routed",
    "grappled": "grabbed",
    "struggle": "struggling",
    "stun": "stunned",
    "hold": "held",
    "web": "webbed",
    "falls back": "falling back",
    "retreats": "retreating",
    "charm": CHARMED,
    "haste": HASTED,
    "slow": SLOWED,
    "bless": BLESSED,
    "invisibility": INVISIBLE,
    "confusion": CONFUSED,
    **dict.fromkeys(("protection", "protected from evil"), PROTECTED),
}


def condition_called(typed: str) -> str:
    """The rules' own word for it, if they have one."""
    return _CONDITION_SPELLINGS.get(typed, typed)


class Condition(Model):
    name: str
    until: int | None = None
    """The last turn in which it holds."""
    members: int | None = None
    """How many of a group it holds for; None is all."""
    counted_from: int = 0
    """The first of the turns that it was said to last, if it also holds for the rest of the turn before."""
    at: tuple[int, ...] = ()
    """Which of those who stand it holds for, where that is not what `places_of` would assume."""
    caster_level: int = 0
    """The level of the caster, if a spell gave it."""

    def turns_left(self, turn: int) -> int | None:
        return None if self.until is None else self.until - max(turn, self.counted_from) + 1

    @property
    def word(self) -> str:
        """As results put it. A unit that is routing was routed, but stays on the field and may rally."""
        return "routed" if self.name == "routing" else self.name


OUT_OF_ACTION = (*CANNOT_STRIKE, *LEFT_THE_FIGHT)


def places_of(conditions: Sequence[Condition], standing: int) -> list[Sequence[int]]:
    """For each condition, the members who have it: the foremost, but those already out of action come last."""
    found: list[Sequence[int]] = []
    out: dict[int, None] = {}
    for held in conditions:
        if held.members is None:
            places: Sequence[int] = range(standing)
        elif held.at:
            places = [place for place in held.at if place < standing]
        elif held.name in OUT_OF_ACTION:
            places = sorted(islice(chain((at for at in range(standing) if at not in out), out), held.members))
        else:
            places = range(min(held.members, standing))
        if held.members is not None and held.name in OUT_OF_ACTION:
            out |= dict.fromkeys(places)
        found.append(places)
    return found


class Fighter(Model):
    name: str
    stats: Stats
    health: Health
    conditions: tuple[Condition, ...] = ()
    player: int | None = None

    @property
    def is_group(self) -> bool:
        return self.health.count > 1

    @property
    def is_plural(self) -> bool:
        """Whether its name takes a plural verb."""
        return self.health.count > 1 and sounds_plural(self.name)

    def that(self, predicate: str) -> str:
        """A sentence about it, from a predicate that is written for one."""
        return f"{self.name} {agreeing(predicate, plural=self.is_plural)}"

    @property
    def fallen(self) -> bool:
        return self.health.lost >= self.health.count

    @property
    def in_fight(self) -> bool:
        return not self.fallen and not (self.conditions and self.has(*LEFT_THE_FIGHT))

    @property
    def is_player_character(self) -> bool:
        stats = self.stats
        follower = self.is_group or stats.is_object or stats.has("hireling") or stats.hit_dice.quarters < 4
        return self.player is not None and not follower and not (self.conditions and self.has(CHARMED))

    @property
    def is_hero(self) -> bool:
        if self.stats.has("hero"):
            return True
        character = (self.stats.profession or self.player is not None) and not self.is_group
        hd = self.stats.hit_dice
        return (
            bool(character) and not self.stats.is_object and (hd.dice, hd.bonus) > (rulebook().combat.hero_above_hd, 0)
        )

    def has(self, *names: str) -> bool:
        """Whether every standing member has one of these conditions."""
        named = [held.members for held in self.conditions if held.name in names]
        return bool(named) and (None in named or self._singled_out(names) >= self.health.standing)

    def has_any(self, name: str) -> bool:
        """Whether at least one member has this condition."""
        return any(held.name == name for held in self.conditions)

    def foremost_has(self, *names: str) -> bool:
        """Whether the member who is struck next has one of these conditions."""
        placed = zip(self.conditions, places_of(self.conditions, self.health.standing), strict=True)
        return any(held.name in names and 0 in places for held, places in placed)

    def _singled_out(self, names: Sequence[str]) -> int:
        """How many have one of these conditions, where it holds for only part of the group."""
        placed = zip(self.conditions, places_of(self.conditions, self.health.standing), strict=True)
        return len({at for held, places in placed if held.members and held.name in names for at in places})

    @property
    def able(self) -> int:
        """The standing members who are free to strike."""
        return self.health.standing - (self._singled_out(OUT_OF_ACTION) if self.conditions else 0)

    @property
    def exposed(self) -> Self:
        """As a target. A stated AC counts its shield, and so is one worse without it."""
        if not (self.conditions and self.has(*HELPLESS)):
            return self
        stats = self.stats
        worse = {"AC": stats.ac + 1} if stats.shield and stats.ac is not None else {}
        stats = stats.but(shield=None, numbers=stats.numbers | worse)
        return self.but(stats=stats, conditions=(*self.conditions, Condition(name="prone")))

    def pooled_hd(self, members: int | None = None, *, wounded: bool = True) -> Fraction:
        """The HD of so many members, on the HD scale. The unwounded step forward first."""
        members = self.able if members is None else members
        whole = members * self.health.member_full
        if not (wounded and self.health.is_wounded):
            return whole
        wounds = sorted(filter(None, (self.health.damage, *self.health.behind)))
        unhurt = self.health.standing - len(wounds)
        return whole - Fraction(sum(wounds[: max(members - unhurt, 0)]), self.health.unit)
