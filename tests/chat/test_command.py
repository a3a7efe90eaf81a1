"""`tablewright discord`, against a stand-in for Discord on the loopback address."""

import json
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import discord
import pytest

from tablewright.cli import main

TOKEN = "not.a-real_token"


class Refuser(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(401)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps({"message": "401: Unauthorized", "code": 0}).encode())

    def log_message(self, *args):
        pass


@pytest.fixture(autouse=True)
def stand_in(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Refuser) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setattr(discord.utils, "setup_logging", lambda **_: None)  # pytest has its own
        yield server
        server.shutdown()


@pytest.fixture
def refusal(monkeypatch, capsys, caplog, tmp_path):
    def run(token, *args):
        caplog.set_level("DEBUG")
        monkeypatch.setenv("DISCORD_TOKEN", token)
        with pytest.raises(SystemExit) as stopped:
            main(["discord", "--db", str(tmp_path / "rooms.db"), *args])
        out, error = capsys.readouterr()
        assert (stopped.value.code, out) == (2, "")
        assert TOKEN not in error + caplog.text
        return error

    return run


def test_no_token_says_how_to_get_one(refusal):
    assert "discord.com/developers/applications" in refusal("")


def test_a_wrong_token_is_a_clear_error_that_does_not_repeat_it(refusal):
    assert "Discord refused the token" in refusal(TOKEN)
    assert "quotation mark" in refusal(f'"{TOKEN}"')


def test_a_missing_extra_names_the_command_that_installs_it(refusal, monkeypatch):
    monkeypatch.setitem(sys.modules, "discord", None)
    assert 'pip install ".[discord]"' in refusal(TOKEN)


def test_a_web_address_needs_its_scheme(refusal):
    assert "--web" in refusal(TOKEN, "--web", "table.example")
