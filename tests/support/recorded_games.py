"""Seeded random games in every ruleset, written down step by step, to show that a change leaves play as it was.

python -m tests.support.recorded_games                  records the games that the tests compare with
python -m tests.support.recorded_games --to DIR -n 40   writes whole transcripts, to compare two versions by diff
"""

import argparse
import asyncio
import hashlib
import json
import random
from pathlib import Path

from bot.display.odds.rolls import odds_message
from bot.game.combat.attack import Attack
from bot.game.combat.brace import Brace
from bot.game.combat.fatigue import Rest
from bot.game.combat.morale import CheckMorale
from bot.game.combat.overrides import Heal
from bot.game.core.scene import Context
from bot.game.core.server import Server
from bot.game.creatures.deck import Shuffle
from bot.game.encounter.combatants import Add
from bot.game.encounter.start_and_end import SetOption
from bot.game.magic import Cast
from bot.game.movement import Move
from bot.game.odds.any_attack import AnyAttack
from bot.game.odds.morale import morale_odds
from bot.game.odds.questions import asking
from bot.game.odds.simulation import Simulation, setup_for
from bot.game.wargame.units import TakeRank
from bot.rules.core.dice import Dice
from bot.rules.core.refusal import Refusal
from bot.rules.ruleset import rulesets
from tests.support.game import ANN, REF
from tests.support.random_game import CAST, FIGURES, SIDES, UNITS, RandomGame

RECORD = Path(__file__).parent.parent / "game" / "recorded_games.json"
SEEDS, STEPS, STEPS_A_DIGEST = 3, 300, 50
DUELLISTS = {"Warden": "5 HD, spear, chain, shield", "Rider": "5 HD, sword, leather, mounted"}
GUESTS = DUELLISTS | {"Merlin": "magic-user 9, dagger", "Bogey": "ogre, terrifying"}


class RecordedGame(RandomGame):
    """`played` has each action's events, state and dice, or its refusal. `shown` has that, and every message too."""

    def __init__(self, rules, seed):
        self.played, self.shown = [], []
        super().__init__(rules, seed)
        for name, stats in GUESTS.items():
            self.attempt(Add(name, stats, side=self.chance.choice(SIDES), player=ANN.user), REF)

    def note(self, *facts):
        self.played.append(line := " ".join(map(str, facts)))
        self.shown.append(line)

    def context(self, actor):
        self.dice = Dice(self.chance)
        return Context(actor, self.dice, Server())

    def act(self, action, actor):
        before = self.encounter
        self.note(actor.name, action)
        try:
            super().act(action, actor)
        except Refusal as refusal:
            self.note("refused:", refusal)
            raise
        self.note(self.encounter.header.as_json(), sorted(self.dice.generated.items()), self.dice.secret)
        changed = [c for c in self.encounter.combatants.values() if c != before.combatants.get(c.id)]
        self.note(list(self.encounter.combatants), *(c.as_json() for c in changed))

    def require_same_board(self, before):
        """Not asked here, where a spell that is declared in secret may end one that the board was showing."""

    def tell(self, outcome):
        self.note(*(event.as_json() for event in outcome.events))
        super().tell(outcome)

    def show(self, message, actor, *, keep=True):
        if message:
            self.shown.append(f"{actor.name} sees {[panel.text for panel in message.panels]} {message.rows}")
        super().show(message, actor, keep=keep)

    async def step(self):
        actor, luck = self.chance.choice([REF, REF, ANN]), self.chance.random()
        if luck < 0.25:
            self.attempt(self.rarer_action(), actor)
        elif luck < 0.32:
            self.ask(self.odds if luck < 0.31 else self.simulate, actor)
        else:
            await super().step()

    def rarer_action(self):
        pick, (one, other) = self.chance.choice, self.chance.sample([*FIGURES, *UNITS, *GUESTS], 2)
        # With open_command anyone may take part, and the random game holds that Bob never does.
        offered = self.encounter.header.ruleset.offered
        option, duellists = pick(sorted(offered.keys() - {"open_command"})), self.chance.sample([*DUELLISTS], 2)
        return pick(
            [
                SetOption(option, pick(offered[option].values)),
                *[Attack(*duellists, mode="man-to-man", charge=pick([True, False]))] * 2,
                pick([Brace("Warden"), Brace("Warden", "Rider"), Heal("Warden, Rider", 40)]),
                pick([Cast("Fireball", "Merlin", "Bogey", 3), Attack("Rider", one, intent="unhorse")]),
                Attack(other, one, angle=pick(["front", "flank", "rear", "surprise"]), charge=pick([True, False])),
                Attack(other, one, missile=True, distance=pick([None, 4, 14]), indirect=pick([True, False])),
                Attack(other, one, mode=pick(["mass", "fantasy", None]), intent=pick(["kill", "unhorse"])),
                Move(one, terrain=pick(["road", "woods", "open"])),
                pick([Rest(one), TakeRank(one), Shuffle()]),
            ]
        )

    def ask(self, question, actor):
        try:
            question(actor, Context(actor, Dice(random.Random(0)), Server()))
        except Refusal as refusal:
            self.note("refused:", refusal)

    def odds(self, actor, context):
        one, other = self.chance.sample([*CAST, *GUESTS], 2)
        way = self.chance.choice([None, None, "missile", "grapple", "man-to-man", "morale"])
        if way == "morale":
            odds = [morale_odds(asking([one], self.encounter, context)[0], CheckMorale(one))]
        else:
            odds = AnyAttack(Attack(other, one), way).answer(self.encounter, context).odds
        self.note([(each.plan, each.hits, each.outcomes, each.fells, each.dilemma) for each in odds])
        self.show(odds_message(odds), actor)

    def simulate(self, actor, context):
        simulation = Simulation(setup_for(actor, self.encounter, context.server), seed=1)
        simulation.fight()
        self.note(simulation.tally)


async def play_recorded(rules, seed):
    """The game, and a digest of each stretch of its steps."""
    game, digests = RecordedGame(rules, seed), []
    for step in range(1, STEPS + 1):
        await game.step()
        if step == STEPS:
            game.end()
        if step % STEPS_A_DIGEST == 0:
            digests.append(hashlib.sha256("\n".join(game.played).encode()).hexdigest()[:12])
    return game, digests


async def _record(folder, seeds):
    record = {}
    for rules in rulesets():
        for seed in range(seeds):
            game, digests = await play_recorded(rules, seed)
            record[f"{rules} {seed}"] = " ".join(digests)
            if folder:
                (folder / f"{rules}-{seed}.txt").write_text("\n".join(game.shown), encoding="utf-8")
    if not folder:
        RECORD.write_text(json.dumps(record, indent=1) + "\n", encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--to", type=Path, help="a folder for whole transcripts")
    parser.add_argument("-n", type=int, default=SEEDS, help="games of each ruleset")
    arguments = parser.parse_args()
    if arguments.to:
        arguments.to.mkdir(parents=True, exist_ok=True)
    asyncio.run(_record(arguments.to, arguments.n))


if __name__ == "__main__":
    main()
