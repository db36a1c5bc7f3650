"""How a group divides one attack among its targets."""

from bot.game.state import Combatant
from bot.rules.refusal import Refusal, within


def divide(attacker: Combatant, figures: int | None, targets: int) -> list[tuple[Combatant, int]]:
    """For each target, the attacker as that share is reckoned, and how many members are in it."""
    able = attacker.able
    if not able:
        raise Refusal(f"None of {attacker.name} is free to attack.")
    figures = able if figures is None else within(figures, 1, able, f"figures for {attacker.name}")
    if targets > figures:
        who = f"{figures} of {attacker.name}" if attacker.is_group else f"{attacker.name}, who is not a group,"
        raise Refusal(f"{who} cannot attack {targets} targets at once. Name fewer.")
    each, spare = divmod(figures, targets)
    shares = [(attacker, each + (at < spare)) for at in range(targets)]
    health = attacker.health
    if targets > 1 and health.scale == "HD" and health.damage and figures == health.standing:
        # All take part, so the wounded one must be somewhere: the last share stands for what is left of the group.
        whole = tuple(held for held in attacker.conditions if held.members is None)
        shares[-1] = attacker.but(health=health.but(lost=health.count - each), conditions=whole), each
    return shares
