"""A report as one HTML page, with no scripts and nothing from elsewhere."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from jinja2 import Environment, PackageLoader, StrictUndefined

from tablewright.lab.report.contents import Histogram, Plot, Report, Row, Section, findings
from tablewright.lab.report.estimates import Figure

MARGIN = 3  # percent of a cell, so that a dot at its edge is whole
AXIS_LETTERS = 32  # that fit under a histogram on a phone


@dataclass(frozen=True)
class Scale:
    """Places values across a drawing, in percentages, so that it fits any width without stretching text."""

    low: float
    high: float

    def __call__(self, value: float) -> float:
        return round(MARGIN + (100 - 2 * MARGIN) * (value - self.low) / (self.high - self.low or 1), 2)


def scale(charts: Sequence[Plot], column: int) -> Scale:
    """One scale for a column wherever it appears, from 0. Columns of shares have one between them."""
    cells = [(n, f) for chart in charts for row in chart.rows for n, f in enumerate(row.figures) if f]
    shares = all(figure.share for place, figure in cells if place == column)
    figures = [figure for place, figure in cells if (figure.share if shares else place == column)]
    if shares and not any(figure.change for figure in figures):
        return Scale(0, 1)
    ends = [0, *(end for figure in figures for end in (figure.low, figure.high))]
    return Scale(min(ends), max(ends))


def as_plot(chart: Histogram) -> Plot | None:
    """Bars with names, or only a few, are easier to read lying down."""
    if chart.mean and len(chart.bars) > 3:
        return None
    return Plot(chart.title, ["Share of games"], [Row(name, [f]) for name, f in chart.bars], chart.note)


def ticks(chart: Histogram) -> dict[int, str]:
    labels = [label.partition(" to ")[0] for label, _ in chart.bars]
    every = ceil(len(labels) * (max(map(len, labels)) + 1) / AXIS_LETTERS)
    return dict(list(enumerate(labels))[::every])


def tone(figure: Figure) -> str:
    if figure.change and figure.low <= 0 <= figure.high:
        return "flat"
    return "level" if not figure.wanted else "helps" if figure.value * figure.wanted > 0 else "hurts"


def chapters(report: Report) -> dict[str, list[Section | None]]:
    """Sections by title, with a place for each review."""
    by_title = [{section.title: section for section in review.sections} for review in report.reviews]
    return {title: [other.get(title) for other in by_title] for each in by_title for title in each}


def twins(chart: Plot, sections: Sequence[Section | None]) -> list[Plot]:
    """The same plot in each review."""
    charts = [each for section in sections if section for each in section.charts if isinstance(each, Plot)]
    return [chart, *(each for each in charts if (each.title, each.columns) == (chart.title, chart.columns))]


def render(report: Report) -> str:
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    helpers = (scale, as_plot, ticks, tone, twins, findings)
    templates.globals.update({helper.__name__: helper for helper in helpers})
    templates.tests["plot"] = lambda chart: isinstance(chart, Plot)
    return templates.get_template("report.html").render(report=report, chapters=chapters(report))
