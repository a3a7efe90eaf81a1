"""How a hand is likely to end: a quick estimate, good for comparing one draw with another.

A grade is a hand's category and its top rank, which is the head of its `strength`. Ranks are treated as if
they were drawn independently, so that one pass over them stands in for trying every draw.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import comb

from tablewright.kit.cards import ACE, QUEEN, RANKS, Card, Suit
from tablewright.kit.poker import LOW_ACE, Category

GRADES = 16 * len(Category)
MOST_DRAWN = 6
WAYS = tuple(float(comb(cards, picked)) for cards in range(53) for picked in range(MOST_DRAWN + 1))
SUITS = {suit: place for place, suit in enumerate(Suit)}


def grade(category: int, rank: int) -> int:
    return 16 * category + rank


def ways(cards: int, picked: int) -> float:
    return WAYS[cards * (MOST_DRAWN + 1) + picked]


@dataclass
class Unseen:
    """The cards that can still be drawn."""

    count: int
    of_rank: list[int]
    of_suit: list[int]

    def rule_out(self, cards: Sequence[Card]) -> None:
        for card in cards:
            self.count -= 1
            self.of_rank[card.rank] -= 1
            self.of_suit[SUITS[card.suit]] -= 1

    def exactly(self, hits: int, outs: int, draws: int) -> float:
        """The chance that `draws` cards bring just `hits` of the `outs`."""
        if hits < 0 or hits > draws:
            return 0.0
        return ways(outs, hits) * ways(self.count - outs, draws - hits) / ways(self.count, draws)


def prospects(kept: Sequence[Card], draws: int, unseen: Unseen) -> list[float]:
    """The chance of each grade, once `draws` cards have joined those `kept`."""
    held = [0] * (ACE + 1)
    for card in kept:
        held[card.rank] += 1
    top = max(card.rank for card in kept) if kept else QUEEN
    chances = _matches(held, top, draws, unseen)
    if len(kept) > 2 and max(held) == 1:
        for low in range(LOW_ACE, ACE - 3):
            _mix_in(chances, grade(Category.STRAIGHT, low + 4), _straight(held, low, draws, unseen))
        _mix_in(chances, grade(Category.FLUSH, top), _flush(kept, draws, unseen))
    return chances


def _matches(held: list[int], top: int, draws: int, unseen: Unseen) -> list[float]:
    """The hands that are made of matching ranks, and the high card that is left if there are none."""
    chances = [0.0] * GRADES
    unmatched = [1.0] * (ACE + 1)
    clean, paired = 1.0, 0.0  # that the lower ranks hold no match; that they hold pairs and nothing more
    for rank in RANKS:
        two = unseen.exactly(2 - held[rank], unseen.of_rank[rank], draws)
        three = unseen.exactly(3 - held[rank], unseen.of_rank[rank], draws)
        four = unseen.exactly(4 - held[rank], unseen.of_rank[rank], draws)
        chances[grade(Category.PAIR, rank)] = two * clean
        chances[grade(Category.TWO_PAIRS, rank)] = two * paired
        chances[grade(Category.THREE_OF_A_KIND, rank)] = three * clean
        chances[grade(Category.FULL_HOUSE, rank)] = three
        chances[grade(Category.FOUR_OF_A_KIND, rank)] = four
        unmatched[rank] = 1 - two - three - four
        clean, paired = clean * unmatched[rank], paired * (unmatched[rank] + two) + clean * two
    chances[grade(Category.HIGH_CARD, top)] = clean
    above = 1.0  # that the higher ranks hold no match
    for rank in reversed(RANKS):
        for category in range(Category.PAIR, Category.STRAIGHT):
            chances[grade(category, rank)] *= above
        chances[grade(Category.FULL_HOUSE, rank)] -= chances[grade(Category.THREE_OF_A_KIND, rank)]
        above *= unmatched[rank]
    return chances


def _straight(held: list[int], low: int, draws: int, unseen: Unseen) -> float:
    chance = 1.0
    for place in range(low, low + 5):
        rank = ACE if place == LOW_ACE else place
        if not held[rank]:
            if draws == 0:
                return 0.0
            chance *= 1 - unseen.exactly(0, unseen.of_rank[rank], draws)
            draws -= 1
    return chance


def _flush(kept: Sequence[Card], draws: int, unseen: Unseen) -> float:
    if any(card.suit is not kept[0].suit for card in kept):
        return 0.0
    chance = 1.0
    for too_few in range(5 - len(kept)):
        chance -= unseen.exactly(too_few, unseen.of_suit[SUITS[kept[0].suit]], draws)
    return chance


def _mix_in(chances: list[float], better: int, chance: float) -> None:
    if chance > 0:
        for each in range(better):
            chances[better] += chances[each] * chance
            chances[each] *= 1 - chance


def _improvements() -> tuple[tuple[int, int, float], ...]:
    """Grade before, grade after and chance, for a redraw that keeps the matching ranks or the top card.

    These are draw poker's usual odds with no cards on view. The rarest hands count as the next best.
    """
    high, pair, two_pairs, three, straight, _, full_house = list(Category)[:7]
    found: defaultdict[tuple[int, int], float] = defaultdict(float)
    for rank in RANKS:
        for before, after, chance in (
            (high, pair, 0.21), (high, three, 0.028), (high, straight, 0.01), (pair, three, 0.114),
            (pair, full_house, 0.013), (two_pairs, full_house, 0.085), (three, full_house, 0.104),
        ):  # fmt: skip
            found[grade(before, rank), grade(after, rank)] += chance
        for other in (other for other in RANKS if other != rank):
            found[grade(high, rank), grade(pair, other)] += 0.21 / 12
            found[grade(high, rank), grade(two_pairs, max(rank, other))] += 0.052 / 12
            found[grade(pair, rank), grade(two_pairs, max(rank, other))] += 0.16 / 12
    return tuple((before, after, chance) for (before, after), chance in found.items())


IMPROVEMENTS = _improvements()


def after_redraw(chances: list[float]) -> list[float]:
    """The chance of each grade, a beat later."""
    later = chances.copy()
    for before, after, chance in IMPROVEMENTS:
        later[before] -= chances[before] * chance
        later[after] += chances[before] * chance
    return later


def before_redraw(worths: list[float]) -> list[float]:
    """What each grade is worth, a beat earlier."""
    earlier = worths.copy()
    for before, after, chance in IMPROVEMENTS:
        earlier[before] += (worths[after] - worths[before]) * chance
    return earlier
