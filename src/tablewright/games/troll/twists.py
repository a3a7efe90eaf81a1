"""Fate events and reactions. Both are twists: a trigger, a chance, an effect, a limit and a line."""

from dataclasses import dataclass
from enum import StrEnum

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
