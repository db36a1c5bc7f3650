"""chainmail simulate."""

import argparse
import asyncio
import secrets
import sys
from pathlib import Path

from pydantic import ValidationError
from tqdm import tqdm

from bot.display.core import unformatted
from bot.display.odds.fights import LEFT_OUT, TACTIC, fight_lines
from bot.files.encounter import ExportedEncounter
from bot.game.core import Actor, Encounter, Server
from bot.game.odds.simulation import FIGHTS, Setup, Simulation, setup_for
from bot.rules.core import Refusal
from bot.rules.house import house_rules, vetted
from bot.rules.ruleset import rulesets
from bot.settings import Settings
from bot.tools.common import Commands, Stop

MOST_BYTES = 50 * 2**20
_READER = Actor(user=0)


def add_to(commands: Commands) -> None:
    parser = commands.add_parser("simulate", help="play an exported encounter many times, and say who wins")
    parser.add_argument("file", type=Path, help="the encounter.json that /encounter export gives a referee")
    parser.add_argument("--fights", type=int, default=FIGHTS, help=f"how many; {FIGHTS} by default")
    parser.add_argument("--seed", type=int, help="the same seed gives the same answer")
    parser.add_argument("--informed", action="store_true", help="count every weakness as revealed")
    parser.set_defaults(command=simulate)


def read_setup(path: Path, *, informed: bool) -> Setup:
    try:
        with path.open("rb") as file:
            exported = ExportedEncounter.model_validate_json(file.read(MOST_BYTES).removeprefix(b"\xef\xbb\xbf"))
    except OSError as error:
        raise Stop(f"{path} cannot be read: {error.strerror}.") from error
    except ValidationError as error:
        first = error.errors()[0]
        cause = ": ".join(filter(None, [".".join(map(str, first["loc"])), first["msg"]]))
        raise Stop(f"{path} is not the encounter.json that /encounter export gives a referee ({cause}).") from error
    if exported.header.rules not in rulesets():
        raise Stop(f"{path} uses the rules {exported.header.rules!r}, which this version does not have.")
    combatants = {c.id: c for c in exported.combatants}
    header = exported.header.but(referees=(_READER.user,))
    encounter = Encounter(0, 0, 0, max(combatants, default=0), header, combatants)
    try:
        with house_rules(vetted(header.house_rules)):
            return setup_for(_READER, encounter, Server(), informed=informed)
    except Refusal as error:
        raise Stop(f"{path} cannot be simulated. {error}") from error


async def simulate(settings: Settings, arguments: argparse.Namespace) -> None:
    if arguments.fights < 1:
        raise Stop("--fights must be 1 or more.")
    setup = read_setup(arguments.file, informed=arguments.informed)
    seed = secrets.randbelow(10**9) if arguments.seed is None else arguments.seed
    try:
        simulation = Simulation(setup, seed)
        for _ in tqdm(range(arguments.fights), unit=" fights", leave=False):
            simulation.fight()
            await asyncio.sleep(0)  # lets Ctrl+C in
    except (LookupError, ArithmeticError, ValueError) as error:
        raise Stop(f"{arguments.file} cannot be played ({error!r}). If it was edited, export it again.") from error
    lines = [*fight_lines(setup, simulation.tally, everyone=True), ""]
    text = unformatted(
        "\n".join([*lines, f"{arguments.fights:,} fights with seed {seed}; ± is the 95% margin.", TACTIC, LEFT_OUT])
    )
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, errors="replace").decode(encoding))
