"""Chainmail's wizard: grades, spells by complexity, and what saves against a missile. See `data/wizardry.toml`."""

from typing import Annotated, Literal, NamedTuple

from bot.rules.combat.effects import Effect, Element
from bot.rules.core import Fighter, FrozenDict, Lookup, Model, Stats, house, mixed, rulebook
from bot.rules.core.fighter import SLOWED
from bot.rules.core.vocabulary import phrase
from bot.rules.movement import Allowance
from bot.rules.wargame import troops

LEVITATING, IN_CONFUSION, SHUT_OFF = "levitating", "in confusion", "shut off from magic"
BATTLE_CONDITIONS = (LEVITATING, IN_CONFUSION, SHUT_OFF)
"""The rules read these only where a spell gave them. From the referee they are labels."""
COMPLEXITIES = range(1, 7)
Timing = Literal["at once", "late", "fails"]
MissileFate = Literal["killed", "saves", "routs", "falls back", "no effect"]


class Grade(Model):
    from_level: Annotated[int | None, house.COUNT] = None
    """None: the level at which a magic-user fights as a wizard."""
    spells: Annotated[int, house.COUNT]
    inches: Annotated[int | None, house.INCHES] = None
    needs: Annotated[
        tuple[int, int, int, int, int, int],
        house.Figures(house.Span(2, 15), ([f"complexity {each}" for each in COMPLEXITIES],)),
    ]

    @property
    def least_level(self) -> int:
        return self.from_level or rulebook().battle.wizard_level


class Resistance(Model):
    """With nothing set, it is immune."""

    saves_on: Annotated[int | None, house.SCORE] = None
    routs_up_to: Annotated[int | None, house.SCORE] = None
    falls_back_up_to: Annotated[int | None, house.SCORE] = None
    driven_back_by: tuple[Element, ...] = ()

    def fate(self, total: int) -> MissileFate:
        """For one that throws 2d6."""
        if self.saves_on:
            return "saves" if total >= self.saves_on else "killed"
        if total <= (self.routs_up_to or 0):
            return "routs"
        return "falls back" if total <= (self.falls_back_up_to or 0) else "no effect"


class BattleSpell(Model):
    also: tuple[str, ...] = ()
    complexity: Annotated[int | None, house.Figures(house.Span(COMPLEXITIES[0], COMPLEXITIES[-1]))] = None
    """None for a missile."""
    note: str
    first_grade_only: bool = False
    on: Literal["targets", "one unit", "caster", "caster and targets"] = "targets"
    helps: bool = False
    """With no target, it is cast on the caster."""
    ordinary_only: bool = False
    needs_ruling: bool = False
    """The referee gets buttons for the rest of it."""
    effect: Annotated[Effect | None, house.Figures(called="")] = None
    variants: Lookup[str, str] = FrozenDict()
    """Further names for it, each with what it summons instead."""


class Wizardry(Model):
    missile_inches: Annotated[int, house.INCHES]
    wizard_saves_on: Annotated[int, house.SCORE]
    save_bonus_a_grade: Annotated[int, house.Figures(house.Span(0, 5))]
    counter_needs: Annotated[int, house.SCORE]
    counter_more_a_grade: Annotated[int, house.Figures(house.Span(0, 5))]
    late_within: Annotated[int, house.NUMBER]
    never_fails_up_to: Annotated[int, house.SCORE]
    levitation_inches: Annotated[int, house.INCHES]
    counter_spellings: tuple[str, ...]
    grades: Annotated[Lookup[str, Grade], house.Figures(called="grade")]
    against_missiles: Annotated[Lookup[str, Resistance], house.Figures(called="missile against")]
    spells: Annotated[Lookup[str, BattleSpell], house.Figures(called="")]


def wizardry() -> Wizardry:
    return rulebook().wizardry


class Rank(NamedTuple):
    """A wizard's place among the grades."""

    name: str
    below: int
    """How many grades are above it."""
    grade: Grade

    def needs(self, complexity: int) -> int:
        return self.grade.needs[complexity - 1]

    def inches(self, spell: BattleSpell) -> int | None:
        return self.grade.inches if spell.complexity else wizardry().missile_inches

    def may_learn(self, spell: BattleSpell) -> bool:
        return not (spell.first_grade_only and self.below)


def rank_of(stats: Stats) -> Rank | None:
    """By its bestiary name, or else by a magic-user's level."""
    if not (stats.kind or stats.profession):
        return None
    ranks = [Rank(name, below, grade) for below, (name, grade) in enumerate(wizardry().grades.items())]
    named = next((rank for rank in ranks if stats.is_a(rank.name)), None)
    if named or stats.profession != "magic-user":
        return named
    return next((rank for rank in ranks if stats.level >= rank.grade.least_level), ranks[-1])


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, phrase(name)))


def battle_spell_name(typed: str) -> str | None:
    wanted, spells = _letters(typed), wizardry().spells.items()
    return next((name for name, each in spells if wanted in map(_letters, (name, *each.also, *each.variants))), None)


def effect_as_typed(spell: BattleSpell, typed: str) -> Effect | None:
    summons = next((kind for name, kind in spell.variants.items() if _letters(name) == _letters(typed)), None)
    return spell.effect.but(summons=summons) if spell.effect and summons else spell.effect


def is_counter_spell(typed: str) -> bool:
    return _letters(typed) in map(_letters, wizardry().counter_spellings)


def missiles() -> list[str]:
    return [name for name, spell in wizardry().spells.items() if spell.complexity is None]


def timing_of(needs: int, total: int) -> Timing:
    if total >= needs:
        return "at once"
    return "late" if needs - total <= wizardry().late_within or needs <= wizardry().never_fails_up_to else "fails"


def counter_needs(own: Rank, against: Rank | None) -> int:
    """A caster with no grade is never the stronger."""
    gap = max(own.below - against.below, 0) if against else 0
    return wizardry().counter_needs + gap * wizardry().counter_more_a_grade


def resistance_of(stats: Stats) -> Resistance | None:
    """None for those whom a missile kills outright."""
    if rank_of(stats):
        return Resistance(saves_on=wizardry().wizard_saves_on)
    table, standing = wizardry().against_missiles, troops.standing(stats)
    if standing and standing.row in table:
        return table[standing.row]
    return next((row for kind, row in table.items() if stats.is_a(kind)), None)


def is_ordinary(stats: Stats) -> bool:
    return troops.men(stats) == 1 and not (troops.standing(stats) or rank_of(stats))


def is_under(fighter: Fighter, condition: str) -> bool:
    """Whether a spell has given it to any of its figures."""
    return any(held.name == condition and held.caster_level for held in fighter.conditions)


def spellbound(fighter: Fighter, allowance: Allowance) -> Allowance:
    """A unit of which only some are slowed keeps to their pace. The game slows one of which all are."""
    if is_under(fighter, LEVITATING):
        return allowance.but(distance=float(wizardry().levitation_inches), steps=(LEVITATING,), notes=())
    if not is_under(fighter, SLOWED) or fighter.has(SLOWED):
        return allowance
    factor = 1 - rulebook().magic.slow_takes
    step = f"some figures {SLOWED} ×{mixed(factor)}"
    return allowance.but(distance=allowance.distance * factor, steps=(*allowance.steps, step))
