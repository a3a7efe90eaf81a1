"""The reference bots for scenes."""

from collections.abc import Sequence
from dataclasses import dataclass

from tablewright.games.majordomus.scene_moments import Discard
from tablewright.kit import Dice
from tablewright.kit.cards import Card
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
        return (1 << len(question.hand)) - (1 << plainly_kept(question.hand))


def plainly_kept(hand: Sequence[Card]) -> int:
    made = category(strength(hand))
    return len(hand) if made >= Category.STRAIGHT else WORTH_KEEPING[made]
