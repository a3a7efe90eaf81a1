"""What reaches an open page, and when its stream ends."""

import re
from contextlib import ExitStack

import pytest

from tablewright.rooms import Store, log
from tests.web.clients import Person, as_file, call, open_room, until
from tests.web.harness import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    flags = ["--game", "examples/pig.py", "--rate", "5000"]
    with Server(tmp_path_factory.mktemp("table") / "rooms.db", *flags) as running:
        yield running


def test_a_seat_given_back_shuts_out_the_old_phone_and_its_link_works_once(server):
    gm, ana = open_room(server, "Ana")
    with ana.stream() as events:
        next(events)
        code = gm.post("/members/link", name="Ana")["link"].rpartition("/")[2]
        assert list(events) == []
    assert ana.api("GET").status_code == 401
    claim = f"{server.url}/api{gm.path}/seat"
    assert Person(server, call("POST", claim, json={"code": code})).get()["me"]["name"] == "Ana"
    assert call("POST", claim, json={"code": code}).status_code == 403


@pytest.mark.parametrize("ending", [("POST", "/members/remove", {"name": "Ana"}), ("DELETE",)])
def test_a_stream_ends_with_its_seat(server, ending):
    gm, ana = open_room(server, "Ana")
    with ana.stream() as events:
        next(events)
        assert gm.api(*ending).is_success
        assert list(events) == []


def test_what_another_process_does_arrives_too(server):
    gm, ana = open_room(server, "Ana")
    with ana.stream() as events, Store(server.db) as store:
        next(events)
        log.note(store.by_id(gm.room).gm(), "From the terminal")
        until(events, "From the terminal")


def test_a_page_is_sent_only_what_changed_and_onlookers_follow_the_game(server):
    gm, ana, _, cleo = open_room(server, "Ana", "Ben", "Cleo")
    gm.post("/games", game="pig", players=["Ana", "Ben"], draws=[4])
    with cleo.stream() as events:
        assert "Waiting for Ana" in next(events)["regions"]["table"]
        ana.post("/log", text="Wish me luck")
        assert "regions" not in next(events)
        ana.post("/games/1/answer", choice="yes")
        assert "face 4" in next(events)["regions"]["table"]
        gm.post("/undo")
        assert "face 4" not in next(events)["regions"]["table"]
        gm.post("/clocks/add", name="The alarm", kind="bad")
        assert "The alarm" in next(events)["regions"]["campaign"]


def test_onlookers_who_get_a_part_get_their_own_page(server):
    gm, ana, ben, cleo = open_room(server, "Ana", "Ben", "Cleo")
    gm.post("/games", game="dice", settings={"expression": "d6"})
    with ExitStack() as streams:
        pages = []
        for each in (ana, ben, cleo):
            pages.append(streams.enter_context(each.stream()))
            next(pages[-1])
        ben.post("/games", game="dice", settings={"expression": "d1+4242"}, audience="private")
        assert "4242" in _next_table(pages[1])
        gm.post("/games", game="pig", players=["Ana", "Ben"])
        told = [_next_table(page) for page in pages]
    assert ["data-due" in table for table in told] == [True, False, False]
    assert ["mine" in table for table in told] == [True, True, False]


def _next_table(events):
    return next(table for event in events if (table := event.get("regions", {}).get("table")))


def test_a_reading_that_needs_more_shows_its_form(server):
    (gm,) = open_room(server)
    assert 'name="s.system"' in gm.web("GET", "/do/sheets-export").text
    assert "sheets-export?" in gm.web("POST", "/do/sheets-export", data={"s.system": "wod"}).text


def test_a_deadline_closes_the_stage(server):
    gm, ana = open_room(server, "Ana")
    gm.post("/games", game="troll")
    ana.post("/games/1/answer", choice="prowess")
    with ana.stream() as events:
        gm.post("/games/1/deadline", seconds=0.1)
        until(events, "Time is up")


def test_a_members_ninth_stream_ends_their_first_and_their_last_leaves_them_away(server):
    gm, ana = open_room(server, "Ana")
    with gm.stream() as watching:
        with ExitStack() as streams:
            held = []
            for _ in range(9):
                held.append(streams.enter_context(ana.stream()))
                next(held[-1])
            assert list(held[0]) == []
            gm.post("/log", text="Still open")
            for events in (watching, *held[1:]):
                until(events, "Still open")
        until(watching, ">away<")


def test_the_part_of_a_table_that_is_drawn_once_holds_no_hand_and_marks_each_own_seat(server):
    gm, ana, bo = open_room(server, "Ana", "Bo")
    deck = "name,style,count\n" + "".join(f"Card {number} x,1,1\n" for number in range(40))
    with ana.stream() as anas, bo.stream() as bos:
        next(anas), next(bos)
        gm.post("/games", game="fashion", players=["Ana", "Bo"], files={"deck": as_file("d.csv", deck)})
        for person, events, name in ((ana, anas, "Ana"), (bo, bos, "Bo")):
            heard = until(events, "Contestants")
            assert set(re.findall(r"Card \d+ x", heard)) == {
                it["name"] for it in person.get()["game"]["view"]["hand"]
            }
            assert re.findall(r"(\w+)</bdi></b> \(you\)", heard) == [name]
