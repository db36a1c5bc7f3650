"""What came of a simulation."""

from fractions import Fraction

from bot.display.core import Message, bold, document, plain, small
from bot.display.core.combatants import bar
from bot.display.odds.figures import amount
from bot.game.odds.simulation import MOST_TURNS, Setup, Tally
from bot.rules.core import counted

MOST_SIDES, MOST_CHARACTERS = 8, 24
TACTIC = (
    "Tactic: the bot plays everyone, as it does under the order auto. All start within reach, and sides act in the "
    "order of initiative. Each strikes the foe who is the most dangerous for the hits that it takes to fell, casts "
    "what helps most, heeds cues and known weaknesses, and rolls morale when due."
)
LEFT_OUT = (
    "Left out: spells that only protect, flanks, first blow by weapon, new grapples, climbing, the shelter of walls, "
    "running away, rising again after the last foe has fallen, and parries by anyone not set to always. "
    "A side that uses these well will do better."
)


def _share(tally: Tally, count: int) -> str:
    """In whole percent, as near as a simulation gets. Only all or none is 100 or 0."""
    share = round(100 * count / tally.fights)
    return f"**{min(max(share, 1), 99) if 0 < count < tally.fights else share}%**"


def fight_lines(setup: Setup, tally: Tally, *, everyone: bool = False) -> list[str]:
    """The players' combatants are listed and then their allies, or everyone if nobody is played."""
    sides = sorted(setup.sides, key=lambda side: -tally.wins.get(side, 0))[: None if everyone else MOST_SIDES]
    outcomes = [(f"{bold(side)} wins", tally.wins.get(side, 0)) for side in sides]
    others = (("No side is left", tally.ruinous), (f"Undecided after {MOST_TURNS} turns", tally.undecided))
    outcomes += [(label, count) for label, count in others if count]
    lines = [f"{label} {_share(tally, count)} ± {amount(100 * tally.margin(count))}" for label, count in outcomes]
    if tally.lengths:
        least, most = tally.length(0.1), tally.length(0.9)
        spread = f" (usually {least} to {most})" if least < most else ""
        lines.append(f"It takes about **{counted(tally.length(0.5), 'turn')}**{spread}.")
    standing = [c for c in setup.combatants if c.in_fight]
    played = {c.side for c in standing if c.player}
    ours = sorted((c for c in standing if c.side in played), key=lambda c: not c.player)
    listed = standing if everyone or not ours else ours
    shown = listed[: None if everyone else MOST_CHARACTERS]
    lines += ["", "__Chance of falling__"]
    lines += [f"{plain(c.name)} {_share(tally, tally.falls.get(c.id, 0))}" for c in shown]
    return lines + [f"and {len(listed) - len(shown)} more"] * (len(listed) > len(shown))


def fight_message(setup: Setup, tally: Tally, *, informed: bool = False) -> Message:
    if not setup.whole:
        basis = "It counts only what the table knows, and guesses at unseen cards and at strength given in words."
        basis += " It counts no monster's special attacks or defenses."
    else:
        basis = f"It counts the referee's secrets, with {'all' if informed else 'the revealed'} weaknesses in use."
        basis += " Touches, damage dice, defenses and regeneration count."
    footer = f"{tally.fights:,} simulated {'fight' if tally.fights == 1 else 'fights'}; ± is the 95% margin, in points."
    notes = (f"{footer} {basis}", TACTIC, LEFT_OUT)
    return document([*fight_lines(setup, tally), *map(small, notes)], file_name="odds.txt")


def progress_message(setup: Setup, tally: Tally, fights: int) -> Message:
    progress = f"{bar(Fraction(tally.fights, fights), 10)} Simulating: {tally.fights:,} of {fights:,} fights so far"
    return document([progress, *(fight_lines(setup, tally) if tally.fights else ())], file_name="odds.txt")
