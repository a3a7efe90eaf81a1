"""What a balance report can ask of a game, beyond what it finds out for itself."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

Settings = TypeVar("Settings")
State = TypeVar("State")

NOBODY = -1


@dataclass(frozen=True, eq=False)
class Part(Generic[State]):
    """A card, an event or the like, as the opening states that put it to the test."""

    name: str
    without: State | None = None  # it is left out of the game
    held: State | None = None  # the first seat has it


@dataclass(frozen=True)
class Parts(Generic[State]):
    """Parts of one kind."""

    title: str
    parts: Sequence[Part[State]]
    holding: str = ""  # a sentence on what the first seat is given
    rivals: bool = False  # they should be about as good to hold, so one may be called dominant or dead


@dataclass(frozen=True, kw_only=True)
class Study(Generic[Settings, State]):
    """`leader` and `stalled` are compiled, like the rules."""

    result: str = ""  # the measure that says how the game went for everyone
    more_is_better: bool = True  # for the players
    length: str = ""  # the measure of how long it took
    leader: Callable[[State], int] | None = None  # the side that is ahead or has won, or NOBODY
    stalled: Callable[[State], bool] | None = None  # it ended only because the rules ran out of time
    stalling: str = "the rules call time"  # what happens then
    parts: Callable[[Settings], Iterable[Parts[State]]] = lambda settings: ()


def sole_best(scores: Sequence[int]) -> int:
    """The place of the highest score, if it is not shared.

    >>> sole_best([1, 5, 2]), sole_best([5, 5, 2]) == NOBODY
    (1, True)
    """
    best = max(scores)
    return scores.index(best) if scores.count(best) == 1 else NOBODY
