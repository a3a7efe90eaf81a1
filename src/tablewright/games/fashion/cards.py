"""Manoeuvres, and what they do to one player's table."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Annotated

from tablewright.kit import Number

MOST_CARDS = 2000
AMOUNT = Number(-99, 99)
Amount = Annotated[int, AMOUNT]
Copies = Annotated[int, Number(0, MOST_CARDS)]


class Stat(Enum):
    STYLE = "style"
    REPAIR = "repair"
    GRIME = "grime"


class Verb(Enum):
    CLEAR = "clear"
    AGAIN = "again"
    DRAW = "draw"
    STYLE = "style"
    REPAIR = "repair"


@dataclass(frozen=True)
class Stats:
    style: int
    repair: int
    grime: int

    def of(self, stat: Stat) -> int:
        return self.style if stat is Stat.STYLE else self.repair if stat is Stat.REPAIR else self.grime


@dataclass(frozen=True)
class Condition:
    stat: Stat
    least: int

    def __str__(self) -> str:
        return f"{self.stat.value} >= {self.least}"


def holds(condition: Condition | None, printed: Stats) -> bool:
    return condition is None or printed.of(condition.stat) >= condition.least


@dataclass(frozen=True)
class Clause:
    """One part of an effect. Its `str` is the way that a deck file spells it."""

    verb: Verb
    amount: int = 0
    condition: Condition | None = None

    def __str__(self) -> str:
        amounts = {Verb.CLEAR: "", Verb.AGAIN: "", Verb.DRAW: f" {self.amount}"}
        action = self.verb.value + amounts.get(self.verb, f" {self.amount:+}")
        return f"{action} if {self.condition}" if self.condition else action


@dataclass(frozen=True)
class Card:
    """A kind of manoeuvre, of which the deck holds `count`."""

    name: str
    style: Amount = 0
    repair: Amount = 0
    grime: Amount = 0
    effect: tuple[Clause, ...] = ()
    text: str = ""
    count: Copies = 1

    @property
    def pure(self) -> bool:
        return self.style == 0 and self.repair == 0 and self.grime == 0

    def __str__(self) -> str:
        return self.name.replace(",", "")  # as `--draws` names it, between commas


@dataclass(frozen=True)
class Totals:
    """What a table adds up to: the numbers on its cards, and those with its lasting effects."""

    printed: Stats
    style: int
    repair: int

    @property
    def grime(self) -> int:
        return self.printed.grime


@dataclass(frozen=True)
class Gains:
    """What an effect leaves its player to do."""

    draws: int
    plays: int


def printed_on(shown: Sequence[Card]) -> Stats:
    style = repair = grime = 0
    for card in shown:
        style += card.style
        repair += card.repair
        grime += card.grime
    return Stats(style, repair, grime)


def add_up(shown: Sequence[Card]) -> Totals:
    printed = printed_on(shown)
    style, repair = printed.style, printed.repair
    for card in shown:
        for clause in card.effect:
            if clause.verb is Verb.STYLE and holds(clause.condition, printed):
                style += clause.amount
            elif clause.verb is Verb.REPAIR and holds(clause.condition, printed):
                repair += clause.amount
    return Totals(printed, style, repair)


def lay(card: Card, shown: list[Card], table_size: int, discards: list[Card]) -> Gains:
    """Add a card to a table, which lists its oldest first. The oldest leaves a full one before any effect."""
    shown.append(card)
    if len(shown) > table_size:
        discards.append(shown.pop(0))
    return _take_effect(card, shown, 1, discards)


def lay_aside(card: Card, shown: list[Card], discards: list[Card]) -> Gains:
    """Play a pure-effect card straight to the discard pile."""
    discards.append(card)
    return _take_effect(card, shown, 0, discards)


def _take_effect(card: Card, shown: list[Card], kept_by_clear: int, discards: list[Card]) -> Gains:
    draws = plays = 0
    for clause in card.effect:
        if not holds(clause.condition, printed_on(shown)):
            continue
        if clause.verb is Verb.CLEAR:
            while len(shown) > kept_by_clear:
                discards.append(shown.pop(0))
        elif clause.verb is Verb.AGAIN:
            plays += 1
        elif clause.verb is Verb.DRAW:
            draws += clause.amount
    return Gains(draws, plays)
