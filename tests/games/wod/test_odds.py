import json
from fractions import Fraction
from itertools import product
from pathlib import Path

import icepool
import pytest

from tablewright.games.wod.odds import budget
from tablewright.kit import TooMuchWork

# Computed from the rulebook by a separate program, to 12 digits.
REFERENCE = json.loads((Path(__file__).parent / "reference.json").read_text(encoding="utf-8"))

SOURCES = ("", " --source cards --cycles 0", " --source cards", " --source cards --cycles 2")
ROTE, ONES = ("", " --rote"), ("", " --ones-subtract")
AGAINS = (" --again 10", " --again 8", " --again none")
CARDS = "--source cards --cycles 0"
SMALL = [
    *("wod --pool 2" + "".join(flags) for flags in product(SOURCES, AGAINS, ROTE, ONES)),
    *("wod --pool 0" + "".join(flags) for flags in product(SOURCES, ROTE, ("", " --edition 1"))),
    f"wod --pool 38 {CARDS} --again 8",
    f"wod --pool 39 {CARDS} --rote --ones-subtract",
    f"wod --pool 81 {CARDS} --again 9",
    "wod --pool 42 --source cards --ones-subtract",
    "wod --pool 1 --advanced --ones-subtract",
    "wod --pool 1 --helper 0,1 --again none",
    f"wod --pool 2 --helper 0,1 {CARDS} --advanced --edition 1",
    "wod-extended --pool 2 --target 3",
    "wod-extended --pool 0 --rolls 4 --target 2 --rote",
    f"wod-extended --pool 2 --rolls 3 --target 4 {CARDS} --helper 0 --on-failure abandon",
    "wod-extended --pool 6 --again none --target 16 --on-exceptional lower-target --skill 3",
    "wod-extended --pool 6 --again none --target 16 --on-exceptional faster --interval 3s --time-limit 10s",
    "wod-extended --pool 2 --target 2 --interval 1h --time-limit 1 min",
    *(
        f"wod-contest --pool 2 --again none --against 0 --ties {ties}"
        for ties in ("tie", "defender", "reroll")
    ),
    f"wod-contest --pool 2 {CARDS} --against 1 --against-rote",
]


@pytest.mark.parametrize("command", SMALL)
def test_closed_forms_agree_with_the_rules(odds, command):
    closed, general = odds(command), odds(command, closed_form=False, budget=60)
    assert list(closed.measures) == list(general.measures)
    for name, expected in general.measures.items():
        found = closed[name]
        assert expected.rest or not found.rest
        for value in {*found.weights, *expected.weights}:
            assert -found.rest <= found[value] - expected[value] <= expected.rest


@pytest.mark.parametrize("command", REFERENCE)
def test_reference_values(odds, command):
    found = odds(command)
    for name, chances in REFERENCE[command].items():
        for value in {*map(int, chances), *found[name].weights}:
            assert float(found[name][value]) == pytest.approx(chances.get(str(value), 0), abs=1e-9)


@pytest.mark.parametrize(
    ("pool", "hundredths"), [(3, [6570, 673, 21]), (5, [8319, 2253, 202]), (10, [9717, 6627, 2339])]
)
def test_published_percentages(odds, pool, hundredths):
    total = odds(f"wod --pool {pool}")["total"]
    assert [int((total.at_least(n) + total.rest) * 10_000) for n in (1, 3, 5)] == hundredths


@pytest.mark.parametrize(("pool", "again"), list(product((1, 7, 100), (8, 9, 10))))
def test_published_means(odds, pool, again):
    command = f"wod --pool {pool} --again {again}"
    assert odds(command)["total"].mean == pytest.approx(3 * pool / (again - 1))
    assert odds(f"{command} --rote")["total"].mean == pytest.approx(5.1 * pool / (again - 1))


def test_a_large_pool_agrees_with_icepool(odds):
    die = icepool.Die([0] * 7 + [1 + icepool.Again] * 3, again_depth=14)
    expected, found = 20 @ die, odds("wod --pool 20 --again 8")["total"]
    for total in range(14):  # icepool cuts its agains short above this
        assert found[total] == expected.probability(total)


def test_yes_or_no_measures_of_a_check_have_no_rest(odds):
    assert odds("wod --pool 5")["success"].chances() == {0: Fraction(7, 10) ** 5, 1: 1 - Fraction(7, 10) ** 5}


def test_a_long_action_keeps_its_odds_when_fractions_are_shortened(odds):
    success = odds("wod-extended --pool 1 --target 1 --rolls 40")["rolls"]
    assert 0 <= Fraction(7, 10) ** 39 - success[40] <= success.rest
    total = odds("wod-extended --pool 10 --target 1000 --rolls 60")["total"]
    assert total.mean == pytest.approx(60 * 10 / 3)


def test_the_live_draw(odds):
    # With a pool of 5, a 1 or 2 fails, 3 to 5 is one success, and 6 to 8 is two.
    total = odds("wod-live --pool 5")["total"]
    assert [total[n] * 10 for n in range(4)] == [2, 3, 3, Fraction(11, 10)]


def test_fractions_past_the_limit_are_refused(odds, monkeypatch):
    monkeypatch.setattr(budget, "MOST_DIGITS", -1)
    with pytest.raises(TooMuchWork):
        odds("wod-extended --pool 6 --target 12")
