from fractions import Fraction
from pathlib import Path

import pytest

import tablewright
from examples.pig import PIG, HoldAtTwenty


def test_play_takes_settings_as_keywords():
    played = tablewright.play("wod", pool=2, ones_subtract=True, draws="8,1")
    assert played["total"] == 0
    assert "Failure" in played.text


@pytest.mark.parametrize("answer", [True, "y"])
def test_people_answer_through_ask(answer):
    at_stake = []
    played = tablewright.play(PIG, goal=5, draws=[2, 3], ask=lambda q: at_stake.append(q.at_stake) or answer)
    assert (at_stake, played.measures) == ([0, 2], {"first_wins": 1})


def test_bots_may_be_objects_and_sit_beside_people():
    played = tablewright.play(
        PIG, goal=5, bot=["me", HoldAtTwenty()], names=["Ada", "Bo"], ask=lambda q: False, draws=[6]
    )
    assert played.events[-1].text == "Banked: Bo, score 6"


def test_a_sealed_question_goes_to_each_person():
    auction = Path(__file__).parent / "cli" / "auction.py"
    assert tablewright.play(auction, players=3, ask=lambda q: q.options[q.seat])["total"] == 60


def test_a_seed_repeats_a_run():
    assert tablewright.play(PIG, goal=20, seed=4) == tablewright.play(PIG, goal=20, seed=4)
    first, again = (tablewright.simulate("dice", "3d6", games=100, seed=4, threads=n) for n in (1, 2))
    assert first["total"].counts == again["total"].counts
    assert first.games == 100


def test_odds_are_fractions():
    assert tablewright.odds("wod", pool=2, again="none")["success"][1] == Fraction(51, 100)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: tablewright.play("wod", pol=1), "'pool'"),
        (lambda: tablewright.play(PIG, bot="me"), "ask="),
        (lambda: tablewright.play(PIG, ask=lambda q: 7), "not on offer"),
        (lambda: tablewright.roll("d6", seed=-1), "seed"),
        (lambda: tablewright.odds(PIG, budget=0.01), "budget"),
    ],
)
def test_mistakes_are_input_errors(call, cause):
    with pytest.raises(tablewright.InputError, match=cause):
        call()
