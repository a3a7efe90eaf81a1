"""Tables and bars for a terminal."""

from collections.abc import Iterable, Iterator, Sequence

from rich.cells import cell_len

from tablewright.kit import Line, Span, Tone, joined, line
from tablewright.kit.measures import Measure

BAR_WIDTH = 30
EIGHTHS = " ▏▎▍▌▋▊▉"


def bar(share: float, width: int = BAR_WIDTH) -> Span:
    """
    >>> bar(0.3, width=5).text
    '█▌'
    """
    whole, part = divmod(round(share * width * 8), 8)
    return Tone.NAME(("█" * whole + EIGHTHS[part]).rstrip())


def columns(headings: Sequence[str], rows: Iterable[Sequence[str | Span]]) -> Iterator[Line]:
    """Cells aligned right, under faint headings. Cells past the last heading, such as bars, run free."""
    table = [[Tone.FAINT(heading) for heading in headings], *rows]
    widths = [max(cell_len(str(row[place])) for row in table) for place in range(len(headings))]
    for row in table:
        cells = [
            line(" " * (width - cell_len(str(cell))), cell) for cell, width in zip(row, widths, strict=False)
        ]
        yield line("  ", joined([*cells, *filter(str, row[len(widths) :])], "  "))


def title(measure: Measure, name: str = "") -> Line:
    return line(Tone.STRONG(name or measure.name), "  " if measure.help else "", Tone.FAINT(measure.help))


def figure(number: float, places: int = 3) -> str:
    return f"{number:z,.{places}f}"
