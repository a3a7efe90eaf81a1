"""Pig with random players on one thread, beside OpenSpiel and C. Needs `pip install open_spiel` and `cc`."""

import ctypes
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

import pyspiel

import tablewright

HERE = Path(__file__).parent


def open_spiel(games=30_000):
    game = pyspiel.load_game("pig(winscore=100)")
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(2)]
    began = time.perf_counter()
    wins = sum(pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)[0] > 0 for seed in range(games))
    return games / (time.perf_counter() - began), wins / games


def ours(games=600_000):
    run = tablewright.simulate(str(HERE.parent / "examples" / "pig.py"), games=games, threads=1, seed=1)
    assert run.compiled, run.notice
    return games / run.seconds, run["first_wins"].mean


def c(games=600_000):
    with tempfile.TemporaryDirectory() as folder:
        library = Path(folder) / "pig.so"
        subprocess.run(["cc", "-O3", "-march=native", "-shared", "-o", library, HERE / "pig.c"], check=True)
        first_wins = ctypes.CDLL(str(library)).first_wins
    began = time.perf_counter()
    wins = first_wins(ctypes.c_long(games))
    return games / (time.perf_counter() - began), wins / games


if __name__ == "__main__":
    players = {"OpenSpiel": open_spiel, "Tablewright": ours, "C": c}
    rounds = [{name: play() for name, play in players.items()} for _ in range(7)]
    rates = {name: median(each[name][0] for each in rounds) for name in players}
    for name, rate in rates.items():
        ratio, first_wins = rate / rates["OpenSpiel"], rounds[0][name][1]
        print(f"{name:12}{rate:11,.0f} games/s {ratio:6.1f}×   first wins {first_wins:.3f}")
