"""How likely a check's result was. Apart from `forecast`, so that a roll need not import the simulator."""

from collections.abc import Sequence

from tablewright.engine.catalog import AnyGame
from tablewright.engine.exact import solve
from tablewright.lab.figures import likelihood

BUDGET = 0.25  # seconds of work


def chance_in_words(game: AnyGame, settings: object, result: int, bots: Sequence[object] = ()) -> str:
    """Of that value of the game's headline measure. Raises `TooMuchWork` unless it is quick to find."""
    odds = solve(game, settings, bots, budget=BUDGET)
    return likelihood(odds.declared[game.headline], odds[game.headline], result)
