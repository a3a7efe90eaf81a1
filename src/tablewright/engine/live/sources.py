"""Where a live game's chance comes from: the operating system, a seed, or dice on a real table."""

import secrets
from collections.abc import Sequence
from contextlib import suppress

from tablewright.engine.stream import MOST_SIDES, no_such_draw
from tablewright.kit import Dice, InputError, counted, quoted, unknown
from tablewright.kit.kinds import as_typed

MOST_GIVEN = 100_000  # draws at once
SHORT_NAME = 3  # as "10" or "Ah": a near spelling is just another card


class SystemDice(Dice):
    """Chance that nobody can predict, because it has no seed."""

    def below(self, count: int) -> int:
        if not 0 < count <= MOST_SIDES:
            raise no_such_draw(count)
        return secrets.randbelow(count)


class Draws:
    """The faces and cards that people read off the table, in order.

    Spaces part one draw from the next as commas do, except within a card's name.
    """

    def __init__(self, words: Sequence[object]) -> None:
        self.words = [text for word in words if (text := as_typed(word))]
        self.used = 0
        if (given := sum(len(word.split()) for word in self.words)) > MOST_GIVEN:
            raise InputError(f"{given:,} draws are past the limit of {MOST_GIVEN:,}.")

    def face(self, sides: int) -> int:
        self._advance(f"a d{sides}")
        word = self._first_word()
        if not (word.isascii() and word.isdigit() and len(word) < 20 and 1 <= int(word) <= sides):
            raise InputError(f"Draw {self.used} is {quoted(word)}, but a d{sides} shows 1 to {sides}.")
        return int(word)

    def position(self, pile: Sequence[object]) -> int:
        """Where the next card lies in `pile`. A card class may read its own spellings with `parse`."""
        text = self._advance("a card")
        try:
            return _find(text, pile)
        except InputError as error:
            with suppress(InputError):
                return _find(self._first_word(), pile)
            raise InputError(f"Draw {self.used}: {error}") from None

    def finish(self) -> None:
        if left := self.words[self.used :]:
            used = counted(self.used, "draw")
            raise InputError(f"Too many draws: the game took {used}. Leave out {quoted(','.join(left))}.")

    def _advance(self, what: str) -> str:
        if self.used == len(self.words):
            raise InputError(f"Too few draws: after {self.used}, the game needs {what}. Add it to the list.")
        self.used += 1
        return self.words[self.used - 1]

    def _first_word(self) -> str:
        """Of the present draw, whose other words become the next ones."""
        self.words[self.used - 1 : self.used] = self.words[self.used - 1].split()
        return self.words[self.used - 1]


def _find(text: str, pile: Sequence[object]) -> int:
    names = [str(card) for card in pile]
    wanted = str(getattr(pile[0], "parse", str)(text)).casefold()
    for position, name in enumerate(names):
        if name.casefold() == wanted:
            return position
    if len(text) <= SHORT_NAME:
        raise InputError(f"There is no card left in the deck called {quoted(text)}.")
    raise unknown("card left in the deck called", text, sorted(set(names)))
