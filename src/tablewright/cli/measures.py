"""Choosing among a game's measures."""

from collections.abc import Mapping, Sequence

import click

from tablewright.api import listed_items
from tablewright.kit import unknown
from tablewright.kit.measures import Measure
from tablewright.lab.measures import family

measure_option = click.option(
    "--measure", "wanted", multiple=True, metavar="NAME", help="Show only this measure. Repeatable."
)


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
