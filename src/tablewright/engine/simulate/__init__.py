"""The simulate driver: many games between bots, counted as they end."""

from tablewright.engine.simulate.results import Estimate, Simulation
from tablewright.engine.simulate.run import GAMES, THREADS, Watcher, simulate

__all__ = ["GAMES", "THREADS", "Estimate", "Simulation", "Watcher", "simulate"]
