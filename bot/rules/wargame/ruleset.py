"""Chainmail as a battle between units of figures."""

from fractions import Fraction

from bot.rules.book.fantasy_table import MEN
from bot.rules.book.individual_missiles import splits_its_move
from bot.rules.book.single_combat_ruleset import SingleCombatRuleset
from bot.rules.combat import Approach, FirstBlow, Mode, MoralePlan, Nerve, Plan, Strike, total_of
from bot.rules.core import (
    QUARTERS,
    Dice,
    Fighter,
    Health,
    Options,
    Refusal,
    Stats,
    counted,
    mixed,
    rulebook,
    vocabulary,
)
from bot.rules.movement import Allowance, March
from bot.rules.wargame import attacks, checks, marching, thirty, troops
from bot.rules.wargame.attacks import AllAtOnce
from bot.rules.wargame.melee import Stance, melee_pool
from bot.rules.wargame.troops import points
from bot.rules.wargame.wizardry import spellbound


class Wargame(SingleCombatRuleset):
    def living_health(self, stats: Stats, options: Options, dice: Dice) -> Health:
        row = troops.fantastic(stats)
        hits = row.hits if row and not row.at_once else 1
        if options.on("thirty") and stats.has("knight"):
            hits = rulebook().thirty.knights_hits
        return Health(count=stats.count, sizes=(hits * QUARTERS,))

    def vet(self, stats: Stats, options: Options) -> tuple[str, ...]:
        if stats.is_object:
            return ()
        if 1 < stats.count < troops.least_figures(stats):
            raise Refusal(
                f"A unit needs at least {rulebook().battle.least_unit} figures, and {stats.count} is too small. "
                "Add more, or use separate for figures who fight man-to-man."
            )
        archers = stats.numbers.get(troops.FRONT_ARCHERS)
        if archers and (not stats.missile_weapons or stats.mounted or archers >= stats.count):
            raise Refusal(
                "Archers in the front rank are some of a foot unit's figures, and need a missile weapon, "
                "as in: 20x heavy foot, short bow, front archers 4."
            )
        typed = stats.troop or stats.armor or stats.ac or stats.kind or any(map(stats.has, troops.QUALITIES))
        untyped = not (typed or troops.fantastic(stats))
        return ("has no troop type or armor, and so counts as light troops.",) * (untyped and stats.count > 1)

    def describe(self, fighter: Fighter) -> str:
        if fighter.stats.is_object:
            return f"{mixed(worth)} points" if (worth := points(fighter, 1)) else "no points value"
        row, attacks_as, defends_as = (
            troops.fantastic(fighter.stats),
            troops.attacks_as(fighter),
            troops.defends_as(fighter),
        )
        men = troops.men(fighter.stats)
        facts = [attacks_as if men == 1 else f"attacks as {men} {attacks_as}"]
        facts += [f"defends as {defends_as}"] * (defends_as != attacks_as)
        facts += [row.immune] if row and row.immune else []
        facts += [f"falls to {row.hits} hits at once"] if row and row.at_once else []
        facts.append("never checks morale" if troops.is_fearless(fighter) else f"rating {troops.rating(fighter)}")
        if fighter.is_group and troops.checks_morale(fighter):
            breaking = checks.breaking_point(fighter)[1]
            facts.append(f"checks on {fighter.stats.numbers.get('morale', breaking.score)}+ at {breaking.losses} lost")
        worth = points(fighter, fighter.health.standing)
        return ", ".join([*facts, counted(1, "point") if worth == 1 else f"{mixed(worth)} points"])

    def is_fantastic(self, fighter: Fighter) -> bool:
        standing = troops.standing(fighter.stats)
        return fighter.stats.has("fantasy") or (standing is not None and standing.row not in MEN)

    def choose_mode(self, attacker: Fighter, target: Fighter, *, single_combat: bool, missile: bool) -> Mode:
        return attacks.mode_of(attacker, target, missile=missile)

    def plan(self, attacker: Fighter, target: Fighter, strike: Strike, options: Options) -> Plan:
        if target.stats.is_object:
            raise Refusal(f"Blows and arrows do nothing to {target.name}. Use /siege.")
        if strike.mode == "fantasy":
            return attacks.fantasy(attacker, target, strike)
        if immune := troops.immunity(attacker, target):
            raise Refusal(f"That cannot hurt {target.name}: {immune}. See /rule fantastic troops.")
        plan: Plan
        if strike.mode == "man-to-man" and options.on("thirty") and not strike.missile:
            plan = thirty.blow(attacker, target, strike, options)
        elif strike.mode == "man-to-man":
            plan = attacks.single_combat(attacker, target, strike)
        elif strike.missile:
            plan = attacks.mass_fire(attacker, target, strike)
        else:
            bonus = total_of(strike.extras)
            stance = Stance(strike.figures, strike.angle, strike.charge, bonus=bonus, extra_dice=strike.extra_dice)
            plan = melee_pool(attacker, target, stance)
        needed = troops.hits_at_once(target)
        return plan if needed == 1 else AllAtOnce(why=plan.why, attack=plan, needed=needed)

    def grapple_plan(self, attacker: Fighter, target: Fighter, figures: int, options: Options) -> Plan:
        pool = melee_pool(attacker, target, Stance(figures))
        return pool if pool.dice or troops.immunity(attacker, target) else pool.but(dice=1, feeble=True, notes=())

    def can_shoot(self, fighter: Fighter) -> bool:
        """Spears and axes can be thrown with /shoot, but are not worth a phase or a button."""
        return any(vocabulary.word(weapon.name).missile for weapon in fighter.stats.weapons)

    def missile_inches(self, fighter: Fighter) -> int | None:
        return attacks.missile_inches(fighter)

    def may_split_move(self, fighter: Fighter) -> bool:
        return splits_its_move(fighter)

    def spell_attack(self, target: Fighter, level: int | None) -> Strike | None:
        return Strike(mode="fantasy", missile=True, spell_level=level or 1) if troops.standing(target.stats) else None

    def bars_all_parries(self, options: Options) -> str | None:
        return "there is no parrying in the Combat of the Thirty" if options.on("thirty") else None

    def parry_bar(self, attacker: Fighter, defender: Fighter, strike: Strike, options: Options) -> str | None:
        needless = "one who falls only to several hits at once does not parry" * (troops.hits_at_once(defender) > 1)
        return super().parry_bar(attacker, defender, strike, options) or needless or None

    def first_blow(
        self, attacker: Fighter, defender: Fighter, approach: Approach, options: Options, dice: Dice
    ) -> FirstBlow:
        if options.on("thirty"):
            return thirty.first_blow(attacker, defender, approach, dice)
        return super().first_blow(attacker, defender, approach, options, dice)

    def morale(self, nerve: Nerve, options: Options) -> MoralePlan:
        return checks.plan(nerve, options)

    def morale_thresholds(self, fighter: Fighter) -> tuple[Fraction, ...]:
        if fighter.is_group:
            return checks.thresholds(fighter)
        # Single figures count their losses by the side, among whom commanders and heroes make no difference.
        ordinary = troops.checks_morale(fighter) and troops.men(fighter.stats) == 1
        return super().morale_thresholds(fighter) if ordinary else ()

    def allowance(self, fighter: Fighter, march: March, options: Options) -> Allowance:
        return spellbound(fighter, marching.allowance(fighter, march, options))
