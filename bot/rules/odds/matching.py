"""The odds of the parry in which equal faces pair off."""

from math import comb

from bot.rules.combat.pool import Pool
from bot.rules.odds.spread import unpacked


def work_of(attack_dice: int, parry_dice: int) -> int:
    """Roughly proportional to the time that `after_matching` takes."""
    steps = comb(attack_dice + 2, 2) * comb(parry_dice + 2, 2)
    cells = (attack_dice + 1) * (min(attack_dice, parry_dice) + 1)
    return steps * (1 + cells * (attack_dice + parry_dice) // 2_000)


def after_matching(plan: Pool, parry_dice: int) -> dict[tuple[int, int], int]:
    """The ways to each number of hits that land and of dice that pair. The bonus is on the highest die.

    Dice are dealt out to the faces from 6 down. A state is the dice of each side that are still to deal, and it holds
    the packed ways to every number of hits and pairs so far.
    """
    width = (6 ** (plan.dice + parry_dice)).bit_length()
    row = min(plan.dice, parry_dice) + 1
    choose = [[comb(n, k) for k in range(n + 1)] for n in range(max(plan.dice, parry_dice) + 1)]
    states = {(plan.dice, parry_dice): 1}
    for face in range(6, 0, -1):
        plain, boosted = plan.succeeds(face), plan.succeeds(face, with_bonus=True)
        after: dict[tuple[int, int], int] = {}
        for (attack, parry), packed in states.items():
            answers = list(enumerate(choose[parry]))[parry if face == 1 else 0 :]
            for struck in range(attack if face == 1 else 0, attack + 1):
                hitting = struck * plain + (boosted - plain if struck and attack == plan.dice else 0)
                dealt, rest = packed * choose[attack][struck], attack - struck
                for met, ways in answers:
                    landed = hitting - met if hitting > met else 0
                    shift = (landed * row + (met if met < struck else struck)) * width
                    key = rest, parry - met
                    after[key] = after.get(key, 0) + (dealt * ways << shift)
        states = after
    return {divmod(at, row): ways for at, ways in unpacked(states[0, 0], width)}
