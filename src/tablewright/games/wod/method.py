"""How draws are read. Play and the closed forms both count by this."""

from collections.abc import Sequence
from dataclasses import dataclass

from tablewright.games.wod.settings import Again, CheckSettings, Edition, Source

SIDES = 10
COPIES = 4  # of each face in the deck
DECK = tuple(face for face in range(1, SIDES + 1) for _ in range(COPIES))
TARGET = 8
EXCEPTIONAL = 5
DRAMATIC = -1  # the total of a dramatic failure

# The kinds of face. Draws are counted by kind, in this order.
KINDS = AGAIN, HIT, BOTCH, MISS = range(4)


@dataclass(frozen=True)
class Method:
    kinds: tuple[int, ...]  # of the faces 1 to 10
    cards: bool
    cycles: int
    rote: bool
    chance: bool

    @property
    def endless(self) -> bool:
        """Only dice can earn agains for ever: a deck runs out of them."""
        return not self.cards and AGAIN in self.kinds

    @property
    def deck(self) -> tuple[int, ...]:
        """How many cards of each kind a full deck has."""
        return tuple(COPIES * self.kinds.count(kind) for kind in KINDS)

    def read(self, found: Sequence[int], first: bool) -> tuple[int, int]:
        """What draws of these kinds add to the count, and how many rote redraws they earn."""
        hits, botches = found[AGAIN] + found[HIT], found[BOTCH]
        rote = self.rote and first
        if self.chance:  # a first 1 is dramatic and stands; a later 1 is a plain miss
            return hits - (botches if first else 0), found[MISS] if rote else 0
        if rote:
            return hits, botches + found[MISS]
        return hits - botches, 0

    def total(self, count: int) -> int:
        return count if self.chance else max(count, 0)


@dataclass(frozen=True)
class Methods:
    """The two ways that someone may have to roll."""

    ordinary: Method
    chance: Method

    def for_pool(self, pool: int) -> Method:
        return self.ordinary if pool > 0 else self.chance


def only(kind: int) -> list[int]:
    """A single draw, counted by kind."""
    return [int(each == kind) for each in KINDS]


def methods(settings: CheckSettings) -> Methods:
    cards = settings.source is Source.CARDS
    cycles = 0 if not cards else 1 if settings.cycles is None else settings.cycles
    again = SIDES + 1 if settings.again is Again.NONE else int(settings.again.value)
    one = BOTCH if settings.ones_subtract else MISS
    ordinary = (one, *(AGAIN if n >= again else HIT if n >= TARGET else MISS for n in range(2, SIDES + 1)))
    chance = (BOTCH, *[MISS] * (SIDES - 2), AGAIN if settings.edition is Edition.FIRST else HIT)
    return Methods(
        ordinary=Method(ordinary, cards, cycles, settings.rote, chance=False),
        chance=Method(chance, cards, cycles, settings.rote, chance=True),
    )
