"""The errors that a user is meant to read."""

from collections.abc import Iterable
from difflib import get_close_matches

LONGEST_QUOTE = 60
MOST_LISTED = 16


class InputError(ValueError):
    """A user's mistake. Its message names the cause and the way out."""


class TooMuchWork(InputError):
    """Exact odds would cost more than their budget."""


class RulesError(InputError):
    """A game's rules or bots broke the kit's contract. Its message is for the game's author."""


def quoted(value: object) -> str:
    """A user's text as an error shows it: short, on one line and free of control characters.

    >>> quoted("two\\nlines")
    "'two\\\\nlines'"
    """
    too_long_to_spell = isinstance(value, int) and value.bit_length() > 10_000
    text = "a huge number" if too_long_to_spell else str(value)
    return repr(text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "…")


def unknown(what: str, word: object, known: Iterable[str]) -> InputError:
    """The error for a word that is not one of `known`, with the nearest spelling.

    >>> print(unknown("game", "trol", ["troll", "task"]))
    There is no game 'trol'. Did you mean 'troll'? Choose from: troll, task.
    """
    spellings = {name.casefold(): name for name in known}
    message = f"There is no {what} {quoted(word)}."
    for near in get_close_matches(str(word).casefold()[:LONGEST_QUOTE], spellings, n=1, cutoff=0.5):
        message += f" Did you mean {quoted(spellings[near])}?"
    if 0 < len(spellings) <= MOST_LISTED:
        message += f" Choose from: {', '.join(spellings.values())}."
    return InputError(message)
