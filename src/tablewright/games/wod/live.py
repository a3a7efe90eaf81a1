"""The one-card draw of live games: a card from 1 to 10, plus the pool."""

from dataclasses import dataclass

from tablewright.games.wod.method import SIDES
from tablewright.games.wod.settings import Pool
from tablewright.kit import Event, Table, group, measure, number


@dataclass(frozen=True)
class LiveSettings:
    pool: Pool = group(Pool)
    base: int = number("The score that makes one success.", 1, 100, default=8)
    step: int = number("How much more makes each further success.", 1, 100, default=3)


@dataclass
class Draw:
    settings: LiveSettings
    cards: int = 0  # their sum
    total: int = 0
    done: bool = False


@dataclass(frozen=True)
class Outcome:
    total: int = measure("Successes.")
    success: bool = measure("At least one success.")


@dataclass(frozen=True)
class DrawBegan(Event):
    settings: LiveSettings


@dataclass(frozen=True)
class CardDrawn(Event):
    face: int
    first: bool


@dataclass(frozen=True)
class Scored(Event):
    cards: int
    pool: int
    total: int


def step(draw: Draw, table: Table) -> None:
    first = draw.cards == 0
    if first:
        table.say(DrawBegan(draw.settings))
    face = table.roll(SIDES)  # every draw is from all ten cards
    table.say(CardDrawn(face, first))
    draw.cards += face
    draw.done = face != SIDES
    if draw.done and not (first and face == 1):
        pool = draw.settings.pool.size
        draw.total = successes(draw.cards + pool, draw.settings)
        table.say(Scored(draw.cards, pool, draw.total))


def successes(score: int, settings: LiveSettings) -> int:
    return 0 if score < settings.base else 1 + (score - settings.base) // settings.step


def setup(settings: LiveSettings) -> Draw:
    return Draw(settings)


def over(draw: Draw) -> bool:
    return draw.done


def outcome(draw: Draw) -> Outcome:
    return Outcome(draw.total, success=draw.total > 0)
