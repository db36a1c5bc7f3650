"""How often the bot beats a side that always attacks the first foe, in fights between equal mixed parties.

python -m benchmarks.tactic
"""

from tests.support.auto_play import mirror_wins

FIGHTS = 200


def main() -> None:
    for rules in ("d6", "2d6", "odnd"):
        print(f"{rules}: {mirror_wins(rules, FIGHTS) / FIGHTS:.0%}", flush=True)


if __name__ == "__main__":
    main()
