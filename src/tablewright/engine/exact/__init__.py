"""The exact driver: follows every branch of a game's rules, with its weight."""

from tablewright.engine.exact.odds import Odds, solve
from tablewright.kit.budget import BUDGET

__all__ = ["BUDGET", "Odds", "solve"]
