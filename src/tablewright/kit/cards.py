"""The standard pack of 52 playing cards."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from tablewright.kit.errors import InputError, quoted
from tablewright.kit.narration import Line, Span, Tone, joined

JACK, QUEEN, KING, ACE = 11, 12, 13, 14
RANKS = range(2, ACE + 1)


class Suit(StrEnum):
    SPADES = "spades"
    HEARTS = "hearts"
    DIAMONDS = "diamonds"
    CLUBS = "clubs"

    @property
    def symbol(self) -> str:
        return _SYMBOLS[self][0]

    @property
    def red(self) -> bool:
        return self in (Suit.HEARTS, Suit.DIAMONDS)


_SYMBOLS = {Suit.SPADES: "♠♤s", Suit.HEARTS: "♥♡h", Suit.DIAMONDS: "♦♢d", Suit.CLUBS: "♣♧c"}
_FACES = {JACK: "J", QUEEN: "Q", KING: "K", ACE: "A"}
_SUIT_TYPED = {symbol: suit for suit, symbols in _SYMBOLS.items() for symbol in symbols}
_RANK_TYPED = {_FACES.get(rank, str(rank)).lower(): rank for rank in RANKS} | {"t": 10}
_EMOJI_STYLES = "\ufe0e\ufe0f"  # a phone's keyboard puts one of these after a suit


@dataclass(frozen=True)
class Card:
    rank: int  # 2 to 14: aces are high
    suit: Suit

    def __str__(self) -> str:
        return f"{_FACES.get(self.rank, self.rank)}{self.suit.symbol}"

    @classmethod
    def parse(cls, text: str) -> "Card":
        """A card as people type it.

        >>> [str(Card.parse(text)) for text in ("Ah", "10s", "TS", "q♦")]
        ['A♥', '10♠', '10♠', 'Q♦']
        """
        word = text.strip().rstrip(_EMOJI_STYLES).lower()
        rank, suit = word[:-1].strip(), word[-1:]
        if rank not in _RANK_TYPED or suit not in _SUIT_TYPED:
            raise InputError(
                f"{quoted(text)} is not a card. Give a rank (2 to 10, J, Q, K or A) "
                "and then a suit (s, h, d or c), as in Ah or 10s."
            )
        return cls(_RANK_TYPED[rank], _SUIT_TYPED[suit])

    @property
    def span(self) -> Span:
        """The card in its colour."""
        return (Tone.RED_CARD if self.suit.red else Tone.BLACK_CARD)(self)


PACK = tuple(Card(rank, suit) for suit in Suit for rank in RANKS)


def spread(cards: Iterable[Card]) -> Line:
    """Cards side by side, each in its colour."""
    return joined(card.span for card in cards)
