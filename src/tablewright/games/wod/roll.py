"""One pool of dice or cards, drawn wave by wave until no redraw is owed."""

from dataclasses import dataclass
from enum import Enum

from tablewright.games.wod.method import AGAIN, DECK, Method
from tablewright.kit import Event, Table


class Why(Enum):
    FIRST = "first"
    ROTE = "rote"
    AGAIN = "again"


@dataclass(frozen=True)
class Drew(Event):
    why: Why
    faces: tuple[int, ...]
    method: Method


@dataclass(frozen=True)
class Reshuffled(Event):
    ran_out: bool


@dataclass
class Roll:
    method: Method
    deck: list[int]
    cycles: int  # reshuffles still to come
    first_draws: int  # these three are the next wave
    rote_redraws: int = 0
    agains: int = 0
    count: int = 0  # successes, less the 1s that count against them

    @property
    def done(self) -> bool:
        return self.first_draws + self.rote_redraws + self.agains == 0


def first_draws(pool: int) -> int:
    """A pool of zero or less still gets its chance draw."""
    return max(pool, 1)


def begin_roll(method: Method, pool: int) -> Roll:
    roll = Roll(method, [], method.cycles, first_draws(pool))
    if method.cards:
        roll.deck.extend(DECK)
    return roll


def draw_wave(roll: Roll, table: Table) -> None:
    first, rote_redraws, agains = roll.first_draws, roll.rote_redraws, roll.agains
    roll.first_draws = roll.rote_redraws = roll.agains = 0
    if first == 0 and roll.cycles > 0:
        roll.cycles -= 1
        reshuffle(roll, table)
    draw(roll, first, Why.FIRST, table)
    draw(roll, rote_redraws, Why.ROTE, table)
    draw(roll, agains, Why.AGAIN, table)


def draw(roll: Roll, owed: int, why: Why, table: Table) -> None:
    method = roll.method
    while owed > 0:
        if method.cards:
            if not roll.deck:
                reshuffle(roll, table)
            drawn = min(owed, len(roll.deck))
            found = table.draw_kinds(roll.deck, drawn, method.kinds)
        else:
            drawn = owed
            found = table.roll_kinds(drawn, method.kinds)
        table.say(Drew(why, table.shown(drawn), method))
        gained, rote_redraws = method.read(found, why is Why.FIRST)
        roll.count += gained
        roll.rote_redraws += rote_redraws
        roll.agains += found[AGAIN]
        owed -= drawn


def reshuffle(roll: Roll, table: Table) -> None:
    table.say(Reshuffled(ran_out=not roll.deck))
    roll.deck = list(DECK)
