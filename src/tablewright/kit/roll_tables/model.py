"""A roll table and its die."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from tablewright.kit.dice import Dice
from tablewright.kit.errors import InputError, quoted
from tablewright.kit.spreadsheet.cells import DASHES

MOST_DICE = 20
MOST_FACES = 1_000_000
MOST_REROLLS = 1_000

DIE = re.compile(r"(?<![\w-])([0-9]{0,3})d([0-9]{1,9}|%)(?: ?([+-]) ?([0-9]{1,6})\b)?(?!\w)", re.IGNORECASE)


@dataclass(frozen=True)
class Die:
    """What a table is rolled with. With `digits`, the dice are read side by side, as for a d66."""

    sides: int
    count: int = 1
    bonus: int = 0
    digits: bool = False

    def __post_init__(self) -> None:
        if not (1 <= self.count <= MOST_DICE and 1 <= self.count * self.sides <= MOST_FACES):
            raise InputError(f"A table takes 1 to {MOST_DICE} dice, with 1 to {MOST_FACES:,} sides in all.")

    @classmethod
    def parse(cls, text: str) -> "Die":
        if not (found := DIE.fullmatch(text.strip().translate(DASHES))):
            raise InputError(
                f"{quoted(text)} is not a table's die. Give --die with one like d20, 2d6 or d8+1."
            )
        count, sides, sign, bonus = found.groups("")
        return cls(100 if sides == "%" else int(sides), int(count or 1), int(sign + bonus or 0))

    def __str__(self) -> str:
        if self.digits:
            return "d" + str(self.sides) * self.count
        return f"{self.count if self.count > 1 else ''}d{self.sides}{f'{self.bonus:+}' if self.bonus else ''}"

    @property
    def results(self) -> Sequence[int]:
        if self.digits:
            return [_side_by_side(faces) for faces in product(range(1, self.sides + 1), repeat=self.count)]
        return range(self.count + self.bonus, self.count * self.sides + self.bonus + 1)

    def roll(self, dice: Dice) -> int:
        if self.digits:
            return _side_by_side([dice.roll(self.sides) for _ in range(self.count)])
        return dice.total(self.count, self.sides) + self.bonus


@dataclass(frozen=True)
class Entry:
    low: int
    high: int
    text: str

    @property
    def span(self) -> str:
        return spell_span(self.low, self.high)


@dataclass(frozen=True)
class RollTable:
    """Its entries are in order and never overlap. A gap between them is rolled again."""

    name: str
    die: Die
    entries: tuple[Entry, ...]

    def entry_for(self, roll: int) -> Entry | None:
        at = bisect_right(self.entries, roll, key=lambda entry: entry.low)
        return self.entries[at - 1] if at and roll <= self.entries[at - 1].high else None

    def roll(self, dice: Dice) -> tuple[list[int], Entry]:
        """Every roll made, of which the last counts, and its entry."""
        rolls = []
        for _ in range(MOST_REROLLS):
            rolls.append(self.die.roll(dice))
            if entry := self.entry_for(rolls[-1]):
                return rolls, entry
        raise InputError(
            f"{MOST_REROLLS:,} rolls in a row fell in the gaps of {quoted(self.name)}. "
            "Fill them, or give a smaller --die."
        )


def spell_span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}-{high}" if low >= 0 else f"{low} to {high}"


def _side_by_side(faces: Sequence[int]) -> int:
    return int("".join(map(str, faces)))
