"""A busy server shares its rooms among processes, and nobody can tell."""

import json
import shutil
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import psutil
import pytest

from tablewright.rooms import Store
from tablewright.web.processes import ROOMS_ALONE, usable_processes
from tests.web.clients import call, open_room, until
from tests.web.harness import Server

pytestmark = pytest.mark.skipif(usable_processes() < 2, reason="this machine's server is one process")

JSON = {"Content-Type": "application/json"}


def others(server):
    """Its other processes that hold a connection."""
    return [it for it in psutil.Process(server.process.pid).children() if it.net_connections("tcp")]


def ends(process):
    with suppress(psutil.NoSuchProcess):
        for _ in range(600):
            if process.status() == psutil.STATUS_ZOMBIE and process.num_threads() == 1:
                break
            time.sleep(0.05)
        else:
            return False
    return True


def watched_rooms(server, streams, count):
    """Each room's GM, its player and the GM's stream."""
    rooms = []
    for _ in range(count):
        gm, ana = open_room(server, "Ana")
        rooms.append((gm, ana, streams.enter_context(gm.stream())))
        next(rooms[-1][2])
    return rooms


def test_rooms_play_on_in_other_processes_and_come_back_if_one_ends(tmp_path):
    flags = ["--game", shutil.copy("examples/pig.py", tmp_path), "--rate", "5000"]
    with Server(tmp_path / "rooms.db", *flags) as server, ExitStack() as streams:
        rooms = watched_rooms(server, streams, ROOMS_ALONE)
        assert others(server) == []
        (tmp_path / "pig.py").write_text("def half_edited(", encoding="utf-8")
        rooms += watched_rooms(server, streams, usable_processes())
        assert len(others(server)) == usable_processes() - 1

        next(gm for gm, _, _ in rooms[::-1] if gm.room % usable_processes()).get()
        long = json.dumps({"vary": ["pool=1..2"], "games": 20}) + " " * 200_000
        started = call("POST", f"{server.url}/api/lab/sweep/wod", content=long, headers=JSON)
        assert started.is_success, started.text
        job = f"{server.url}/api/lab/jobs/{started.json()['id']}"
        for gm, ana, events in rooms[-usable_processes() - 1 :]:  # one connection goes to and fro
            gm.post("/games", game="pig", players=["Ana", "Mara"])
            until(events, "Waiting for Ana")
            assert call("GET", job).is_success  # which only the first process knows of
            ana.post("/log", text="Still here")
            until(events, "Still here")
            assert ">away<" not in ana.web("GET").text  # the GM's stream is in the same process

        assert call("POST", f"{server.url}/api/games/pig/simulate", json={"games": 5}).is_success
        for gm, _, _ in rooms[:ROOMS_ALONE]:  # as a proxy does, on a connection that has been elsewhere
            next(it for it, _, _ in rooms[::-1] if it.room % usable_processes()).get()
            assert "GM, here" in gm.invite("Bo").web("GET").text

        for each in others(server):
            each.kill()
            assert ends(each)
        for gm, ana, _ in rooms[-usable_processes() :]:
            with gm.stream() as events:
                ana.post("/games/1/answer", choice="no")
                until(events, "data-due")
    assert "Traceback" not in server.log.read_text(encoding="utf-8")


def test_no_process_outlives_a_server_that_is_killed(tmp_path):
    with Server(tmp_path / "rooms.db", "--rate", "5000") as server, ExitStack() as streams:
        _open = watched_rooms(server, streams, ROOMS_ALONE + usable_processes())
        started = others(server)
        server.process.kill()
        assert started
        assert all(map(ends, started))


def ask_for_streams(server, streams, secrets):
    """All at once, as pages do after a restart. Gives the room of each socket."""
    rooms = {}
    for room, secret in secrets:
        page = streams.enter_context(socket.create_connection((server.host, server.port)))
        cookie = f"Cookie: room-{room}={secret}; more={'x' * 30_000}"  # so that a few fill the link
        page.sendall(f"GET /rooms/{room}/events HTTP/1.1\r\nHost: localhost\r\n{cookie}\r\n\r\n".encode())
        rooms[page] = room
    return rooms


def gm_secrets(db):
    with Store(db) as store:
        rooms = [store.create(f"Room {number}") for number in range(ROOMS_ALONE + 4)]
        return [(room.id, room.gm().issue_secret()) for room in rooms]


def test_pages_that_all_come_at_once_are_shared_out_by_room(tmp_path):
    secrets = gm_secrets(tmp_path / "rooms.db")
    with Server(tmp_path / "rooms.db", "--rate", "5000") as server, ExitStack() as streams:
        rooms = ask_for_streams(server, streams, secrets * 6)
        assert {page.recv(12) for page in rooms} == {b"HTTP/1.1 200"}
        ports = {it.raddr.port for each in others(server) for it in each.net_connections("tcp")}
        passed = {room for page, room in rooms.items() if page.getsockname()[1] in ports}
        assert passed
        assert not passed & {room for page, room in rooms.items() if page.getsockname()[1] not in ports}


def test_ctrl_c_is_silent_and_leaves_one_file_while_the_others_start(tmp_path):
    secrets = gm_secrets(tmp_path / "rooms.db")
    with Server(tmp_path / "rooms.db", "--rate", "5000") as server, ExitStack() as streams:
        next(iter(ask_for_streams(server, streams, secrets))).recv(1)
        first = psutil.Process(server.process.pid)
        while len(first.children()) < usable_processes():  # one is the tracker of multiprocessing
            time.sleep(0.05)
        time.sleep(0.2)
        for each in (started := [*first.children(), first]):
            each.send_signal(signal.SIGINT)
        assert all(map(ends, started))
        assert not (tmp_path / "rooms.db-wal").exists()
    assert server.log.read_text(encoding="utf-8").endswith("Ctrl-C stops it.\n")


def test_a_search_is_refused_in_plain_words_when_the_server_stops(tmp_path):
    with ThreadPoolExecutor() as threads, Server(tmp_path / "rooms.db") as server:
        (gm,) = open_room(server)
        order = {"game": "fashion", "settings": {"players": 4}, "bots": ["search:hard"]}
        reply = threads.submit(gm.api, "POST", "/games", order)
        while not (reply.done() or psutil.Process(server.process.pid).children()):
            time.sleep(0.05)
    assert "Tablewright is stopping" in reply.result().text
    assert "ERROR" not in server.log.read_text(encoding="utf-8")
