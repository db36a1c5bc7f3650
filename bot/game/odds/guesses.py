"""What a player's simulation puts in place of secrets. Each fight guesses afresh."""

import math
import random
from bisect import bisect_right
from fractions import Fraction

from bot.game.core import Combatant, Scene
from bot.game.creatures.nature import nature_of
from bot.rules.core import QUARTERS, Health, HitDice, Stats
from bot.rules.creatures import RANKS, SUITS

USUAL_DECK = 6
BRACKETS = (0, 1, 2, 3, 6, 9, 13, 19, 28, 42, 63, 100, 150, 225, 340, 500, 750, 1_000, 1_400, 2_001)
"""Where each bracket of strength begins: about as much as a look at a foe would tell."""
WORDS = (Fraction(0), Fraction(1, 3), Fraction(2, 3), Fraction(1))
"""The shares left at which the words for health change."""
_PACK = tuple(rank + suit for rank in RANKS for suit in SUITS)


def guessed_deck(seen: tuple[str, ...], generator: random.Random) -> tuple[str, ...]:
    """The cards shown so far. Until one has come round again, random ones make up a usual deck, with its Ace."""
    cards = list(dict.fromkeys(seen))
    if len(cards) == len(seen):
        if not any(card.startswith("A") for card in cards):
            cards.append("A" + generator.choice(SUITS))
        others = [card for card in _PACK[len(SUITS) :] if card not in cards]
        cards += generator.sample(others, max(USUAL_DECK - len(cards), 0))
    return tuple(generator.sample(cards, len(cards)))


def guess_deck(scene: Scene, creature: int, generator: random.Random) -> None:
    nature = nature_of(scene[creature])
    scene.put(scene[creature].with_part(nature.but(deck=guessed_deck(nature.seen, generator))))


def _in_brackets(stats: Stats, generator: random.Random | None) -> Stats:
    """With each measure of strength at the start of its bracket, or anywhere in it."""

    def moved(number: int) -> int:
        at = min(bisect_right(BRACKETS, number), len(BRACKETS) - 1)
        return generator.randrange(BRACKETS[at - 1], BRACKETS[at]) if generator else BRACKETS[at - 1]

    hd = stats.hd and HitDice(quarters=moved(stats.hd.quarters // QUARTERS) * QUARTERS or stats.hd.quarters)
    stated = stats.numbers | ({"HP": sum(stats.each_hp) // len(stats.each_hp)} if stats.each_hp else {})
    numbers = {name: moved(value) if name in ("HP", "defense") else value for name, value in stated.items()}
    return stats.but(hd=hd, level=moved(stats.level), count=moved(stats.count), numbers=numbers, each_hp=())


def blurred(c: Combatant) -> tuple[Combatant, int]:
    """With no exact strength left in it, and the place in `WORDS` of the word for its health."""
    return c.but(stats=_in_brackets(c.stats, None), health=Health()), bisect_right(WORDS, c.health.share_left) - 1


def guess_strength(scene: Scene, foe: int, word: int, generator: random.Random) -> None:
    stats = _in_brackets(scene[foe].stats, generator)
    health = scene.rules.health(stats, scene.options, scene.dice)
    if word < len(WORDS) - 1:
        lost, part = divmod((1 - generator.uniform(float(WORDS[word]), float(WORDS[word + 1]))) * health.count, 1)
        lost = min(int(lost), health.count - 1)
        whole_units = (health.size(lost) - 1) // health.unit
        damage = min(math.ceil(part * health.size(lost) / health.unit), whole_units) * health.unit
        health = health.but(lost=lost, damage=damage)
    scene.change(foe, stats=stats, health=health)
