import pytest

from tablewright.games.wod.roll import Drew, Reshuffled
from tablewright.kit import InputError
from tablewright.kit.durations import Duration

WHOLE_DECK = " ".join(str(face) for face in range(1, 11) for _ in range(4))


@pytest.mark.parametrize(
    ("settings", "draws", "total"),
    [
        ("--pool 3 --again 9", "6 7 9 2", 1),
        ("--pool 2 --rote", "3 10 8 4", 2),
        ("--pool 1", "10 10 10 3", 3),
        ("--pool 1 --effect hurt:-2,blessed:+2", "8", 1),
        ("--pool 1 --willpower --resist 2", "8 9", 2),
        ("--pool 1 --rote", "2 10 9", 2),
        ("--pool 2 --again none", "10 10", 2),
        ("--pool 3 --ones-subtract", "10 8 2 1", 1),
        ("--pool 2 --ones-subtract", "1 1", 0),
        ("--pool 3 --ones-subtract --rote", "1 8 9 5", 2),
        ("--pool 3 --ones-subtract --rote", "1 8 9 1", 1),
        ("--pool 2 --advanced", "8 9 8 2", 2),
        ("--pool 0 --advanced", "1 5", 0),
        ("--pool 0", "9", 0),
        ("--pool -3", "10", 1),
        ("--pool 0 --rote", "1", -1),
        ("--pool 0 --rote --ones-subtract", "9 1", 0),
        ("--pool 0 --edition 1 --again none", "10 10 9", 2),
        ("--pool 0 --edition 1 --rote --ones-subtract", "4 10 10 1", 2),
        ("--pool 1 --helper 2 --again none --rote", "10 3 2 8 8", 2),
        ("--pool 4 --helper 0", "1 1", -1),
        ("--pool 1 --helper 1 --advanced", "8 2 2 8 8", 2),
        ("--pool 4 --source cards", "10 10 10 10 10 2 2 2 3", 5),
        ("--pool 41 --source cards --again none", f"{WHOLE_DECK} 8", 13),
    ],
)
def test_a_check_counts_scripted_draws(play, settings, draws, total):
    assert play(f"wod {settings}", draws).measures["total"] == total


@pytest.mark.parametrize(("cycles", "draws"), [(0, "10 10 10 10 10"), (1, "10 10 10 10 10 10 10 10 10")])
def test_a_card_stays_out_until_a_reshuffle(play, cycles, draws):
    with pytest.raises(InputError, match="no card left in the deck called '10'"):
        play(f"wod --pool 4 --source cards --cycles {cycles}", draws)


def test_the_log_says_when_the_deck_runs_out(play):
    events = [told.event for told in play("wod --pool 45 --source cards --again none", seed=1).events]
    assert [len(event.faces) for event in events if isinstance(event, Drew)] == [40, 5]
    assert Reshuffled(ran_out=True) in events


@pytest.mark.parametrize(
    ("settings", "draws", "expected"),
    [
        ("--pool 2 --target 3 --interval 10 min", "8 9 8 9", (1, 4, 2, 1200)),
        ("--pool 2 --target 3", "8 2 2 2", (0, 1, 2, 0)),
        ("--pool 2 --target 3 --on-failure abandon", "8 2 2 2", (0, 0, 2, 0)),
        ("--pool 3 --resist 3 --target 3", "10 1", (0, 0, 2, 0)),
        ("--pool -1 --target 3", "10", (0, 1, 1, 0)),
        ("--pool 1 --rolls 9 --target 3 --interval 1h --time-limit 2h30m", "8 8", (0, 2, 2, 7200)),
        ("--pool 1 --target 3 --interval 2 days --time-limit 1 day", None, (0, 0, 0, 0)),
        ("--pool 1 --rolls 2 --target 9 --helper 1", "8 8 8 2 8", (0, 3, 2, 0)),
        ("--pool 5 --target 14 --on-exceptional lower-target --skill 2", "8 " * 10, (1, 10, 2, 0)),
        ("--pool 5 --target 25 --on-exceptional faster --interval 4s", "8 " * 25, (1, 25, 5, 11)),
        (
            "--pool 5 --target 25 --on-exceptional faster --interval 4s --time-limit 7s",
            "8 " * 10,
            (0, 10, 2, 7),
        ),
    ],
)
def test_an_extended_action(play, settings, draws, expected):
    measures = play(f"wod-extended {settings}", draws).measures
    assert measures == dict(zip(("success", "total", "rolls", "seconds"), expected, strict=True))


@pytest.mark.parametrize(
    ("settings", "draws", "expected"),
    [
        ("--pool 2 --against 1", "8 9 8", (1, 0, 1)),
        ("--pool 1 --against 0", "2 1", (0, 1, 0)),
        ("--pool 1 --against 1 --ties defender", "8 8", (0, 0, 0)),
        ("--pool 1 --against 1 --ties reroll", "8 8 2 9", (0, 0, -1)),
        ("--pool 1 --against 1 --against-rote", "2 2 8", (0, 0, -1)),
    ],
)
def test_a_contest(play, settings, draws, expected):
    measures = play(f"wod-contest {settings}", draws).measures
    assert measures == dict(zip(("win", "tie", "margin"), expected, strict=True))


@pytest.mark.parametrize(
    ("settings", "draws", "total"),
    [
        ("--pool 20", "1", 0),
        ("--pool 5", "2", 0),
        ("--pool 5", "3", 1),
        ("--pool 5", "6", 2),
        ("--pool 0", "10 10 1", 5),
        ("--pool 5 --willpower --base 10 --step 5", "7", 2),
    ],
)
def test_the_live_draw(play, settings, draws, total):
    assert play(f"wod-live {settings}", draws).measures == {"total": total, "success": total > 0}


@pytest.mark.parametrize(
    ("text", "seconds"), [("3s", 3), ("10 min", 600), ("1h30m", 5400), ("2 Days", 172_800), ("2 turns", 6)]
)
def test_times_are_read_and_read_back(text, seconds):
    assert Duration.parse(text) == Duration.parse(str(Duration(seconds))) == Duration(seconds)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("wod --pool 3 --cycles 1", "do not go with dice"),
        ("wod --pool 3 --effect wounded", "needs a name, a colon and a number"),
        ("wod --pool 100 --effect a:100,b:100,c:1", "limit of 300"),
        ("wod-extended --pool 3 --target 5 --interval 10", "not a length of time"),
        ("wod-extended --pool 3 --target 5 --interval 10ms", "no unit of time 'ms'"),
        ("wod-extended --pool 3 --target 5 --interval 0s", "out of range"),
        ("wod-extended --pool 3 --target 5 --time-limit 1h", "needs --interval"),
        ("wod-extended --pool 3 --target 5 --on-exceptional lower-target", "needs --skill"),
        (
            "wod-contest --pool 80 --source cards --again none --ties reroll --against 100 "
            "--against-effect big:20 --against-ones-subtract --against-source cards --against-again none",
            "always score 24",
        ),
    ],
)
def test_mistakes_are_refused(play, command, message):
    with pytest.raises(InputError, match=message):
        play(command)
