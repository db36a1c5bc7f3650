"""The dice that one unit rolls in a round of melee."""

import math
from dataclasses import dataclass

from bot.rules.book.mass_melee import cell, class_down, class_up
from bot.rules.combat import Angle, Pool
from bot.rules.core import Fighter, capitalized, counted, rulebook
from bot.rules.wargame import troops

HEAVIER_FOOT = ("heavy foot", "armored foot")


@dataclass(frozen=True)
class Stance:
    figures: int
    angle: Angle = "front"
    charge: bool = False
    standing: bool = False
    """It receives the first round without having moved."""
    bonus: int = 0
    extra_dice: int = 0


def melee_pool(attacker: Fighter, target: Fighter, stance: Stance) -> Pool:
    if immune := troops.immunity(attacker, target):
        return Pool(why=f"No dice: {immune}", dice=0, needs=6)
    own = "armored foot" if troops.is_pike_block(attacker) else troops.attacks_as(attacker)
    ours, flanking_pip, reasons = _shifted(own, attacker, stance)
    theirs, men = troops.defends_now(target), stance.figures * troops.men(attacker.stats)
    found, more = cell(ours, theirs), _more_dice(attacker, own, men, stance)
    pips = {stance.angle: flanking_pip, "commander": int(troops.is_commanded(attacker)), "bonus": stance.bonus}
    dice = max(math.floor(men * found.rate) + sum(more.values()), 0)
    reasons += ["a tired target defends a class down"] * (theirs != troops.defends_as(target))
    archers = troops.front_archers(attacker)
    reasons += ["the archers pull back"] * (0 < archers <= attacker.able - stance.figures)
    reasons += [f"as {men} men"] * (men != stance.figures)
    reasons += [f"{why} {count:+} {'die' if abs(count) == 1 else 'dice'}" for why, count in more.items() if count]
    reasons += [f"{why} {pip:+}" for why, pip in pips.items() if pip]
    reasons += ["too few figures for a die"] * (not dice)
    reasons += [f"it takes {at_once} at once to fell one"] if (at_once := troops.hits_at_once(target)) > 1 else []
    rate = f"{counted(found.dice, 'die', 'dice')} {'a figure' if found.men == 1 else f'for {found.men} figures'}"
    return Pool(
        why=capitalized(f"{ours} against {theirs}, {rate}"),
        dice=dice,
        needs=found.needs,
        each=sum(pips.values()),
        notes=(capitalized("; ".join(reasons)),) if reasons else (),
    )


def _shifted(own: str, attacker: Fighter, stance: Stance) -> tuple[str, int, list[str]]:
    """The class that it attacks as, the pip of those with no class above them, and why."""
    downs = ["a class down for fatigue"] * attacker.has("fatigued")
    downs += ["a class down for standing still"] * (stance.standing and troops.is_cavalry(attacker))
    ups = [f"a class up from the {stance.angle}"] * (stance.angle in ("flank", "rear"))
    troop = own
    for _ in range(len(downs) - len(ups)):
        troop = class_down(troop)
    if ups and not downs:
        return (class_up(own), 0, ups) if class_up(own) != own else (own, 1, [])
    return troop, 0, [*ups, *downs] if troop != own or ups else []


def _more_dice(attacker: Fighter, own: str, men: int, stance: Stance) -> dict[str, int]:
    weapon, row = troops.in_hand(attacker), troops.fantastic(attacker.stats)
    close_order = troops.is_pike_block(attacker)
    enchanted = any(item.plus > 0 for item in attacker.stats.melee_weapons[:1])
    return {
        "close order": men * close_order,
        str(weapon): men * (weapon in rulebook().battle.pole_arms and own in HEAVIER_FOOT and not close_order),
        "impetus on level ground": men * (stance.charge and own != "light foot"),
        "size": stance.figures * (row.extra_dice if row else 0),
        "magic weapon": stance.figures * enchanted,
        "the referee's": stance.extra_dice,
    }
