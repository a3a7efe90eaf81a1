"""Fate events and reactions. Both are twists: a trigger, a chance, an effect, a limit and a line."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, StrEnum

CERTAIN = 3_603_600  # chances are out of this, which 100 and every number up to 16 divide


class When(StrEnum):
    # The rows of fate events
    TROLL_FUMBLES = "troll-1"
    PARTY_CURSED = "troll-20-or-party-1"
    PARTY_BLESSED = "party-20"
    # What the troll reacts to, as a stage ends
    LOW_HEALTH = "low-health"
    BEHIND = "behind"
    AHEAD = "ahead"
    PARTY_FIRST = "party-first"
    HEALING = "healing"
    BIG_HIT = "big-hit"
    SMALL_HIT = "small-hit"
    HEAVY_BLOW = "heavy-blow"
    NO_SHOWS = "no-shows"
    NEWCOMERS = "newcomers"
    STAGE = "stage"


class Does(StrEnum):
    # At once
    HURT_TROLL = "hurt-troll"
    WEAKEN_TROLL = "weaken-troll"
    SWARM = "swarm"
    STRIKE = "strike"
    HURT_PLAYER = "hurt-player"
    TAKE_ITEM = "take-item"
    FINE_WEAPON = "fine-weapon"
    HEAL_PARTY = "heal-party"
    GUARD = "guard"
    # For one stage: a fate event's own, or the one after a reaction
    HAMPER = "hamper"
    BLIND = "blind"
    SECOND_HIT = "second-hit"
    DISARM = "disarm"
    SICKEN = "sicken"
    HOSTAGE = "hostage"
    SWAP_ATTRIBUTES = "swap-attributes"
    SNACK = "snack"


ROWS = (When.TROLL_FUMBLES, When.PARTY_CURSED, When.PARTY_BLESSED)


class Takes(Enum):
    """What follows the word of a trigger or an effect: its pattern, and how to describe it."""

    NOTHING = (r"()()", "no number")
    COUNT = (r"([1-9][0-9]{0,5})()", "a number from 1 to 999999")
    POINTS = (
        r"([1-9][0-9]{0,5}$|[1-9]?[0-9]?(?=d))(?:d([1-9][0-9]?|100))?",
        "a number from 1 to 999999, or dice from 1d1 to 99d100",
    )
    PERCENT = (r"([1-9][0-9]?|100) ?%()", "a percentage from 1% to 100%")


TAKES: Mapping[When | Does, Takes] = {
    **dict.fromkeys([*When, *Does], Takes.PERCENT),
    **dict.fromkeys(
        [*ROWS, When.PARTY_FIRST, Does.TAKE_ITEM, Does.DISARM, Does.SWAP_ATTRIBUTES], Takes.NOTHING
    ),
    **dict.fromkeys([When.HEALING, When.NEWCOMERS, When.STAGE], Takes.COUNT),
    **dict.fromkeys([Does.HURT_TROLL, Does.WEAKEN_TROLL, Does.SWARM, Does.HURT_PLAYER], Takes.POINTS),
    **dict.fromkeys([Does.FINE_WEAPON, Does.HEAL_PARTY, Does.SICKEN], Takes.POINTS),
}


@dataclass(frozen=True)
class Trigger:
    when: When
    threshold: int = 0


@dataclass(frozen=True)
class Effect:
    does: Does
    amount: int = 0  # points or a percentage; with `sides`, a number of dice
    sides: int = 0


@dataclass(frozen=True)
class Twist:
    name: str
    triggers: tuple[Trigger, ...]  # any one will do
    chance: int  # out of CERTAIN
    effects: tuple[Effect, ...]  # one of them, at random
    limit: int  # times in a battle; 0 for no limit
    line: str

    def previewed(self) -> list[tuple[str, str]]:
        when = " or ".join(_written(it.when, it.threshold) for it in self.triggers)
        does = " or ".join(_written(it.does, it.amount, it.sides) for it in self.effects)
        limit = f", limit {self.limit}" if self.limit else ""
        return [(self.name, f"On {when}: {does}. Chance {self.chance / CERTAIN:.0%}{limit}. {self.line}")]


def _written(word: When | Does, number: int, sides: int = 0) -> str:
    """As its file has it."""
    if TAKES[word] is Takes.NOTHING:
        return word
    return f"{word} {number}{f'd{sides}' if sides else '%' * (TAKES[word] is Takes.PERCENT)}"
