"""The exact odds of one measure."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import lcm, sqrt
from typing import Protocol, SupportsInt

# An endless game is followed until at most this much probability is left over.
MOST_REST = Fraction(1, 10**9)


class Ratio(Protocol):
    """A `Fraction`, or one of FLINT's faster ones."""

    @property
    def numerator(self) -> SupportsInt: ...
    @property
    def denominator(self) -> SupportsInt: ...


@dataclass(frozen=True)
class Distribution:
    """Whole weights over one denominator. What they leave short of it is the `rest`.

    A value's true probability lies between its listed one and that plus the rest.

    >>> coin = Distribution({0: 1, 1: 1}, 2)
    >>> coin[1], coin.rest, coin.mean
    (Fraction(1, 2), Fraction(0, 1), 0.5)
    """

    weights: Mapping[int, int]
    denominator: int

    @classmethod
    def of(cls, chances: Mapping[int, Ratio]) -> "Distribution":
        ratios = {value: (int(p.numerator), int(p.denominator)) for value, p in chances.items()}
        whole = lcm(*(out_of for _, out_of in ratios.values()))
        return cls({value: ways * (whole // out_of) for value, (ways, out_of) in ratios.items()}, whole)

    def __getitem__(self, value: int) -> Fraction:
        return Fraction(self.weights.get(value, 0), self.denominator)

    def chances(self) -> dict[int, Fraction]:
        """Each possible value's probability, lowest value first."""
        return {value: self[value] for value in sorted(self.weights) if self.weights[value]}

    def at_least(self, value: int) -> Fraction:
        return Fraction(sum(w for other, w in self.weights.items() if other >= value), self.denominator)

    def map(self, change: Callable[[int], int]) -> "Distribution":
        weights: Counter[int] = Counter()
        for value, weight in self.weights.items():
            weights[int(change(value))] += weight
        return Distribution(dict(weights), self.denominator)

    @property
    def rest(self) -> Fraction:
        return 1 - Fraction(sum(self.weights.values()), self.denominator)

    @property
    def mean(self) -> float:
        return self._moment(1) / self._moment(0)

    @property
    def spread(self) -> float:
        """The standard deviation."""
        weight = self._moment(0)
        return sqrt((self._moment(2) * weight - self._moment(1) ** 2) / weight**2)

    def _moment(self, power: int) -> int:
        return sum(int(value**power) * weight for value, weight in self.weights.items())
