"""A game that is all secrets: each seat is told a password, the GM another, and bids are sealed."""

from dataclasses import dataclass

from tablewright.kit import GM, Event, Game, Question, Table, file, measure, number


@dataclass(frozen=True)
class Settings:
    players: int = number("How many bid.", 1, 9, default=2)
    reserve: int | None = file("Its length is added to the total.", lambda upload: len(upload.data))
    shares: int = number("The total is divided by it.", 0, 9, default=1)


@dataclass
class Auction:
    rules: Settings
    total: int = -1


@dataclass(frozen=True)
class Bid(Question[int]):
    options = (10, 20, 30)


@dataclass(frozen=True)
class Password(Event):
    number: int


@dataclass(frozen=True)
class Outcome:
    total: int = measure("The bids, added up.")


def sell(auction: Auction, table: Table) -> None:
    seats = range(auction.rules.players)
    table.tell(GM, Password(7999))
    for seat in seats:
        table.tell(seat, Password(7000 + seat))
    bids = table.ask_all([Bid(seat) for seat in seats])
    auction.total = (sum(bids) + (auction.rules.reserve or 0)) // auction.rules.shares


AUCTION = Game(
    name="auction", summary="Sealed bids.", settings=Settings, setup=Auction, step=sell,
    over=lambda auction: auction.total >= 0, outcome=lambda auction: Outcome(auction.total),
    seats=lambda auction: auction.rules.players,
)  # fmt: skip
