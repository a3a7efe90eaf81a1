"""What a change to a campaign puts in the log. A public event holds nothing that players may not know."""

from collections.abc import Callable
from dataclasses import dataclass

from tablewright.games.clocks.campaign.state import Campaign, Clock, Consequence, Kind, Proposal, Visibility
from tablewright.kit import Event


@dataclass(frozen=True)
class News:
    event: Event
    public: bool  # or else for the GM alone


@dataclass(frozen=True)
class Change:
    campaign: Campaign
    news: tuple[News, ...] = ()

    def then(self, more: Callable[[Campaign], "Change"]) -> "Change":
        following = more(self.campaign)
        return Change(following.campaign, self.news + following.news)


@dataclass(frozen=True)
class ClockFace:
    """A clock as one viewer knows it."""

    name: str
    kind: Kind
    visibility: Visibility
    filled: int | None = None
    segments: int | None = None

    @classmethod
    def of(cls, clock: Clock, gm: bool) -> "ClockFace":
        if gm or clock.visibility is Visibility.PUBLIC:
            return cls(clock.name, clock.kind, clock.visibility, clock.filled, clock.segments)
        return cls(clock.name, clock.kind, clock.visibility)


@dataclass(frozen=True)
class Fortune:
    """A consequence as the party knows it. Its number is the GM's: gaps in those would betray secrets."""

    kind: Kind
    words: str  # empty until it is decided
    flavour: str
    nights: int | None
    id: int | None = None

    @classmethod
    def of(cls, consequence: Consequence, gm: bool = False) -> "Fortune":
        id = consequence.id if gm else None
        return cls(consequence.kind, consequence.words, consequence.flavour, consequence.nights, id)


@dataclass(frozen=True)
class ClockAdded(Event):
    clock: ClockFace


@dataclass(frozen=True)
class ClockChanged(Event):
    clock: ClockFace


@dataclass(frozen=True)
class ClockRemoved(Event):
    clock: ClockFace


@dataclass(frozen=True)
class TickProposed(Event):
    proposal: Proposal


@dataclass(frozen=True)
class TickDismissed(Event):
    proposal: Proposal


@dataclass(frozen=True)
class Ticked(Event):
    clock: str
    kind: Kind
    old: int
    new: int
    segments: int


@dataclass(frozen=True)
class Noted(Event):
    """The GM's word on how the attempt itself went."""

    text: str


@dataclass(frozen=True)
class Queued(Event):
    clock: str
    kind: Kind


@dataclass(frozen=True)
class Decided(Event):
    fortune: Fortune
    face: int | None  # the d6, if it was rolled


@dataclass(frozen=True)
class Started(Event):
    fortune: Fortune


@dataclass(frozen=True)
class Prolonged(Event):
    fortune: Fortune


@dataclass(frozen=True)
class Ended(Event):
    fortune: Fortune


@dataclass(frozen=True)
class NightEnded(Event):
    night: int
