"""Our templates, and their filters. Everything that reaches a page is escaped."""

from collections.abc import Iterable
from functools import lru_cache

from jinja2 import PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from tablewright.engine.lineups import bots_of
from tablewright.kit import Line, Span, Tone, counted, line
from tablewright.kit.cards import Card
from tablewright.kit.pieces import prompt_lines
from tablewright.lab.figures import percent
from tablewright.web.macros import Templates


def toned(text: Line | Span | Iterable[Span]) -> Markup:
    """Narration as HTML: each tone is a class of `pieces.css`."""
    spans = line(text).spans if isinstance(text, Line | Span) else text
    return Markup("".join([_span(span.text, span.tone) for span in spans]))


@lru_cache(4096)
def _span(text: str, tone: Tone) -> str:
    return escape(text) if tone is Tone.PLAIN else f'<span class="t-{tone}">{escape(text)}</span>'


TEMPLATES = Templates(
    loader=PackageLoader("tablewright.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    cache_size=-1,
)
TEMPLATES.filters.update(bots=bots_of)
TEMPLATES.filters.update(toned=toned, percent=percent, counted=counted, prompt_lines=prompt_lines)
TEMPLATES.tests.update(playing_card=lambda item: isinstance(item, Card))
