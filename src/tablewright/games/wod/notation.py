"""Named numbers as people type them, such as `wounded:-2`."""

import re
from dataclasses import dataclass

from tablewright.kit import InputError, Number, quoted

DOTS = Number(-100, 100)
LONGEST_NAME = 40


@dataclass(frozen=True)
class Effect:
    """A status effect, and the dice that it adds.

    >>> str(Effect.parse("Broken arm: -2")), str(Effect.parse("blessed:1"))
    ('Broken arm:-2', 'blessed:+1')
    """

    name: str
    dice: int

    @classmethod
    def parse(cls, text: str) -> "Effect":
        return cls(*named_number(text, like="wounded:-2"))

    def __str__(self) -> str:
        return f"{self.name}:{self.dice:+}"


class Status(Effect):
    """An effect on a sheet, which needs no number.

    >>> str(Status.parse("hunted")), str(Status.parse("blessed:1"))
    ('hunted', 'blessed:+1')
    """

    @classmethod
    def parse(cls, text: str) -> "Status":
        return cls(*named_number(f"{text}:0" if _stands_alone(text) else text, like="wounded:-2"))

    def __str__(self) -> str:
        return self.name if not self.dice and _stands_alone(self.name) else super().__str__()


def _stands_alone(name: str) -> bool:
    """One that ends in a figure has probably lost its colon."""
    return ":" not in name and bool(name.strip()) and not name.strip()[-1].isdigit()


def named_number(text: str, like: str, *, signed: bool = True) -> tuple[str, int]:
    """A space will do for the colon, but that `wounded 2` could mean either sign.

    >>> named_number("Broken arm -2", like=""), named_number("Brawl 7", like="", signed=False)
    (('Broken arm', -2), ('Brawl', 7))
    """
    gap = r"\s(?=[-+−]\d+$)" if signed else r"\s(?=\d+$)"
    name, _, number = (text if ":" in text else re.sub(gap, ":", text.strip())).rpartition(":")
    name = " ".join(name.split())
    if not name:
        raise InputError(f"{quoted(text)} needs a name, a colon and a number, as in {like}.")
    if len(name) > LONGEST_NAME or not name.isprintable():
        raise InputError(f"{quoted(name)} will not do as a name. Use up to {LONGEST_NAME} plain characters.")
    return name, DOTS.read(number)
