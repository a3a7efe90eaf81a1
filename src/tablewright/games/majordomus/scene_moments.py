"""What a scene asks, announces and shows. Every card is face up, so none of it is secret."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from tablewright.games.majordomus.scene_settings import Stakes
from tablewright.kit import Event, InputError, PickSome, quoted
from tablewright.kit.cards import Card, spread


class Beat(StrEnum):
    CONFLICT = "conflict"
    CLIMAX = "climax"
    RESOLUTION = "resolution"


@dataclass(frozen=True)
class Discard(PickSome):
    hand: Sequence[Card]
    draw_to: int  # the hand size, and one more for the holder of the advantage
    beat: Beat
    hands: Sequence[Sequence[Card]]  # every seat's
    discards: Sequence[Card]  # all were thrown face up
    waiting: Sequence[int]  # the seats that redraw after this one in this beat
    advantage: int | None
    sides: Sequence[int]  # empty when each seat is on its own

    @property
    def items(self) -> Sequence[Card]:
        return self.hand

    @property
    def no_show(self) -> int:
        return 0

    @property
    def prompt(self) -> str:
        return f"Discard which of {spread(self.hand)}? You then draw up to {self.draw_to} cards."

    def find(self, word: str) -> int:
        places = [str(place + 1) for place in range(len(self.hand))]
        if word in places:
            return places.index(word)
        if word.isdigit() or (card := Card.parse(word)) not in self.hand:
            raise InputError(
                f"{quoted(word)} is not in your hand, {spread(self.hand)}. "
                f"Name cards, or their places from 1 to {len(places)}, or say 'none' or 'all'."
            )
        return self.hand.index(card)


@dataclass(frozen=True)
class SceneCalled(Event):
    stakes: Stakes
    traits: Sequence[int]
    sides: Sequence[int]  # empty when each seat is on its own


@dataclass(frozen=True)
class BeatBegan(Event):
    beat: Beat


@dataclass(frozen=True)
class Discarded(Event):
    seat: int
    cards: Sequence[Card]


@dataclass(frozen=True)
class Reshuffled(Event):
    cards: int


@dataclass(frozen=True)
class Drew(Event):
    seat: int
    beat: Beat
    drawn: Sequence[Card]
    spare: Sequence[Card]  # those that did not make the best five
    hand: Sequence[Card]
    strength: int


@dataclass(frozen=True)
class BeatEnded(Event):
    beat: Beat
    hands: Sequence[Sequence[Card]]
    best: Sequence[int]  # the seats with the best hand
    narrator: int | None  # the one such seat; the resolution's is named by SceneWon instead


@dataclass(frozen=True)
class Cut(Event):
    seats: Sequence[int]
    cards: Sequence[Card]


@dataclass(frozen=True)
class SceneWon(Event):
    narrator: int  # the seat with the winning hand
    hand: Sequence[Card]
    winners: Sequence[int]  # all of its side
    losers: Sequence[int]
    stakes: Stakes


@dataclass(frozen=True)
class View:
    stakes: Stakes
    beat: Beat
    hands: Sequence[Sequence[Card]]
    sides: Sequence[int]
    advantage: int | None
    winner: int | None
    narrator: int | None  # the seat that last earned the narration
    deck: int
    discards: int
