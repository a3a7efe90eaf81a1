"""Rolling on a roll table, with any dice that its result holds."""

import re
from dataclasses import dataclass

from tablewright.games import dice as notation
from tablewright.kit import Dice, InputError, Line, Tone, line, quoted
from tablewright.kit.roll_tables import Entry, RollTable

MOST_DICE_IN_RESULT = 1_000

# Only notation that cannot be mistaken for prose: "1d4 - 2 of them flee" rolls just the 1d4.
_DICE = r"[0-9]*d(?:[1-9][0-9]*|%)(?:(?:kh|kl|dh|dl)[0-9]+)?"
_SUM = rf"(?: ?\+ ?|[-−])(?:{_DICE}|[0-9]+)"
_PRODUCT = r" ?[x×*] ?[0-9]+(?:,[0-9]{3})*"
_NOTATION = re.compile(rf"(?<![\w/])(?<![0-9][.,]){_DICE}(?:{_SUM}|{_PRODUCT})*(?!\w)", re.IGNORECASE)


@dataclass(frozen=True)
class Inline:
    """Dice in a result's text."""

    notation: str
    total: int


@dataclass(frozen=True)
class TableRoll:
    rolls: tuple[int, ...]  # all but the last fell in a gap
    entry: Entry
    text: str  # the entry's, with totals in place of its dice
    dice: tuple[Inline, ...]

    @property
    def line(self) -> Line:
        gaps = [part for roll in self.rolls[:-1] for part in (Tone.DROPPED(roll), " → ")]
        workings = ", ".join(f"{each.notation} = {each.total}" for each in self.dice)
        return line(
            *gaps, Tone.DIE(self.rolls[-1]), ": ", self.text, Tone.FAINT(workings and f" ({workings})")
        )


def roll_on(table: RollTable, dice: Dice) -> TableRoll:
    rolls, entry = table.roll(dice)
    inline: list[Inline] = []

    def total(found: re.Match[str]) -> str:
        expression = notation.parse(re.sub("[x×]", "*", found[0].lower()).replace(",", "").replace("−", "-"))
        inline.append(Inline(found[0], notation.roll(expression, dice).total))
        return str(inline[-1].total)

    try:
        _limit_dice(entry.text)
        text = _NOTATION.sub(total, entry.text)
    except InputError as error:
        raise InputError(
            f"{quoted(table.name)}, result {entry.span}, {quoted(entry.text)}: {error}"
        ) from None
    return TableRoll(tuple(rolls), entry, text, tuple(inline))


def _limit_dice(text: str) -> None:
    counts = re.findall(r"([0-9]{0,9})d[0-9%]", " ".join(_NOTATION.findall(text)).lower())
    if sum(int(count or 1) for count in counts) > MOST_DICE_IN_RESULT:
        raise InputError(f"That is past the limit of {MOST_DICE_IN_RESULT:,} dice in one result.")
