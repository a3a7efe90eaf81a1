"""Narration as Markdown, in which nobody's words can become markup."""

from collections.abc import Iterable

from tablewright.kit import Line, Span, Tone
from tablewright.kit.markdown import escape, marked, paragraph

_BOLD = (Tone.STRONG, Tone.NAME)


def markdown(lines: Iterable[Line]) -> list[str]:
    """Each line as a paragraph, a heading or, if it is indented, a list's item."""
    return ["- " * str(line).startswith(" ") + paragraph("".join(map(_span, line.spans))) for line in lines]


def _span(span: Span) -> str:
    if span.tone is Tone.HEADING:
        return f"### {escape(span.text)}"
    return marked(span.text, "**" if span.tone in _BOLD else "")
