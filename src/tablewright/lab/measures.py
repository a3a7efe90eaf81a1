"""Choosing among a game's measures, of which those that come one a seat are a family."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from tablewright.engine.catalog import AnyGame
from tablewright.engine.live import Live
from tablewright.kit import InputError, unknown
from tablewright.kit.measures import Measure, read_outcome
from tablewright.kit.settings import read_settings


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


def chosen(declared: Mapping[str, Measure], wanted: Iterable[str]) -> list[Measure]:
    """The measures that are named, with or without commas, or all. `score` stands for every seat's."""
    found: dict[str, Measure] = {}
    for word in (word.strip() for words in wanted for word in words.split(",")):
        name = word.replace("-", "_")
        fits = {each: measure for each, measure in declared.items() if name in (each, family(each))}
        if not fits:
            raise unknown("measure", word, dict.fromkeys(map(family, declared)))
        found |= fits
    return list((found or declared).values())


def described(game: AnyGame) -> dict[str, str]:
    """Read off the end of an example game, since only a finished game is sure to have an outcome."""
    try:
        settings = read_settings(game.settings, game.examples[0])
    except InputError:
        return {}
    bots = dict.fromkeys(range(game.seats(game.setup(settings))), next(iter(game.bots.values())))
    outcome = game.outcome(Live.start(game, settings, bots, seed=0).state)
    measures = [measure for measure, _ in read_outcome(outcome)]
    return {name + "_N" * (len(members) > 1): members[0].help for name, members in families(measures)}
