"""What the D&D rulesets that play on Chainmail's own tables have in common."""

import math
from abc import abstractmethod
from fractions import Fraction
from typing import ClassVar

from bot.rules.book import man_to_man, troop_movement
from bot.rules.book.fantasy_table import Standing, TableCombat, enchantments, hero_row, standing_of_kind, table_combat
from bot.rules.book.individual_missiles import SLOW_TO_LOAD, check_shot, missile_throw, reach
from bot.rules.book.mass_melee import class_down, class_up, mass_pool
from bot.rules.book.mass_missiles import GUN, gunfire, volley
from bot.rules.book.single_combat_ruleset import SingleCombatRuleset
from bot.rules.book.throws import Throws
from bot.rules.combat import FATIGUED, Modifier, Placement, Plan, Pool, Strike, modifiers, require_one_throw
from bot.rules.core import Fighter, Item, Options, Refusal, Stats, mixed, rulebook
from bot.rules.movement import Allowance, March


class DndRuleset(SingleCombatRuleset):
    placement: ClassVar[Placement]

    @abstractmethod
    def defense(self, stats: Stats) -> str:
        """The troop type as which it defends and moves, when fresh."""

    @abstractmethod
    def offense(self, attacker: Fighter, strike: Strike) -> str:
        """The troop type as which it makes this attack, when fresh."""

    @abstractmethod
    def men(self, attacker: Fighter, target: Fighter, strike: Strike, options: Options) -> Fraction:
        """The fighting capability behind an attack."""

    @abstractmethod
    def bonuses(self, attacker: Fighter, target: Fighter, strike: Strike, options: Options) -> tuple[Modifier, ...]:
        """Those that hold on every table but the fantasy one."""

    def gains_a_class(self, strike: Strike) -> bool:
        """In mass melee, by the angle of attack."""
        return False

    def more_blows(self, attacker: Fighter, target: Fighter, strike: Strike, options: Options) -> tuple[Modifier, ...]:
        """Dice or throws in melee beyond those for fighting capability."""
        return ()

    def notes(self, attacker: Fighter, target: Fighter, strike: Strike) -> tuple[str, ...]:
        if strike.angle == "rear" and not strike.missile and strike.melee_round == 1:
            return ("From the rear, so there is no return blow in this round.",)
        return ()

    def plan(self, attacker: Fighter, target: Fighter, strike: Strike, options: Options) -> Plan:
        if strike.missile and strike.spell_level is None and not strike.troop:
            check_shot(attacker, strike)
        if strike.mode == "fantasy":
            return self.table_combat(attacker, target, strike)
        men = self.men(attacker, target, strike, options)
        if men <= 0:
            return Pool(why="No attack: magic leaves no fighting capability", dice=0, needs=6)
        more = () if strike.missile else self.more_blows(attacker, target, strike, options)
        strike = strike.but(extra_dice=strike.extra_dice + sum(each.value for each in more))
        if strike.mode == "man-to-man":
            plan: Plan = self._throws(attacker, target, strike, men, options)
        elif strike.missile and not strike.troop:
            plan = self._volley(target, strike, men)
        else:
            plan = self._mass(attacker, target, strike, men)
        applied = (*self.bonuses(attacker, target, strike, options), *plan.modifiers, *strike.extras)
        notes = (*plan.notes, *(each.label for each in more), *self.notes(attacker, target, strike))
        return plan.but(modifiers=applied, notes=notes, placement=self.placement)

    def _mass(self, attacker: Fighter, target: Fighter, strike: Strike, men: Fraction) -> Pool:
        own, their_own = strike.troop or self.offense(attacker, strike), self.defense(target.stats)
        tired, outflanks = attacker.has(FATIGUED), self.gains_a_class(strike)
        ours = own if tired == outflanks else class_down(own) if tired else class_up(own)
        theirs = class_down(their_own) if target.has(FATIGUED) else their_own
        notes = {
            f"They count as {mixed(men)} {'men' if men > 1 else 'man'}.": attacker.is_group and men != strike.figures,
            "The attacker is fatigued, and a class down.": tired and ours != own,
            f"From the {strike.angle}, a class up.": outflanks and ours != own,
            f"The class gained from the {strike.angle} is lost to fatigue.": tired and outflanks,
            "The target is fatigued, and a class down.": theirs != their_own,
        }
        return mass_pool(ours, theirs, men, more_dice=strike.extra_dice, notes=tuple(filter(notes.get, notes)))

    def _volley(self, target: Fighter, strike: Strike, men: Fraction) -> Plan:
        assert strike.weapon
        theirs = self.defense(target.stats)
        firing = math.floor(men) + strike.extra_dice
        if strike.weapon.name == GUN and firing > 0:
            return gunfire(firing, strike.distance, cover=strike.cover)
        plan = volley(
            max(firing, 1),
            theirs,
            fatigued=target.has(FATIGUED),
            indirect=strike.indirect,
            cover=strike.cover,
            each=int(strike.weapon.name == SLOW_TO_LOAD),
        )
        return plan if firing > 0 or plan.immune else Pool(why=f"Shooting at {theirs}", dice=1, needs=6, feeble=True)

    def _throws(self, attacker: Fighter, target: Fighter, strike: Strike, men: Fraction, options: Options) -> Throws:
        if strike.missile:
            plan = missile_throw(attacker, target, strike)
            unruled = ("Cover has no figure on this table: the referee may set a penalty.",) * (
                strike.cover and not strike.indirect
            )
            plan = plan.but(notes=(*plan.notes, *unruled))
        else:
            horse = man_to_man.hooves(strike.troop or self.defense(attacker.stats), target, strike)
            plan = man_to_man.melee_throw(attacker, target, strike).but(
                modifiers=(*man_to_man.footing(attacker, target, strike), *man_to_man.leadership(attacker)),
                hooves=horse and horse.but(blows=horse.blows * strike.figures),
            )
        if strike.counter_dice is not None:
            return plan.for_strength(strike.counter_dice)
        return plan.for_strength(men + strike.extra_dice).but(paired=options.on("paired_dice"))

    def standing(self, fighter: Fighter) -> Standing | None:
        """Its own row on the Fantasy Combat Table."""
        stats = fighter.stats
        if by_kind := standing_of_kind(stats.kind):
            return by_kind
        character = stats.profession or fighter.player is not None or not stats.has("monster")
        marked = stats.has("hero") or stats.has("fantasy")
        if stats.is_object or not (marked or (character and stats.hit_dice.dice >= rulebook().book.hero_hd)):
            return None
        return Standing(hero_row(stats))

    def standing_by_magic(self, attacker: Fighter) -> Standing:
        """For someone who is not on the table, and has a magic weapon."""
        return Standing("hero", rulebook().book.magic_weapon_as_hero)

    def table_combat(self, attacker: Fighter, target: Fighter, strike: Strike) -> TableCombat:
        require_one_throw(strike)
        if (theirs := self.standing(target)) is None:
            raise Refusal(f"{target.name} is not on the Fantasy Combat Table. Leave out mode.")
        ours, weapon = self.attacks_as(attacker, strike)
        return table_combat(ours, theirs, (*enchantments(weapon, target), *strike.extras))

    def attacks_as(self, attacker: Fighter, strike: Strike) -> tuple[Standing, Item | None]:
        """The row, and the weapon if its magic is still to be added."""
        if own := self.standing(attacker):
            return own, strike.weapon
        if strike.weapon and strike.weapon.plus > 0:
            return self.standing_by_magic(attacker), None
        raise Refusal(
            f"{attacker.name} is not on the Fantasy Combat Table, and needs a spell or a magic weapon to affect "
            "a fantastic creature. The referee may allow mode: mass instead."
        )

    def describe(self, fighter: Fighter) -> str:
        stats, standing = fighter.stats, self.standing(fighter)
        if stats.is_object:
            return "attacked with /siege attack"
        facts = [self.capability_text(fighter), f"AC {man_to_man.armor_class(stats)}"]
        facts += [f"weapon class {man_to_man.weapon_class(fighter)}"] * bool(stats.weapons)
        return ", ".join(facts + [f"{standing} on the Fantasy Combat Table"] * bool(standing))

    @abstractmethod
    def capability_text(self, fighter: Fighter) -> str: ...

    def vet(self, stats: Stats, options: Options) -> tuple[str, ...]:
        if stats.is_object:
            return ()
        notes = {
            "has no weapon, and so cannot fight man-to-man or parry.": bool(stats.profession) and not stats.weapons,
            "gains nothing from dual wield under these rules.": stats.has("dual wield"),
        }
        return tuple(note for note, applies in notes.items() if applies)

    def parry_bar(self, attacker: Fighter, defender: Fighter, strike: Strike, options: Options) -> str | None:
        if bar := super().parry_bar(attacker, defender, strike, options):
            return bar
        return None if self.men(attacker, defender, strike, options) > 0 else "there is no blow to parry"

    def missile_inches(self, fighter: Fighter) -> int | None:
        weapons = fighter.stats.missile_weapons
        return reach(weapons[0]) if weapons else None

    def allowance(self, fighter: Fighter, march: March, options: Options) -> Allowance:
        stats = fighter.stats
        name, gait = troop_movement.gait_of(stats, self.defense(stats))
        if fighter.has("flying") and (wings := stats.numbers.get("fly")):
            return troop_movement.allowance("flying", gait.but(move=wings, charge=wings), march.but(terrain="open"))
        return troop_movement.allowance(name, gait, march, encumbered=stats.has("encumbered"))


def outflanks_in_mass(strike: Strike) -> bool:
    return strike.mode == "mass" and not strike.missile and strike.angle in ("flank", "rear")


def mounted_charge(attacker: Fighter, strike: Strike) -> tuple[Modifier, ...]:
    charges = strike.charge and attacker.stats.mounted and not strike.missile
    return modifiers(("mounted charge", rulebook().book.mounted_charge * charges))
