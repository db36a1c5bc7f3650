"""How often the bot beats a plain player: between equal mixed parties, and on the map of the Ice.

python -m benchmarks.tactic
"""

from tests.support.auto_play import mirror_wins, wins_on_the_ice

FIGHTS = 200


def main() -> None:
    for rules in ("d6", "2d6", "odnd"):
        print(f"{rules}: {mirror_wins(rules, FIGHTS) / FIGHTS:.0%}", flush=True)
    wins = [wins_on_the_ice(seed) for seed in range(FIGHTS)]
    print(f"The Ice: {sum(wins) / FIGHTS:.0%}, with {sum(wins[1::2])} wins as Germans and {sum(wins[::2])} as Russians")


if __name__ == "__main__":
    main()
