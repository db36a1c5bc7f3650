"""python -m benchmarks.kills: SIGKILL at random moments under load. It stops at the first result that is lost."""

import argparse
import asyncio
import tempfile

from tests.support.kills import kill_repeatedly

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        tally = asyncio.run(kill_repeatedly(folder, arguments.kills, arguments.seed))
    print(f"{tally.kills} kills. All {tally.announced:,} announced results were stored, and none was applied twice.")
    print(f"{tally.redelivered:,} interactions were in flight at a kill, and were delivered again.")
    print(f"{tally.stored_unannounced:,} of those had been stored, but not yet announced.")
