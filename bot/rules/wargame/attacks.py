"""An attack on a figure that falls only to several hits together, as a hero does."""

from pydantic import SerializeAsAny

from bot.rules.book import individual_missiles, man_to_man
from bot.rules.book.fantasy_table import (
    ELF,
    Standing,
    enchantments,
    fantasy_table,
    is_elf,
    standing_of_spell,
    table_combat,
)
from bot.rules.book.mass_missiles import GUN, Volley, gunfire, volley
from bot.rules.book.throws import Throws
from bot.rules.combat import Mode, Plan, Roll, Strike, modifiers, require_one_throw, weapon_for
from bot.rules.core import Dice, Fighter, Item, Refusal, rulebook
from bot.rules.wargame import troops


class AllAtOnce(Plan):
    attack: SerializeAsAny[Plan]
    needed: int

    def roll(self, dice: Dice) -> "AllAtOnceRoll":
        rolled = self.attack.roll(dice)
        return AllAtOnceRoll(faces=rolled.faces, attack=rolled, needed=self.needed)


class AllAtOnceRoll(Roll):
    attack: SerializeAsAny[Roll]
    needed: int

    @property
    def hits(self) -> int:
        """The figures felled."""
        return self.attack.hits // self.needed


def mode_of(attacker: Fighter, target: Fighter, *, missile: bool) -> Mode:
    single = not attacker.is_group and not target.is_group
    if theirs := troops.standing(target.stats):
        weapon = weapon_for(attacker, None, missile=missile)
        ours = troops.standing(attacker.stats)
        if ours and not missile and not (attacker.is_group and target.is_group):
            return "fantasy"
        if troops.immunity(attacker, target) and (ours or _is_magic(weapon)):
            return "fantasy"
        if is_elf(attacker.stats) and _is_magic(weapon) and theirs.row in fantasy_table().elf:
            return "fantasy"
    ordinary = troops.men(attacker.stats) == troops.men(target.stats) == 1
    return "man-to-man" if single and attacker.stats.weapons and (ordinary or missile) else "mass"


def _is_magic(weapon: Item | None) -> bool:
    return weapon is not None and weapon.plus > 0


def _reach(attacker: Fighter, strike: Strike) -> int | None:
    """Where it is not the weapon's own."""
    if strike.weapon is None or strike.weapon.name in rulebook().book.thrown_weapons:
        return None
    row = troops.fantastic(attacker.stats)
    listed = row.missile if row and strike.weapon.name in ("short bow", "sling") else None
    return rulebook().battle.turkish_range if attacker.stats.has("Turk") else listed


def missile_inches(fighter: Fighter) -> int | None:
    weapon = next(iter(fighter.stats.missile_weapons), None)
    return (_reach(fighter, Strike(weapon=weapon)) or individual_missiles.reach(weapon)) if weapon else None


def fantasy(attacker: Fighter, target: Fighter, strike: Strike) -> Plan:
    theirs, ours = troops.standing(target.stats), troops.standing(attacker.stats)
    if theirs is None:
        raise Refusal(f"{target.name} is not on the Fantasy Combat Table. Leave out mode.")
    require_one_throw(strike)
    if strike.missile and strike.spell_level is None:
        individual_missiles.check_shot(attacker, strike, _reach(attacker, strike))
    weapon = strike.weapon if ours else None
    if strike.spell_level is not None and not (ours and ours.row == "wizard"):
        ours = standing_of_spell(strike.spell_level)
    elif ours is None and _is_magic(strike.weapon):
        ours = Standing(ELF) if is_elf(attacker.stats) else Standing("hero", rulebook().book.magic_weapon_as_hero)
    if ours is None:
        raise Refusal(f"{attacker.name} is not on the Fantasy Combat Table, and needs a magic weapon or a spell.")
    return table_combat(ours, theirs, enchantments(weapon, target) + strike.extras)


def _archers_in_front(attacker: Fighter, strike: Strike) -> int:
    shoots = strike.missile and strike.weapon is not None and strike.weapon.name not in rulebook().book.thrown_weapons
    return troops.front_archers(attacker) if shoots else 0


def shooters(attacker: Fighter, strike: Strike) -> int:
    return min(strike.figures, _archers_in_front(attacker, strike) or strike.figures)


def mass_fire(attacker: Fighter, target: Fighter, strike: Strike) -> Volley:
    weapon = individual_missiles.check_shot(attacker, strike, _reach(attacker, strike))
    in_front = bool(_archers_in_front(attacker, strike))
    firing = shooters(attacker, strike) * troops.men(attacker.stats) + strike.extra_dice
    pips = modifiers(
        ("heavy crossbow", int(weapon.name == "heavy crossbow")),
        ("commander", int(troops.is_commanded(attacker))),
        *strike.extras,
    )
    notes = [", ".join(f"{pip.label} {pip.value:+}" for pip in pips)] if pips else []
    notes += ["Only the archers in the front rank shoot."] * in_front
    notes += ["Two ranks may fire: give figures if more stand behind."] * (
        not in_front and firing > rulebook().battle.rank_of_archers
    )
    each = sum(pip.value for pip in pips)
    if weapon.name == GUN:
        return gunfire(max(firing, 1), strike.distance, cover=strike.cover, each=each, notes=tuple(notes))
    return volley(
        max(firing, 1),
        troops.defends_as(target),
        fatigued=target.has("fatigued"),
        indirect=strike.indirect,
        cover=strike.cover,
        each=each,
        notes=tuple(notes),
    )


def single_combat(attacker: Fighter, target: Fighter, strike: Strike) -> Throws:
    applied = modifiers(("magic weapon", int(_is_magic(strike.weapon))), *strike.extras)
    if strike.missile:
        throw = individual_missiles.missile_throw(attacker, target, strike)
    else:
        throw = man_to_man.melee_throw(attacker, target, strike)
        throw = throw.but(hooves=man_to_man.hooves(troops.attacks_as(attacker), target, strike))
        applied += man_to_man.footing(attacker, target, strike)
        applied += modifiers(("fatigue", -attacker.has("fatigued")), ("tired target", int(target.has("fatigued"))))
    applied += man_to_man.leadership(attacker) or troops.command_on_two_dice(attacker)
    throws = strike.counter_dice or strike.figures * troops.men(attacker.stats) + strike.extra_dice
    return throw.but(throws=max(throws, 1), each=applied)
