"""A server's dice beside fair ones."""

from collections.abc import Mapping
from fractions import Fraction

from bot.display.core import Message, notice, small
from bot.display.odds.figures import amount, chart, column, percent
from bot.rules.odds.fairness import ENOUGH_DICE, chance_so_uneven
from bot.rules.odds.spread import FACES

_LEFT_OUT = "This counts the bot's own d6s, leaving out any that touch a secret or awaited a parry."


def tally_message(tally: Mapping[int, int]) -> Message:
    dice = sum(tally.values())
    if not dice:
        return notice(f"The bot has rolled no dice for this server yet. Try `/roll 60d6`.\n{small(_LEFT_OUT)}")
    most, fair = max(tally.values()), amount(Fraction(dice, len(FACES)), 0 if dice >= 60 else 1)
    width = max(len(f"{most:,}"), len("rolled"))
    rows = [f"face {'rolled':>{width}}"] + [
        f"{face:>4} {(count := tally.get(face, 0)):>{width},} {percent(Fraction(count, dice)):>6} "
        + column(Fraction(count, most))
        for face in FACES
    ]
    average = amount(Fraction(sum(face * count for face, count in tally.items()), dice), 2)
    lines = [
        f"The bot has rolled **{dice:,} {'die' if dice == 1 else 'dice'}** for this server.",
        chart(rows),
        f"Fair dice would give about {fair} of each face (16.7%), and average 3.50. These average {average}.",
        _verdict(tally) if dice >= ENOUGH_DICE else f"That is too few to judge: it takes {ENOUGH_DICE} or more.",
        small(_LEFT_OUT),
    ]
    return notice("\n".join(lines))


def _verdict(tally: Mapping[int, int]) -> str:
    chance = chance_so_uneven(tally)
    if chance >= 0.05:
        return f"**Nothing odd.** Fair dice are at least this uneven about {min(round(chance * 100), 99)} times in 100."
    if chance >= 0.001:
        return (
            f"**A streak.** Fair dice are this uneven about once in {round(1 / chance):,} tallies. It should even out."
        )
    return "**Very uneven.** Fair dice do this less than once in 1,000 tallies. If it lasts, tell whoever runs the bot."
