"""Exact odds, held to icepool, to every way that the dice can fall, and to rolling."""

from collections import Counter
from fractions import Fraction
from math import sqrt
from operator import add, floordiv, mul, sub

import icepool
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tablewright.engine.exact import solve
from tablewright.engine.simulate import simulate
from tablewright.engine.stream import Stream
from tablewright.games.dice import DICE, extremes, parse, roll
from tablewright.kit import InputError, TooMuchWork
from tablewright.kit.settings import read_settings

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=120)
d4, d6, d10 = icepool.d(4), icepool.d(6), icepool.d(10)


def given_as(text):
    return read_settings(DICE.settings, {"expression": text})


def odds(text, **options):
    return solve(DICE, given_as(text), **options)


def chances(die):
    return {value: Fraction(weight, die.denominator()) for value, weight in die.items() if weight}


@st.composite
def pools(draw):
    """A pool's text, and the same pool built in icepool."""
    size, sides = draw(st.integers(1, 5)), draw(st.sampled_from([2, 4, 6, 10]))
    face, some = draw(st.integers(1, sides)), draw(st.integers(1, size))
    die = icepool.d(sides)
    reroll, die = draw(
        st.sampled_from(
            [
                ("", die),
                (f"ro{face}", die.reroll([face], depth=1)),
                (f"rr{face}", die.reroll([face], depth="inf")),
            ]
        )
    )
    keep, ranks = draw(
        st.sampled_from(
            [
                ("", slice(None)),
                (f"kh{some}", slice(size - some, None)),
                (f"kl{some}", slice(some)),
                (f"dl{some}", slice(some, None)),
                (f"dh{some}", slice(size - some)),
                (f"kh{some}dh1", slice(size - some, size - 1)),
            ]
        )
    )
    count, worth = draw(
        st.sampled_from(
            [
                ("", int),
                (f"cs>={face}", lambda v: v >= face),
                (f"t{face}f1", lambda v: (v >= face) - (v == 1)),
            ]
        )
    )
    assume(not (count and reroll.startswith("rr") and face in (1, sides)))
    totals = die.pool(size).expand().map(lambda faces: sum(map(worth, faces[ranks])), star=False)
    return f"{size}d{sides}{reroll}{keep}{count}", totals


@st.composite
def combined(draw, parts):
    (left, one), (right, other) = draw(parts), draw(parts)
    sign, operator = draw(st.sampled_from([("+", add), ("-", sub), ("*", mul), ("/", floordiv), ("k", None)]))
    if sign == "k":
        return f"{{{left},{right}}}kh1", icepool.highest(one, other)
    assume(sign != "/" or 0 not in other.outcomes())
    return f"({left}){sign}({right})", operator(one, other)


constants = st.integers(-3, 5).map(lambda value: (str(value), icepool.Die([value])))


@seeded
@given(st.recursive(pools() | constants, combined, max_leaves=3))
def test_generated_expressions_agree_with_icepool(case):
    text, die = case
    total = odds(text)["total"]
    assert total.chances() == chances(die)
    assert total.rest == 0
    lowest, highest = extremes(parse(text))
    assert lowest <= min(total.weights) and max(total.weights) <= highest


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("3d6!", 3 @ d6.explode(depth=20)),
        ("3d6!!kh2", d6.explode(depth=20).highest(3, 2)),
        ("2d6!p", 2 @ d6.map({6: 6 + (d6 - 1).explode(depth=20)})),
        ("4d6!kh3", d6.explode_to_pool(4, depth=18).highest(3).sum()),
        ("2d6!dl1", d6.explode_to_pool(2, depth=15).expand().map(lambda dice: sum(dice[1:]), star=False)),
        ("3d6!>=5kl2", d6.explode_to_pool(3, [5, 6], depth=28).lowest(2).sum()),
        ("5d10!cs>=8", 5 @ d10.explode(depth=14).map(lambda v: v // 10 + (v % 10 >= 8))),
        ("(1d4!)d6", d4.explode(depth=22) @ d6),
        ("{1d4!,1d6!}kh1", icepool.highest(d4.explode(depth=22), d6.explode(depth=20))),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_explosions_agree_with_icepool(text, die):
    total, expected = odds(text)["total"], chances(die)
    assert 0 < total.rest < 1e-10
    assert all(abs(total[value] - expected.get(value, 0)) < 1e-10 for value in {*expected, *total.weights})


@pytest.mark.parametrize(
    "text",
    [
        "3d4xo", "3d4xokh2", "3d4xo>=3dl1dh1", "(3d4kh2)xo", "(2d4ro1)xokl2", "(2d3xo)ro1kh2", "(2d3xo)xo",
        "(1d3-1)d4kh1", "0d6", "0d6xokh1", "2d6kh0", "4dFkh2", "{1d4,1d6,1d4,3}dh1dl1", "{1d4,2d3}>=4f=2",
        "{1d4,1d6}", "1d6*1000000+1d6", "-1d6/2", "1d6 vs 1d4", "2d6+1>8", "3d4 vs <=6", "3d4xocs>=3f1",
        "(3d4kh2)xokh2", "(3d4dl1)ro2kl1", "(2d3xo)xo1kh2", "((2d3xo)kl2)xodh1", "2d2xo>=1kh3",
    ],
)  # fmt: skip
def test_formulas_agree_with_every_way_the_dice_can_fall(text):
    closed, listed = odds(text), odds(text, closed_form=False)
    assert {name: each.chances() for name, each in closed.measures.items()} == {
        name: each.chances() for name, each in listed.measures.items()
    }


@pytest.mark.parametrize(
    "text",
    [
        "3d4!pkh2",
        "3d4!pdl1",
        "(3d4ro1)!kh2",
        "(3d4!)rr1kh2",
        "(4d4kh2)!!",
        "3d4!pcs>=3f1",
        "(2d4!)!",
        "3dF!kh2",
        "(4d6kh3)!kh2",
        "(3d4kl2)!!kh1",
    ],
)
def test_rolled_frequencies_fit_the_odds(text):
    total, expression, dice, rolls = odds(text)["total"], parse(text), Stream(), 4000
    dice.start(1, 0)
    seen = Counter(roll(expression, dice).total for _ in range(rolls))
    assert total.rest < 1e-9
    for value in {*seen, *total.weights}:
        expected = float(total[value]) * rolls
        assert abs(seen[value] - expected) <= 4 * sqrt(expected) + 2


def test_known_figures():
    assert odds("2d6+1 vs 8")["success"][1] == Fraction(21, 36)
    assert odds("1d20+5>=15")["success"][1] == Fraction(11, 20)
    assert odds("4d6kh3")["total"][18] == Fraction(21, 1296)
    assert list(odds("1d20>=15").measures) == ["total"]


def test_keeping_before_and_after_an_explosion():
    # The better of 2d2 is a 1 once in four, and only a 2 explodes.
    assert odds("(2d2kh1)xokh1")["total"].chances() == {1: Fraction(1, 4), 2: Fraction(3, 4)}


@pytest.mark.parametrize("text", ["10000d1000", "1d1000000000", "1d10000!>=2", "5000d6!", "1d5000*1d5000"])
def test_too_much_work_names_its_limit(text):
    with pytest.raises(TooMuchWork, match="limit of"):
        odds(text)


def test_a_possible_zero_divisor_has_no_odds():
    with pytest.raises(InputError, match="divide by zero"):
        odds("6/(1d3-1)")


@pytest.mark.parametrize("text", ["6x 4d6kh3", "1d20; 2d6"])
@pytest.mark.parametrize("measure", [solve, simulate])
def test_repeats_are_not_measured(measure, text):
    with pytest.raises(InputError, match="one expression, not repeats"):
        measure(DICE, given_as(text))
