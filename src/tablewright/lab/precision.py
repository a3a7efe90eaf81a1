"""Simulating until the answer is known well enough."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil

from tablewright.engine.simulate import Case, Simulation, Simulator
from tablewright.kit import InputError, Text, listed, quoted
from tablewright.lab.measures import family

FINEST = 1e-6
FIRST_GAMES = 1000  # fewer could all come out alike, and so look certain
MOST_GAMES = 10**10
SPARE = 1.02  # so that the last round is seldom just short
MOST_GROWTH = 30  # a round, since a rare result's interval shrinks faster than the square law says


def _read(text: str) -> float:
    try:
        margin = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        margin = 0
    if not FINEST <= margin <= 10**6:
        raise InputError(f"{quoted(text)} is no precision. Give {PRECISION.allowed}, such as 0.001.")
    return margin


PRECISION = Text(_read, f"a number from {FINEST:f} to a million")


@dataclass(frozen=True)
class Precision:
    """95% intervals of at most ±`margin`: for `measures`, or else for every chance, or else for all."""

    margin: float
    measures: Sequence[str] = ()

    def run(self, simulator: Simulator, case: Case, seed: int, most: int | None = None) -> Simulation:
        """Each round's length follows from the results alone, so a seed always gives the same games."""
        most = most or MOST_GAMES
        (run,) = simulator.run([case], min(FIRST_GAMES, most), seed)
        while (short := self._widest(run) / self.margin) > 1 and run.games < most and not run.stopped:
            needed = min(ceil(run.games * short**2 * SPARE), most)
            simulator.expect(needed - run.games)
            more = simulator.run([case], min(needed, run.games * MOST_GROWTH) - run.games, seed, run.games)
            run = replace(sum(more, run), stopped=simulator.stopped)
        return run

    def verdict(self, run: Simulation) -> str:
        names = listed(dict.fromkeys(map(family, self._held(run))))
        if (widest := self._widest(run)) <= self.margin:
            return f"Within ±{self.margin:g} after {run.games:,} games: {names}."
        return f"Only within ±{widest:.2g}, not ±{self.margin:g}, after {run.games:,} games: {names}."

    def _held(self, run: Simulation) -> Sequence[str]:
        return self.measures or [name for name in run.measures if run[name].yes_or_no] or list(run.measures)

    def _widest(self, run: Simulation) -> float:
        return max(run[name].margin for name in self._held(run))
