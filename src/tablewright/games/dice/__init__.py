"""Dice notation: the game `dice`, and `parse`, `roll` and `extremes` for other games to use."""

from tablewright.games.dice.api import Result, extremes, roll
from tablewright.games.dice.game import DICE
from tablewright.games.dice.reader import parse
from tablewright.games.dice.tree import Expression

__all__ = ["DICE", "Expression", "Result", "extremes", "parse", "roll"]
