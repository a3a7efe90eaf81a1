"""What a check is made with. The other games take these settings in whole."""

from dataclasses import dataclass
from enum import Enum

from tablewright.games.wod.notation import DOTS, Effect
from tablewright.kit import InputError, Text, choice, group, many, number, switch

WILLPOWER_DICE = 3
LARGEST_POOL = 300
MOST_EFFECTS = 20


class _EffectText(Text):
    def in_words(self, typed: str) -> str:
        return " ".join(typed.rsplit(":", 1))


EFFECT = _EffectText(Effect.parse, f"NAME:±N, with N from {DOTS.allowed}")


class Source(Enum):
    DICE = "dice"
    CARDS = "cards"


class Again(Enum):
    TEN = "10"
    NINE = "9"
    EIGHT = "8"
    NONE = "none"


class Edition(Enum):
    FIRST = "1"
    SECOND = "2"


@dataclass(frozen=True)
class Pool:
    pool: int = number("Dots in the pool, before any modifier.", DOTS.low, DOTS.high)
    effect: tuple[Effect, ...] = many("A status effect, such as wounded:-2.", EFFECT, 0, MOST_EFFECTS, ())
    willpower: bool = switch(f"Spend willpower for +{WILLPOWER_DICE}.", once=True)
    resist: int = number("The defender's trait, which is subtracted.", 0, DOTS.high, default=0)

    def __post_init__(self) -> None:
        if self.size > LARGEST_POOL:
            raise InputError(
                f"The modifiers bring the pool to {self.size}, past the limit of {LARGEST_POOL}. Lower them."
            )

    @property
    def size(self) -> int:
        effects = sum(effect.dice for effect in self.effect)
        return self.pool + effects + (WILLPOWER_DICE if self.willpower else 0) - self.resist


@dataclass(frozen=True)
class CheckSettings:
    pool: Pool = group(Pool)
    helper: tuple[int, ...] = many("A helper's pool: their successes become your dice.", DOTS, 0, 10, ())
    source: Source = choice("Ten-sided dice, or 40 cards: four each of 1 to 10.", Source.DICE)
    cycles: int | None = number(
        "Cards only: how many waves of redraws get a reshuffled deck (1 if left out).", 0, 100, default=None
    )
    again: Again = choice("The lowest face that earns a redraw.", Again.TEN)
    rote: bool = switch("Redraw each failure of the first draw, once.")
    ones_subtract: bool = switch("Each 1 that earned no redraw removes a success.")
    advanced: bool = switch("Make the check twice and keep the higher total.")
    edition: Edition = choice("In edition 1, a chance draw's 10 is redrawn.", Edition.SECOND)

    def __post_init__(self) -> None:
        if self.cycles is not None and self.source is Source.DICE:
            raise InputError(
                "Cycles reshuffle a deck, so they do not go with dice. Leave them out, or set the same "
                "side's source to cards."
            )
