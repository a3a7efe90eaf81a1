from pathlib import Path

import pytest

from tablewright.kit import Cast, Tone

GOLDEN = Path(__file__).parent / "golden"
SCRIPTS = {
    "wod": (
        "--pool 4 --effect wounded:-2 --willpower --resist 1 --helper 2 --source cards --again 9 --rote",
        "8 3  9 2 10 5 8  8 1 10 4  9  6",
    ),
    "wod-extended": (
        "--pool 5 --target 8 --interval 1h --time-limit 3h --on-exceptional faster",
        "8 9 10 8 2 9  1 2 3 4 5  8 8 9 3 7",
    ),
    "wod-contest": (
        "--pool 2 --advanced --against 1 --against-resist 2 --ties reroll",
        "2 3 4 5 1  8 9 8 1 10",
    ),
    "wod-live": ("--pool 6 --effect hungry:-1", "10 1"),
}


def narrated(live):
    return [line for told in live.events for line in live.game.narrate(told.event, Cast())]


@pytest.mark.parametrize("name", SCRIPTS)
def test_golden_transcript(play, name):
    settings, draws = SCRIPTS[name]
    transcript = "".join(f"{line}\n" for line in narrated(play(f"{name} {settings}", draws)))
    assert transcript == (GOLDEN / f"{name}.txt").read_text(encoding="utf-8")


def test_a_one_is_marked_only_when_it_counts_against(play):
    lines = narrated(play("wod --pool 2 --rote --ones-subtract", "1 8 1"))
    tones = [span.tone for line in lines[1:3] for span in line.spans if span.text.isdigit()]
    assert tones == [Tone.DIE, Tone.HIT, Tone.BOTCH]
