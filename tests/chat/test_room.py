"""Who may do what, and one room shared with the web and the command line."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient

from tablewright.chat.channels import Place
from tablewright.rooms import Store, log, members, play, views
from tablewright.web.app import create_app
from tablewright.web.config import Config
from tests.chat.server import WEB, said, text

pytestmark = pytest.mark.anyio

GM_COMMANDS = {
    "start troll": {},
    "start fashion": {},
    "game next": {},
    "game deadline": {"time": "1h"},
    "game abandon": {},
    "game reveal": {},
    "game odds": {},
    "game fair": {},
    "clock add": {"name": "Doom", "kind": "bad"},
    "clock tick": {"clock": "Doom"},
    "clock change": {"clock": "Doom", "segments": 3},
    "clock remove": {"clock": "Doom"},
    "clock accept": {},
    "clock dismiss": {},
    "clock end-night": {},
    "effect decide": {"number": 1},
    "effect grant": {"kind": "good", "row": 1},
    "effect prolong": {"number": 1},
    "effect end": {"number": 1},
    "task": {"ruling": "pass"},
}


async def test_only_the_gm_can_run_the_gms_commands(server):
    await server.slash(server.gm, "start troll")
    await server.slash(server.ana, "hand")
    before = server.room.revision()
    about_ana = {
        "room role": {"user": server.ana, "role": "gm"},
        "room seat": {"user": server.ana, "name": "Gwen"},
    }
    for command, options in (GM_COMMANDS | about_ana).items():
        assert "Only the GM" in said(await server.slash(server.ana, command, **options)), command
    assert "Only the GM" in said(await server.ana.click(server.board, label="GM: close the stage"))
    assert "Only the GM" in said(await server.slash(server.ana, "room role", user=server.bo, role="gm"))
    assert "Manage Channels" in said(await server.slash(server.ana, "room claim"))
    assert server.room.revision() == before


async def test_the_first_to_roll_in_a_channel_is_not_its_gm(server):
    cellar = server.guild.create_text_channel("tavern")
    await server.ana.slash(cellar, "roll", expression="1d6")
    assert "/room claim" in said(await server.ana.slash(cellar, "start troll"))
    assert len(server.store.rooms()) == 2


async def test_the_gm_appoints_and_removes(server):
    await server.slash(server.gm, "room role", user=server.ana, role="gm")
    await server.slash(server.ana, "room role", user=server.bo, role="removed")
    for command, options in [("roll", {"expression": "1d6"}), ("web", {})]:
        assert "removed you" in said(await server.slash(server.bo, command, **options))
    await server.slash(server.ana, "room role", user=server.bo, role="player")
    assert "Total" in said(await server.slash(server.bo, "roll", expression="1d6"))


async def test_a_nickname_gets_nobody_anothers_seat(server):
    for user, nick in [("mallory", "Gwen"), ("trudy", "GM")]:
        assert "Only the GM" in said(await server.slash(server.person(user, nick=nick), "start troll"))
    names = [member.name for member in members.present(server.room.gm())]
    assert names == ["GM", "Gwen", "Gwen (mallory)", "GM (trudy)"]


def test_many_first_presses_at_once_make_one_room_and_one_member_each(tmp_path):
    users = [SimpleNamespace(id=n, name=f"user{n}", display_name="Sam") for n in range(10)]
    with Store(tmp_path / "rooms.db") as store, ThreadPoolExecutor(8) as threads:
        actors = list(threads.map(Place(store, 1, "tavern").actor, sorted(users * 3, key=lambda it: it.id)))
        assert len(store.rooms()) == 1
    assert len({actor.member for actor in actors}) == 10


async def test_a_private_link_opens_the_same_seat_on_the_web_once(server):
    reply = (await server.slash(server.ana, "web")).response
    assert reply.ephemeral
    (path,) = re.findall(f"<{WEB}(.*)>", text(reply.message))
    with TestClient(create_app(Config(server.store.database.path)), "http://localhost") as browser:
        assert browser.post(path, follow_redirects=False).status_code == 303
        (secret,) = browser.cookies.values()
        assert server.store.authenticate(secret).member.name == "Ana"
        browser.cookies.clear()
        assert browser.post(path, follow_redirects=False).status_code == 403


async def test_what_is_done_at_the_command_line_appears_in_the_channel(server):
    await server.slash(server.gm, "start troll")
    await server.ana.click(server.board, label="Prowess")
    command = [sys.executable, "-m", "tablewright", "room", "next", "tavern"]
    subprocess.run([*command, "--db", server.store.database.path], check=True, capture_output=True)
    await server.wait()
    assert "**Fighting prowess**: **Ana**" in server.board.content


async def test_a_gm_brings_a_web_room_to_a_channel(server):
    room = server.store.create("village", gm="Morgan")
    play.start(room.gm(), "dice", {"expression": "777"})
    play.start(room.gm(), "troll")
    player, gm = room.join("Lady Ana").issue_secret(), room.gm().issue_secret()

    assert "another room" in said(await server.slash(server.ana, "room link", seat=player))
    assert "Manage Channels" in said(await server.slash(server.ana, "room link", seat=gm))
    await server.slash(server.gm, "room link", seat=f"{WEB}/rooms/{room.id}/seat/{gm}")
    await server.slash(server.ana, "room link", seat=player)
    await server.ana.click(server.board, label="Fortune")
    assert [(seat.name, seat.choice) for seat in views.game(room.gm()).seats] == [("Lady Ana", "fortune")]
    assert not re.search(r"\b777\b", server.seen_by(server.bo))
    assert "no longer yours" in said(await server.slash(server.bo, "room link", seat=player))
    moderator = server.person("Max", roles=[server.moderators])
    assert "its own GM" in said(await server.slash(moderator, "room claim"))


async def test_undo_export_and_help(server):
    await server.slash(server.ana, "sheet majordomus", luck=3)
    await server.slash(server.ana, "undo")
    assert "**Ana** undoes" in server.public[-1].content
    log.note(server.room.member("Gwen"), "The butler did it", log.Audience.GM)
    for who, sees in [(server.gm, True), (server.ana, False)]:
        (file,) = (await server.slash(who, "room export")).response.attachments
        assert (b"butler" in await file.read()) == sees
    assert "/room claim" in said(await server.slash(server.bo, "help"))
