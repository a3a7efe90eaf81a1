"""People at a real server, without a browser."""

import base64
import itertools
import json
from contextlib import contextmanager

import httpx

_numbers = itertools.count(1)
_http = httpx.Client(timeout=30, trust_env=False)


def call(method, url, **options):
    """A request that carries no cookie but those in its own headers."""
    _http.cookies.clear()
    return _http.request(method, url, **options)


class Person:
    """A member, who can use the JSON API with their secret and the pages with it as their cookie."""

    def __init__(self, server, admission):
        assert admission.is_success, admission.text
        self.server, self.room, self.secret = server, admission.json()["room"], admission.json()["secret"]
        self.path = f"/rooms/{self.room}"
        self.cookie = {"Cookie": f"room-{self.room}={self.secret}"}

    def api(self, method, path="", body=None, **headers):
        headers = {"Authorization": f"Bearer {self.secret}", **headers}
        return call(method, f"{self.server.url}/api{self.path}{path}", json=body, headers=headers)

    def web(self, method, path="", **options):
        return call(method, f"{self.server.url}{self.path}{path}", headers=self.cookie, **options)

    def get(self, path=""):
        return _ok(self.api("GET", path))

    def post(self, path, **body):
        return _ok(self.api("POST", path, body))

    def invite(self, name, role="player"):
        order = {"code": self.get("/invite")["code"], "name": name, "role": role}
        return Person(self.server, call("POST", f"{self.server.url}/api/join", json=order))

    def log(self):
        return [entry["text"] for entry in self.get("/log")]

    @contextmanager
    def stream(self):
        """The events of this member's page."""
        with _http.stream("GET", f"{self.server.url}{self.path}/events", headers=self.cookie) as reply:
            assert reply.status_code == 200
            yield (json.loads(line[6:]) for line in reply.iter_lines() if line.startswith("data: "))


def open_room(server, *players, **order):
    """A GM, and then each of the players."""
    order = {"name": f"Room {next(_numbers)}", "gm": "Mara", **order}
    gm = Person(server, call("POST", f"{server.url}/api/rooms", json=order))
    return [gm, *map(gm.invite, players)]


def as_file(name, text):
    return {"name": name, "content": base64.b64encode(text.encode()).decode()}


def until(events, text):
    """All that a stream sends, up to the event that holds `text`."""
    heard = ""
    for event in events:
        heard += json.dumps(event, ensure_ascii=False)
        if text in heard:
            return heard
    raise AssertionError(f"the stream ended without {text!r}")


def _ok(reply):
    assert reply.is_success, reply.text
    return reply.json()
