"""A form that is not cleared between stages."""

import time
from datetime import UTC, datetime

import pytest

from tablewright.kit import Upload
from tablewright.rooms import archive, choices, play, undo, views

OPENED = datetime(2027, 3, 5, 18, tzinfo=UTC).timestamp()
FIRST = ["3/5/2027 19:00,Ana,attack", "3/5/2027 19:05,Bo,heal"]


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    monkeypatch.setattr(time, "time", lambda: OPENED)


def take(gm, *rows, header="Timestamp,Name,Choice"):
    told = choices.take(gm, Upload("form.csv", "\n".join([header, *rows]).encode())).notices
    made = {seat.name: seat.choice for seat in views.game(gm).seats if seat.choice}
    return made, [it for it in told if it.startswith(("Skipped", "Counted"))]


def test_rows_taken_for_an_earlier_stage_are_skipped_even_sorted_and_after_an_export(
    store, gm, roster_battle
):
    assert take(gm, *FIRST) == take(gm, *FIRST) == ({"Ana": "attack", "Bo": "heal"}, [])
    play.close(gm)
    copy = archive.restore(store, archive.export(gm), "copy").gm()
    made, (told,) = take(copy, "3/5/2027 20:00,Ana,evade", *FIRST[::-1])
    assert made == {"Ana": "evade"}
    assert told.startswith("Skipped, as already taken for an earlier stage: rows 3 to 4.")


def test_an_old_stages_choice_does_not_stop_the_file(gm):
    play.start(gm, "troll")
    take(gm, "3/5/2027 19:00,Ana,prowess")
    play.close(gm)
    assert take(gm, "3/5/2027 19:00,Ana,prowess", "3/5/2027 20:00,Bo,charm")[0] == {"Bo": "charm"}


def test_rows_of_a_stage_that_was_undone_count_when_it_opens_again(gm, roster_battle):
    take(gm, *FIRST)
    close = play.close(gm)
    rows = [*FIRST, "3/5/2027 20:00,Dev,evade"]
    take(gm, *rows)
    undo.undo(gm, close.action)
    play.close(gm)
    assert take(gm, *rows)[0] == {"Dev": "evade"}


@pytest.mark.parametrize(
    ("sent", "verdict"),
    [
        ("2027-03-05 05:59", "Skipped"),
        ("2027-03-05 06:00", "Counted"),  # 18:00 UTC, on a clock 12 hours behind
        ("2027-03-05 17:58", "Counted"),
        ("2027-03-05 18:00", ""),
        ("2027-03-05", ""),
        ("2027-03-03", "Skipped"),
        ("3/4/2027 9:00", "Skipped"),  # as 3 April, it has yet to be sent
        ("9:00", ""),
    ],
)
def test_a_row_from_before_the_stage_opened_is_skipped_or_pointed_out(gm, roster_battle, sent, verdict):
    made, told = take(gm, f"{sent},Ana,attack", "2027-03-05 18:00,Bo,heal")
    assert ("Ana" in made, "".join(it.partition(",")[0] for it in told)) == (verdict != "Skipped", verdict)


def test_a_file_with_nothing_newer_counts_and_the_gm_is_told(gm, roster_battle):
    rows = ["9/6/2026 8:00,Ana,attack", ",Bo,heal"]
    for reason in ("dated before this stage opened: row 2.", "already taken for an earlier stage: row 2."):
        made, (told,) = take(gm, *rows)
        assert made == {"Ana": "attack", "Bo": "heal"}
        assert told.startswith("Counted") and reason in told
        play.close(gm)


def test_with_no_timestamps_rows_that_look_left_over_count_and_the_gm_is_told(gm, roster_battle):
    take(gm, "Ana,attack", "Bo,heal", header="Name,Choice")
    play.close(gm)
    assert take(gm, "Ana,attack", "Bo,evade", header="Name,Choice")[1] == []
    made, (told,) = take(gm, "Ana,attack", "Bo,heal", "Ana,evade", header="Name,Choice")
    assert made == {"Ana": "evade", "Bo": "heal"}
    assert "just as for an earlier stage: rows 2 to 3." in told
