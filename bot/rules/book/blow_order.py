"""Chainmail's order of blows between two individuals: reach at first, and speed afterwards."""

from bot.rules.book.man_to_man import classes_above, row_in_hand
from bot.rules.combat import Approach, Duellist, FirstBlow, by_surprise
from bot.rules.core import Fighter, rulebook

BRACED = "braced"


def outreaches(one: Fighter, other: Fighter) -> bool:
    return row_in_hand(other) is None or classes_above(one, other) > 0


def meets_charge(attacker: Fighter, defender: Fighter) -> bool:
    """Whether the defender is ready with a pole weapon set, and the attacker's weapon is shorter."""
    ready = defender.has(BRACED) and not defender.has("surprised")
    return ready and row_in_hand(defender) in rulebook().book.pole_weapons and outreaches(defender, attacker)


def first_blow(attacker: Fighter, defender: Fighter, approach: Approach) -> FirstBlow:
    longer = classes_above(attacker, defender)
    blow = _by_circumstance(attacker, defender, approach)
    if blow is None and approach.charge and longer > 0 and row_in_hand(attacker) in rulebook().book.charging_weapons:
        blow = FirstBlow(by="attacker", why=f"charging with a {row_in_hand(attacker)}")
    return blow or (_later_round(longer, approach.struck_first) if approach.struck_first else _first_round(longer))


def _by_circumstance(attacker: Fighter, defender: Fighter, approach: Approach) -> FirstBlow | None:
    if surprise := by_surprise(attacker, defender, approach):
        return surprise
    if approach.charge and approach.angle != "rear" and meets_charge(attacker, defender):
        return FirstBlow(by="defender", why=f"a {row_in_hand(defender)} is set against the charge")
    if approach.angle == "front":
        return None
    unanswered = ", with no return blow in this round" * (approach.angle == "rear" and approach.round == 1)
    where = "above" if approach.angle == "above" else f"the {approach.angle}"
    return FirstBlow(by="attacker", why=f"attacking from {where}{unanswered}")


def _first_round(longer: int) -> FirstBlow:
    if longer <= -rulebook().book.telling_classes:
        return FirstBlow(by="defender", why=f"a weapon {-longer} classes longer")
    if longer >= rulebook().book.very_light_classes:
        return FirstBlow(by="defender", why=f"a weapon {longer} classes lighter")
    choice = f", unless the defender, {longer} classes lighter, takes the first blow and gives up the parry"
    return FirstBlow(by="attacker", why=f"attacking{choice * (longer >= rulebook().book.light_classes)}")


def _later_round(longer: int, struck_first: Duellist) -> FirstBlow:
    if abs(longer) < rulebook().book.telling_classes:
        return FirstBlow(by=struck_first, why="as in the round before")
    return FirstBlow(by="defender" if longer > 0 else "attacker", why=f"a weapon {abs(longer)} classes lighter")
