"""The end of a game, and a season, in a browser."""

import pytest
from playwright.sync_api import expect

from tests.web.clients import open_room
from tests.web.harness import serious_faults

expect.set_options(timeout=60_000)


@pytest.fixture
def visit(phone):
    def open_page(person, path=""):
        cookie = {"name": f"room-{person.room}", "value": person.secret, "domain": "127.0.0.1", "path": "/"}
        return phone(person.path + path, storage_state={"cookies": [cookie]})

    return open_page


def tap(page, name, role="link"):
    page.get_by_role(role, name=name, exact=True).click(timeout=90_000)


def sound(page):
    assert serious_faults(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.slow
def test_a_game_is_reviewed_opened_replayed_and_rated(server, visit):
    gm, ana, bo = open_room(server, "Ana", "<b>Bo")
    settings = {"rounds": 2, "players": 3}
    gm.post("/games", game="fashion", settings=settings, players=["Ana", "<b>Bo"], seed=3, bots=["careful"])
    while not gm.get("/games/1")["over"]:
        gm.post("/games/1/close")
    page = visit(ana)
    sound(page)
    tap(page, "Review")
    expect(page.locator(".chances h2")).to_contain_text("by what you knew")
    assert ana.api("GET", "/games/1/replay?all=true").status_code == 403
    sound(page)
    bo.post("/games/1/open")
    tap(page, "I agree to show my secrets", "button")
    expect(page.locator(".chances h2")).to_have_text("Chance to win, move by move")
    expect(page.locator(".chances li").nth(1)).to_contain_text("<b>Bo")
    sound(page)
    tap(page, "Replay"), tap(page, "<b>Bo"), tap(page, "The next move")
    expect(page.locator(".stepping")).to_contain_text("1 of")
    expect(page.locator(".board")).to_contain_text("Hand:")
    sound(page)
    tap(page, "Past games")
    sound(page)
    tap(page, "Rate it")
    page.get_by_label("4 ★").check()
    page.locator("#remark").fill("More <i>airship</i>")
    sound(page)
    tap(page, "Send it to the GM", "button")
    expect(page.locator("#log")).to_contain_text("4 of 5")
    host = visit(gm, "/do/playtest")
    expect(host.locator("main")).to_contain_text("More <i>airship</i>")
    sound(host)
    assert "Ana,4,More <i>airship</i>" in gm.web("GET", "/do/playtest?export=ratings").text


@pytest.mark.slow
def test_sheets_are_imported_and_a_contest_is_agreed_to(server, visit):
    gm, ana, bo = open_room(server, "Ana", "Bo")
    host = visit(gm, "/do/sheets-import")
    file = {
        "name": "party.csv",
        "mimeType": "text/csv",
        "buffer": b"Player,Brawl,Willpower\nAna,3,1\nBo,6,2\n",
    }
    host.locator("input[type=file]").set_input_files(file)
    expect(host.locator(".preview")).to_contain_text("Brawl 6")
    sound(host)
    tap(host, "Use this file", "button")
    expect(host.locator("#log")).to_contain_text("Brawl:6")
    gm.post("/effects/give", effect="poisoned:-2", players=["Bo"], secret=True)
    ana.post("/wod/challenge", pool="brawl", against="Bo")
    page = visit(bo)
    expect(page.locator("main")).to_contain_text("poisoned")
    sound(page)
    tap(page, "Agree", "button")
    expect(page.locator("#log")).to_contain_text("Pool 6, -2 hidden = 4 dice")
    assert "poisoned" not in ana.web("GET").text
    assert "Ana,3" in ana.web("GET", "/do/sheets-export").text
    sound(visit(ana, "/do/log-search?player=Bo"))
