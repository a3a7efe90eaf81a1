"""Measures that come one a seat, gathered into families."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from tablewright.kit.measures import Measure


def family(name: str) -> str:
    """
    >>> family("score_2"), family("hit_points")
    ('score', 'hit_points')
    """
    stem, _, seat = name.rpartition("_")
    return stem if stem and seat.isdigit() else name


def families(measures: Sequence[Measure]) -> Iterator[tuple[str, list[Measure]]]:
    """Measures in order, with those that are one a seat gathered together."""
    for (name, _), members in groupby(measures, lambda measure: (family(measure.name), measure.help)):
        yield name, list(members)
