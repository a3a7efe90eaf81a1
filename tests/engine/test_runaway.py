"""Rules that loop or raise are stopped at the author's line, by every driver and in any thread."""

import gc
from concurrent.futures import ThreadPoolExecutor

import pytest

from tablewright import api
from tablewright.engine import runaway
from tablewright.engine.live import Live
from tablewright.engine.simulate.interpreted import Interpreter
from tablewright.kit import RulesError
from tests.engine import buggy
from tests.engine.buggy import BUGGY, PLACES, Settings, line_of

pytestmark = pytest.mark.usefixtures("short_limit")

DRIVERS = {
    "play": lambda bug: api.play(BUGGY, **vars(bug)),
    "odds": lambda bug: api.odds(BUGGY, **vars(bug)),
    "simulate": lambda bug: Interpreter(BUGGY, BUGGY.setup(bug), [buggy.Bot()], 1).play(0),
}


@pytest.mark.parametrize("driver", DRIVERS)
@pytest.mark.parametrize("place", ["step", "over", "outcome", "bot"])
def test_an_exception_names_its_line(driver, place):
    with pytest.raises(RulesError, match=rf"^buggy.py, line {line_of('raises')}: KeyError"):
        DRIVERS[driver](Settings(where=PLACES.index(place), how=buggy.RAISES))


@pytest.mark.parametrize("driver", DRIVERS)
def test_a_loop_is_stopped_outside_the_main_thread(driver):
    with ThreadPoolExecutor() as pool, pytest.raises(RulesError, match=rf"line {line_of('spins')}: This was"):
        pool.submit(DRIVERS[driver], Settings(where=PLACES.index("step"), how=buggy.SPINS)).result()


@pytest.mark.parametrize(
    ("how", "mark"), [(buggy.ROLLS, "rolls"), (buggy.SAYS, "says"), (buggy.NEVER_OVER, "never over")]
)
def test_a_live_game_that_was_stopped_is_as_it_was(how, mark):
    live = Live.start(BUGGY, Settings(where=0, how=how), seed=1)
    before = live.save()
    with pytest.raises(RulesError, match=rf"^buggy.py, line {line_of(mark)}: "):
        live.answer(0, 1)
    assert (live.save(), live.events) == (before, [])


def test_odds_name_an_end_that_never_comes():
    with pytest.raises(RulesError, match=rf"^buggy.py, line {line_of('never over')}: "):
        DRIVERS["odds"](Settings(how=buggy.NEVER_OVER))


def test_a_loop_that_hoards_memory_is_stopped_sooner(monkeypatch):
    monkeypatch.setattr(runaway._watchdog, "seconds", 60)
    monkeypatch.setattr(runaway, "MOST_GROWTH", 20 * 2**20)
    with pytest.raises(RulesError, match=rf"line {line_of('hoards')}: .* 20 MB"):
        DRIVERS["play"](Settings(where=PLACES.index("step"), how=buggy.HOARDS))


def test_no_garbage_is_collected_while_a_stack_is_read(monkeypatch):
    collecting = []
    monkeypatch.setattr(runaway.Watch, "_look", lambda *_: collecting.append(gc.isenabled()))
    with runaway.Watch():
        runaway._watchdog._look_round()
    assert collecting[0] is False
