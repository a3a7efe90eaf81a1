"""Finds the point that best meets some goals, in few games.

It is branch and bound. A coarse grid cuts the space into boxes. A box whose corners' means lie on both sides
of every goal may hold a point that meets them, so the most hopeful box is halved until none could beat the
best point. That crosses a range of millions in some twenty steps, even where nearly all of it is a certain
loss. Boxes that touch the best point are halved too, in case a measure peaks between their corners.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, product
from math import isqrt

from tablewright.engine.simulate import Simulation
from tablewright.lab.axes import Axis, Point
from tablewright.lab.goals import Goal

MOST_TRIED = 1000  # points
FIRST_GAMES, GROWTH = 200, 4  # a point gets more games only while they could change what is thought of it
GOOD_ENOUGH = 0.1  # of each goal's slack
FINALISTS, FAR = 3, 3  # the points that get all their games, if they miss by less than that many slacks
WIDE = 1000  # steps, past which a stretch is halved by its order of magnitude

Spot = tuple[int, ...]  # a place along each axis
Box = tuple[tuple[int, int], ...]  # the first and last place along each axis
Loss = tuple[float, float]  # the worst miss, and then their sum


class Stopped(Exception):
    """Raised by `play` to end the search early."""


def outline(axes: Sequence[Axis]) -> list[Sequence[int]]:
    """The places on each axis that a search starts from. Words have no order, so all of them are tried."""
    stretches = {1: 8, 2: 4, 3: 2}.get(sum(axis.numeric and len(axis.values) > 1 for axis in axes), 1)
    return [
        sorted({(len(axis.values) - 1) * step // stretches for step in range(stretches + 1)})
        if axis.numeric
        else range(len(axis.values))
        for axis in axes
    ]


def point_at(axes: Sequence[Axis], spot: Spot) -> Point:
    return {axis.name: axis.values[place] for axis, place in zip(axes, spot, strict=True)}


@dataclass
class Search:
    axes: Sequence[Axis]
    goals: Sequence[Goal]
    play: Callable[[Point, int, int], Simulation]  # a point's games, from one number up to another
    games: int  # the most for any point
    tried: dict[Spot, Simulation] = field(default_factory=dict)
    _means: dict[Spot, list[float]] = field(default_factory=dict)
    _losses: dict[Spot, Loss] = field(default_factory=dict)

    @property
    def best(self) -> Spot:
        return min(self._losses, key=self._losses.__getitem__)

    def run(self) -> None:
        lines = outline(self.axes)
        for spot in product(*lines):
            self._try(spot)
        stretches = [
            list(pairwise(line)) if axis.numeric and len(line) > 1 else [(place, place) for place in line]
            for axis, line in zip(self.axes, lines, strict=True)
        ]
        boxes = [box for box in product(*stretches) if _sides(box)]
        while len(self.tried) < MOST_TRIED and (box := self._next(boxes)):
            boxes.remove(box)
            boxes += [half for half in self._halve(box) if _sides(half)]
        for spot in sorted(self._losses, key=self._losses.__getitem__)[:FINALISTS]:
            self._settle(spot)

    def _next(self, boxes: list[Box]) -> Box | None:
        while self._settle(self.best):  # Its lead may have been luck.
            pass
        best = self.best
        worst_miss = self._losses[best][0]
        if worst_miss <= GOOD_ENOUGH:
            return None
        bounds = {box: self._bound(box) for box in boxes}
        hopeful = [box for box in boxes if bounds[box] < worst_miss - GOOD_ENOUGH / 2]
        near = [box for box in boxes if all(place in side for place, side in zip(best, box, strict=True))]
        return min(
            hopeful or near,
            key=lambda box: (bounds[box], min(self._losses[corner] for corner in _corners(box))),
            default=None,
        )

    def _bound(self, box: Box) -> float:
        """The least that a point in the box could miss by, if each measure stays between its corners'."""
        means = zip(*(self._means[corner] for corner in _corners(box)), strict=True)
        return max(goal.miss(min(seen), max(seen)) for goal, seen in zip(self.goals, means, strict=True))

    def _halve(self, box: Box) -> list[Box]:
        axis = max(_sides(box), key=lambda axis: (self._sway(box, axis), box[axis][1] - box[axis][0]))
        low, high = box[axis]
        middle = isqrt((low + 1) * high) if high - low > WIDE else (low + high) // 2
        halves = [(*box[:axis], side, *box[axis + 1 :]) for side in ((low, middle), (middle, high))]
        for corner in _corners(halves[0]):
            self._try(corner)
        return halves

    def _sway(self, box: Box, axis: int) -> float:
        """How much the measures change along one side of a box."""
        low, high = ((*box[:axis], (end, end), *box[axis + 1 :]) for end in box[axis])
        return sum(
            abs(here - there) / goal.slack
            for near, far in zip(_corners(low), _corners(high), strict=True)
            for goal, here, there in zip(self.goals, self._means[near], self._means[far], strict=True)
        )

    def _try(self, spot: Spot) -> None:
        while spot not in self.tried or self._in_doubt(spot):
            self._play_more(spot)

    def _in_doubt(self, spot: Spot) -> bool:
        """Whether luck could be much of its miss, and it could yet be the best."""
        run = self.tried[spot]
        least = max(goal.miss(*run[goal.measure].ci95) for goal in self.goals)
        return run.games < self.games and least <= min(self._losses[spot][0] / 2, self._losses[self.best][0])

    def _settle(self, spot: Spot) -> bool:
        """Give a point all its games, unless it is far from the goals anyway. True if it played any."""
        before = self.tried[spot].games
        while self.tried[spot].games < self.games and self._losses[spot][0] < FAR:
            self._play_more(spot)
        return self.tried[spot].games > before

    def _play_more(self, spot: Spot) -> None:
        before = self.tried.get(spot)
        first = before.games if before else 0
        more = self.play(point_at(self.axes, spot), first, min(first * GROWTH or FIRST_GAMES, self.games))
        run = self.tried[spot] = before + more if before else more
        means = self._means[spot] = [run[goal.measure].mean for goal in self.goals]
        misses = [goal.miss(mean, mean) for goal, mean in zip(self.goals, means, strict=True)]
        self._losses[spot] = max(misses), sum(misses)


def _sides(box: Box) -> list[int]:
    """The axes along which a box can still be halved."""
    return [axis for axis, (low, high) in enumerate(box) if high - low > 1]


def _corners(box: Box) -> Iterator[Spot]:
    return product(*(dict.fromkeys(side) for side in box))
