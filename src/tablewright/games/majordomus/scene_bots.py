"""The reference bots for scenes."""

from dataclasses import dataclass

from tablewright.games.majordomus.scene_moments import Discard
from tablewright.kit import Dice
from tablewright.kit.poker import Category, category, strength

# A hand lies with its most telling cards first, so each of these is a number of cards from its front.
WORTH_KEEPING = (1, 2, 4, 3)  # a high card, a pair, two pairs, three of a kind


@dataclass(frozen=True)
class Stand:
    """Never discards."""

    def discard(self, question: Discard, dice: Dice) -> int:
        return 0


@dataclass(frozen=True)
class Pairs:
    """Keeps a straight or better whole; otherwise its matching ranks or, with none, its highest card."""

    def discard(self, question: Discard, dice: Dice) -> int:
        made = category(strength(question.hand))
        if made >= Category.STRAIGHT:
            return 0
        return (1 << len(question.hand)) - (1 << WORTH_KEEPING[made])
