"""Original D&D with Chainmail as its combat system: hit points, and a d6 of damage for each hit."""

import math
from collections.abc import Iterable
from fractions import Fraction

from bot.rules.book.dnd_ruleset import DndRuleset, mounted_charge, outflanks_in_mass
from bot.rules.book.fantasy_table import ELF, Standing, is_elf, standing_of_kind
from bot.rules.book.individual_missiles import shots_allowed, splits_its_move
from bot.rules.book.man_to_man import classes_above
from bot.rules.book.mass_melee import troop_of
from bot.rules.book.ratings import attack_weight, capability, defense_weight, has_level, roll_hit_points
from bot.rules.combat import (
    FATIGUED,
    Band,
    Caution,
    Conduct,
    Modifier,
    MoralePlan,
    Nerve,
    Plan,
    Strike,
    grapple,
    modifiers,
    weapon_for,
)
from bot.rules.core import Condition, Dice, Fighter, Health, Options, Stats, mixed, rulebook
from bot.rules.core.abilities import worth_of
from bot.rules.core.classes import level_of
from bot.rules.movement import Allowance, March


class Odnd(DndRuleset):
    placement = "best"

    def living_health(self, stats: Stats, options: Options, dice: Dice) -> Health:
        hardiness = worth_of(stats.numbers.get("CON"), rulebook().characters.abilities.hit_die)
        sizes = stats.hit_points or roll_hit_points(stats.hit_dice, stats.count, dice, hardiness)
        return Health(scale="HP", count=stats.count, sizes=sizes)

    def changes_health(self, old: Stats, new: Stats) -> bool:
        return _has_new_body(old, new) or old.count != new.count

    def edited_health(self, old: Stats, health: Health, new: Stats, options: Options, dice: Dice) -> Health:
        edited = super().edited_health(old, health, new, options, dice)
        if _has_new_body(old, new) or old.count == new.count:
            return edited
        sizes = tuple((health if member < health.count else edited).size(member) for member in range(new.count))
        return edited.but(sizes=sizes).with_wounds_of(health)

    def vet(self, stats: Stats, options: Options) -> tuple[str, ...]:
        unstated = bool(stats.profession) and not stats.hit_points and not stats.is_object
        note = "has had hit points rolled, since the stat line gives none. The referee can set them with /edit."
        return super().vet(stats, options) + (note,) * unstated

    def defense(self, stats: Stats) -> str:
        return troop_of(stats, defense_weight(stats))

    def offense(self, attacker: Fighter, strike: Strike) -> str:
        return troop_of(attacker.stats, attack_weight(attacker.stats, strike.weapon))

    def gains_a_class(self, strike: Strike) -> bool:
        return outflanks_in_mass(strike)

    def men(self, attacker: Fighter, target: Fighter, strike: Strike, options: Options) -> Fraction:
        each = capability(attacker.stats)[0] + (strike.weapon.plus if strike.weapon else 0)
        return each * strike.figures - target.stats.protection_plus

    def bonuses(self, attacker: Fighter, target: Fighter, strike: Strike, options: Options) -> tuple[Modifier, ...]:
        return modifiers(("FC bonus", capability(attacker.stats)[1]), *mounted_charge(attacker, strike))

    def more_blows(self, attacker: Fighter, target: Fighter, strike: Strike, options: Options) -> tuple[Modifier, ...]:
        if strike.mode != "man-to-man" or strike.counter_dice is not None:
            return ()
        lighter = -classes_above(attacker, target, strike.weapon)
        more = (
            (lighter >= rulebook().book.light_classes) + (lighter >= rulebook().book.very_light_classes)
        ) * strike.figures
        return modifiers((f"{more} more for a weapon {lighter} classes lighter.", more))

    def notes(self, attacker: Fighter, target: Fighter, strike: Strike) -> tuple[str, ...]:
        magic = modifiers(
            ("the magic weapon", strike.weapon.plus * strike.figures if strike.weapon else 0),
            ("magic armor", -target.stats.protection_plus),
        )
        notes = [f"FC {each.value:+} for {each.label}." for each in magic if strike.counter_dice is None]
        return (*notes, *super().notes(attacker, target, strike))

    def capability_text(self, fighter: Fighter) -> str:
        men, bonus = capability(fighter.stats)
        offense = self.offense(fighter, Strike(weapon=weapon_for(fighter, None, missile=False)))
        ratings = f"attacks as {offense}, defends as {self.defense(fighter.stats)}"
        return f"Fighting capability {mixed(men)}{f'+{bonus}' * bool(bonus)}, {ratings}"

    def is_fantastic(self, fighter: Fighter) -> bool:
        """Monsters fight by troop type, and the Fantasy Combat Table waits to be asked for."""
        return False

    def standing(self, fighter: Fighter) -> Standing | None:
        stats = fighter.stats
        if not (stats.profession and has_level(stats)) or standing_of_kind(stats.kind):
            return super().standing(fighter)
        row = level_of(stats.profession, stats.level).row
        return Standing(*row) if row else Standing("hero") if stats.has("hero") else None

    def standing_by_magic(self, attacker: Fighter) -> Standing:
        return Standing(ELF) if is_elf(attacker.stats) else super().standing_by_magic(attacker)

    def attack_cost(self, strike: Strike) -> int:
        """Shots have their own count, so that an archer who is charged can still fight."""
        return int(not strike.missile)

    def may_split_move(self, fighter: Fighter) -> bool:
        return splits_its_move(fighter)

    def reminders(self, attacker: Fighter, strike: Strike, conduct: Conduct) -> tuple[str, ...]:
        bent = super().reminders(attacker, strike, conduct)
        if not strike.missile or strike.weapon is None:
            return bent
        if 0 < shots_allowed(strike.weapon, conduct) <= conduct.shots:
            return (*bent, "had no shot left: only a bow fires twice, and not after a move or in melee.")
        hurried = Caution("has moved. After more than half a move, they must beat the foe on a d6 to get a shot off.")
        return (*bent, *[hurried] * (conduct.moved and not strike.pass_through and not splits_its_move(attacker)))

    def grapple_plan(self, attacker: Fighter, target: Fighter, figures: int, options: Options) -> Plan:
        """An ordinary attack, at the weapon's rating but without its magic."""
        weapon = weapon_for(attacker, None, missile=False)
        strike = Strike(mode="mass", figures=figures, weapon=weapon and weapon.but(plus=0))
        return self.plan(attacker, target, strike, options)

    def grapple_strength(self, fighter: Fighter, members: int, options: Options) -> Fraction:
        return capability(fighter.stats)[0] * members

    def grapple_aftermath(self, result: grapple.Contest) -> grapple.Aftermath:
        if not result.margin:
            struggling = (Condition(name="struggling", until=1),)
            return grapple.Aftermath(attackers=struggling, defender=struggling)
        rounds = abs(result.margin)
        thrown = tuple(Condition(name=name, until=rounds) for name in ("prone", "stunned"))
        if result.margin > 0:
            return grapple.Aftermath(defender=thrown, rounds=rounds)
        return grapple.Aftermath(attackers=thrown, rounds=rounds)

    def morale(self, nerve: Nerve, options: Options) -> MoralePlan:
        broken = Band(
            least=rulebook().book.routed_from, outcome="routed", meaning="and out of the fight", condition="routed"
        )
        shaken = Band(
            least=rulebook().book.retreats_from,
            outcome="retreats",
            meaning="in good order, if there is a way out",
            mark="retreating",
        )
        if nerve.cornered:
            broken = broken.but(outcome="surrenders", meaning="with no way out", condition="surrendered")
            shaken = shaken.but(outcome="negotiates", meaning="with no way out", mark="negotiating")
        return MoralePlan(
            why=f"they stand on {rulebook().book.retreats_from - 1} or less",
            modifiers=modifiers(
                ("the enemy's strength", _weight_of(nerve.opponents, by_level=True)),
                ("their own strength", -_weight_of((*nerve.subjects, *nerve.allies), by_level=False)),
                ("fatigue", int(all(subject.has(FATIGUED) for subject in nerve.subjects))),
                *((each.label, -each.value) for each in nerve.extras),
                ("the referee's ruling", -nerve.bonus),
            ),
            bands=(broken, shaken, Band(least=None, outcome="holds")),
        )

    def allowance(self, fighter: Fighter, march: March, options: Options) -> Allowance:
        allowance = super().allowance(fighter, march, options)
        if march.charge:
            notes = ["A charge must end in melee, and cannot be repeated in the next turn."]
        elif march.withdraw:
            notes = []
        else:
            notes = [f"No more than {mixed(Fraction(allowance.distance) / 2)} before a melee, unless it is a charge."]
            shooter = "An elf" if is_elf(fighter.stats) else "A horse archer"
            splits = splits_its_move(fighter) and self.can_shoot(fighter)
            notes += [f"{shooter} may split the move round a shot."] * splits
        return allowance.but(notes=(*allowance.notes, *notes))


def _has_new_body(old: Stats, new: Stats) -> bool:
    """Members whose hit points were listed keep them as others come and go."""
    if new.each_hp or (old.each_hp and new.count == 1):
        return new.hit_points != old.but(count=new.count).hit_points
    return _vitals(old) != _vitals(new)


def _vitals(stats: Stats) -> tuple[object, ...]:
    return stats.numbers.get("HP") or stats.hit_dice, stats.is_object and stats.hit_dice, stats.numbers.get("defense")


def _weight_of(fighters: Iterable[Fighter], *, by_level: bool) -> int:
    each = ((f.stats.level if by_level and has_level(f.stats) else f.stats.hit_dice.dice, f) for f in fighters)
    return math.floor(sum(worth * fighter.health.standing for worth, fighter in each))
