"""`tablewright discord`, against a stand-in for Discord on the loopback address."""

import json
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from unittest.mock import AsyncMock

import discord
import pytest

from tablewright.chat.bot import Bot
from tablewright.cli import main

TOKEN, GOOD_TOKEN = "not.a-real_token", "the.stand-ins.own"
USER = {"id": "42", "username": "Tablewright", "discriminator": "0", "avatar": None}
APPLICATION = {"id": "42", "name": "Tablewright", "owner": USER, "icon": None, "verify_key": ""}
REPLIES = {
    "/users/@me": USER,
    "/oauth2/applications/@me": APPLICATION
    | {"description": "", "bot_public": True, "bot_require_code_grant": False},
    "/applications/42/commands": [],
}


class StandIn(BaseHTTPRequestHandler):
    def do_GET(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        known = self.headers["Authorization"] == f"Bot {GOOD_TOKEN}"
        self.send_response(200 if known else 401)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(REPLIES[self.path] if known else {"message": "Unauthorized"}).encode())

    do_PUT = do_GET

    def log_message(self, *args):
        pass


@pytest.fixture(autouse=True)
def stand_in(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), StandIn) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setattr(discord.utils, "setup_logging", lambda **_: None)  # pytest has its own
        monkeypatch.setattr(Bot, "connect", AsyncMock())  # the gateway is simcord's part
        yield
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


def test_a_good_token_gets_the_link_that_invites_the_bot(monkeypatch, capsys, caplog, tmp_path):
    caplog.set_level("DEBUG")
    monkeypatch.setenv("DISCORD_TOKEN", f"{GOOD_TOKEN}\n")
    with pytest.raises(SystemExit, match="0"):
        main(["discord", "--db", str(tmp_path / "rooms.db")])
    out, error = capsys.readouterr()
    # View Channel, Send Messages, Embed Links, Attach Files and Send Messages in Threads
    permissions = sum(1 << bit for bit in (10, 11, 14, 15, 38))
    assert f"client_id=42&scope=bot+applications.commands&permissions={permissions}" in out
    assert GOOD_TOKEN not in out + error + caplog.text
