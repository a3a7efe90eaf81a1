"""Exact odds beside icepool, in one run. Exits 1 if a result differs or a speed-up is under its goal.

Every timing is made in a new process, after its imports, so that neither side has anything cached.
Each side's best of three counts.
"""

import sys
import time
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from multiprocessing import get_context
from operator import itemgetter
from statistics import geometric_mean

import icepool

from tablewright.engine.catalog import find_game
from tablewright.engine.exact import solve
from tablewright.kit.settings import read_settings

EACH, OVERALL = 10, 50  # the goals: times faster than icepool
DEPTH = 20  # the fewest explosions a die that leave under 1e-9 of the pool of 60 unfollowed


def eight_again(pool: int) -> icepool.Die:
    hit = icepool.Die({0: 7, 1: 3})  # 8, 9 and 10 both count and explode
    return pool @ hit.explode([1], depth=DEPTH)


CASES = {
    "300d6": ("dice", {"expression": "300d6"}, lambda: 300 @ icepool.d6),
    "30d100": ("dice", {"expression": "30d100"}, lambda: 30 @ icepool.d100),
    "50d10kh25": ("dice", {"expression": "50d10kh25"}, lambda: icepool.d10.highest(50, 25)),
    "100d20kh50": ("dice", {"expression": "100d20kh50"}, lambda: icepool.d20.highest(100, 50)),
    "60 at 8-again": ("wod", {"pool": 60, "again": 8}, lambda: eight_again(60)),
}


def ours(case: str) -> tuple[float, dict[int, Fraction]]:
    name, given, _ = CASES[case]
    game = find_game(name)
    # Another, tiny question loads the modules that are imported on first use.
    solve(game, read_settings(game.settings, {"expression": "1"} if name == "dice" else {"pool": 1}))
    began = time.process_time()
    total = solve(game, read_settings(game.settings, given))["total"]
    return time.process_time() - began, total.chances()


def theirs(case: str) -> tuple[float, dict[int, Fraction]]:
    began = time.process_time()
    die = CASES[case][2]()
    seconds = time.process_time() - began
    return seconds, {value: Fraction(weight, die.denominator()) for value, weight in die.items()}


def agree(one: dict[int, Fraction], other: dict[int, Fraction]) -> bool:
    """Equal, but for the 1e-9 that either may leave out of endless explosions."""
    slack = 0 if sum(one.values()) == 1 else Fraction(1, 10**9)
    return all(abs(one.get(value, 0) - other.get(value, 0)) <= slack for value in {*one, *other})


def main() -> bool:
    print(f"{'':14}{'Tablewright':>13}{'icepool':>13}{'times faster':>14}")
    ratios, equal = [], True
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh:
        for case in CASES:
            rounds = [[fresh.submit(side, case).result() for side in (ours, theirs)] for _ in range(3)]
            (quick, found), (slow, expected) = (
                min(side, key=itemgetter(0)) for side in zip(*rounds, strict=True)
            )
            ratios.append(slow / quick)
            equal &= (same := agree(found, expected))
            fault = "" if same else "  The results differ."
            print(
                f"{case:14}{quick * 1000:10.1f} ms{slow * 1000:10.1f} ms{ratios[-1]:14.0f}{fault}", flush=True
            )
    print(f"{'geometric mean':40}{geometric_mean(ratios):14.0f}")
    return equal and min(ratios) >= EACH and geometric_mean(ratios) >= OVERALL


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
