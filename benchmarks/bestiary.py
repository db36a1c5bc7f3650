"""Whether each great creature is beatable by a party that knows its weaknesses, and dangerous to one that does not.

python -m benchmarks.bestiary
"""

import random
from collections.abc import Sequence
from typing import NamedTuple

from bot.game.core.scene import Context
from bot.game.core.server import Actor, Server
from bot.game.core.state import Encounter
from bot.game.encounter.combatants import Add
from bot.game.encounter.start_and_end import Start, blank
from bot.game.odds.simulation import Simulation, setup_for
from bot.game.play import play
from bot.rules.core.dice import Dice
from bot.rules.core.fighter import Fighter
from bot.rules.core.health import Health
from bot.rules.creatures.bestiary import Bestiary, Entry, built_in
from bot.rules.ruleset import rulesets

REFEREE = Actor(user=1)
CHARACTER = "{} HD, sword, short bow, chain"
LEAST_INFORMED, MOST_IGNORANT = 1 / 2, 1 / 3


class Verdict(NamedTuple):
    party: tuple[int, ...]
    ignorant: float
    informed: float

    @property
    def holds(self) -> bool:
        return self.informed >= LEAST_INFORMED and self.ignorant <= MOST_IGNORANT


def encounter_of(party: Sequence[str], creature: str, seed: int = 1) -> Encounter:
    """Under the d6 rules, with a player for each of the party."""
    generator, encounter = random.Random(seed), blank(1, 1, 1, REFEREE)
    joining = [Add(f"Character {at}", stats, player=1 + at) for at, stats in enumerate(party, 1)]
    for action in (Start("d6"), *joining, Add(creature)):
        encounter = play(encounter, action, Context(REFEREE, Dice(generator), Server())).encounter
    return encounter


def great_creatures() -> list[Entry]:
    """Those with a deck that the d6 rules count as fantastic."""
    rules, bestiary = rulesets()["d6"], Bestiary()
    dealt = (entry for entry in built_in().values() if entry.deck)
    return [e for e in dealt if rules.is_fantastic(Fighter(name="", stats=bestiary.stats_of(e, "d6"), health=Health()))]


def fitting_party(entry: Entry) -> tuple[int, ...]:
    """Four who stand to it as 3, 4, 4 and 5 HD stand to the red dragon, and no weaker than 1, 2, 2 and 3."""
    middle = max(int(Bestiary().stats_of(entry, "d6").hit_dice.dice) - 6, 2)
    return middle - 1, middle, middle, middle + 1


def judge(entry: Entry, fights: int = 1_000, shuffles: int = 5) -> Verdict:
    party, wins = fitting_party(entry), {False: 0, True: 0}
    for seed in range(shuffles):
        encounter = encounter_of([CHARACTER.format(hd) for hd in party], entry.name, seed)
        for informed in wins:
            simulation = Simulation(setup_for(REFEREE, encounter, Server(), informed=informed), seed)
            for _ in range(fights // shuffles):
                simulation.fight()
            wins[informed] += simulation.tally.wins.get("Party", 0)
    return Verdict(party, wins[False] / fights, wins[True] / fights)


def main() -> int:
    print("| Creature | Party's HD | Wins, ignorant | Wins, informed |\n|---|---|---|---|")
    verdicts = []
    for entry in great_creatures():
        verdicts.append(verdict := judge(entry))
        party, fault = ", ".join(map(str, verdict.party)), "" if verdict.holds else " FAILS"
        print(f"| {entry.name}{fault} | {party} | {verdict.ignorant:.0%} | {verdict.informed:.0%} |", flush=True)
    return int(not all(verdict.holds for verdict in verdicts))


if __name__ == "__main__":
    raise SystemExit(main())
