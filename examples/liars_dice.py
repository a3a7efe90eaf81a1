"""Liar's Dice: bid on how many of a face lie under all the cups, or call the last bidder a liar."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tablewright.kit import Cast, Dice, Event, Game, Line, Question, RandomBot, Table, line, measure, number

FACES = range(1, 7)


@dataclass(frozen=True)
class Settings:
    players: int = number("How many play.", 2, 6, default=2)
    dice: int = number("The dice that each starts with.", 1, 5, default=3)


@dataclass
class Cups:
    dice: list[int]  # how many each seat has left
    seat: int = 0


@dataclass(frozen=True, order=True)
class Bid:
    count: int
    face: int

    def __str__(self) -> str:
        return f"{self.count}x{self.face}"


@dataclass(frozen=True)
class BidOrCall(Question[Bid | None]):
    """A higher bid, or None to call."""

    cup: Sequence[int]
    unseen: int
    last: Bid | None

    @property
    def options(self) -> Sequence[Bid | None]:
        bids = [Bid(count + 1, face) for count in range(len(self.cup) + self.unseen) for face in FACES]
        return [None, *(bid for bid in bids if bid > self.last)] if self.last else bids

    @property
    def prompt(self) -> str:
        return f"You have {' '.join(map(str, self.cup))}, and {self.unseen} more are hidden. Your bid?"

    def label(self, option: Bid | None) -> str:
        return str(option or "liar")


@dataclass(frozen=True)
class Raised(Event):
    seat: int
    bid: Bid


@dataclass(frozen=True)
class Called(Event):
    seat: int
    found: int
    loser: int


@dataclass(frozen=True)
class Outcome:
    win: Sequence[bool] = measure("The seat was the last with dice.")


def setup(settings: Settings) -> Cups:
    return Cups([settings.dice] * settings.players)


def next_seat(cups: Cups, seat: int) -> int:
    seats = len(cups.dice)
    return next(other % seats for other in range(seat + 1, seat + seats + 1) if cups.dice[other % seats])


def play_round(cups: Cups, table: Table) -> None:
    rolled = [sorted(table.roll(6) for _ in range(count)) for count in cups.dice]
    seat = bidder = cups.seat
    last = None
    while bid := table.ask(BidOrCall(seat, rolled[seat], sum(cups.dice) - cups.dice[seat], last)):
        table.say(Raised(seat, bid))
        last, bidder, seat = bid, seat, next_seat(cups, seat)
    assert last  # the first player cannot call
    found = sum(cup.count(last.face) for cup in rolled)
    loser = seat if found >= last.count else bidder
    table.say(Called(seat, found, loser))
    cups.dice[loser] -= 1
    cups.seat = loser if cups.dice[loser] else next_seat(cups, loser)


def margin(question: BidOrCall, bid: Bid) -> float:
    """How many more of the face there should be than the bid claims."""
    return question.cup.count(bid.face) + question.unseen / 6 - bid.count


@dataclass(frozen=True)
class Sceptic:
    """Calls any bid that looks too high, and otherwise makes the safest one."""

    def bid_or_call(self, question: BidOrCall, dice: Dice) -> Bid | None:
        if question.last and margin(question, question.last) < -0.5:
            return None
        return max(
            (bid for bid in question.options if bid), key=lambda bid: margin(question, bid), default=None
        )


def narrate(event: Event, cast: Cast) -> Iterator[Line]:
    match event:
        case Raised(seat, bid):
            yield line(cast[seat], f" bids {bid}.")
        case Called(seat, found, loser):
            yield line(cast[seat], f" calls, and the cups show {found}. ", cast[loser], " loses a die.")


LIARS_DICE = Game(
    name="liars-dice",
    summary="Bid higher or call the bluff; the last with dice wins.",
    settings=Settings,
    setup=setup,
    step=play_round,
    over=lambda cups: sum(count > 0 for count in cups.dice) == 1,
    outcome=lambda cups: Outcome([count > 0 for count in cups.dice]),
    seats=lambda cups: len(cups.dice),
    bots={"sceptic": Sceptic(), "random": RandomBot()},
    narrate=narrate,
    finite=lambda settings: True,
    examples=({"dice": 1}, {}),
)
