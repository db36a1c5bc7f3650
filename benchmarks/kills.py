"""python -m benchmarks.kills: SIGKILL at random moments under load. It stops at the first result that is lost."""

import argparse
import asyncio
import tempfile

from tests.support.kills import kill_repeatedly

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--url", help="of an empty PostgreSQL database; SQLite by default")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        tally = asyncio.run(kill_repeatedly(folder, arguments.kills, arguments.seed, arguments.url))
    print(f"{tally.kills} kills, {tally.at_a_deadline} of them as a deadline passed. Nothing was lost or doubled.")
    print(f"{tally.announced:,} results were announced. {tally.turns:,} turns began by themselves.")
    print(f"{tally.campaign_writes:,} changes were made to the campaign.")
    print(f"{tally.redelivered:,} interactions were in flight at a kill, and were delivered again.")
    print(f"{tally.stored_unannounced:,} of those had been stored, but not yet announced.")
