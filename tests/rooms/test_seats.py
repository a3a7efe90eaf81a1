"""Getting into a room and out of it."""

import pytest

from tablewright.games.wod import requests
from tablewright.kit import InputError, Upload
from tablewright.rooms import (
    NotAllowed,
    Role,
    archive,
    choices,
    commands,
    deadlines,
    log,
    members,
    new_secret,
    play,
    seats,
    sheets,
    undo,
    views,
)
from tests.rooms.calls import battle

PARTY = Upload("party.csv", b"Discord handle,attribute,item\nAna,prowess,\nBo,fortune,charm\nCy,healing,\n")
PLAIN = {"roster": PARTY, "troll-health": 500, "troll-attack": 2, "events": False, "reactions": "none"}


def last(gm, kind):
    return log.latest(gm, 1, kind=kind)[0].event


def test_a_roster_seat_is_claimed_only_with_the_gms_approval(store, room, gm):
    play.start(gm, "troll", PLAIN)
    secret, rival = new_secret(), new_secret()
    seats.knock(room, "bo", secret)
    seats.knock(room, "Bo", rival)
    guest = store.authenticate(secret)
    assert (guest.member.role, views.game(guest).seat) == (Role.SPECTATOR, None)
    assert [it.asker for it in views.room(guest).door.claims] == ["Bo (asking)"]
    with pytest.raises(NotAllowed):
        seats.approve(guest)
    with pytest.raises(InputError, match="Say which"):
        seats.approve(gm, "Bo")
    seats.approve(gm, "Bo (asking)")
    assert views.game(store.authenticate(secret)).seat == 1
    assert (views.room(gm).door.claims, views.room(gm).door.unused) == ((), ("Ana", "Cy"))
    assert seats.why_absent(store.authenticate(rival, absent=True)) == "refused"
    with pytest.raises(InputError, match="signed in as"):
        seats.knock(room, "Bo")
    undo.undo(gm)
    assert store.authenticate(secret).member.name == "Bo (asking)"
    undo.redo(gm)
    assert store.authenticate(secret).member.name == "Bo"


def test_a_stranger_who_is_refused_is_not_left_in_the_room_but_a_player_is(room, gm, ana):
    members.add(gm, "Bo")
    seats.knock(room, "Bo")
    seats.claim(ana, "Bo")
    seats.refuse(gm, "Bo (asking)")
    seats.refuse(gm, "Ana")
    assert ([it.name for it in members.present(gm)], views.room(gm).door.gone) == (["GM", "Ana", "Bo"], ())


def test_a_removed_players_phone_is_shut_out_until_they_are_let_back_in(store, gm, ana):
    secret = ana.issue_secret()
    members.remove(gm, "Ana")
    with pytest.raises(NotAllowed):
        store.authenticate(secret)
    assert seats.why_absent(ana) == "removed"
    seats.come_back(ana)
    assert seats.why_absent(ana) == "asking"
    members.add(gm, "Ana")
    assert store.authenticate(secret).member.name == "Ana"


@pytest.mark.parametrize("game", ["scene", "fashion"])
def test_one_who_comes_back_has_their_own_seat_and_no_new_deal(gm, ana, bo, game):
    play.start(gm, game)
    play.sit(ana, 0)
    play.sit(bo, 1)
    before = views.game(bo)
    sheets.edit(bo, "majordomus", {"muscle": 2})
    seats.leave(ana)
    seats.leave(bo)
    seats.come_back(bo)
    assert (views.game(bo).seat, views.game(bo).view) == (1, before.view)


def test_no_roll_is_left_waiting_for_one_who_has_gone(gm, ana, bo):
    play.start(ana, "task", {"target": 14, "luck": 1}, draws=["2c"])
    play.start(ana, "wod-contest", {"pool": 3, "against": "Bo:2"})
    assert (len(views.room(gm).running), len(commands.overview(bo)["requests"].data)) == (1, 1)
    members.remove(gm, "Ana")
    assert not views.room(gm).running
    assert not commands.ask(bo, requests.calls)


def test_a_roster_that_names_one_who_has_gone_starts_without_them(gm):
    play.start(gm, "troll", PLAIN)
    members.remove(gm, "Bo")
    play.abandon(gm)
    assert "Bo" in play.again(gm).notices[-1]
    play.close(gm)
    assert (last(gm, "FateRolled")["party_fate"], last(gm, "Struck")["seats"]) == (0, [0, 2])


def test_a_chat_account_moves_with_its_claim(room, gm):
    members.add(gm, "Ana")
    seats.claim(room.join("ana_92", links={"chat": "92"}), "Ana")
    seats.approve(gm)
    assert room.linked("chat", "92").member.name == "Ana"
    assert [it.name for it in members.present(gm)] == ["GM", "Ana"]


@pytest.mark.parametrize("going", ["removed", "left", "watching"])
def test_one_who_has_gone_adds_no_fate_takes_no_blow_and_comes_back_as_they_were(room, gm, going):
    play.start(gm, "troll", PLAIN)
    bo = room.member("Bo")
    play.answer(room.member("Ana"), "attack")
    {
        "removed": lambda: members.remove(gm, "Bo"),
        "left": lambda: seats.leave(bo),
        "watching": lambda: members.add(gm, "Bo", Role.SPECTATOR),
    }[going]()
    assert (views.game(gm).waiting, views.game(gm).view.players) == (["Cy"], 2)
    play.close(gm)
    assert last(gm, "FateRolled")["party_fate"] == 0
    assert (last(gm, "Struck")["seats"], last(gm, "Struck")["damage"]) == ([0, 2], [1, 1])
    assert last(gm, "Attacked")["damage"] > 0  # Ana's choice was kept
    if going == "watching":
        members.add(gm, "Bo")
    else:
        seats.come_back(bo)
    if going == "removed":
        with pytest.raises(NotAllowed):
            views.room(bo)
        seats.approve(gm)
    assert (views.game(bo).view.you.health, views.game(bo).question is not None) == (4, True)


def test_the_last_fighter_to_leave_does_not_lose_the_battle_for_a_newcomer(gm, ana, bo):
    play.start(gm, "troll", {**PLAIN, "roster": None, "party": "none"}, players=["Ana"])
    seats.leave(ana)
    play.answer(bo, "attack")
    play.close(gm)
    assert (last(gm, "Struck")["seats"], views.game(gm).over) == ([1], False)


def test_one_who_left_can_be_kept_out_and_the_only_gm_cannot_leave(gm, ana):
    with pytest.raises(InputError, match="only GM"):
        seats.leave(gm)
    seats.leave(ana)
    members.remove(gm, "Ana")
    seats.come_back(ana)
    seats.refuse(gm)
    assert [it.name for it in members.present(gm)] == ["GM"]


def test_a_restored_room_lists_the_seats_to_give_back(store, gm, ana, bo):
    ana.issue_secret()
    seats.leave(bo)
    copy = archive.restore(store, archive.export(gm, whole=True), "copy")
    assert (views.room(copy.gm()).door.unused, views.room(copy.gm()).door.gone) == (("Ana",), ("Bo",))


def test_a_battle_names_who_has_yet_to_join_and_its_post_has_the_deadline(gm, ana, bo):
    play.start(gm, "troll")
    play.answer(ana, "prowess")
    assert (views.game(gm).waiting, views.game(gm).unseated) == ([], ("Bo",))
    deadlines.set_deadline(gm, 60)
    assert "Choose by" in battle.posts(gm).stages[-1]
    deadlines.set_deadline(gm, None)
    assert "Choose by" not in battle.posts(gm).stages[-1]


def test_a_forms_column_of_names_is_picked_once(gm):
    play.start(gm, "troll", PLAIN)
    form = "Name,Known as,Choice\nAnna Smith,Ana,{}\n"
    choices.take(gm, Upload("1.csv", form.format("evade").encode()), name_column="Known as")
    assert choices.preview(gm, Upload("2.csv", form.format("heal").encode())).choices == {"Ana": "heal"}


def test_playing_again_keeps_the_files_variant_seats_and_bots(gm, ana, bo):
    deck = Upload("own.csv", b"name,style,count\nWink,1,40\n")
    given = {"deck": deck, "players": 3, "reveal": "hidden"}
    play.start(gm, "fashion", given, players=["Bo", "Ana"], bots=["person", "vain", "person"])
    first = views.game(gm)
    with pytest.raises(InputError, match="High Fashion is still in progress"):
        play.again(gm)
    play.abandon(gm)
    play.again(gm)
    second = views.game(gm)
    assert (second.id, second.settings, second.seats) == (2, first.settings, first.seats)
    assert {card.name for card in views.game(ana).view.hand} == {"Wink"}


def test_a_scene_played_again_reads_the_sheets_afresh(gm, ana):
    play.start(gm, "scene", {"trait": "heart"}, players=["Ana"])
    play.abandon(gm)
    sheets.edit(ana, "majordomus", {"heart": 2})
    play.again(gm)
    assert ([it.name for it in views.game(gm).seats], views.game(gm).settings["traits"]) == (
        ["Ana", "GM"],
        "2,0",
    )
