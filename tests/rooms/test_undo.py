"""The GM can undo anything."""

from pathlib import Path

import pytest

from tablewright.engine.catalog import find_game
from tablewright.kit import InputError, Upload
from tablewright.rooms import Audience, Role, choices, deadlines, log, members, play, sheets, undo, views
from tests.rooms.calls import battle, campaign

EXAMPLES = Path(__file__).parents[2] / "examples"
CRY = Upload("form.csv", b"Name,Choice,Battle cry\nAna,attack,Charge!")


def seen(gm):
    room = views.room(gm)
    standing = [it.id for it in log.after(gm) if not it.undone and it.kind not in ("undo", "redo")]
    return [vars(it) for it in room.members], [(it.seats, it.deadline) for it in room.running], standing


@pytest.mark.parametrize(
    "act",
    [
        lambda gm: members.remove(gm, "Ana"),
        lambda gm: members.add(gm, "Ana", Role.SPECTATOR),
        lambda gm: members.add(gm, "Ana", Role.GM),
        lambda gm: members.add(gm, "Zed"),
        lambda gm: members.set_flair(gm, {"battle cry": "Charge!"}, player="Ana"),
        lambda gm: choices.take(gm, CRY),
        lambda gm: log.note(gm, "Oops"),
        lambda gm: deadlines.set_deadline(gm, 60),
    ],
)
def test_undo_leaves_the_room_as_it_was(store, gm, ana, bo, act):
    secret = ana.issue_secret()
    play.start(gm, "scene", players=["Ana", "Bo"])
    play.start(gm, "troll", {"party": "none"}, players=["Ana"])
    before = seen(gm)
    act(gm)
    assert (after := seen(gm)) != before
    undo.undo(gm)
    assert seen(gm) == before
    assert store.authenticate(secret).member == ana.member
    undo.redo(gm)
    assert seen(gm) == after


def test_a_gm_who_stepped_down_cannot_undo_what_they_did_as_gm(gm, ana):
    members.add(gm, "Ana", Role.GM)
    campaign.add_clock(ana, "Alarm", "bad", 4)
    members.add(ana, "Ana", Role.PLAYER)
    with pytest.raises(InputError, match="nothing of yours"):
        undo.undo(ana)


def test_undo_leaves_no_room_without_a_gm_and_no_seat_without_its_player(gm, ana):
    promotion = members.add(gm, "Ana", Role.GM)
    arrival = members.add(gm, "Zed")
    play.start(gm, "scene", players=["Ana", "Zed"])
    members.remove(ana, "GM")
    for receipt, message in ((promotion, "no GM"), (arrival, "taken a seat")):
        with pytest.raises(InputError, match=message):
            undo.undo(ana, receipt.action)
    assert [(it.name, it.role) for it in members.present(ana)] == [("Ana", Role.GM), ("Zed", Role.PLAYER)]


def test_no_game_comes_back_with_a_player_who_has_gone_or_beside_a_later_game(gm, ana, bo):
    play.start(gm, "scene", players=["Ana", "Bo"])
    end = play.abandon(gm)
    members.remove(gm, "Ana")
    with pytest.raises(InputError, match="Ana had a seat"):
        undo.undo(gm, end.action)
    members.add(gm, "Ana")
    play.start(gm, "fashion", players=["Ana", "Bo"])
    with pytest.raises(InputError, match="High Fashion has been started since"):
        undo.undo(gm, end.action)
    play.abandon(gm)
    undo.undo(gm, end.action)
    assert [it.name for it in views.room(gm).running] == ["scene"]


def test_a_start_is_not_redone_beside_a_game_that_was_brought_back(gm, ana, bo):
    play.start(gm, "scene", players=["Ana", "Bo"])
    end = play.abandon(gm)
    start = play.start(gm, "fashion", players=["Ana", "Bo"])
    undo.undo(gm, start.action), undo.undo(gm, end.action)
    with pytest.raises(InputError, match="has been brought back since"):
        undo.redo(gm, start.action)
    undo.redo(gm, end.action), undo.redo(gm, start.action)
    assert [it.name for it in views.room(gm).running] == ["fashion"]


def test_a_player_cannot_take_back_a_call_once_it_has_shown_the_other_hand(store, gm, ana, bo):
    store.resolver = find_game
    play.start(gm, str(EXAMPLES / "kuhn.py"), players=["Ana", "Bo"])
    play.answer(ana, "bet")
    play.answer(bo, "call")
    with pytest.raises(InputError, match="only the GM"):
        undo.undo(bo)
    play.start(gm, str(EXAMPLES / "noughts.py"), players=["Ana", "Bo"])
    play.answer(ana, 0)
    undo.undo(ana)  # that game hides nothing
    assert views.game(ana).waiting == ["Ana"]


def test_a_battle_is_not_reopened_under_its_reveal(gm, roster_battle):
    end = play.abandon(gm)
    battle.reveal(gm)
    with pytest.raises(InputError, match="gone on"):
        undo.undo(gm, end.action)
    undo.undo(gm)
    assert battle.posts(gm).reveal is None


def test_the_history_is_pruned_but_sealed_choices_crowd_nothing_out(gm, ana, roster_battle, monkeypatch):
    monkeypatch.setattr("tablewright.rooms.transaction.MOST_UNDOABLE", 2)
    monkeypatch.setattr("tablewright.rooms.transaction.PRUNE_EVERY", 1)
    kept = [log.note(gm, "One"), play.close(gm), *(play.answer(ana, "evade") for _ in range(5))]
    assert [it.action for it in undo.history(gm)] == [it.action for it in kept[::-1]]


def filled(gm):
    return {clock.name: clock.filled for clock in campaign.view(gm).view.clocks}


def test_a_tick_is_mended_under_later_rolls_and_remarks(gm, ana):
    campaign.add_clock(gm, "Alarm", "bad", 4)
    campaign.add_clock(gm, "Loot", "good", 4)
    slip = campaign.tick(gm, "Alarm", 2)
    play.start(ana, "skill", {"skills": "mind,mind"}, draws=[6, 1, 1, 1])
    log.note(ana, "Phew")
    campaign.accept(gm)
    assert (
        next(it for it in undo.history(gm) if it.action == slip.action)
        .lines[0]
        .startswith("Alarm goes from 0 to 2")
    )
    undo.undo(gm, slip.action)
    assert filled(gm) == {"Alarm": 0, "Loot": 1}
    assert {it.action for it in log.after(gm) if it.undone} == {slip.action}
    undo.undo(gm)  # a later action must not bring the slip back with it
    assert filled(gm) == {"Alarm": 0, "Loot": 0}
    undo.redo(gm, slip.action)
    undo.redo(gm)
    assert filled(gm) == {"Alarm": 2, "Loot": 1}
    assert not any(it.undone for it in log.after(gm))


def test_what_a_later_action_builds_on_stays(gm, ana):
    clock = campaign.add_clock(gm, "Alarm", "bad", 4)
    boon = campaign.grant(gm, "good", row=3, now=True)
    play.start(ana, "skill", {"skills": "mind,mind"}, draws=[1] * 6)
    sheets.edit(ana, "wod", {"max-willpower": 2})
    raised = sheets.edit(ana, "wod", {"max-willpower": 5})
    pools = sheets.edit(ana, "wod", {"pools": "brawl:3"})
    sheets.edit(ana, "wod", {"willpower": 4})
    for receipt in (clock, boon, raised):
        with pytest.raises(InputError, match="gone on"):
            undo.undo(gm, receipt.action)
    undo.undo(ana, pools.action)
    assert sheets.read(ana)[0].fields | {"pools": ""} == sheets.read(ana)[0].fields
    assert sheets.read(ana)[0].fields["willpower"] == "4"


def test_a_redo_brings_back_the_same_dice_unless_play_has_gone_another_way(gm, ana, bo, roster_battle):
    play.answer(ana, "attack")
    close = play.close(gm)
    play.answer(bo, "evade")
    after = views.game(gm)
    assert (
        next(it for it in undo.history(gm) if it.action == close.action).lines[-1]
        == "And 1 sealed choice made since."
    )
    undo.undo(gm, close.action)
    undo.redo(gm)
    assert (views.game(gm).view, views.game(gm).seats) == (after.view, after.seats)
    undo.undo(gm, close.action)
    play.answer(ana, "heal")
    with pytest.raises(InputError, match="Undo a choice by Ana first"):
        undo.redo(gm)


def test_a_player_cannot_redo_what_the_gm_undid_and_the_gm_sees_nothing_private(gm, ana):
    log.note(ana, "Rude")
    undo.undo(gm)
    with pytest.raises(InputError, match="nothing of yours"):
        undo.redo(ana)
    log.note(ana, "Mine", Audience.PRIVATE)
    undo.undo(ana)
    assert [it.lines for it in undo.history(gm, undone=True)] == [("Ana: Rude",)]
    undo.redo(ana)


def test_a_race_of_clocks_queues_what_it_announces(gm, ana):
    play.start(ana, "clocks", {"skills": "mind,mind", "good": 1}, draws=[6, 1, 1, 1])
    assert [each.kind for each in campaign.view(ana).view.queued] == ["good"]
