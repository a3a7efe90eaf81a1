"""A sweep or a search as rows of text, for a terminal or a page."""

from collections.abc import Sequence
from typing import NamedTuple

from tablewright.kit.measures import Measure
from tablewright.lab.axes import spell_value
from tablewright.lab.figures import interval, margin_of, mean_of
from tablewright.lab.sweep import Sweep
from tablewright.lab.tune import Tuning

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


class GoalRow(NamedTuple):
    text: str
    accepts: str
    mean: str
    between: str
    met: bool


def goal_rows(tuning: Tuning) -> list[GoalRow]:
    found = [(goal, tuning[goal.measure]) for goal in tuning.goals]
    return [GoalRow(goal.text, goal.accepts, *interval(each), goal.met(each.mean)) for goal, each in found]
