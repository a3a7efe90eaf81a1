from fractions import Fraction
from itertools import product

import pytest

from tablewright.engine.exact import solve
from tablewright.engine.live import Live
from tablewright.games.majordomus import TASK
from tablewright.games.majordomus.traits import Character
from tablewright.kit import Cast, InputError
from tablewright.kit.settings import read_settings


def rules(**given):
    return read_settings(TASK.settings, given)


def play(settings, draws):
    return Live.start(TASK, settings, {0: TASK.bots["spend"]}, draws=draws.split())


@pytest.mark.parametrize(("target", "ranks"), [(5, 10), (8, 7), (10, 5)])
def test_the_published_pass_rates(target, ranks):
    odds = solve(TASK, rules(target=target))
    assert (odds["success"][1], odds["critical"][1]) == (Fraction(ranks, 13), Fraction(1, 52))


def test_the_closed_form_agrees_with_the_rules():
    for target, trait, luck in [*product((0, 5, 14, 16), (-2, 0, 2), (0, 1)), (4, 0, 2), (3, 0, 99)]:
        settings = rules(target=target, trait=trait, luck=luck)
        closed, general = solve(TASK, settings), solve(TASK, settings, closed_form=False)
        for name in general.measures:
            assert closed[name].chances() == general[name].chances()


@pytest.mark.parametrize(
    ("given", "draws", "success", "critical"),
    [
        ({"target": 8, "trait": 2}, "6h", 1, 0),
        ({"target": 8, "trait": -1}, "8h", 0, 0),
        ({"target": 8}, "Ah", 1, 0),
        ({"target": 8, "suit": "hearts", "critical": "none"}, "Ah", 1, 1),
        ({"target": 15}, "As", 0, 0),
        ({"target": 8, "luck": 3}, "2h As", 1, 1),
        ({"target": 8, "luck": 1}, "2h 3h", 0, 0),
        ({"ruling": "pass"}, "", 1, 0),
        ({"ruling": "fail", "target": 0}, "", 0, 0),
    ],
)
def test_scripted_tasks(given, draws, success, critical):
    assert play(rules(**given), draws).measures == {"success": success, "critical": critical}


def test_luck_draws_from_the_same_deck_and_runs_out_with_it():
    with pytest.raises(InputError, match="left in the deck"):
        play(rules(target=8, luck=1), "2h 2h")
    assert Live.start(TASK, rules(target=20, luck=99), {0: TASK.bots["spend"]}, seed=1).state.luck_spent == 51


def test_a_person_may_keep_their_luck():
    live = Live.start(TASK, rules(target=8, luck=2), draws=["2h"])
    live.answer(0, False)
    assert (live.measures["success"], live.state.luck_spent) == (0, 0)


def test_a_draw_needs_a_target():
    with pytest.raises(InputError, match="--target is needed"):
        rules()


@pytest.mark.parametrize(
    ("reward", "luck", "experience"), [("luck", 2, 0), ("experience", 1, 1), ("narrate", 1, 0)]
)
def test_a_sheet_fills_the_task_and_takes_its_result(reward, luck, experience):
    sheets = [Character(muscle=2, brains=-1, luck=2)]
    settings = rules(**TASK.characters.fill(sheets, {"target": 8, "suit": "clubs", "critical": reward}))
    [after] = TASK.characters.apply(sheets, settings, play(settings, "8h Ac").state)
    assert (after.luck, after.experience) == (luck, experience)


def test_a_character_cannot_spend_luck_that_they_lack():
    with pytest.raises(InputError, match="has 1 point of luck"):
        TASK.characters.fill([Character(luck=1)], {"target": 8, "luck": "2"})


def test_transcript():
    live = play(rules(target=10, trait=-1, suit="hearts", luck=2), "10s Ah")
    assert [str(line) for told in live.events for line in TASK.narrate(told.event, Cast(("Ada",)))] == [
        "A task of Heart ♥, target 10",
        "Ada turns up 10♠: 10 - 1 = 9, 1 short.",
        "Ada trusts to luck. (1 point left)",
        "Ada turns up A♥: 14 - 1 = 13, which reaches 10.",
        "Critical success! The ace of the suit. Ada says how it happens.",
    ]
