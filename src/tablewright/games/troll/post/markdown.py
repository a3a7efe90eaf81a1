"""Narration as Markdown, in which nobody's words can become markup."""

import re
from collections.abc import Iterable

from tablewright.kit import Line, Span, Tone

_MARKUP = re.compile(r"[\\`*_~|\[\]<>&#$]|:(?=//)|(?<=www)\.|^[-+=]|(?<=^\d)[.)]")
_BOLD = (Tone.STRONG, Tone.NAME)


def escape(text: str) -> str:
    r"""`text` on one line, with no Markdown, HTML, link or mention left in force.

    >>> print(escape("<b>*Raaah*</b>"))
    \<b\>\*Raaah\*\</b\>
    """
    visible = "".join(c if c.isprintable() or c == "\u200d" else " " for c in text)
    return _MARKUP.sub(r"\\\g<0>", visible).replace("@", "@\u200b")


def markdown(lines: Iterable[Line]) -> list[str]:
    """Each line as a paragraph or heading."""
    return ["".join(map(_span, line.spans)).strip() for line in lines]


def _span(span: Span) -> str:
    text = escape(span.text)
    if span.tone is Tone.HEADING:
        return f"### {text}"
    return f"**{text.strip()}**" if span.tone in _BOLD and text.strip() else text
