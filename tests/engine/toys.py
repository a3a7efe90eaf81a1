"""Small games whose right answers can be worked by hand."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tablewright.engine.catalog import find_game
from tablewright.kit import Event, Game, Question, measure

PIG = find_game(str(Path(__file__).parents[2] / "examples" / "pig.py"))


@dataclass(frozen=True)
class NoSettings:
    pass


@dataclass
class Sum:
    total: int = 0
    steps: int = 0
    done: bool = False


@dataclass(frozen=True)
class Total:
    total: int = measure("The total.")


def summing(step, **more):
    """A game that is `step`, until that says it is done."""

    def setup(settings) -> Sum:
        return Sum()

    return Game(
        name="toy", summary="", settings=NoSettings, setup=setup, step=step,
        over=lambda state: state.done, outcome=lambda state: Total(state.total), **more,
    )  # fmt: skip


@dataclass
class Auction:
    coins: list[int] = field(default_factory=lambda: [3, 3])
    rounds: int = 0
    paid: int = 0


@dataclass(frozen=True)
class Bid(Question[int]):
    coins: int

    @property
    def options(self) -> Sequence[int]:
        return range(self.coins + 1)

    @property
    def no_show(self):
        return 0


@dataclass(frozen=True)
class Paid(Event):
    coins: int


def open_auction(settings) -> Auction:
    return Auction()


def bid(auction, table):
    bids = table.ask_all([Bid(seat, coins) for seat, coins in enumerate(auction.coins)])
    for seat, coins in enumerate(bids):
        auction.coins[seat] -= coins
        table.tell(seat, Paid(coins))
    auction.paid += sum(bids)
    auction.rounds += 1


def join(auction):
    auction.coins.append(1)
    return len(auction.coins) - 1


AUCTION = Game(
    name="auction", summary="", settings=NoSettings, setup=open_auction, step=bid, join=join,
    over=lambda auction: auction.rounds == 2, outcome=lambda auction: Total(auction.paid),
    seats=lambda auction: len(auction.coins),
)  # fmt: skip
