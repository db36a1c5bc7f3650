"""What every ruleset answers. The game asks these questions, and never which ruleset it is."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Annotated, Literal

from bot.rules.combat import (
    Approach,
    Conduct,
    Effort,
    FirstBlow,
    Intent,
    Mode,
    MoralePlan,
    Nerve,
    Parry,
    Plan,
    Roll,
    Strike,
    grapple,
    tires_by_pattern,
)
from bot.rules.core import (
    QUARTERS,
    Dice,
    Fighter,
    FrozenDict,
    Health,
    Lookup,
    Model,
    Option,
    Options,
    Stats,
    house,
    listed,
    names,
    rulebook,
)
from bot.rules.movement import Allowance, March

DEFAULT_RULES = "d6"


class Phase(Model):
    key: str
    title: str
    hint: str
    hint_on_a_map: str | None = None
    acts: Literal["everyone", "winner", "first", "second"] = "everyone"
    """Which sides: the initiative's winner, or those who move first or second."""
    needs: tuple[str, ...] = ("anyone",)
    """Who has something to do in it. The game defines each word."""
    allows: tuple[str, ...] = ()
    """The deeds that belong in it: declare, move, shoot, melee, cast, siege, split move or pass-through."""
    rolls_initiative: bool = False
    spells_land: bool = False


class Spec(Model):
    """A ruleset's file in `data/rulesets`."""

    title: str
    about: str
    attacks_per_turn: Annotated[int, house.Figures(house.Span(1, 4))] = 1
    attacks_per_round: bool = False
    """Whether each round of a duel brings fresh attacks, even within one turn."""
    disturbed_spells: Literal["postponed", "lost"] = "postponed"
    casters_stand_still: Annotated[bool, house.SWITCH] = False
    charges_need_a_pause: Annotated[bool, house.SWITCH] = False
    """A charge must end in melee, and cannot follow one in the turn before."""
    set_weapons: Literal["never", "first", "free"] = "never"
    """Whether a braced pole weapon strikes a charger first, and whether that blow is free."""
    morale_when_charged: Annotated[bool, house.SWITCH] = False
    """Whether a mounted charge makes an ordinary morale check due."""
    creatures_always_act: bool = False
    """Whether a fantastic creature without a deck rolls on the d6 table."""
    has_units: bool = False
    """Whether groups are units of figures, which have commanders, strike at once in a melee, and may flee."""
    measured_sieges: bool = False
    """Whether engines have ranges in inches and take turns to reload, and walls have defense points."""
    options: Lookup[str, Option] = FrozenDict()
    defaults: Lookup[str, str] = FrozenDict()
    """For the options that every ruleset has."""
    phases: tuple[Phase, ...]


class Ruleset(ABC):
    def __init__(self, key: str) -> None:
        self.key = key
        self.spec = rulebook().specs[key]
        common = dict(rulebook().options)
        for name, default in self.spec.defaults.items():
            common[name] = common[name].but(default=default)
        self.offered = FrozenDict(common | self.spec.options)

    def options(self, chosen: Mapping[str, str]) -> Options:
        return Options(self.offered, chosen)

    def health(self, stats: Stats, options: Options, dice: Dice) -> Health:
        """Unhurt. Walls and ships are measured alike in every ruleset."""
        if points := stats.numbers.get("defense"):
            return Health(scale="points", count=stats.count, sizes=(points,))
        if stats.is_object:
            return Health(count=stats.count, sizes=(stats.hit_dice.quarters,))
        return self.living_health(stats, options, dice)

    def living_health(self, stats: Stats, options: Options, dice: Dice) -> Health:
        return Health(count=stats.count, sizes=(stats.hit_dice.quarters + QUARTERS * stats.mounted,))

    def changes_health(self, old: Stats, new: Stats) -> bool:
        """Whether an edit calls for health to be worked out again. Rolled hit points should not be, lightly."""
        return True

    def edited_health(self, old: Stats, health: Health, new: Stats, options: Options, dice: Dice) -> Health:
        """For new stats, with the same wounds."""
        return self.health(new, options, dice).with_wounds_of(health) if self.changes_health(old, new) else health

    def vet(self, stats: Stats, options: Options) -> tuple[str, ...]:
        """Refuses stats that cannot play under these rules, and returns notes on what they lack."""
        return ()

    @abstractmethod
    def describe(self, fighter: Fighter) -> str:
        """How these rules read the stats, for /show."""

    @abstractmethod
    def is_fantastic(self, fighter: Fighter) -> bool: ...

    def choose_mode(self, attacker: Fighter, target: Fighter, *, single_combat: bool, missile: bool) -> Mode:
        """`single_combat`: a duel has paired the two, or no group stands in the fight."""
        if self.is_fantastic(target):
            return "fantasy"
        individuals = not attacker.is_group and not target.is_group
        return "man-to-man" if individuals and single_combat and self.fights_man_to_man(attacker) else "mass"

    def fights_man_to_man(self, fighter: Fighter) -> bool:
        """Whether its own attacks in single combat use the weapon table."""
        return bool(fighter.stats.weapons) and not self.is_fantastic(fighter)

    @abstractmethod
    def plan(self, attacker: Fighter, target: Fighter, strike: Strike, options: Options) -> Plan: ...

    def intents(self, mode: Mode) -> tuple[Intent, ...]:
        """What an attack may try for, other than to kill."""
        return ()

    def missile_inches(self, fighter: Fighter) -> int | None:
        """How far its first missile weapon reaches, where the rules say."""
        return None

    @property
    def range_units_an_inch(self) -> int:
        """1 where its ranges are in inches."""
        return 1

    def can_shoot(self, fighter: Fighter) -> bool:
        return bool(fighter.stats.missile_weapons)

    def attack_cost(self, strike: Strike) -> int:
        """How many of the turn's attacks it spends."""
        return 1 if strike.mode == "man-to-man" and not strike.missile else self.spec.attacks_per_turn

    def reminders(self, attacker: Fighter, strike: Strike, conduct: Conduct) -> tuple[str, ...]:
        """The rules that an attack bends. Each follows the attacker's name."""
        return ()

    def spell_attack(self, target: Fighter, level: int | None) -> Strike | None:
        """The attack that a spell makes on this foe, if the rules roll for one."""
        return None

    def shelters_from_missiles(self, target: Fighter) -> bool:
        """Whether this target cannot be shot at while in melee."""
        return False

    def may_split_move(self, fighter: Fighter) -> bool:
        return False

    @abstractmethod
    def parry_bar(self, attacker: Fighter, defender: Fighter, strike: Strike, options: Options) -> str | None:
        """Why this attack cannot be parried, if it cannot."""

    def bars_all_parries(self, options: Options) -> str | None:
        return None

    def parry_cost(self, attacker: Fighter, defender: Fighter, strike: Strike) -> int:
        return 1

    def parry_terms(self, attacker: Fighter, defender: Fighter, strike: Strike) -> str:
        """What a parry would do and cost, for a defender who is asked."""
        return ""

    @abstractmethod
    def parry(
        self, roll: Roll, attacker: Fighter, defender: Fighter, strike: Strike, options: Options, dice: Dice
    ) -> Parry: ...

    @abstractmethod
    def first_blow(
        self, attacker: Fighter, defender: Fighter, approach: Approach, options: Options, dice: Dice
    ) -> FirstBlow: ...

    def grapple_plan(self, attacker: Fighter, target: Fighter, figures: int, options: Options) -> Plan:
        return self.plan(attacker, target.exposed, Strike(mode="mass", figures=figures), options)

    def grapple_strength(self, fighter: Fighter, members: int, options: Options) -> Fraction:
        return fighter.pooled_hd(members, wounded=options.on("wounds_cost_dice"))

    def grapple_aftermath(self, result: grapple.Contest) -> grapple.Aftermath:
        return grapple.pin_or_throw(result)

    @abstractmethod
    def morale(self, nerve: Nerve, options: Options) -> MoralePlan: ...

    def mount_morale(self, rider: Fighter, bonus: int) -> MoralePlan | None:
        """A mount's check before a terrifying creature, if it makes one. Any band but the first throws the rider."""
        return None

    def morale_thresholds(self, fighter: Fighter) -> tuple[Fraction, ...]:
        """The shares lost at which a check falls due."""
        return rulebook().combat.morale_at

    def tires(self, efforts: Sequence[Effort], options: Options) -> bool:
        """Whether these turns, the present one last, bring fatigue. Asked only with the option `fatigue` on."""
        return tires_by_pattern(efforts)

    @abstractmethod
    def allowance(self, fighter: Fighter, march: March, options: Options) -> Allowance: ...


def rulesets() -> dict[str, Ruleset]:
    return rulebook().rulesets


def find_ruleset(typed: str) -> Ruleset:
    hint = f"The rulesets are {listed(rulesets())}."
    return names.match(typed, rulesets().values(), lambda rules: rules.key, "There is no ruleset", hint)
