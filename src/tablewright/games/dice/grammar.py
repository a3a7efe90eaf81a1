"""The notation's grammar, and errors that point into a user's text."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from string import ascii_lowercase, ascii_uppercase
from typing import TYPE_CHECKING

from tablewright.games.dice.limits import DEEPEST, LONGEST_TEXT, MOST_TERMS
from tablewright.kit import InputError, quoted

if TYPE_CHECKING:
    from lark import Lark, ParseTree

# It takes in the ambiguous spellings too, so that they can be refused with their rewrites.
GRAMMAR = r"""
start: roll (";" roll)* ";"? [COMMENT]
roll: [REPEAT] sum [VERSUS [COMPARE] sum]

?sum: product | sum ADD product -> arithmetic
?product: signed | product MULTIPLY signed -> arithmetic
?signed: term | ADD signed -> sign
term: (number | dice | brackets | group) (MODIFIER | LABEL)*

dice: [number | brackets] (DIE | _D brackets)
number: NUMBER
brackets: "(" sum ")"
group: "{" sum ("," sum)* "}"

MODIFIER: (EXPLODE | REROLL | KEEP) WORD_END (SPACE? (COMPARISON | NUMBER))?
        | COUNT SPACE? (COMPARISON | NUMBER)
        | COMPARISON
EXPLODE: /!!|!p|!|xo|x|ie|e/
REROLL: /ro|rr|ir|r/
KEEP: /kh|kl|k|dh|dl|d/
COUNT: /(?:cs|t|f)/
// Letters run on only into another modifier, so that no ordinary word is read as several.
WORD_END: /(?:(?![a-z])|(?=k|d[hl]|cs|vs|r[or]|[dtf][0-9<>=]))/
COMPARISON: COMPARE SPACE? "-"? NUMBER
COMPARE: /(?:[<>=]=?|[≤≥])/

REPEAT.2: /[0-9]+(?: *x(?![a-z]{2})|(?= +[0-9({]))/
DIE.2: /d(?:[0-9]+|%|f)/
_D.2: /d(?=\()/
NUMBER: /[0-9]+/
ADD: /[-+]/
MULTIPLY: /[*\/]/
VERSUS: /vs\.?/
LABEL: /\[[^\[\]]*\]/
COMMENT: /#.*/
SPACE: / +/
%ignore SPACE
"""

# One character for one, so that positions hold.
PLAIN = str.maketrans(ascii_uppercase + "−–×÷", ascii_lowercase + "--*/")
CONTEXT = 30  # characters shown on each side of a fault
EXAMPLE = "Dice look like 2d6+1, 4d6kh3 or 5d10!cs>=8"


@dataclass(frozen=True)
class Place:
    """A stretch of a user's text."""

    whole: str
    start: int
    end: int

    def __str__(self) -> str:
        return self.whole[self.start : self.end]

    def to(self, other: "Place") -> "Place":
        return Place(self.whole, self.start, other.end)

    def refuse(self, reason: str, rewrites: dict[str, str] | None = None) -> InputError:
        """An error that points here. `rewrites` holds what could stand here instead, with its meaning."""
        before, after = self.whole[: self.start], self.whole[self.end :]
        lead = before if len(before) <= CONTEXT else "…" + before[-CONTEXT:]
        fault = _clipped(str(self), 2 * CONTEXT)
        lines = [reason, f"  {lead}{fault}{_clipped(after, CONTEXT)}"]
        lines.append(f"  {' ' * len(lead)}{'^' * max(len(fault), 1)}")
        if rewrites:
            texts = {before + rewrite + after: meaning for rewrite, meaning in rewrites.items()}
            width = max(map(len, texts))
            lines.append("Write one of these:" if len(texts) > 1 else "Write:")
            lines += [f"  {text:{width}}   {meaning}" for text, meaning in texts.items()]
        return InputError("\n".join(lines))


def printable(text: str) -> str:
    """`text` on one line, with nothing that a terminal would obey."""
    if len(text) > LONGEST_TEXT:
        raise InputError(f"That is past the limit of {LONGEST_TEXT:,} characters for a roll.")
    return "".join(c if c.isprintable() else " " for c in text).strip()


def syntax(text: str) -> "ParseTree":
    """The parse tree of `text`, which is small enough to walk by recursion."""
    from lark import UnexpectedInput, UnexpectedToken

    if not text:
        raise InputError(f"There is nothing to roll. {EXAMPLE}.")
    brackets = re.findall(r"[(){}]", re.sub(r"\[.*?\]|#.*", "", text))
    if max(accumulate(1 if bracket in "({" else -1 for bracket in brackets), default=0) > DEEPEST:
        raise InputError(f"That is past the limit of {DEEPEST} brackets inside one another.")
    try:
        tree = _parser().parse(text.translate(PLAIN))
    except UnexpectedInput as error:
        ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        raise _unreadable(text, len(text) if ended else error.pos_in_stream or 0) from None
    if sum(node.data in ("term", "sign") for node in tree.iter_subtrees()) > MOST_TERMS:
        raise InputError(f"That is past the limit of {MOST_TERMS} terms in a roll.")
    return tree


@cache
def _parser() -> "Lark":
    from lark import Lark

    return Lark(GRAMMAR, parser="lalr", propagate_positions=True)


def _unreadable(text: str, position: int) -> InputError:
    if position == len(text):
        return Place(text, position, position).refuse(
            f"The roll stops short: a number, a die or a closing bracket is missing. {EXAMPLE}."
        )
    word = next(each for each in re.finditer(r"[^\W\d]+|\d+|.", text) if each.end() > position)
    return Place(text, *word.span()).refuse(
        f"Cannot read {quoted(word[0])} here. {EXAMPLE}, and a comment starts with #."
    )


def _clipped(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[:longest] + "…"
