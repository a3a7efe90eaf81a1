"""A campaign as it is saved. It holds the GM's secrets: players get a `view`."""

from dataclasses import dataclass
from enum import StrEnum

from tablewright.games.clocks.effects import BOONS, DETRIMENTS, Effects
from tablewright.kit import InputError, unknown


class Kind(StrEnum):
    GOOD = "good"
    BAD = "bad"

    @property
    def brings(self) -> str:
        return "boon" if self is Kind.GOOD else "detriment"


TABLES = {Kind.GOOD: BOONS, Kind.BAD: DETRIMENTS}


class Visibility(StrEnum):
    PUBLIC = "public"
    PROGRESS_HIDDEN = "progress-hidden"  # players know of the clock, but not how full it is
    GM_ONLY = "gm-only"


@dataclass(frozen=True)
class Clock:
    name: str
    kind: Kind
    segments: int
    visibility: Visibility = Visibility.PUBLIC
    filled: int = 0

    @property
    def full(self) -> bool:
        return self.filled == self.segments


@dataclass(frozen=True)
class Proposal:
    """The tick that a check has earned, until the GM accepts, moves or dismisses it."""

    id: int
    kind: Kind
    clock: str | None  # None when no clock of that kind had room
    check: str  # who rolled what, in words


@dataclass(frozen=True)
class Consequence:
    """A boon or a detriment for the whole party."""

    id: int
    kind: Kind
    clock: str = ""  # the clock that queued it, if one did
    secret: bool = False  # players learn of it only when it starts
    row: int | None = None  # a row of the rulebook's table, which takes effect by itself
    text: str = ""  # or else the GM's words
    nights: int | None = 1  # the game nights that it has yet to last; None until it is ended by hand

    @property
    def decided(self) -> bool:
        return self.row is not None or bool(self.text)

    @property
    def words(self) -> str:
        return self.text if self.row is None else str(TABLES[self.kind][self.row])

    @property
    def flavour(self) -> str:
        return "" if self.row is None else TABLES[self.kind][self.row].flavour


@dataclass(frozen=True)
class Campaign:
    night: int = 1
    clocks: tuple[Clock, ...] = ()
    proposals: tuple[Proposal, ...] = ()
    queued: tuple[Consequence, ...] = ()
    in_force: tuple[Consequence, ...] = ()
    next_id: int = 1  # of a proposal or a consequence

    @property
    def effects(self) -> Effects:
        """The rows in force, for checks, sheets and damage."""

        def rows(kind: Kind) -> tuple[int, ...]:
            return tuple(each.row for each in self.in_force if each.kind is kind and each.row is not None)

        return Effects(rows(Kind.GOOD), rows(Kind.BAD))

    def find_clock(self, name: str) -> Clock | None:
        key = " ".join(name.split()).casefold()
        return next((clock for clock in self.clocks if clock.name.casefold() == key), None)

    def clock(self, name: str) -> Clock:
        if clock := self.find_clock(name):
            return clock
        raise unknown("clock", name, [each.name for each in self.clocks])

    def consequence(self, id: int) -> Consequence:
        known = {each.id: each for each in (*self.queued, *self.in_force)}
        if id not in known:
            raise unknown("boon or detriment numbered", id, map(str, known))
        return known[id]

    def proposal(self, id: int | None = None) -> Proposal:
        """The proposal of that number, or else the one that has waited longest."""
        if not self.proposals:
            raise InputError("No check is waiting for its tick. Tick a clock by hand instead.")
        for proposal in self.proposals:
            if id in (None, proposal.id):
                return proposal
        raise unknown("proposed tick numbered", id, [str(each.id) for each in self.proposals])
