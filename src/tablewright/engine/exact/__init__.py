"""The exact driver: follows every branch of a game's rules, with its weight."""

from tablewright.engine.exact.odds import BUDGET, Odds, solve

__all__ = ["BUDGET", "Odds", "solve"]
