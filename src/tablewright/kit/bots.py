"""What a bot is.

A bot is a frozen dataclass whose docstring says how it plays. It answers the question `WhichCard` with
`which_card(self, question, dice)`, and any question that it has no method for with `choose`.
"""

from dataclasses import dataclass
from typing import TypeVar

from tablewright.kit.dice import Dice
from tablewright.kit.questions import Question

T = TypeVar("T")


@dataclass(frozen=True)
class RandomBot:
    """Takes any option, at even odds."""

    def choose(self, question: Question[T], dice: Dice) -> T:
        return dice.pick(question.options)
