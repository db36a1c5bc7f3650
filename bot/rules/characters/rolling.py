"""A new character of the first level."""

from typing import Literal

from bot.rules.characters.levels import USUAL_CLASS, hit_points_gained, xp_percent
from bot.rules.characters.tables import tables
from bot.rules.core import Dice, HitDice, Stats
from bot.rules.core.abilities import ABILITIES, SCORES, worth_of
from bot.rules.core.stats import RACES
from bot.rules.statline.reading import amend, read_terms

Calling = Literal["fighter", "magic-user", "cleric", "dwarf", "elf", "hobbit"]
"""A dwarf, an elf or a hobbit begins as a fighter."""


def with_kit(stats: Stats) -> Stats:
    """What its class usually carries."""
    profession, book = stats.profession or "", tables()
    shoots = worth_of(stats.numbers.get("DEX"), book.abilities.missiles) > 0
    kit = [book.kits.get(profession, ""), book.missiles.get(profession, "") * shoots]
    return amend(stats, read_terms(", ".join(kit), {}))


def roll_character(calling: Calling, dice: Dice) -> Stats:
    scores = {ability: sum(dice.roll(3)) for ability in ABILITIES}
    profession, traits = (USUAL_CLASS, (calling,)) if calling in RACES else (calling, ())
    stats = with_kit(Stats(profession=profession, level=1, traits=traits, numbers=scores))
    return stats.but(numbers={"HP": hit_points_gained(stats, HitDice(quarters=0), stats.hit_dice, dice), **scores})


def best_trade(stats: Stats) -> dict[str, int]:
    """The scores that change in the cheapest trade for the best experience bonus. It is empty if no trade helps."""
    book, scores = tables(), dict(stats.numbers)
    prime, best = book.prime.get(stats.profession or ""), stats
    if prime is None or prime not in scores:
        return {}
    for given, cost in sorted(book.trade.costs[stats.profession or ""].items(), key=lambda each: each[1]):
        while given != prime and scores.get(given, 0) - cost >= book.trade.leaves and scores[prime] < SCORES[-1]:
            scores = scores | {given: scores[given] - cost, prime: scores[prime] + 1}
            best = max(best, stats.but(numbers=scores), key=xp_percent)
    return {ability: score for ability, score in best.numbers.items() if score != stats.numbers[ability]}
