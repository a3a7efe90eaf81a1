"""The odds of a set-up, cut down to what a page shows. This runs in a worker, and bounds its own time."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from importlib import import_module

from tablewright.engine.catalog import AnyGame
from tablewright.engine.exact import solve
from tablewright.engine.simulate import Estimate, Watcher, simulate
from tablewright.kit import Distribution, TooMuchWork
from tablewright.kit.measures import Measure
from tablewright.lab.figures import bands, likelihood
from tablewright.lab.measures import families
from tablewright.web.config import Config
from tablewright.web.tools.orders import Order

SOLVING_SECONDS = 0.25
SIMULATING_SECONDS = 0.5
MOST_GAMES = 100_000
MOST_BARS = 30
MOST_SEATS_SHOWN = 12
MOST_RESULTS_WORDED = 500
SLIVER = 1e-12


@dataclass(frozen=True)
class Bar:
    label: str
    low: int
    high: int
    chance: float
    at_least: float


@dataclass(frozen=True)
class Figure:
    """One measure. The mean of a yes or no is its chance."""

    measure: Measure
    mean: float
    interval: tuple[float, float] | None  # None when it is exact
    bars: Sequence[Bar]


@dataclass(frozen=True)
class Forecast:
    families: Sequence[tuple[str, Sequence[Figure]]]
    headline: str
    games: int = 0  # that were simulated; none when it is exact
    likelihoods: Mapping[int, str] = field(default_factory=dict)  # of each value of the headline
    hurried: bool = False  # the rules had yet to be compiled, so a patient try would do better


class Timer(Watcher):
    """Stops a simulation so many seconds after its first game."""

    def __init__(self, seconds: float) -> None:
        self.seconds, self.began = seconds, 0.0

    def cancelled(self) -> bool:
        self.began = self.began or time.monotonic()
        return time.monotonic() - self.began > self.seconds


class _NotCompiled(Exception):
    pass


class _Impatient(Timer):
    def compiling(self) -> None:
        raise _NotCompiled


def forecast(config: Config, order: Order, patient: bool = False) -> Forecast:
    """Exact odds if they are quick, and else an estimate. Only a `patient` one waits for the compiler."""
    game, settings, bots = order.read(config)
    try:
        return _exact(game, settings, bots)
    except TooMuchWork:
        return _estimated(game, settings, bots, patient)


def warm_up() -> None:
    """Import what a first forecast would otherwise wait for."""
    import_module("tablewright.engine.exact.solver")


def _exact(game: AnyGame, settings: object, bots: Sequence[object]) -> Forecast:
    odds, name = solve(game, settings, bots, budget=SOLVING_SECONDS), game.headline
    figures = [_figure(odds.declared[each], chances) for each, chances in odds.measures.items()]
    worded = {}
    if name in odds.measures and len(odds[name].weights) <= MOST_RESULTS_WORDED:
        worded = {value: likelihood(odds.declared[name], odds[name], value) for value in odds[name].weights}
    return Forecast(_gathered(figures), name, likelihoods=worded)


def _estimated(game: AnyGame, settings: object, bots: Sequence[object], patient: bool) -> Forecast:
    timer, hurried = (Timer if patient else _Impatient)(SIMULATING_SECONDS), False
    try:
        run = simulate(game, settings, bots, games=MOST_GAMES, threads=1, watcher=timer)
    except _NotCompiled:
        run = simulate(game, settings, bots, games=MOST_GAMES, threads=1, watcher=timer, compiled=False)
        hurried = True
    figures = [
        _figure(measure, Distribution(each.counts, each.games), each)
        for name, whole in run.measures.items()
        for measure, each in _by_seat(run.declared[name], whole)
    ]
    return Forecast(_gathered(figures), game.headline, run.games, hurried=hurried)


def _by_seat(measure: Measure, estimate: Estimate) -> list[tuple[Measure, Estimate]]:
    """The mean of a `winner` says nothing, so it becomes each seat's chance."""
    if measure.name != "winner" or measure.labels or not 0 < min(estimate.counts) <= MOST_SEATS_SHOWN:
        return [(measure, estimate)]
    return [
        (Measure(f"seat_{seat}_wins", "", True, {}), Estimate({0: estimate.games - wins, 1: wins}, True))
        for seat, wins in sorted(estimate.counts.items())[:MOST_SEATS_SHOWN]
    ]


def _figure(measure: Measure, odds: Distribution, estimate: Estimate | None = None) -> Figure:
    bars = [
        Bar(measure.labels.get(row.low, "") if row.low == row.high else "", row.low, row.high,
            _rounded(row.chance), _rounded(row.at_least))
        for row in bands(odds, MOST_BARS)
    ]  # fmt: skip
    # What was not followed to its end may yet be a yes.
    mean = _rounded(odds[1] or odds.rest) if measure.yes_or_no else odds.mean
    return Figure(measure, mean, estimate.ci95 if estimate else None, bars)


def _rounded(chance: Fraction) -> float:
    """A float that is 0 or 1 only if the chance is."""
    return float(chance) if chance in (0, 1) else min(max(float(chance), SLIVER), 1 - SLIVER)


def _gathered(figures: Sequence[Figure]) -> list[tuple[str, Sequence[Figure]]]:
    by_name = {each.measure.name: each for each in figures}
    return [
        (name, [by_name[member.name] for member in members[:MOST_SEATS_SHOWN]])
        for name, members in families([each.measure for each in figures])
    ]
