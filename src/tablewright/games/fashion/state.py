"""A game in progress."""

from dataclasses import dataclass, field
from enum import Enum

from tablewright.games.fashion.cards import Card, add_up
from tablewright.games.fashion.rounds import Breakdown, Judge, Kind
from tablewright.games.fashion.settings import Settings
from tablewright.kit import Deck


class Phase(Enum):
    DEAL = "deal"
    REVEAL = "reveal"
    CHOOSE = "choose"  # all at once, in a hidden round
    PLAY = "play"
    RESOLVE = "resolve"


@dataclass
class Turn:
    """What a player has left to do this round."""

    plays: int = 0
    draws: int = 0
    may_redraw: bool = False
    must_play: bool = False
    may_play_aside: bool = False


@dataclass
class Voyage:
    rules: Settings
    deck: Deck[Card]
    # A round is drawn as a kind and then a card of that kind. The odds are those of shuffling `each` of
    # both lists together, and there is no secret selection to keep.
    kinds: list[Kind]
    judges: list[Judge]
    breakdowns: list[Breakdown]
    # By seat
    hands: list[list[Card]]
    tables: list[list[Card]]
    scores: list[int]
    turns: list[Turn]

    seen: list[Judge | Breakdown] = field(default_factory=list)  # this round's card is the last
    phase: Phase = Phase.DEAL
    hidden: bool = False
    threshold: int = 0
    turns_taken: int = 0
    failures: int = 0

    @property
    def round(self) -> int:
        return len(self.seen)

    def from_marker(self, places: int) -> int:
        """The seat that many places after the marker, which starts at the first and moves on each round."""
        return (max(self.round - 1, 0) + places) % self.rules.players

    @property
    def given(self) -> list[int]:
        """What each seat's table gives to a repair."""
        return [self.rules.crew.repair_from(add_up(shown)) for shown in self.tables]

    @property
    def repair(self) -> int:
        return sum(self.given)

    @property
    def needed(self) -> int:
        """The least Repair that passes."""
        return self.threshold + 1 if self.rules.must_exceed else self.threshold

    @property
    def crashed(self) -> bool:
        return self.failures >= self.rules.failures


def setup(rules: Settings) -> Voyage:
    seats = range(rules.players)
    return Voyage(
        rules,
        deck=Deck([card for card in rules.deck for _ in range(card.count)]),
        kinds=[*Kind] * rules.each,
        judges=[judge for judge in rules.round_deck.judges for _ in range(judge.count)],
        breakdowns=[card for card in rules.round_deck.breakdowns for _ in range(card.count)],
        hands=[[] for _ in seats],
        tables=[[] for _ in seats],
        scores=[0 for _ in seats],
        turns=[Turn() for _ in seats],
    )
