"""Where a live game's chance comes from: the operating system, a seed, or dice on a real table."""

import secrets
from collections.abc import Sequence

from tablewright.engine.stream import MOST_SIDES, no_such_draw
from tablewright.kit import Dice, InputError, counted, quoted, unknown
from tablewright.kit.kinds import as_typed

MOST_GIVEN = 100_000  # draws at once


class SystemDice(Dice):
    """Chance that nobody can predict, because it has no seed."""

    def below(self, count: int) -> int:
        if not 0 < count <= MOST_SIDES:
            raise no_such_draw(count)
        return secrets.randbelow(count)


class Draws:
    """The faces and cards that people read off the table, in order."""

    def __init__(self, words: Sequence[object]) -> None:
        if len(words) > MOST_GIVEN:
            raise InputError(f"{len(words):,} draws are past the limit of {MOST_GIVEN:,}.")
        self.words = [as_typed(word) for word in words]
        self.used = 0

    def face(self, sides: int) -> int:
        word = self._next(f"a d{sides}")
        if not (word.isascii() and word.isdigit() and len(word) < 20 and 1 <= int(word) <= sides):
            raise InputError(f"Draw {self.used} is {quoted(word)}, but a d{sides} shows 1 to {sides}.")
        return int(word)

    def position(self, pile: Sequence[object]) -> int:
        """Where the next card lies in `pile`. A card class may read its own spellings with `parse`."""
        word = self._next("a card")
        names = [str(card) for card in pile]
        try:
            parse = getattr(pile[0], "parse", str)
            wanted = str(parse(word)).casefold()
            for position, name in enumerate(names):
                if name.casefold() == wanted:
                    return position
            raise unknown("card left in the deck called", word, sorted(set(names)))
        except InputError as error:
            raise InputError(f"Draw {self.used}: {error}") from None

    def finish(self) -> None:
        if left := self.words[self.used :]:
            used = counted(self.used, "draw")
            raise InputError(f"Too many draws: the game took {used}. Leave out {quoted(','.join(left))}.")

    def _next(self, what: str) -> str:
        if self.used == len(self.words):
            raise InputError(f"Too few draws: after {self.used}, the game needs {what}. Add it to the list.")
        self.used += 1
        return self.words[self.used - 1]
