"""D&D on Chainmail's own tables, where a hit removes a hit die."""

from fractions import Fraction

from bot.rules.book.dnd_ruleset import DndRuleset, mounted_charge, outflanks_in_mass
from bot.rules.book.fantasy_table import MEN, Standing, TableCombat, standing_of_kind, standing_of_spell
from bot.rules.book.man_to_man import armor_class
from bot.rules.book.mass_melee import troop_of, weight_of
from bot.rules.combat import FATIGUED, Band, Modifier, MoralePlan, Nerve, Strike, modifiers, score_of, scores
from bot.rules.core import Fighter, Item, Options, Stats, mixed, rulebook


class TwoD6(DndRuleset):
    placement = "highest"

    def defense(self, stats: Stats) -> str:
        ac = armor_class(stats)
        armored = ac < rulebook().book.heavy_from_ac or (stats.armor is not None and stats.armor.name == "heavy chain")
        return troop_of(stats, 2 if armored else int(ac < rulebook().book.light_from_ac))

    def offense(self, attacker: Fighter, strike: Strike) -> str:
        return self.defense(attacker.stats)

    def men(self, attacker: Fighter, target: Fighter, strike: Strike, options: Options) -> Fraction:
        return attacker.pooled_hd(strike.figures, wounded=options.on("wounds_cost_dice"))

    def bonuses(self, attacker: Fighter, target: Fighter, strike: Strike, options: Options) -> tuple[Modifier, ...]:
        charge = {
            "riders": mounted_charge(attacker, strike),
            "pip": modifiers(("charge", int(strike.charge and not strike.missile))),
        }
        return modifiers(
            ("HD bonus", attacker.stats.hit_dice.bonus),
            ("magic weapon", strike.weapon.plus if strike.weapon else 0),
            ("magic armor", -target.stats.protection_plus),
            *charge.get(options["charge_bonus"], ()),
        )

    def more_blows(self, attacker: Fighter, target: Fighter, strike: Strike, options: Options) -> tuple[Modifier, ...]:
        return modifiers(("One more for the charge.", int(strike.charge and options["charge_bonus"] == "die")))

    def notes(self, attacker: Fighter, target: Fighter, strike: Strike) -> tuple[str, ...]:
        if outflanks_in_mass(strike):
            return (f"From the {strike.angle}, the attacker strikes first.",)
        return super().notes(attacker, target, strike)

    def capability_text(self, fighter: Fighter) -> str:
        bonus = fighter.stats.hit_dice.bonus
        men = f"{mixed(fighter.health.member_full)}{f'+{bonus}' * bool(bonus)}"
        return f"Fighting capability {men}, {self.defense(fighter.stats)}"

    def vet(self, stats: Stats, options: Options) -> tuple[str, ...]:
        rowless = stats.has("fantasy") and not stats.is_object and not standing_of_kind(stats.kind)
        note = "has no row on the Fantasy Combat Table, and borrows a hero's, or from 8 HD a super hero's."
        return super().vet(stats, options) + (note,) * rowless

    def may_split_move(self, fighter: Fighter) -> bool:
        return True

    def is_fantastic(self, fighter: Fighter) -> bool:
        standing = standing_of_kind(fighter.stats.kind)
        return fighter.stats.has("fantasy") or (standing is not None and standing.row not in MEN)

    def fights_man_to_man(self, fighter: Fighter) -> bool:
        return bool(fighter.stats.weapons)

    def spell_attack(self, target: Fighter, level: int | None) -> Strike | None:
        return Strike(mode="fantasy", missile=True, spell_level=level or 1) if self.is_fantastic(target) else None

    def attacks_as(self, attacker: Fighter, strike: Strike) -> tuple[Standing, Item | None]:
        if strike.spell_level is None:
            return super().attacks_as(attacker, strike)
        return standing_of_spell(strike.spell_level), None

    def table_combat(self, attacker: Fighter, target: Fighter, strike: Strike) -> TableCombat:
        plan = super().table_combat(attacker, target, strike)
        least = rulebook().book.wizardly_spell_level
        low = strike.spell_level is not None and strike.spell_level < least
        return plan.but(
            modifiers=modifiers(*plan.modifiers, ("rider", int(attacker.stats.mounted))),
            notes=(f"A spell attacks as a wizard only if /cast gives it a level of {least} or more.",) * low,
        )

    def morale(self, nerve: Nerve, options: Options) -> MoralePlan:
        tired = all(subject.has(FATIGUED) for subject in nerve.subjects)
        applied = modifiers(("fatigue", -tired), *nerve.extras, ("bonus", nerve.bonus))
        broken = Band(least=None, outcome="routed", meaning="and out of the fight", condition="routed")
        if nerve.cornered:
            broken = Band(least=None, outcome="surrenders", meaning="with no way out", condition="surrendered")
        return _holding_on(*min(map(self._score, nerve.subjects)), applied, broken)

    def _score(self, fighter: Fighter) -> tuple[int, str]:
        troop, standing = self.defense(fighter.stats), self.standing(fighter)
        heroic = standing is not None and standing.row in MEN and not self.is_fantastic(fighter)
        character = fighter.stats.profession or fighter.stats.has("hero")
        if heroic and character and not fighter.is_group and "morale" not in fighter.stats.numbers:
            return scores().hero, "hero"
        return score_of(fighter, weight_of(troop), troop)

    def mount_morale(self, rider: Fighter, bonus: int) -> MoralePlan | None:
        troop = self.defense(rider.stats)
        broken = Band(least=None, outcome="routed", meaning="bolting from under the rider")
        return _holding_on(scores().by_weight[weight_of(troop)], troop, modifiers(("bonus", bonus)), broken)


def _holding_on(score: int, source: str, applied: tuple[Modifier, ...], broken: Band) -> MoralePlan:
    bands = (Band(least=score, outcome="holds"), broken)
    return MoralePlan(why=f"they stand on {score} or more, the score for {source}", modifiers=applied, bands=bands)
