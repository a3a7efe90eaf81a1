"""Carries probability through a game step by step, merging the states that are equal.

A state is split into its tallies (`Game.tallies`) and the rest, its core. A step that only adds to the
tallies goes the same way whatever they hold, so it is explored once for each core.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from operator import add
from typing import Any, NoReturn

from flint import fmpq

from tablewright.engine.catalog import AnyGame
from tablewright.engine.copies import duplicate
from tablewright.engine.exact.keys import Keys, thaw
from tablewright.engine.exact.table import ONE, BranchTable, Budget
from tablewright.kit import Distribution
from tablewright.kit.measures import Measure, read_outcome

Tallies = tuple[int, ...]
Moves = list[tuple["_Core", Tallies, fmpq]]  # where a step leads, what it adds, and how likely that is

SETTLED = fmpq(1, 10**12)  # an endless game is followed until this little of it is still going


class _Peeked(Exception):
    """A step did more with a tally than add to it."""


class _Unseen:
    """Stands in for a tally, and notices if the rules look at it."""

    def __init__(self, name: str, added: int = 0) -> None:
        self.name, self.added = name, added

    def __add__(self, more: object) -> "_Unseen":
        if not isinstance(more, int):
            raise _Peeked
        return _Unseen(self.name, self.added + more)

    def __sub__(self, less: int) -> "_Unseen":
        return self + -less

    def _peek(self, *_: object) -> NoReturn:
        raise _Peeked

    __radd__ = __add__
    __eq__ = __hash__ = __bool__ = __index__ = _peek


class _Core:
    __slots__ = ("key", "moves", "peeks", "state")

    def __init__(self, key: Hashable) -> None:
        self.key, self.state = key, thaw(key)
        self.moves: dict[Tallies | None, Moves] = {}  # under None, unless the step peeks
        self.peeks = False


class Solver:
    def __init__(
        self,
        game: AnyGame,
        settings: object,
        bots: Sequence[object],
        seconds: float,
        progress: Callable[[int, float], None] | None,
    ) -> None:
        self.game, self.keys = game, Keys()
        self.cores: dict[Hashable, _Core] = {}
        self.ended = fmpq(0)
        self.budget = Budget(seconds, lambda: progress and progress(len(self.cores), float(self.ended)))
        self.table = BranchTable(bots, self.budget, game.finite(settings))
        # Who sits where can only be forgotten when every seat plays alike.
        self.tidy = game.tidy if all(bot == bots[0] for bot in bots) else None
        self.cost = len(bots)

    def solve(self, state: Any) -> tuple[dict[str, Distribution], dict[str, Measure]]:
        chances: dict[str, dict[int, fmpq]] = defaultdict(lambda: defaultdict(fmpq))
        declared: dict[str, Measure] = {}
        tallies = self._take_tallies(state)
        frontier = {(self._core(self._key(state)), tallies): ONE}
        while frontier and (self.table.finite or sum(frontier.values(), fmpq(0)) > SETTLED):
            following: dict[tuple[_Core, Tallies], fmpq] = defaultdict(fmpq)
            for (core, tallies), chance in frontier.items():
                self._put_tallies(core.state, tallies)
                if self.game.over(core.state):
                    self.ended += chance
                    for measure, value in read_outcome(self.game.outcome(core.state)):
                        declared[measure.name] = measure
                        chances[measure.name][value] += chance
                    self.budget.spend()
                    continue
                moves = self._moves(core, tallies)
                self.budget.spend(len(moves))
                for after, added, weight in moves:
                    following[after, tuple(map(add, tallies, added))] += chance * weight
            frontier = following
        return {name: _distribution(found) for name, found in chances.items()}, declared

    def _moves(self, core: _Core, tallies: Tallies) -> Moves:
        if not core.peeks and None not in core.moves:
            try:
                core.moves[None] = self._explore(core, [_Unseen(name) for name in self.game.tallies])
            except (_Peeked, TypeError):  # a true TypeError comes again below
                core.peeks = True
        if core.peeks and tallies not in core.moves:
            core.moves[tallies] = self._explore(core, tallies)
        return core.moves[tallies if core.peeks else None]

    def _explore(self, core: _Core, tallies: Sequence[Any]) -> Moves:
        unchecked = True

        def step() -> tuple[Hashable, Tallies]:
            nonlocal unchecked
            state = thaw(core.key)
            self._put_tallies(state, tallies)
            self.game.step(state, self.table)
            added = tuple(map(_gain, tallies, self._take_tallies(state)))
            if unchecked:  # a key cannot say that one object is held twice, which this refuses
                unchecked = not duplicate([state])
            return self._key(state), added

        found = self.table.explore(step, self.cost)
        return [(self._core(key), added, weight) for (key, added), weight in found.items()]

    def _key(self, state: Any) -> Hashable:
        if self.tidy:
            self.tidy(state)
        key: Hashable = self.keys.freeze(state)
        return key

    def _core(self, key: Hashable) -> _Core:
        return self.cores.get(key) or self.cores.setdefault(key, _Core(key))

    def _put_tallies(self, state: Any, tallies: Sequence[Any]) -> None:
        for name, value in zip(self.game.tallies, tallies, strict=True):
            setattr(state, name, value)

    def _take_tallies(self, state: Any) -> tuple[Any, ...]:
        tallies = tuple(getattr(state, name) for name in self.game.tallies)
        self._put_tallies(state, [0] * len(tallies))
        return tallies


def _gain(before: int | _Unseen, after: int | _Unseen) -> int:
    if isinstance(before, _Unseen) and isinstance(after, _Unseen) and before.name == after.name:
        return after.added
    if isinstance(before, _Unseen) or isinstance(after, _Unseen):
        raise _Peeked
    return after - before


def _distribution(chances: dict[int, fmpq]) -> Distribution:
    return Distribution.of({value: Fraction(int(p.p), int(p.q)) for value, p in chances.items()})
