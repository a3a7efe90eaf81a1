"""The six boons and six detriments."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum


class Boon(IntEnum):
    FIRST_OFF_THE_MARK = 1
    DEEP_RESERVES = 2
    CLEAR_HEAD = 3
    HALE_AND_HEARTY = 4
    IN_FINE_FORM = 5
    KEEN_EDGE = 6


class Detriment(IntEnum):
    SLOW_TO_MEND = 1
    CAUGHT_NAPPING = 2
    ILL_OMEN = 3
    STORM_TOUCHED = 4
    LEADEN_LIMBS = 5
    RUNNING_ON_EMPTY = 6


@dataclass(frozen=True)
class Row:
    name: str
    rule: str
    flavour: str

    def __str__(self) -> str:
        return f"{self.name}: {self.rule}"


BOONS: Mapping[int, Row] = {
    Boon.FIRST_OFF_THE_MARK: Row(
        "First off the Mark",
        "+1 action point in the first turn of each combat",
        "You are moving before the first blade has left its sheath.",
    ),
    Boon.DEEP_RESERVES: Row(
        "Deep Reserves",
        "+1 mana die and +1 stamina die",
        "You reach for the bottom of the well, and there is more.",
    ),
    Boon.CLEAR_HEAD: Row(
        "Clear Head",
        "+1 die for each Mind or Spirit among the two skills",
        "Yesterday's riddles look like plain sense this morning.",
    ),
    Boon.HALE_AND_HEARTY: Row(
        "Hale and Hearty", "+20 maximum hit points", "A hot supper, a dry bed, and nobody on watch."
    ),
    Boon.IN_FINE_FORM: Row(
        "In Fine Form", "Brawn and Agility dice explode", "Walls seem lower lately, and doors thinner."
    ),
    Boon.KEEN_EDGE: Row(
        "Keen Edge", "reroll 1s on damage dice, once", "Even your glancing blows find something to bite."
    ),
}

DETRIMENTS: Mapping[int, Row] = {
    Detriment.SLOW_TO_MEND: Row(
        "Slow to Mend", "-1 health die", "The stitches hold, so long as nobody laughs."
    ),
    Detriment.CAUGHT_NAPPING: Row(
        "Caught Napping",
        "-1 action point in the first round of each combat",
        "Trouble keeps arriving while you look for your boots.",
    ),
    Detriment.ILL_OMEN: Row(
        "Ill Omen", "-1 die on a roll that uses Spirit", "The same crow has followed you for three days."
    ),
    Detriment.STORM_TOUCHED: Row(
        "Storm-Touched",
        "+1d6 damage taken from lightning, fire, ice or wind magic",
        "Candle flames lean towards you as you pass.",
    ),
    Detriment.LEADEN_LIMBS: Row(
        "Leaden Limbs",
        "-1 die on a roll that uses Agility or Brawn",
        "Somebody has surely been putting stones in your pack.",
    ),
    Detriment.RUNNING_ON_EMPTY: Row(
        "Running on Empty", "-1 mana die and -1 stamina die", "You spent tomorrow's strength, and here it is."
    ),
}

MOST_EFFECTS = 50


@dataclass(frozen=True)
class Effects:
    """The rows in force. One that is listed twice counts twice."""

    boons: tuple[int, ...] = ()
    detriments: tuple[int, ...] = ()
