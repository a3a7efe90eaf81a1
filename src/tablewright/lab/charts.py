"""Charts, as the bytes of a PNG or SVG file. They use no pyplot, so no window or global state."""

import io
import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from tablewright.engine.exact import Odds
from tablewright.kit import Distribution, unknown
from tablewright.kit.measures import Measure
from tablewright.lab.axes import Point, Value, spell_point, spell_value
from tablewright.lab.figures import bands, percent

FORMATS = ("png", "svg")
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#333333")  # Okabe and Ito's
DASHES = ("-", "--", ":")
MOST_PANELS = 8
MOST_BARS = 120
MOST_COMPARED = 3  # distributions that can be told apart on one panel

Panel = Callable[[Axes], None]


@dataclass(frozen=True)
class Mark:
    """A measure's mean at one point, with its interval if it is an estimate."""

    point: Point
    mean: float
    interval: tuple[float, float] | None = None


def chart(title: str, panels: Sequence[Panel], kind: str = "png") -> bytes:
    """The first `MOST_PANELS` panels, two abreast."""
    if kind not in FORMATS:
        raise unknown("chart format", kind, FORMATS)
    shown = panels[:MOST_PANELS]
    across = 2 if len(shown) > 1 else 1
    down = (len(shown) + across - 1) // across
    figure = Figure(figsize=(3 + 4 * across, 0.8 + 3.2 * down), layout="constrained")
    if len(shown) < len(panels):
        title += f" (the first {len(shown)} of {len(panels)} measures)"
    figure.suptitle(textwrap.fill(_literal(title), 60 * across), fontweight="bold")
    for place, panel in enumerate(shown, 1):
        axes = figure.add_subplot(down, across, place)
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(axis="y", alpha=0.25)
        axes.set_axisbelow(True)
        panel(axes)
    file = io.BytesIO()
    figure.savefig(file, format=kind, dpi=130, metadata={"Date": None} if kind == "svg" else None)
    return file.getvalue()


def odds_chart(solved: Sequence[tuple[Point, Odds]], title: str, kind: str = "png") -> bytes:
    """A panel a measure: its distribution at a few points, or its mean over many."""
    panels: list[Panel] = []
    for name, measure in {name: odds.declared[name] for _, odds in solved for name in odds.measures}.items():
        found = [(point, odds[name]) for point, odds in solved if name in odds.measures]
        if len(found) > MOST_COMPARED:
            panels.append(partial(trend, measure, [Mark(point, odds.mean) for point, odds in found]))
        else:
            panels.append(partial(histogram, measure, {spell_point(point): odds for point, odds in found}))
    return chart(title, panels, kind)


def histogram(measure: Measure, series: Mapping[str, Distribution], axes: Axes) -> None:
    """Bars for each value, side by side for each labelled series."""
    labels = {0: "no", 1: "yes"} if measure.yes_or_no else measure.labels
    for place, (name, odds) in enumerate(series.items()):
        rows = bands(odds, MOST_BARS)
        rows = [row for row in rows if row.chance * 20_000 >= 1] or rows  # The rest would be empty margin.
        width = max(row.high - row.low + 1 for row in rows)
        middles = [row.low - row.low % width + (width - 1) / 2 for row in rows]
        step = 0.85 * width / len(series)
        bars = axes.bar(
            [middle + (place - (len(series) - 1) / 2) * step for middle in middles],
            [float(row.chance) for row in rows],
            step,
            color=COLOURS[place % len(COLOURS)],
            label=_literal(name),
        )
        if len(rows) * len(series) <= 12:
            axes.bar_label(bars, [percent(row.chance, 1) for row in rows], fontsize="small")
        if width > 1:
            axes.set_xlabel(f"in bands of {width}")
    if all(value in labels for odds in series.values() for value in odds.weights):
        axes.set_xlim(min(labels) - 0.6, max(labels) + 0.6)
        axes.set_xticks(list(labels), [_literal(label) for label in labels.values()])
    else:
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.margins(y=0.12)
    _finish(axes, measure.name, chances=True, legend=len(series) > 1)


def trend(measure: Measure, marks: Sequence[Mark], axes: Axes) -> None:
    """The mean along the longest axis, with a line for each combination of the others."""
    along = max(marks[0].point, key=lambda name: len({mark.point[name] for mark in marks}))
    lines: dict[str, list[Mark]] = {}
    for mark in marks:
        lines.setdefault(spell_point({k: v for k, v in mark.point.items() if k != along}), []).append(mark)
    for place, (name, members) in enumerate(lines.items()):
        turn, colour = divmod(place, len(COLOURS))
        xs = [_position(mark.point[along]) for mark in members]
        (drawn,) = axes.plot(xs, [mark.mean for mark in members], marker="." if len(xs) <= 40 else "")
        drawn.set(color=COLOURS[colour], linestyle=DASHES[turn % len(DASHES)], label=_literal(name))
        if any(mark.interval for mark in members):
            lows, highs = zip(*(mark.interval or (mark.mean, mark.mean) for mark in members), strict=True)
            axes.fill_between(drawn.get_xdata(orig=False), lows, highs, color=COLOURS[colour], alpha=0.2)
    if type(marks[0].point[along]) is int:
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set_xlabel(along)
    title = measure.name if measure.yes_or_no else f"mean {measure.name}"
    _finish(axes, title, chances=measure.yes_or_no, legend=1 < len(lines) <= len(COLOURS) * len(DASHES))


def _finish(axes: Axes, title: str, *, chances: bool, legend: bool) -> None:
    axes.set_title(title, loc="left")
    if chances:
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.set_ylim(bottom=0)
    if legend:
        axes.legend(frameon=False, fontsize="small")


def _position(value: Value) -> int | str:
    return value if type(value) is int else _literal(spell_value(value))


def _literal(text: str) -> str:
    """`text`, so that Matplotlib does not read it as mathematics."""
    return text.replace("$", r"\$")
