"""Closed forms, which stay quick for the largest pools and clocks."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import count, islice
from math import comb

from tablewright.games.clocks.settings import CheckSettings, RaceSettings
from tablewright.games.clocks.skill import SIDES, Pool, gather
from tablewright.kit import Distribution

NEGLIGIBLE = Fraction(1, 10**12)  # explosions are followed until this little is left


def check_odds(rules: CheckSettings) -> dict[str, Distribution]:
    pool = gather(rules)
    hits, rest = {}, Fraction(1)
    for sixes, chance in enumerate(_sixes(pool)):
        hits[pool.guaranteed + sixes] = chance
        rest -= chance
        if rest <= (NEGLIGIBLE if pool.exploding else 0):
            break
    success = _success(pool)
    return {"hits": Distribution.of(hits), "success": Distribution.of({0: 1 - success, 1: success})}


def race_odds(rules: RaceSettings) -> dict[str, Distribution]:
    """A clock wins with the last check, after the other has taken any number of ticks short of its size."""
    wins, ways = _success(gather(rules)).as_integer_ratio()
    longest = rules.good + rules.bad - 1
    good_first: Counter[int] = Counter()
    checks: Counter[int] = Counter()
    for good, size, other_size, tick in (
        (1, rules.good, rules.bad, wins),
        (0, rules.bad, rules.good, ways - wins),
    ):
        one_order = tick**size * ways ** (other_size - 1)
        for other_ticks in range(other_size):
            weight = comb(size - 1 + other_ticks, other_ticks) * one_order
            good_first[good] += weight
            checks[size + other_ticks] += weight
            one_order = one_order // ways * (ways - tick)
    return {
        "good_first": Distribution(dict(good_first), ways**longest),
        "checks": Distribution(dict(+checks), ways**longest),
    }


def _success(pool: Pool) -> Fraction:
    """Exact even when dice explode, for there are only so many ways to fail."""
    return 1 - sum(islice(_sixes(pool), max(pool.threshold - pool.guaranteed, 0)), Fraction(0))


def _sixes(pool: Pool) -> Iterator[Fraction]:
    """The chance of no 6, then of one, and so on for ever.

    A plain die is rolled once. An exploding die is rolled until it misses, so their 6s are negative binomial.
    """
    exploding, miss = pool.exploding, SIDES - 1
    plain = sum(share.dice for share in pool.shares) - exploding
    for total in count():
        ways = 0
        for from_plain in range(min(total, plain) + 1):
            exploded = total - from_plain
            orders = comb(exploding + exploded - 1, exploded) if exploded else 1
            ways += (
                comb(plain, from_plain)
                * orders
                * miss ** (plain - from_plain + exploding)
                * SIDES**from_plain
            )
        yield Fraction(ways, SIDES ** (plain + exploding + total))
