"""The Combat of the Thirty: its blows, and who strikes first."""

from typing import Annotated

from pydantic import PositiveInt

from bot.rules.book import man_to_man
from bot.rules.book.throws import Throws
from bot.rules.combat import Approach, FirstBlow, Strike, modifiers, roll_off
from bot.rules.core import Dice, Fighter, Lookup, Model, Options, Refusal, house
from bot.rules.wargame import troops


class ThirtyFigures(Model):
    move: Annotated[int, house.INCHES]
    knights_hits: Annotated[PositiveInt, house.COUNT]
    wounded: Annotated[int, house.MODIFIER]
    weapons: tuple[str, ...]
    fatigue_points: Annotated[Lookup[str, int], house.NUMBER]
    fatigued_at: Annotated[int, house.COUNT]


def blow(attacker: Fighter, target: Fighter, strike: Strike, options: Options) -> Throws:
    if strike.angle == "rear":
        raise Refusal(troops.NO_REAR_ATTACKS)
    throw = man_to_man.melee_throw(attacker, target, strike)
    if strike.weapon and strike.weapon.name != "spear":
        if attacker.has(troops.SECOND_RANK):
            raise Refusal(f"{attacker.name} is in the second rank, from where only a spear reaches. See /unit rank.")
        if target.has(troops.SECOND_RANK):
            raise Refusal(f"{target.name} is in the second rank, where only a spear reaches. Attack the front rank.")
    applied = modifiers(
        ("wounded", troops.wound_penalty(attacker, options)),
        ("fatigue", -attacker.has("fatigued")),
        ("tired target", int(target.has("fatigued"))),
        ("flank", int(strike.angle == "flank")),
        *(man_to_man.leadership(attacker) or troops.command_on_two_dice(attacker)),
        *strike.extras,
    )
    return throw.but(why=throw.why.replace("chain and shield", "reinforced mail"), modifiers=applied)


def first_blow(attacker: Fighter, defender: Fighter, approach: Approach, dice: Dice) -> FirstBlow:
    if approach.angle == "rear":
        raise Refusal(troops.NO_REAR_ATTACKS)
    ours, theirs = (man_to_man.weapon_class(fighter) or 0 for fighter in (attacker, defender))
    if ours == theirs:
        tie = "weapons of a length, so the winner of the Move and Counter-move roll"
        return FirstBlow(by=approach.has_initiative, why=tie) if approach.has_initiative else roll_off(dice)
    if approach.round == 1:
        return FirstBlow(by="attacker" if ours > theirs else "defender", why="the longer weapon, in the first round")
    return FirstBlow(by="attacker" if ours < theirs else "defender", why="the shorter weapon, after the first round")
