"""A sweep as rows of text, for a terminal or a page."""

from collections.abc import Sequence

from tablewright.kit.measures import Measure
from tablewright.lab.axes import spell_value
from tablewright.lab.figures import margin_of, mean_of
from tablewright.lab.sweep import Sweep

MOST_MEASURES = 30  # in a table

Cell = tuple[str, str]  # a mean, and its margin


def rows_of(sweep: Sweep, measures: Sequence[Measure]) -> list[tuple[list[str], list[Cell]]]:
    """Each point's values, and its measures. A seat that the point lacks is a dash."""
    return [
        (
            [spell_value(value) for value in point.values()],
            [
                (mean_of(run[m.name]), margin_of(run[m.name])) if m.name in run.measures else ("–", "")
                for m in measures
            ],
        )
        for point, run in sweep
    ]
