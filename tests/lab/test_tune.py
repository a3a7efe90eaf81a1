"""The dice here have means that are known exactly, so the right settings are known too."""

from dataclasses import dataclass

import pytest

import tablewright
from tablewright import InputError
from tablewright.engine.simulate import Simulator, Watcher
from tablewright.kit import Game, measure, number, switch
from tablewright.lab.axes import read_axes
from tablewright.lab.experiment import Experiment
from tablewright.lab.tune import TunePlan


@dataclass(frozen=True)
class Settings:
    target: int = number("What a d100 and the bonus must reach.", 1, 10**9, 50)
    bonus: int = number("Added to the die.", 0, 10**9, 0)
    double: bool = switch("The prize is doubled.")


@dataclass
class Throw:
    rules: Settings
    face: int = 0


@dataclass(frozen=True)
class Outcome:
    won: bool = measure("It reached the target.")
    prize: int = measure("The bonus, perhaps doubled.")
    hump: int = measure("Highest at a target of 430.")


def step(throw: Throw, table) -> None:
    throw.face = table.roll(100)


def over(throw: Throw) -> bool:
    return throw.face > 0


def outcome(throw: Throw) -> Outcome:
    rules = throw.rules
    won = throw.face + rules.bonus >= rules.target
    return Outcome(won, rules.bonus * (2 if rules.double else 1), 1000 - abs(rules.target - 430))


def setup(settings: Settings) -> Throw:
    return Throw(settings)


DIE = Game(name="die", summary="", settings=Settings, setup=setup, step=step, over=over, outcome=outcome)


def tune(vary, goal, **settings):
    return tablewright.tune(DIE, vary=vary, goal=goal, seed=1, **settings)


def test_a_narrow_slope_is_found_in_a_range_of_a_billion():
    found = tune("target=1..1000000000", "won=0.7", bonus=123_456)
    assert found.reached and found.settings == {"target": 123_456 + 31}
    assert len(found.tried) < 50


def test_two_goals_on_two_axes():
    found = tune({"target": "1..100000", "bonus": "0..100000"}, {"won": "25%", "prize": "5000+-100"})
    assert found.reached and abs(found.settings["bonus"] - 5000) <= 100
    assert found.settings["target"] - found.settings["bonus"] in (74, 75, 76, 77, 78)
    assert len(found.tried) < 400


def test_ranges_bounds_and_words():
    found = tune(["bonus=0..40", "double=off,on"], ["prize=60..80", "won<=0.85"])
    assert found.reached and found.settings["double"] and 30 <= found.settings["bonus"] <= 34


def test_a_peak_between_the_first_points():
    assert abs(tune("target=1..1000", "hump=1000+-2").settings["target"] - 430) <= 2


def test_it_is_confirmed_on_fresh_games_and_repeats_from_its_seed():
    found, again = (tune("target=1..100", "won=0.5", games=5000) for _ in range(2))
    assert found.run.seed != found.seed and found.run.games == 5000
    assert (found.settings, found.measures) == (again.settings, again.measures)
    fresh = tablewright.simulate(DIE, games=5000, seed=found.run.seed, **found.settings)
    assert fresh.measures == found.measures


@pytest.mark.parametrize(
    ("vary", "goal", "words", "nearest"),
    [
        ("target=60..90", "won=0.7", "cannot be reached in these ranges", {"target": 60}),
        ("target=1,21,61", "won=0.7", "falls between", {"target": 21}),
        ("bonus=0..40", ["prize<=5", "won>=0.8"], "cannot be reached together", None),
    ],
)
def test_it_says_why_a_goal_cannot_be_reached(vary, goal, words, nearest):
    found = tune(vary, goal)
    assert not found.reached and words in found.verdict and found.to_json()["reached"] is False
    assert nearest in (None, found.settings)


@pytest.mark.parametrize(
    ("goal", "message"),
    [
        ("wn=0.7", "Did you mean 'won'"),
        ("won=70", "is a chance"),
        ("won", "cannot read"),
        ("won=nan", "cannot read"),
        ("won>=0.1..0.2", "cannot read"),
        ("prize=8..4", "low number to a higher"),
        ("prize=8+-0", "more than 0"),
        (["won=0.2", "won>=0.5"], "cannot both hold"),
        ([], "Give a goal"),
    ],
)
def test_bad_goals(goal, message):
    with pytest.raises(InputError, match=message):
        tune("target=1..100", goal)


class Canceller(Watcher):
    def cancelled(self):
        return True


def test_a_cancelled_search_claims_nothing():
    plan = TunePlan(Experiment(DIE), read_axes(Settings, ["target=1..100"]), ["won>=0.5"], seed=1)
    found = plan.run(Simulator(DIE, watcher=Canceller()))
    assert found.stopped and not found.reached and "not confirmed" in found.verdict
