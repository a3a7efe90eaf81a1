"""Compiled simulation: beside the same rules interpreted, on two threads, in memory, and starting up."""

import os
import subprocess
import sys
import tempfile
import time
from statistics import median

from tablewright.engine.catalog import game_names, installed_game
from tablewright.engine.simulate import simulate
from tablewright.kit.settings import read_settings

GAMES = {"troll": {"players": 8}, "fashion": {"players": 4}, "scene": {"traits": "0,0"}}
ROUNDS = 5
START = """
import sys
from tablewright.engine.catalog import installed_game
from tablewright.engine.simulate import simulate
from tablewright.kit.settings import read_settings
game = installed_game(sys.argv[1])
assert simulate(game, read_settings(game.settings, game.examples[0]), games=1, compiled=True).compiled
"""
PEAK = """
import resource, sys, tablewright
tablewright.simulate("troll", games=int(sys.argv[1]), players=8, seed=1)
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


def rate(game, settings, games, **how):
    run = simulate(game, settings, games=games, seed=1, **how)
    assert run.compiled == how["compiled"], run.notice
    return games / run.seconds


def speeds():
    print("game      interpreted/s   compiled/s   ratio   two threads")
    for name, given in GAMES.items():
        game = installed_game(name)
        settings = read_settings(game.settings, given)
        ways = [{"compiled": False}, {"compiled": True, "threads": 1}, {"compiled": True, "threads": 2}]
        second = [int(rate(game, settings, 2000 if way["compiled"] else 20, **way)) for way in ways]
        # The ways take turns, so that a busy moment on the machine falls on all of them.
        rounds = [
            [rate(game, settings, n, **way) for n, way in zip(second, ways, strict=True)]
            for _ in range(ROUNDS)
        ]
        slow, fast, both = map(median, zip(*rounds, strict=True))
        print(f"{name:10}{slow:13,.0f}{fast:13,.0f}{fast / slow:7.0f}×{both / fast:13.2f}×")


def seconds(*words, **environment):
    began = time.perf_counter()
    subprocess.run([sys.executable, *words], check=True, capture_output=True, env=os.environ | environment)
    return time.perf_counter() - began


def starts():
    print("\ngame           cold s   warm s   (a new process, up to its first compiled game)")
    for name in game_names():
        with tempfile.TemporaryDirectory() as cache:
            cold, warm = (seconds("-c", START, name, TABLEWRIGHT_CACHE=cache) for _ in range(2))
        print(f"{name:13}{cold:8.2f}{warm:9.2f}")
    check = median(seconds("-m", "tablewright", "play", "wod", "--pool", "7") for _ in range(9))
    print(f"\nplay wod --pool 7: {check:.2f} s")


def memory():
    print()
    for games in (10**6, 10**8):
        peak = int(
            subprocess.run([sys.executable, "-c", PEAK, str(games)], check=True, capture_output=True).stdout
        )
        megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
        print(f"peak memory for {games:>11,} troll battles: {megabytes:.0f} MB")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speeds, starts, memory)}
    for part in sys.argv[1:] or parts:
        parts[part]()
