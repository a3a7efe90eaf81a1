"""Numbers as people read them: honest percentages, and distributions cut down to a few rows."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, count, groupby
from math import floor, log10
from typing import TYPE_CHECKING

from tablewright.kit import Distribution
from tablewright.kit.measures import Measure

if TYPE_CHECKING:
    from tablewright.engine.simulate import Estimate

THIN_TAIL = 20_000  # a tail is folded where it holds under one part in this many
SHORT = 12  # rows that are never worth folding


def percent(chance: Fraction | float, places: int = 2) -> str:
    """A chance that never rounds to impossible or certain.

    >>> [percent(chance) for chance in (0, 1e-9, 0.25, 1 - 1e-9, 1)]
    ['0%', '<0.01%', '25.00%', '>99.99%', '100%']
    """
    if chance in (0, 1):
        return f"{int(chance):.0%}"
    least = 10.0 ** -(places + 2)
    if chance < least:
        return f"<{least:.{places}%}"
    return f">{1 - least:.{places}%}" if chance > 1 - least else f"{float(chance):.{places}%}"


def likelihood(measure: Measure, odds: Distribution, value: int) -> str:
    """How likely a result was, in words, or nothing if it was certain."""
    if not 0 < odds[value] < 1:
        return ""
    if measure.yes_or_no or measure.labels:
        return f"Chance of this result: {percent(odds[value], 1)}."
    more = f"; of {value} or more: {percent(odds.at_least(value), 1)}" if value > min(odds.weights) else ""
    named = "" if measure.name == "total" else f"{measure.name.replace('_', ' ').capitalize()}: {value}. "
    return f"{named}Chance of exactly {value}: {percent(odds[value], 1)}{more}."


def interval(estimate: "Estimate") -> tuple[str, str]:
    """The mean and its 95% interval, to as many places as the interval earns."""
    low, high = (_figure(estimate, end) for end in estimate.ci95)
    return mean_of(estimate), f"{low} to {high}"


def mean_of(estimate: "Estimate") -> str:
    return _figure(estimate, estimate.mean)


def margin_of(estimate: "Estimate") -> str:
    """The further end of the 95% interval, as a distance from the mean."""
    return "±" + _figure(estimate, max(abs(end - estimate.mean) for end in estimate.ci95)).strip("<%")


def _figure(estimate: "Estimate", number: float) -> str:
    if estimate.yes_or_no:
        return percent(number)
    width = 2 * estimate.margin
    return f"{number:z,.{min(max(1 - floor(log10(width)), 0), 6) if width else 0}f}"


def inert(cell: str) -> str:
    """`cell`, so that a spreadsheet does not take it for a formula."""
    return f"'{cell}" if cell.startswith(tuple("=+-@")) and not cell[1:].isdigit() else cell


def fraction(chance: Fraction) -> str:
    from tablewright.kit.rationals import fmpq  # Python refuses to print integers of more than 4,300 digits.

    return str(fmpq(chance.numerator, chance.denominator))


@dataclass(frozen=True)
class Band:
    """A run of neighbouring values."""

    low: int
    high: int
    chance: Fraction
    at_least: Fraction  # of `low` or more

    def label(self, names: Mapping[int, str]) -> str:
        if self.low != self.high:
            return f"{self.low} to {self.high}"
        return f"{names[self.low]} ({self.low})" if self.low in names else str(self.low)


def bands(odds: Distribution, most: int | None) -> list[Band]:
    """About `most` rows: thin tails are folded, and a wide middle is binned. With None, a row a value."""
    values = sorted(value for value, weight in odds.weights.items() if weight)
    runs = [[value] for value in values]
    if most is not None and len(values) > SHORT:
        low, high = _tail(odds, values), len(values) - _tail(odds, values[::-1])
        runs = [run for run in (values[:low], *_bins(values[low:high], most), values[high:]) if run]
    weights = [sum(odds.weights[value] for value in run) for run in runs]
    onwards = list(accumulate(reversed(weights)))[::-1]
    return [
        Band(run[0], run[-1], Fraction(weight, odds.denominator), Fraction(more, odds.denominator))
        for run, weight, more in zip(runs, weights, onwards, strict=True)
    ]


def gap(first: Distribution, second: Distribution) -> Fraction:
    """The most by which two distributions differ on the chance of anything: their total variation.

    >>> gap(Distribution({0: 1, 1: 1}, 2), Distribution({0: 1, 1: 3}, 4))
    Fraction(1, 4)
    """
    apart = sum(
        abs(
            first.weights.get(value, 0) * second.denominator
            - second.weights.get(value, 0) * first.denominator
        )
        for value in {*first.weights, *second.weights}
    )
    return Fraction(apart, 2 * first.denominator * second.denominator)


def _tail(odds: Distribution, values: list[int]) -> int:
    """How many of the first `values` are too rare, even together, to be worth a row each."""
    running = accumulate(odds.weights[value] for value in values)
    return sum(weight * THIN_TAIL < odds.denominator for weight in running)


def _bins(values: list[int], most: int) -> list[list[int]]:
    if len(values) <= most:
        return [[value] for value in values]
    round_widths = (digit * 10**power for power in count() for digit in (1, 2, 5))
    width = next(width for width in round_widths if width * most > values[-1] - values[0])
    return [list(run) for _, run in groupby(values, lambda value: value // width)]


@dataclass(frozen=True)
class SharedBand:
    low: int
    high: int
    chances: tuple[Fraction, ...]  # one for each distribution

    @property
    def label(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low} to {self.high}"


def shared_bands(several: Sequence[Distribution], most: int | None) -> list[SharedBand]:
    """Rows of one width that suit them all. With `most`, the last takes in a tail too thin to draw."""
    values = [value for odds in several for value, weight in odds.weights.items() if weight]
    likely = [bands(odds, most)[-1].low if odds.rest and most else max(odds.weights) for odds in several]
    low, high = min(values), max(likely)
    width = -(-(high - low + 1) // most) if most else 1
    weights: dict[int, list[int]] = defaultdict(lambda: [0] * len(several))
    for place, odds in enumerate(several):
        for value, weight in odds.weights.items():
            weights[low + (min(value, high) - low) // width * width][place] += weight
    return [
        SharedBand(
            start,
            max(values) if start + width > high else start + width - 1,
            tuple(Fraction(weight, odds.denominator) for weight, odds in zip(row, several, strict=True)),
        )
        for start, row in sorted(weights.items())
    ]
