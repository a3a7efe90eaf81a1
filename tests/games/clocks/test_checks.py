from fractions import Fraction

import icepool
import pytest

from tablewright.engine.exact import solve
from tablewright.engine.live import Live
from tablewright.games.clocks import CLOCKS, SKILL
from tablewright.games.clocks.skill import gather
from tablewright.kit import Cast
from tablewright.kit.settings import read_settings


def rules(game, skills, **given):
    return read_settings(game.settings, {"skills": skills, **given})


def transcript(game, settings, draws):
    live = Live.start(game, settings, draws=list(draws.replace(" ", "")))
    return [str(line) for told in live.events for line in game.narrate(told.event, Cast(("Ada",)))]


@pytest.mark.parametrize(
    ("skills", "given", "dice"),
    [
        ("mind,mind", {"mind": 3}, [3, 3]),
        ("mind,spirit", {"boons": "3"}, [3, 3]),
        ("brawn,mind", {"boons": "3,3"}, [2, 4]),
        ("spirit,spirit", {"detriments": "3"}, [1, 2]),
        ("spirit,spirit", {"detriments": "3", "detriments_per_skill": True}, [1, 1]),
        ("brawn,agility", {"detriments": "5,5,5"}, [0, 2]),
        ("brawn,agility", {"detriments": "5", "detriments_per_skill": True}, [1, 1]),
        ("spirit,agility", {"detriments": "3,5"}, [1, 1]),
        ("spirit,mind", {"spirit": 0, "boons": "3", "detriments": "3"}, [0, 3]),
        ("mind,brawn", {"boons": "1,2,4,6", "detriments": "1,2,3,4,6"}, [2, 2]),
    ],
)
def test_the_dice_of_each_skill(skills, given, dice):
    assert [share.dice for share in gather(rules(SKILL, skills, **given)).shares] == dice


@pytest.mark.parametrize(
    ("skills", "given", "draws", "hits"),
    [
        ("mind,mind", {"mind_hits": 2}, "6511", 5),
        ("mind,brawn", {"boons": "5"}, "6611", 2),
        ("mind,brawn", {"boons": "5,5"}, "1166623", 3),
        ("mind,brawn", {"mind": 0, "brawn": 0}, "", 0),
    ],
)
def test_scripted_checks(skills, given, draws, hits):
    assert Live.start(SKILL, rules(SKILL, skills, **given), draws=list(draws)).measures["hits"] == hits


def test_exploding_pools_agree_with_icepool():
    plain = icepool.Die([0, 0, 0, 0, 0, 1])
    theirs = 7 @ plain.explode([1], depth=20) + 6 @ plain + 1
    ours = solve(
        SKILL, rules(SKILL, "agility,mind", agility=7, mind=5, mind_hits=1, boons="3,5", threshold=4)
    )
    assert [ours["hits"][n] for n in range(15)] == [theirs.probability(n) for n in range(15)]
    assert ours["success"][1] == theirs.probability(">=", 4)
    assert 0 < ours["hits"].rest < 1e-9


def test_clocks_agree_with_an_independent_program():
    odds = solve(CLOCKS, rules(CLOCKS, "agility,mind"))
    found = [odds["good_first"][0], odds["checks"][8], odds["checks"][15]]
    assert list(map(float, found)) == pytest.approx([0.444401148886, 0.00808895222069, 0.207632350438])


@pytest.mark.parametrize(
    "given",
    [
        {},
        {"threshold": 0},
        {"threshold": 5},
        {"mind_hits": 1, "threshold": 3},
        {"boons": "3,5", "threshold": 2},
    ],
)
@pytest.mark.parametrize(("game", "sizes"), [(SKILL, {}), (CLOCKS, {"good": 2, "bad": 5})])
def test_closed_forms_agree_with_the_rules(game, sizes, given):
    settings = rules(game, "brawn,mind", **given, **sizes)
    closed, general = solve(game, settings), solve(game, settings, closed_form=False)
    for name, odds in general.measures.items():
        for value in {*odds.weights, *closed[name].weights}:
            assert abs(odds[value] - closed[name][value]) <= odds.rest + closed[name].rest


def test_the_largest_race_is_exact():
    odds = solve(
        CLOCKS, rules(CLOCKS, "brawn,mind", brawn=50, mind=50, boons="5", threshold=18, good=100, bad=100)
    )
    assert odds["checks"].rest == odds["good_first"].rest == Fraction(0)


def test_skill_transcript():
    settings = rules(SKILL, "brawn,spirit", spirit_hits=1, threshold=3, boons="4,5", detriments="3")
    assert transcript(SKILL, settings, "62 4 63") == [
        "Brawn and Spirit: 3 dice, needing 3 hits",
        "In Fine Form: Brawn and Agility dice explode.",
        "Ill Omen: -1 die on a roll that uses Spirit.",
        "Ada rolls Brawn 6 2, Spirit 4, exploding into 6 3, plus 1 guaranteed: 3 hits. Success.",
    ]


def test_clocks_transcript():
    assert transcript(CLOCKS, rules(CLOCKS, "mind,mind", mind=1, good=2, bad=4), "61 23 66") == [
        "Mind twice over: 2 dice, needing 1 hit",
        "Ada rolls Mind 6, Mind 1: 1 hit. Success.",
        "  Good ◑ ■□ 1/2   Bad ○ □□□□ 0/4",
        "Ada rolls Mind 2, Mind 3: no hits. Failure.",
        "  Good ◑ ■□ 1/2   Bad ◔ ■□□□ 1/4",
        "Ada rolls Mind 6, Mind 6: 2 hits. Success.",
        "  Good ● ■■ 2/2   Bad ◔ ■□□□ 1/4",
        "The good clock strikes after 3 checks. The party has earned a boon.",
    ]
