"""Choosing among a game's measures."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

import click

from tablewright.api import listed_items
from tablewright.kit import unknown
from tablewright.kit.measures import Measure

measure_option = click.option(
    "--measure", "wanted", multiple=True, metavar="NAME", help="Show only this measure. Repeatable."
)


def family(name: str) -> str:
    """
    >>> family("score_2"), family("hit_points")
    ('score', 'hit_points')
    """
    stem, _, seat = name.rpartition("_")
    return stem if stem and seat.isdigit() else name


def chosen(declared: Mapping[str, Measure], wanted: Sequence[str]) -> list[Measure]:
    """The measures that --measure names, or all. `score` stands for every seat's."""
    found: dict[str, Measure] = {}
    for word in listed_items(wanted):
        name = word.replace("-", "_")
        fits = {each: measure for each, measure in declared.items() if name in (each, family(each))}
        if not fits:
            raise unknown("measure", word, dict.fromkeys(map(family, declared)))
        found |= fits
    return list((found or declared).values())


def families(measures: Sequence[Measure]) -> Iterator[tuple[str, list[Measure]]]:
    """Measures in order, with those that are one a seat gathered together."""
    for (name, _), members in groupby(measures, lambda measure: (family(measure.name), measure.help)):
        yield name, list(members)
