"""Standard poker ranking, for hands of 1 to 8 cards.

A hand's strength is a number that reads in hexadecimal as its category and then the ranks of its best
five cards, the most telling first. Nines with an ace, a seven and a three are `0x1_99E73`. A missing card
is 0 and a low ace is 1, so comparing two strengths compares the hands.

A set of ranks is an integer too, with bit `n` set for rank `n`.
"""

from collections.abc import Sequence
from enum import IntEnum

from tablewright.kit.cards import ACE, Card, Suit

LOW_ACE = 1
LANES = {Suit.SPADES: 0, Suit.HEARTS: 15, Suit.DIAMONDS: 30, Suit.CLUBS: 45}  # four sets in one integer
ALL_RANKS = 0x7FFF
RANK_NAMES = dict(
    enumerate(
        ("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen",
         "king", "ace"),
        LOW_ACE,
    )
)  # fmt: skip


class Category(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIRS = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8


CATEGORY_NAMES = {each.value: each.name.lower().replace("_", " ") for each in Category}


def strength(cards: Sequence[Card]) -> int:
    """The strength of the best five of `cards`.

    >>> hex(strength([Card.parse(card) for card in "9s 3d Ah 9c 7h 2s".split()]))
    '0x199e73'
    """
    held = pairs = threes = fours = 0  # the ranks held at least once, twice, three times and four times
    for card in cards:
        rank = 1 << card.rank
        fours |= threes & rank
        threes |= pairs & rank
        pairs |= held & rank
        held |= rank
    flush = _flush(cards)

    if flush and (top := _straight(flush)):
        return Category.STRAIGHT_FLUSH << 20 | top * 0x11111 - 0x01234
    if fours:
        top = _highest(fours)
        return Category.FOUR_OF_A_KIND << 20 | top * 0x11110 | _highest(held ^ 1 << top)
    if threes and pairs.bit_count() > 1:
        top = _highest(threes)
        return Category.FULL_HOUSE << 20 | top * 0x11100 | _highest(pairs ^ 1 << top) * 0x11
    if flush:
        return Category.FLUSH << 20 | _digits(flush, 5)
    if top := _straight(held):
        return Category.STRAIGHT << 20 | top * 0x11111 - 0x01234
    if threes:
        return Category.THREE_OF_A_KIND << 20 | _highest(threes) * 0x11100 | _digits(held ^ threes, 2)
    if pairs.bit_count() > 1:
        top = _highest(pairs)
        second = _highest(pairs ^ 1 << top)
        kicker = _highest(held ^ 1 << top ^ 1 << second)
        return Category.TWO_PAIRS << 20 | top * 0x11000 | second * 0x110 | kicker
    if pairs:
        return Category.PAIR << 20 | _highest(pairs) * 0x11000 | _digits(held ^ pairs, 3)
    return Category.HIGH_CARD << 20 | _digits(held, 5)


def category(strength: int) -> int:
    """The `Category` of a hand of that strength."""
    return strength >> 20


def best_five(cards: Sequence[Card]) -> list[Card]:
    """The cards that give a hand its strength, the most telling first. Of two as good, the earlier."""
    value = strength(cards)
    suited = category(value) in (Category.FLUSH, Category.STRAIGHT_FLUSH)
    best: list[Card] = []
    passed = 0  # the places of the cards that are taken, or of the wrong suit
    if suited:
        by_suit = _by_suit(cards)
        passed = sum(1 << at for at, card in enumerate(cards) if not _five_of(by_suit, LANES[card.suit]))
    for place in range(min(len(cards), 5)):
        rank = _rank_at(value, place)
        for at, card in enumerate(cards):
            if card.rank == rank and not passed >> at & 1:
                best.append(card)
                passed |= 1 << at
                break
    return best


def hand_name(strength: int) -> str:
    """A hand as players call it.

    >>> hand_name(0x6_666DD), hand_name(0x4_54321), hand_name(0x0_E5400)
    ('a full house, sixes over kings', 'a straight to the five', 'ace high')
    """
    top = RANK_NAMES[_rank_at(strength, 0)]
    tops = _plural(top)
    others = _plural(RANK_NAMES.get(_rank_at(strength, 3), ""))
    return (
        f"{top} high",
        f"a pair of {tops}",
        f"two pairs, {tops} and {others}",
        f"three {tops}",
        f"a straight to the {top}",
        f"a flush, {top} high",
        f"a full house, {tops} over {others}",
        f"four {tops}",
        "a royal flush" if top == "ace" else f"a straight flush to the {top}",
    )[category(strength)]


def _plural(rank: str) -> str:
    return rank + ("es" if rank == "six" else "s")


def _rank_at(strength: int, place: int) -> int:
    digit = strength >> 4 * (4 - place) & 0xF
    return ACE if digit == LOW_ACE else digit


def _by_suit(cards: Sequence[Card]) -> int:
    lanes = 0
    for card in cards:
        lanes |= 1 << LANES[card.suit] + card.rank
    return lanes


def _five_of(by_suit: int, lane: int) -> int:
    """The ranks of one suit, if there are five or more."""
    ranks = by_suit >> lane & ALL_RANKS
    return ranks if ranks.bit_count() >= 5 else 0


def _flush(cards: Sequence[Card]) -> int:
    """The ranks of the suit that has five cards or more. Eight cards cannot hold two such."""
    by_suit = _by_suit(cards)
    return _five_of(by_suit, 0) | _five_of(by_suit, 15) | _five_of(by_suit, 30) | _five_of(by_suit, 45)


def _straight(ranks: int) -> int:
    """The top rank of the highest run of five, or 0."""
    ranks |= ranks >> ACE << LOW_ACE
    return _highest(ranks & ranks << 1 & ranks << 2 & ranks << 3 & ranks << 4)


def _highest(ranks: int) -> int:
    """The highest of `ranks`, or 0."""
    return (ranks >> 1).bit_length()


def _digits(ranks: int, count: int) -> int:
    """The `count` highest of `ranks`, one to a hexadecimal digit."""
    digits = 0
    for _ in range(count):
        top = _highest(ranks)
        digits = digits << 4 | top
        ranks &= ~(1 << top)
    return digits
