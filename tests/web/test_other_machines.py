"""Older phones, hosts behind proxies, Windows, and a real network between the table and a player."""

import mimetypes
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import expect

import tablewright
from tablewright.web.app import create_app
from tablewright.web.config import Config
from tests.web.clients import call, open_room
from tests.web.harness import PHONE, Server

# What Safari 15 lacks, and nothing here may depend on.
TOO_NEW = {
    ".css": r"light-dark\(|oklch\(|subgrid|^\s*&"
    r"|^(?!@supports|    --).*color-mix\(",  # but for the theme's variables, which have fallbacks
    ".js": r"\.requestSubmit|FormData\(\w+, |\(\?<[=!]|\.to(Sorted|Reversed)\(|AbortSignal\.|\.groupBy\("
    r"|\.at\(|\.findLast|structuredClone|Object\.hasOwn\(",
}
HIDE = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""

expect.set_options(timeout=20_000)


def test_no_style_or_script_is_too_new_for_ios_15():
    files = [file for file in Path(tablewright.__file__).parent.rglob("*") if file.suffix in TOO_NEW]
    found = {
        file.name: re.search(TOO_NEW[file.suffix], file.read_text("utf-8"), re.MULTILINE) for file in files
    }
    assert {name: each[0] for name, each in found.items() if each} == {}


def as_old_safari(route):
    """Renames what Safari lacks before 15.4, so that Chromium does not know it either."""
    reply = route.fetch()
    route.fulfill(
        response=reply, body=re.sub(r"\bdialog\b|(?<=:)has\b|(?<=\d)[sd]vh", r"x\g<0>", reply.text())
    )


def test_dialogs_and_answers_work_as_on_the_first_ios_15(browser, server):
    with browser.new_context(**PHONE) as context:
        context.add_init_script("delete window.HTMLDialogElement; delete SubmitEvent.prototype.submitter")
        context.route("**", as_old_safari)
        page = context.new_page()
        page.goto(f"{server.url}/tools/task", wait_until="networkidle")
        page.get_by_label("Luck", exact=True).fill("1")
        page.get_by_label("Target", exact=True).fill("20")
        expect(page.locator("#saved-name")).to_be_hidden()
        page.get_by_role("button", name="Save this set-up").click()
        expect(page.locator("#saved-name")).to_be_in_viewport()
        page.keyboard.type("Leap\n")
        expect(page.locator("#saved-name")).to_be_hidden()
        page.locator("#go").click()
        page.get_by_role("button", name="yes").click()
        expect(page.locator("#history")).to_contain_text("Card task: Leap: suit spades; target 20; luck 1")
        context.unroute_all(behavior="ignoreErrors")


def test_scripts_are_scripts_whatever_windows_says(tmp_path):
    mimetypes.add_type("text/plain", ".js")
    client = TestClient(create_app(Config(tmp_path / "rooms.db")), "http://localhost")
    for path in ("/static/js/forms.js", "/static/games/dice/keypad.js"):
        assert client.get(path).headers["content-type"].startswith("text/javascript")


@pytest.mark.skipif(sys.platform != "linux", reason="it needs more than one loopback address")
def test_only_a_named_proxy_is_believed(tmp_path):
    with Server(tmp_path / "rooms.db", "--proxy", "127.0.0.2/31", "--rate", "1") as server:

        def open_from(address, guest, name):
            headers = {"Host": "dice.example", "X-Forwarded-For": guest, "X-Forwarded-Proto": "https"}
            with httpx.Client(
                transport=httpx.HTTPTransport(local_address=address), trust_env=False
            ) as client:
                return client.post(f"{server.url}/rooms", data={"name": name}, headers=headers)

        assert "Secure" in open_from("127.0.0.2", "192.0.2.1", "A").headers["set-cookie"]
        assert open_from("127.0.0.3", "192.0.2.1", "B").status_code == 429  # a room a minute, for each guest
        assert open_from("127.0.0.2", "192.0.2.2", "C").status_code == 303
        assert "Secure" not in open_from("127.0.0.9", "192.0.2.3", "D").headers["set-cookie"]
        assert open_from("127.0.0.9", "192.0.2.4", "E").status_code == 429


@pytest.mark.slow
def test_a_phone_that_sleeps_catches_up_and_copies_over_plain_http(server, phone):
    (gm,) = open_room(server)
    cookie = {"name": f"room-{gm.room}", "value": gm.secret, "domain": "127.0.0.1", "path": "/"}
    page = phone(gm.path, storage_state={"cookies": [cookie]})
    expect(page.locator("#connection")).to_have_text("Live")
    page.evaluate(HIDE, True)
    devtools = page.context.new_cdp_session(page)
    devtools.send("Page.setWebLifecycleState", {"state": "frozen"})
    gm.post("/log", text="While you slept")
    devtools.send("Page.setWebLifecycleState", {"state": "active"})
    expect(page.locator("#connection")).to_have_text("Reconnecting")
    page.evaluate(HIDE, False)
    expect(page.get_by_text("While you slept")).to_have_count(1)

    page.evaluate("delete Navigator.prototype.clipboard")  # as on any address but HTTPS and localhost
    page.locator("[data-copy]:visible").first.click()
    expect(page.locator("#toast")).to_have_text("Copied.")
    page.keyboard.press("Escape")
    page.get_by_label("Say something").press("ControlOrMeta+v")
    assert server.url in page.get_by_label("Say something").input_value()


def test_a_negative_number_needs_no_minus_key(phone):
    page = phone("/tools/wod")
    page.locator("#dial-pool").fill("0")
    page.get_by_label("Pool: one less").click()
    expect(page.locator("#dial-pool")).to_have_value("-1")
    assert page.locator('[inputmode][min^="-"]').count() == 0  # an iPhone's number pad has none


@pytest.fixture
def elsewhere():
    """Runs a command on another host, which has only a cable to this one. This one is 198.18.0.1."""
    name = f"tw{os.getpid()}"
    if not shutil.which("ip") or subprocess.run(["ip", "netns", "add", name], capture_output=True).returncode:
        pytest.skip("it needs the right to make a network namespace")
    try:
        for words in (
            f"link add {name}a type veth peer name {name}b netns {name}",
            f"addr add 198.18.0.1/30 dev {name}a",
            f"link set {name}a up",
            f"-n {name} addr add 198.18.0.2/30 dev {name}b",
            f"-n {name} link set {name}b up",
        ):
            subprocess.run(["ip", *words.split()], check=True)
        yield lambda *command: subprocess.run(["ip", "netns", "exec", name, *command], check=True)
    finally:
        subprocess.run(["ip", "netns", "delete", name])


JOIN = """
import sys, httpx
with httpx.Client(trust_env=False, follow_redirects=True, headers={"Origin": sys.argv[1]}) as phone:
    assert "<form" in phone.get(sys.argv[2]).text
    room = phone.post(sys.argv[2], data={"name": "Ana"}).raise_for_status().url
    phone.post(f"{room}/do/note", data={"text": "From afar"}).raise_for_status()
"""


def test_a_player_joins_from_another_host_by_the_invitation(elsewhere, tmp_path):
    with Server(tmp_path / "rooms.db", "--host", "198.18.0.1", host="198.18.0.1") as server:
        (gm,) = open_room(server)
        invitation = call("GET", f"{server.url}{gm.path}/invite", headers=gm.cookie).text
        elsewhere(
            sys.executable, "-c", JOIN, server.url, re.search(r'http://[^"<]*/j\w*/[^"<]+', invitation)[0]
        )
        assert "From afar" in gm.log()[-1]
