"""What rerolls and explosions do to the chances of a handful of dice."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count, takewhile
from math import ceil, comb, log

from flint import fmpq

from tablewright.games.dice.limits import LONGEST_RUN
from tablewright.games.dice.odds.ranks import Counts, Hands, kept
from tablewright.games.dice.odds.weights import NOTHING, Chances, Clock, Weights, afford, mass
from tablewright.games.dice.tree import Blast, Explode, Faces, Handful, Keep, Pool, Reroll, Step
from tablewright.kit import TooMuchWork

NEGLIGIBLE = 1e-12  # the chance that one pool's explosions may be left unfollowed


class NoFormula(Exception):
    """The steps come in an order that only the general solver can follow."""


@dataclass
class HandfulOdds:
    """The odds of one pool, for any number of its dice up to `most`."""

    pool: Pool
    handful: Handful
    most: int
    clock: Clock
    _tails: dict[int, Weights] = field(default_factory=dict)  # by how many steps follow the explosion

    def __post_init__(self) -> None:
        afford(self.handful.sides)
        faces = range(self.handful.low, self.handful.high + 1)
        self.die: Chances = dict.fromkeys(faces, fmpq(1, len(faces)))

    def total(self, size: int) -> Weights:
        steps = self.pool.steps
        before = list(takewhile(lambda step: not isinstance(step, Keep), steps))
        keeps = [step for step in steps if isinstance(step, Keep)]
        if not keeps:
            return self._through(steps, self.die) ** size
        after = steps[len(before) + len(keeps) :]
        if any(isinstance(step, Keep) for step in after):
            raise NoFormula
        hands = Hands([self.die], {(size,): 1})
        for step in before:
            if isinstance(step, Explode) and step.blast != Blast.COMPOUND:
                hands = self._with_extras(hands, step)
            else:
                hands = Hands([self._changed(kind, step) for kind in hands.kinds], hands.ways)
        return kept(hands, keeps, lambda value: self._through(after, {value: fmpq(1)}), self.clock)

    def _through(self, steps: Sequence[Step], die: Chances) -> Weights:
        """What one die adds, with all the dice that it leads to, after steps that keep them all."""
        self.clock.check()
        if not steps:
            worths: dict[int, fmpq] = defaultdict(fmpq)
            for value, chance in die.items():
                worths[self.pool.worth(value)] += chance
            return Weights.of(worths)
        step, rest = steps[0], steps[1:]
        if not isinstance(step, Explode) or step.blast == Blast.COMPOUND:
            return self._through(rest, self._changed(die, step))
        if len(rest) not in self._tails:
            self._tails[len(rest)] = self._tail(step, rest)
        hot, cold = _split(die, step.faces)
        return self._through(rest, cold) + self._through(rest, hot) * self._tails[len(rest)]

    def _tail(self, step: Explode, rest: Sequence[Step]) -> Weights:
        """What the extra dice of one explosion add."""
        hot, cold = self._extras(step)
        return self._run(self._through(rest, hot), mass(hot)) * self._through(rest, cold)

    def _extras(self, step: Explode) -> tuple[Chances, Chances]:
        """An extra die that explodes in turn, and one that does not."""
        hot, cold = _split(self.die, Faces() if step.blast == Blast.ONCE else step.faces)
        less = step.blast == Blast.PENETRATE
        return {face - less: p for face, p in hot.items()}, {face - less: p for face, p in cold.items()}

    def _run(self, hot: Weights, chance: fmpq) -> Weights:
        """None, one, two or more `hot` dice in a row, until more are too unlikely to matter."""
        length = ceil(log(NEGLIGIBLE / max(self.most, 1)) / log(float(chance))) if chance else 0
        if length > LONGEST_RUN:
            raise TooMuchWork(f"Exact odds would pass the limit of {LONGEST_RUN:,} explosions in a row.")
        run = NOTHING
        for _ in range(length - 1):
            self.clock.check()
            run = NOTHING + run * hot
        return run

    def _changed(self, die: Chances, step: Step) -> Chances:
        """A die after a step that leaves it one die: a reroll, or compounding."""
        assert not isinstance(step, Keep)
        hot, cold = _split(die, step.faces)
        if isinstance(step, Reroll):
            fresh = self.die if step.once else _split(self.die, step.faces)[1]
            share = mass(hot) / len(fresh)
            return cold | {face: cold.get(face, 0) + share for face in fresh if share}
        again, last = self._extras(step)
        total = Weights.of(cold) + Weights.of(hot) * self._run(Weights.of(again), mass(again)) * Weights.of(
            last
        )
        return {value: chance for value, chance in enumerate(total.poly.coeffs(), total.low) if chance}

    def _with_extras(self, hands: Hands, step: Explode) -> Hands:
        """Each die that explodes brings one that does not, and between them any number that do."""
        if len(hands.kinds) > 1:
            raise NoFormula
        ((size,),) = hands.ways
        sorts = [*_split(hands.kinds[0], step.faces), *self._extras(step)]
        kinds = [sort for place, sort in enumerate(sorts) if sort and sort not in sorts[:place]]
        masses = [mass(sort) for sort in sorts]
        ways: Counter[Counts] = Counter()
        missing = fmpq(1)
        for between in count():
            for bursts in range(between > 0, size + 1):
                self.clock.check()
                numbers = (bursts, size - bursts, between, bursts)
                orders = comb(size, bursts) * (comb(bursts + between - 1, between) if bursts else 1)
                chance = fmpq(orders)
                for sort_mass, number in zip(masses, numbers, strict=True):
                    chance *= sort_mass**number
                if chance:
                    missing -= chance
                    dice = list(zip(sorts, numbers, strict=True))
                    ways[tuple(sum(n for sort, n in dice if sort == kind) for kind in kinds)] += orders
            if float(missing) <= NEGLIGIBLE:
                break
        return Hands(kinds, ways)


def _split(die: Chances, faces: Faces) -> tuple[dict[int, fmpq], dict[int, fmpq]]:
    """The part of a die that shows one of `faces`, and the rest."""
    among = {value: chance for value, chance in die.items() if faces.has(value)}
    return among, {value: chance for value, chance in die.items() if value not in among}
