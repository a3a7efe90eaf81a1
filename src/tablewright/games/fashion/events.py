"""What happens on a voyage."""

from collections.abc import Sequence
from dataclasses import dataclass

from tablewright.games.fashion.cards import Card, Totals
from tablewright.games.fashion.rounds import Breakdown, Judge
from tablewright.kit import Event


@dataclass(frozen=True)
class Boarded(Event):
    players: int
    rounds: int
    failures_to_crash: int


@dataclass(frozen=True)
class Received(Event):
    """Told to its seat alone."""

    seat: int
    cards: Sequence[Card]


@dataclass(frozen=True)
class Drew(Event):
    seat: int
    count: int


@dataclass(frozen=True)
class Reshuffled(Event):
    cards: int


@dataclass(frozen=True)
class RanOut(Event):
    seat: int


@dataclass(frozen=True)
class Revealed(Event):
    round: int
    rounds: int
    card: Judge | Breakdown
    needed: int
    repair: int
    first: int
    hidden: bool


@dataclass(frozen=True)
class Played(Event):
    seat: int
    card: Card
    aside: bool
    discarded: Sequence[Card]


@dataclass(frozen=True)
class Passed(Event):
    seat: int


@dataclass(frozen=True)
class Redrew(Event):
    seat: int
    discarded: int


@dataclass(frozen=True)
class Exhausted(Event):
    """A turn was stopped at its limit."""

    seat: int
    moves: int


@dataclass(frozen=True)
class Judged(Event):
    judge: Judge
    totals: Sequence[Totals]
    scores: Sequence[int]


@dataclass(frozen=True)
class Repaired(Event):
    round: int
    given: Sequence[int]
    needed: int
    failures_before: int
    failures: int
    failures_to_crash: int


@dataclass(frozen=True)
class Ended(Event):
    crashed: bool
    scores: Sequence[int]
