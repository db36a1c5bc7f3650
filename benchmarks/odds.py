"""python -m benchmarks.odds: the speed of the odds against their targets, mostly in CPU time."""

import os
import platform
import time
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from typing import TypeVar

from benchmarks import icepool_odds
from benchmarks.bestiary import REFEREE, encounter_of
from bot.display.odds.rolls import odds_message
from bot.game.combat.attack import Attack
from bot.game.core.scene import Context
from bot.game.core.server import Server
from bot.game.core.state import Encounter
from bot.game.encounter.combatants import Add
from bot.game.encounter.start_and_end import Start, blank
from bot.game.odds.any_attack import AnyAttack
from bot.game.odds.simulation import FIGHTS, Simulation, setup_for
from bot.game.play import play
from bot.rules.combat.attack import modifiers
from bot.rules.combat.pool import Pool
from bot.rules.core.dice import Dice
from bot.rules.odds.hits import hits_of
from bot.rules.odds.parries import after_matching

T = TypeVar("T")
Row = tuple[str, str, str, bool]
PARTY = [f"{hd} HD, sword, chain" for hd in (3, 4, 4, 5)]

GIANT, HORDE = "100 HD, sword, HP 1000", "2000x, 5 HD, sword, longbow"
HARD_QUESTIONS = {
    "10,000 dice with a penalty": ("d6", {}, AnyAttack(Attack(HORDE, HORDE, bonus=-2))),
    "2,000 dice with a penalty": ("d6", {}, AnyAttack(Attack(HORDE, "2000x", bonus=-2))),
    "15 dice parried by 15": ("d6", {}, AnyAttack(Attack("15 HD, sword", "15 HD, sword", bonus=1, parry=True))),
    "200 dice parried by 100": ("d6", {}, AnyAttack(Attack(GIANT, GIANT, extra_dice=100, parry=True))),
    "a grapple of 10,000 dice": ("d6", {}, AnyAttack(Attack(GIANT, HORDE), "grapple")),
    "a grapple of 60 on 60": ("d6", {}, AnyAttack(Attack("60 HD", "60x, 1 HD"), "grapple")),
    "5,000 throws": ("2d6", {}, AnyAttack(Attack(GIANT, "1000x, 5 HD, sword", bonus=1), "man-to-man")),
    "60 paired dice, parried": ("2d6", {"paired_dice": "on"}, AnyAttack(Attack(GIANT, "60 HD, sword", parry=True))),
    "10,000 paired dice": ("2d6", {"paired_dice": "on"}, AnyAttack(Attack(GIANT, HORDE), "man-to-man")),
    "a volley of 1,000": ("2d6", {}, AnyAttack(Attack("2000x", "1000x, longbow", bonus=1), "missile")),
    "a volley of 10,000": ("2d6", {}, AnyAttack(Attack("2000x", HORDE, bonus=1), "missile")),
    "200 throws parried, at 300 HP": (
        "odnd",
        {},
        AnyAttack(Attack("100 HD, sword, HP 300", GIANT, extra_dice=100, parry=True)),
    ),
    "200 throws parried, at 1,000 HP": ("odnd", {}, AnyAttack(Attack(GIANT, GIANT, extra_dice=100, parry=True))),
    "10,000 dice at 2,000 members' HP": ("odnd", {}, AnyAttack(Attack("2000x, 2 HD", HORDE, bonus=1))),
    "2,000 dice at 300 members' HP": ("odnd", {}, AnyAttack(Attack("300x, HP 1", "2000x, sword", bonus=1))),
    "a melee of 2,000 and 2,000": ("wargame", {}, AnyAttack(Attack("2000x light foot", "2000x heavy horse"))),
}


def timed(work: Callable[[], T]) -> tuple[T, float]:
    began = time.perf_counter()
    return work(), time.perf_counter() - began


def cpu_timed(work: Callable[[], T]) -> tuple[T, float]:
    began = time.process_time()
    return work(), time.process_time() - began


def pool(dice: int) -> Pool:
    return Pool(why="", dice=dice, needs=4, naturals=True, modifiers=modifiers(("bonus", 1)))


def beside_icepool() -> Iterator[Row]:
    """Each is its first call in this process. These are too brief for the CPU clock, so they use the wall's."""
    questions = (
        ("20 dice, +1 on the highest", 10, lambda: hits_of(pool(20)).ways, partial(icepool_odds.attack, 20, 4, 1)),
        ("8 dice parried by 8", 5, lambda: after_matching(pool(8), 8), partial(icepool_odds.parried, 8, 4, 1, 8)),
    )
    hits_of(pool(1))  # the first dispatch on a class is not part of any question
    for name, times, ours, theirs in questions:
        (ways, our_time), (die, their_time) = timed(ours), timed(theirs)
        total = sum(ways.values())
        if {result: Fraction(count, total) for result, count in ways.items()} != {
            result: die.probability(result) for result in die if die.quantity(result)
        }:
            raise SystemExit(f"{name}: the answers differ")
        measured = f"{our_time * 1e3:.2f} ms; icepool {their_time * 1e3:.1f} ms; {their_time / our_time:.0f} times"
        yield name, measured, f"{times} times", their_time >= times * our_time


def crowd(rules: str, attackers: str) -> Encounter:
    """One attacker, or target, and 199 others."""
    encounter = blank(1, 1, 1, REFEREE)
    for action in (Start(rules), Add("Host", attackers), Add("N", "30 HD, sword", "199", separate=True)):
        encounter = play(encounter, action, Context(REFEREE, Dice(), Server())).encounter
    return encounter


def hardest_question() -> Row:
    def ask(question: AnyAttack, server: Server, encounter: Encounter | None = None) -> object:
        return odds_message(question.answer(encounter, Context(REFEREE, Dice(), server)).odds)

    asks = {
        name: partial(ask, q, Server(rules=rules, options=chosen))
        for name, (rules, chosen, q) in HARD_QUESTIONS.items()
    }
    many = ", ".join(f"N {number}" for number in range(1, 200))
    asks["199 targets"] = partial(ask, AnyAttack(Attack(many, "Host")), Server(), crowd("odnd", HORDE))
    asks["199 grapplers"] = partial(ask, AnyAttack(Attack("Host", many), "grapple"), Server(), crowd("d6", HORDE))
    seconds = {name: cpu_timed(work)[1] for name, work in asks.items()}
    slowest = max(seconds, key=seconds.__getitem__)
    return (
        f"Slowest of {len(asks)} questions at the limits",
        f"{seconds[slowest]:.2f} s ({slowest})",
        "1 s",
        seconds[slowest] <= 1,
    )


def fights(name: str, target: float | None, *, informed: bool = False) -> Row:
    setup = setup_for(REFEREE, encounter_of(PARTY, "red dragon"), Server(), informed=informed)

    def run() -> None:
        simulation = Simulation(setup, seed=1)
        for _ in range(FIGHTS):
            simulation.fight()

    seconds = cpu_timed(run)[1]
    return name, f"{seconds:.1f} s", f"{target} s" if target else "none", target is None or seconds <= target


def main() -> int:
    rows = [
        *beside_icepool(),
        hardest_question(),
        fights(f"{FIGHTS:,} fights of 3, 4, 4 and 5 HD against the red dragon", 5),
        fights("The same, knowing its weaknesses", 5, informed=True),
    ]
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    print("| Question | Measured | Target |\n|---|---|---|")
    for name, measured, target, met in rows:
        print(f"| {name} | {measured} | {target}{'' if met else ' MISSED'} |")
    return int(not all(met for *_, met in rows))


if __name__ == "__main__":
    raise SystemExit(main())
