"""Games that are over: listed, replayed, opened, copied, reviewed, rated and counted."""

import csv
import io
import json
import shutil
from pathlib import Path

import pytest

from tablewright.engine.catalog import find_game
from tablewright.kit import InputError
from tablewright.lab.playtest import statistics
from tablewright.rooms import (
    Audience,
    NotAllowed,
    NotFound,
    Role,
    Store,
    archive,
    commands,
    members,
    play,
    sheets,
    undo,
    views,
)
from tablewright.rooms.finished import actions, playtests
from tablewright.rooms.playing import matches

KUHN = Path(__file__).parents[2] / "examples" / "kuhn.py"
JACK, QUEEN, KING = range(3)


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "rooms.db", resolver=find_game) as store:
        yield store


@pytest.fixture(autouse=True)
def few_bots(monkeypatch):
    monkeypatch.setattr(statistics, "SECONDS", 0.1)


@pytest.fixture
def hand(gm, ana, bo):
    def deal(cards=(JACK, KING), answers="bet fold", rules=KUHN):
        id = play.start(gm, str(rules), players=["Ana", "Bo"], draws=cards).match
        for seat, answer in zip((ana, bo, ana), answers.split(), strict=False):
            play.answer(seat, answer)
        return id

    return deal


def words(actor, action, **given):
    return "\n".join(map(str, commands.consult(actor, action, given).lines))


def agree(*actors, **given):
    for actor in actors:
        commands.perform(actor, actions.agree, given)


def table(gm, name):
    text = commands.consult(gm, playtests.report, {"export": name}).document
    return list(csv.DictReader(io.StringIO(text)))


def test_the_list_has_games_and_no_rolls(gm, ana, hand):
    hand(), play.start(ana, "wod", {"pool": 3}), hand(answers="bet call")
    games = commands.consult(ana, actions.list_games).data["games"]
    assert [(it["id"], it["winners"], it["moves"]) for it in games] == [(3, ["Bo"], 2), (1, ["Ana"], 2)]
    assert [it["id"] for it in commands.consult(ana, actions.list_games, {"before": 3}).data["games"]] == [1]


def test_secrets_open_only_when_it_is_over_and_every_player_agrees(room, gm, ana, bo, hand):
    id, cy = hand(answers="bet"), room.join("Cy")
    for action in (actions.replay, actions.review):
        with pytest.raises(InputError, match="still in progress"):
            commands.consult(ana, action, {"match": id})
    play.answer(bo, "fold")
    agree(ana)
    assert "Jack" in words(ana, actions.replay) and "King" not in words(ana, actions.replay)
    for actor in (gm, ana, bo, cy):
        assert "Jack" not in words(actor, actions.replay, seat="onlooker")
        for given in ({"all": True}, {"seat": "Bo" if actor is ana else "Ana"}):
            with pytest.raises(NotAllowed, match="until Bo agrees"):
                commands.consult(actor, actions.replay, given)
    assert not commands.consult(gm, actions.review).ok
    assert [it["player"] for it in commands.consult(bo, actions.review).data["courses"]] == ["Bo"]
    with pytest.raises(NotAllowed, match="until Bo agrees"):
        commands.perform(gm, actions.play_on, {"move": 1})
    agree(bo)
    assert "King" in words(cy, actions.replay, all=True)
    assert "Bo chose fold. A mistake: call was better, by +3.00" in words(cy, actions.review)


def test_removing_a_player_does_not_open_their_hand(gm, ana, bo, hand):
    hand()
    agree(bo)
    members.remove(gm, "Ana")
    for actor in (gm, bo):
        with pytest.raises(NotAllowed, match=r"until Ana \(who has left the room\) agrees"):
            commands.consult(actor, actions.replay, {"all": True})


def test_a_player_who_now_only_watches_is_still_asked(gm, ana, bo, hand):
    hand()
    agree(bo)
    members.add(gm, "Ana", Role.SPECTATOR)
    with pytest.raises(NotAllowed, match="until Ana agrees"):
        commands.consult(gm, actions.replay, {"all": True})
    agree(ana)
    assert "Jack" in words(gm, actions.replay, all=True)


def test_a_move_that_was_made_for_someone_is_not_their_mistake(gm, ana, bo, hand):
    hand(answers="bet")
    play.close(gm)
    assert "Bo chose" not in words(bo, actions.review)


def test_an_agreement_lapses_if_the_ending_is_undone(gm, ana, bo, hand):
    hand()
    last = undo.history(gm)[0].action
    agree(ana, bo)
    undo.undo(gm, last)
    play.answer(bo, "call")
    with pytest.raises(NotAllowed):
        commands.consult(gm, actions.replay, {"all": True})


def test_a_game_with_no_secrets_or_no_other_person_needs_no_leave(gm, ana, bo):
    play.start(gm, str(KUHN.with_name("noughts.py")), players=["Ana", "Bo"])
    for actor, cell in zip((ana, bo) * 3, "14253", strict=False):
        play.answer(actor, cell)
    assert "Ana chooses 3" in words(bo, actions.replay, all=True)
    play.start(gm, str(KUHN), players=["Ana"], bots=["random"], draws=[JACK, KING])
    play.answer(ana, "bet")
    assert "King" in words(ana, actions.replay, all=True)
    with pytest.raises(NotAllowed):
        commands.consult(bo, actions.replay, {"all": True})


def test_a_private_roll_is_never_replayed(gm, ana, hand):
    id = play.start(ana, "wod", {"pool": 3}, audience=Audience.PRIVATE).match
    with pytest.raises(NotFound):
        commands.consult(gm, actions.replay, {"match": id, "all": True})
    with pytest.raises(InputError, match="a roll"):
        commands.perform(ana, actions.agree, {"match": id})


def test_a_copy_plays_on_and_counts_for_nothing(gm, ana, bo, hand):
    hand(), agree(ana, bo)
    with pytest.raises(NotAllowed, match="Only the GM"):
        commands.perform(ana, actions.play_on, {"move": 1})
    commands.perform(gm, actions.play_on, {"move": 1})
    play.answer(bo, "call")
    games = commands.consult(gm, actions.list_games).data["games"]
    assert [(it["copy_of"], it["measures"]["score_2"]) for it in games] == [(1, 2), (None, -1)]
    assert [row["number"] for row in table(gm, "games")] == ["1"]


def test_a_copy_changes_no_sheet(gm, ana, bo):
    for player in (ana, bo):
        sheets.edit(player, "majordomus", {"luck": 1})
    play.start(gm, "scene", {"state": "wounds"}, players=["Ana", "Bo"], seed=3)

    def finish():
        while not views.game(gm).over:
            play.close(gm)
        return [it.fields for it in sheets.read(gm)]

    before, after = [it.fields for it in sheets.read(gm)], finish()
    agree(ana, bo, gm)
    commands.perform(gm, actions.play_on, {"move": 0})
    assert finish() == after != before
    assert views.game(gm).id == 2


def test_a_battle_by_post_is_replayed_and_copied(store, gm, ana, bo):
    play.start(gm, "troll", {"troll-health": 5}, seed=1)
    for player in (ana, bo):
        play.answer(player, 0)
    while not views.game(gm).over:
        play.close(gm)
    assert "Ana chooses" in words(ana, actions.replay)
    agree(ana, bo)
    with pytest.raises(NotAllowed, match="until GM agrees"):
        commands.consult(ana, actions.replay, {"all": True})
    agree(gm)
    commands.perform(gm, actions.play_on, {"move": 1})
    assert [seat.name for seat in views.game(gm).seats] == ["Ana", "Bo"]
    restored = archive.restore(store, archive.export(gm), "again")
    assert "Bo chooses" in words(restored.gm(), actions.replay, all=True)


def test_each_move_keeps_its_maker_when_a_seat_changes_hands(room, gm, ana, bo, hand):
    hand(answers="check bet")
    members.remove(gm, "Ana")
    play.answer(cy := room.join("Cy"), "fold")
    assert "Ana" not in words(cy, actions.list_games)
    agree(bo, cy)
    assert [(it["player"], it["option"]) for it in table(gm, "decisions")] == [
        ("Ana", "check"), ("Bo", "bet"), ("Cy", "fold"),
    ]  # fmt: skip
    assert "Ana chooses check" in words(gm, actions.replay, all=True)


def test_versions_keep_their_games_and_ratings_after_the_rules_change(gm, ana, bo, hand, tmp_path):
    rules = Path(shutil.copy(KUHN, tmp_path))
    hand(rules=rules), hand((KING, JACK), "check check", rules)
    commands.perform(ana, actions.rate, {"match": 1, "rating": 4, "remark": "=1+1, too short"})
    commands.perform(gm, actions.rate, {"match": 1, "rating": 2, "player": "Bo"})
    with pytest.raises(NotAllowed, match="did not play"):
        commands.perform(gm, actions.rate, {"rating": 5})
    rules.write_text(rules.read_text("utf-8").replace("1 if seat == 1", "5 if seat == 1"), "utf-8")
    hand(rules=rules)
    matches._recent.cache_clear()  # as in a new process
    old, new = commands.consult(gm, playtests.report).data["versions"]
    assert (old["games"], old["bot"], new["games"], new["bot"]) == ([1, 2], None, [3], "random")
    assert [it["kind"] for it in old["findings"]] == ["few-games"]
    assert {it["option"] for it in table(gm, "decisions")} == {""}  # until the players agree
    agree(ana, bo, match=1), agree(ana, bo, match=2)
    figures = {
        (it["figure"], it["played_by"]): it for it in table(gm, "figures") if it["version"] == old["version"]
    }
    assert float(figures["From 1 to 5", "people"]["value"]) == 3
    assert float(figures["Seat 1", "people"]["low"]) == pytest.approx(
        0.3424, abs=1e-4
    )  # Wilson's, for 2 of 2
    assert float(figures["check", "people"]["value"]) == pytest.approx(2 / 3)
    assert [(it["player"], it["won"], it["rating"], it["remark"]) for it in table(gm, "seats")][:2] == [
        ("Ana", "1", "4", "'=1+1, too short"), ("Bo", "0", "2", ""),
    ]  # fmt: skip
    assert "too short" not in archive.export(bo).decode()


@pytest.mark.parametrize("first", ["GM", "Bo"])
def test_a_gm_learns_no_choices_until_the_game_is_open(gm, ana, bo, first):
    play.start(gm, str(KUHN), players=[first, "Ana"])
    play.answer(gm.room.member(first), "bet"), play.answer(ana, "fold")
    assert table(gm, "choices") == []
    assert not {"bet", "fold"} & {it["figure"] for it in table(gm, "figures") if it["played_by"] == "people"}
    agree(gm.room.member(first), ana)
    assert {it["option"] for it in table(gm, "choices") if it["taken"] == "1"} == {"bet", "fold"}


def test_a_gm_downloads_a_game_in_progress_that_hides_nothing(gm, ana):
    play.start(gm, str(KUHN.with_name("noughts.py")), players=["GM", "Ana"])
    play.answer(gm, 0)
    assert {"save", "running"} <= {it["shelf"] for it in json.loads(archive.export(gm))["records"]}


def test_a_gm_with_no_seat_downloads_no_hand_until_the_game_is_open(gm, ana, bo):
    def shelves():
        return {it["shelf"].partition("/")[0] for it in json.loads(archive.export(gm))["records"]}

    secret = {"save", "history", "choices"}
    play.start(gm, str(KUHN), players=["Ana", "Bo"])
    play.answer(ana, "bet")
    assert "Kuhn" in archive.left_out(gm) and not secret & shelves()
    play.answer(bo, "fold")
    assert not secret & shelves()
    copy = archive.restore(gm.room.store, archive.export(gm), "copy").gm()
    assert commands.consult(copy, actions.list_games).data["games"][0]["winners"] == ["Ana"]
    agree(ana, bo)
    assert secret <= shelves()


@pytest.mark.parametrize(("first", "counted"), [("GM", False), ("Bo", True)])
def test_a_gm_who_was_shown_every_hand_has_the_counts_at_once(gm, ana, bo, first, counted):
    play.start(gm, "fashion", {"rounds": 1}, players=[first, "Ana"], seed=1)
    play.answer(gm.room.member(first), "pass"), play.answer(ana, "pass")
    assert views.game(gm).over
    assert bool(table(gm, "choices")) is counted


def test_a_game_saved_without_decisions_replays_from_its_events(fixtures, tmp_path):
    with Store(shutil.copy(fixtures / "format-1.db", tmp_path)) as store:
        gm = store.rooms()[0].gm()
        game = views.game(gm, name="fashion")
        while not views.game(gm, game.id).over:
            play.close(gm, match=game.id)
        found = commands.consult(gm, actions.replay, {"match": game.id}).data
        assert found["from_events"] and found["frames"][1:]
        assert "Round 1 of" in str(found["frames"][0]) and "New in" not in str(found["frames"])
        with pytest.raises(InputError, match="not reviewed"):
            commands.consult(gm, actions.review, {"match": game.id})
        agree(*(gm.room.member(it.name) for it in game.seats if not it.bot and not it.vacant), match=game.id)
        assert "New in" in words(gm, actions.replay, match=game.id, all=True)


def test_a_game_that_ended_before_results_were_kept_is_counted_from_its_history(store, gm, ana, bo, hand):
    hand()
    agree(ana, bo)
    with store.database.transaction(write=True) as sql:
        sql.execute("DELETE FROM records WHERE shelf IN ('result', 'choices')")
        sql.execute("UPDATE records SET data = json_remove(data, '$.copy_of') WHERE shelf = 'match'")
    (game,) = commands.consult(gm, actions.list_games).data["games"]
    assert (game["winners"], game["moves"], game["rules"]) == (["Ana"], 2, None)
    assert {it["option"] for it in table(gm, "choices") if it["taken"] == "1"} == {"bet", "fold"}
