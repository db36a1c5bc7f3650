"""Chainmail's parry, which depends on how far apart the two weapon classes are."""

from typing import Annotated

from bot.rules.book.man_to_man import classes_above, weapon_class
from bot.rules.book.throws import Throws, ThrowsRoll
from bot.rules.combat import Parry, Strike, cannot_parry
from bot.rules.core import Fighter, Model, house, listed, rulebook


class ParryBand(Model):
    most: Annotated[int, house.Figures(house.Span(-20, 20), called="highest class difference", ordered=True)]
    """The highest difference in the band: the defender's weapon class less the attacker's."""
    penalty: Annotated[int, house.Figures(house.Span(-10, 0))]
    spends_attack: Annotated[bool, house.SWITCH] = False
    counters: Annotated[bool, house.SWITCH] = False
    """A counter blow follows if no throw hit. It is the other choice to taking the first blow."""
    can_break: Annotated[bool, house.SWITCH] = False


def parry_bands() -> tuple[ParryBand, ...]:
    """From the highest difference down."""
    return rulebook().parry_bands


def band_for(attacker: Fighter, defender: Fighter, strike: Strike) -> ParryBand | None:
    difference = -classes_above(attacker, defender, strike.weapon)
    return next((band for band in reversed(parry_bands()) if difference <= band.most), None)


def parry_bar(attacker: Fighter, defender: Fighter, strike: Strike) -> str | None:
    if bar := cannot_parry(defender, strike):
        return bar
    band = band_for(attacker, defender, strike)
    if band is None:
        ours, theirs = weapon_class(defender), weapon_class(attacker, strike.weapon)
        return f"a weapon of class {ours} is too slow to parry one of class {theirs}"
    if band.counters and strike.returning:
        return "so light a weapon may take the first blow or parry, and they took the first blow"
    return None


def parry_cost(attacker: Fighter, defender: Fighter, strike: Strike) -> int:
    band = band_for(attacker, defender, strike)
    return int(band is None or band.spends_attack)


def terms(attacker: Fighter, defender: Fighter, strike: Strike) -> str:
    if (band := band_for(attacker, defender, strike)) is None:
        return ""
    facts = [f"takes {-band.penalty} from each throw", *["uses up your attack"] * band.spends_attack]
    facts += ["earns a blow in return if all miss"] * band.counters + ["risks your weapon"] * band.can_break
    return f"A parry {listed(facts)}."


def parried(plan: Throws, band: ParryBand) -> Throws:
    return plan.but(parry=band.penalty, can_break=band.can_break)


def parry(roll: ThrowsRoll, attacker: Fighter, defender: Fighter, strike: Strike) -> Parry:
    """It rolls no dice. `counter_dice` is in throws."""
    band = band_for(attacker, defender, strike)
    assert band, "parry_bar comes first"
    turned = roll.but(plan=parried(roll.plan, band))
    classes = f"class {weapon_class(defender)} against {weapon_class(attacker, strike.weapon)}"
    return Parry(
        roll=turned,
        why=f"{band.penalty} on each throw, {classes}{', in place of an attack' * band.spends_attack}",
        counter_dice=int(band.counters and not turned.successes and not turned.breaks_weapon),
        weapon_breaks=turned.breaks_weapon,
    )
