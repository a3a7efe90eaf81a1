"""A 100-point sweep beside its games alone, and how often it compiles.

    python benchmarks/sweep.py [GAMES_A_POINT [GAME...]]

The games alone are each point's compiled games on one thread, in one call, with all set-up off the clock.
The sweep is timed whole: reading and checking its points, the interpreted sample, set-up and counting.
Both are in processor time, so other work on the machine matters little. A point costs some
milliseconds to set up, so the ratio rises as its games get fewer or quicker.
"""

import sys
import time
from unittest.mock import patch

import tablewright
from tablewright.engine.catalog import find_game
from tablewright.engine.native import program, runner
from tablewright.engine.simulate import Simulator
from tablewright.lab.axes import grid, read_axes
from tablewright.lab.experiment import Experiment
from tablewright.lab.sweep import GAMES_A_POINT

MOST = 1.2
SWEEPS = {
    "troll": ["players=3..12", "troll-health=20..65:5"],
    "fashion": ["deck.Curtsy.style=0..9", "grime-needed=0..9"],
    "wod": ["pool=1..10", "resist=0..9"],
}
GAMES = {
    "troll": GAMES_A_POINT,
    "fashion": GAMES_A_POINT // 10,
    "wod": GAMES_A_POINT,
}  # minutes each, at most


def games_alone(name: str, vary: list[str], games: int) -> float:
    game, seconds = find_game(name), 0.0
    experiment, simulator = Experiment(game), Simulator(game, compiled=True)
    for point in grid(read_axes(game.settings, vary)):
        trial = simulator.prepare(experiment.case(point), range(games), seed=1)
        began = time.process_time()
        trial.batch(0, games)
        seconds += time.process_time() - began
    return seconds


def whole_sweep(name: str, vary: list[str], games: int) -> float:
    began = time.process_time()
    sweep = tablewright.sweep(name, vary=vary, games=games, seed=1, threads=1)
    assert len(sweep) == 100 and all(run.compiled for _, run in sweep)
    return time.process_time() - began


def main(given: int | None, names: list[str]) -> bool:
    passed = True
    print(f"{'game':10}{'games a point':>14}{'alone':>9}{'sweep':>9}{'ratio':>7}{'compiles':>10}")
    for name in names:
        vary, games = SWEEPS[name], given or GAMES[name]
        with patch.object(runner, "translate", wraps=program.translate) as translate:
            alone, whole = games_alone(name, vary, games), whole_sweep(name, vary, games)
        print(f"{name:10}{games:14,}{alone:8.2f}s{whole:8.2f}s{whole / alone:7.2f}{translate.call_count:10}")
        passed &= whole <= MOST * alone and translate.call_count == 1
    return passed


if __name__ == "__main__":
    sys.exit(not main(int(sys.argv[1]) if sys.argv[1:] else None, sys.argv[2:] or list(SWEEPS)))
