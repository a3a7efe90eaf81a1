"""What a Majordomus character is made of: a trait for each suit, and three tracks of harm."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from tablewright.kit import Number, choice, number, setting
from tablewright.kit.cards import Suit

SCORE = Number(-2, 2)
MOST_LUCK = 99
MOST_EXPERIENCE = 9999


class Trait(StrEnum):
    MUSCLE = "muscle"
    HEART = "heart"
    BALANCE = "balance"
    BRAINS = "brains"


class Track(StrEnum):
    WOUNDS = "wounds"
    STRESS = "stress"
    FATIGUE = "fatigue"


TRAITS = {
    Suit.SPADES: Trait.MUSCLE,
    Suit.HEARTS: Trait.HEART,
    Suit.DIAMONDS: Trait.BALANCE,
    Suit.CLUBS: Trait.BRAINS,
}
SUITS = {trait: suit for suit, trait in TRAITS.items()}


class Wounds(StrEnum):
    UNHURT = "unhurt"
    SCRATCHED = "scratched"
    ACHING = "aching"
    WOUNDED = "wounded"
    DOWN = "down"
    OUT = "out"
    DEAD = "dead"


class Stress(StrEnum):
    CALM = "calm"
    UNEASY = "uneasy"
    WORRIED = "worried"
    FEARFUL = "fearful"
    STRESSED_OUT = "stressed-out"
    PASSED_OUT = "passed-out"
    DEAD = "dead"


class Fatigue(StrEnum):
    RESTED = "rested"
    WINDED = "winded"
    TIRED = "tired"
    FATIGUED = "fatigued"
    EXHAUSTED = "exhausted"
    PASSED_OUT = "passed-out"
    DEAD = "dead"


def _score(trait: Trait) -> Any:
    return setting(SCORE, f"{trait.title()}, the trait of {SUITS[trait]}.", 0)


@dataclass(frozen=True)
class Character:
    muscle: int = _score(Trait.MUSCLE)
    heart: int = _score(Trait.HEART)
    balance: int = _score(Trait.BALANCE)
    brains: int = _score(Trait.BRAINS)
    luck: int = number("Points that each replace a failed card.", 0, MOST_LUCK, default=0)
    experience: int = number("Points earned.", 0, MOST_EXPERIENCE, default=0)
    wounds: Wounds = choice("How hurt the character is.", Wounds.UNHURT)
    stress: Stress = choice("How shaken the character is.", Stress.CALM)
    fatigue: Fatigue = choice("How worn out the character is.", Fatigue.RESTED)

    def score(self, trait: Trait) -> int:
        score: int = getattr(self, trait)
        return score

    def state(self, track: Track) -> StrEnum:
        state: StrEnum = getattr(self, track)
        return state
