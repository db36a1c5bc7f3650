"""python -m benchmarks.random_play: a long run of the random players. It reports each game that breaks or leaks."""

import argparse
import asyncio
import sys
import tempfile
import traceback
from itertools import cycle
from pathlib import Path

from bot.store.sqlite import Sqlite
from cogs.runtime import polling, presses
from tests.support.random_player import GAMES, RandomPlayers, Tally
from tests.support.table import Table


async def play(seeds: range, steps: int) -> bool:
    tally, failures, commands = Tally(), 0, set[str]()
    for seed, game in zip(seeds, cycle(GAMES), strict=False):
        with tempfile.TemporaryDirectory() as folder:
            table = Table(lambda folder=folder: Sqlite.open(Path(folder) / "games.db"))
            await table.open()
            try:
                commands = set(table.commands())
                await RandomPlayers(table, seed, tally).play(game, steps)
            except AssertionError:
                failures += 1
                print(f"Seed {seed}, {game}:\n{traceback.format_exc(-1)}", flush=True)
            finally:
                await table.close()
    print(f"{tally.steps:,} steps in {len(seeds)} games, of which {failures} failed. {tally.public:,} were public.")
    for what, used, every in (
        ("commands", tally.commands, commands),
        ("kinds of button and menu", tally.controls, set(presses._HANDLERS)),
        ("forms", tally.forms, set(presses._SUBMISSIONS)),
    ):
        print(f"{len(every & set(used))} of {len(every)} {what}. Not reached: {', '.join(sorted(every - set(used)))}")
    return not failures


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=60)
    parser.add_argument("--steps", type=int, default=250, help="in each game")
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    arguments = parser.parse_args()
    polling.EVERY_SECONDS = 10**9  # simcord would wait for that timer
    sys.exit(not asyncio.run(play(range(arguments.seed, arguments.seed + arguments.games), arguments.steps)))
