"""A newcomer on a phone of 360 by 640."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.clients import call, open_room
from tests.web.harness import serious_faults

SMALL = {"viewport": {"width": 360, "height": 640}}
ROSTER = "name,attribute\n" + "".join(f"Hero {number},prowess\n" for number in range(13))
# Whether a finger on the middle of each would touch it.
REACHABLE = """all => all.length > 0 && all.every(each => {
    const box = each.getBoundingClientRect();
    return each.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
})"""

expect.set_options(timeout=20_000)


@pytest.fixture
def visit(phone):
    def open_page(person, path=""):
        cookie = {"name": f"room-{person.room}", "value": person.secret, "domain": "127.0.0.1", "path": "/"}
        page = phone(person.path + path, storage_state={"cookies": [cookie]}, **SMALL)
        page.on("dialog", lambda question: question.accept())
        return page

    return open_page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


@pytest.mark.slow
def test_a_roster_player_gets_in_leaves_and_comes_back(server, visit, phone):
    gm, _ = open_room(server, "Ana")
    host = visit(gm, "/start/troll")
    host.set_input_files(
        "#setup-roster", {"name": "r.csv", "mimeType": "text/csv", "buffer": ROSTER.encode()}
    )
    expect(host.locator(".preview")).to_contain_text("prowess")
    press(host, "Start the game")
    expect(host.locator("#unused")).to_contain_text("13 seats")

    hero = phone("/join", **SMALL)
    hero.on("dialog", lambda question: question.accept())
    hero.locator("#code").fill(f"Join us at {gm.get('/invite')['link']}!")
    hero.keyboard.press("Enter")
    press(hero, "Hero 3")
    expect(hero.locator("#door")).to_contain_text("You have asked")
    assert serious_faults(host) == []
    press(host, "Let them in")
    expect(hero.locator(".asking")).to_be_visible()
    press(hero, "Who is out or hurt?")
    expect(hero.locator("#table")).to_contain_text("Unhurt (13)")

    press(hero, "More")
    press(hero, "Leave the room")
    expect(host.locator("#table")).to_contain_text("12 of 12 standing")
    press(hero, "Come back as Hero 3")
    expect(hero.locator(".asking")).to_be_visible()

    gm.post("/games/1/abandon")
    gm.post("/games/1/reveal")
    press(hero, "Check the reveal")
    expect(hero.locator("#checked-1")).to_contain_text("It matches")


@pytest.mark.slow
def test_high_fashion_is_played_without_scrolling_and_is_not_started_twice(server, visit):
    gm, ana, bo = open_room(server, "Ana", "Bo")
    host, page = visit(gm, "/start/fashion"), visit(ana)
    assert host.locator("#setup-deck").get_attribute("type") == "file"
    gm.post("/games", game="fashion", players=["Ana", "Bo"], seed=3)
    press(host, "Start the game")
    expect(host.get_by_label("Play both")).to_be_visible()
    assert len(gm.get()["running"]) == 1

    for player in (ana, bo, bo):
        player.post("/games/1/answer", choice="pass")
    expect(page.locator(".last-round")).to_be_in_viewport()
    expect(page.locator(".moves")).to_be_visible()
    assert page.locator(".moves .option").evaluate_all(REACHABLE)
    press(page, "Rules")
    expect(page.locator("#rules [open]")).to_contain_text("beauty pageant")
    page.keyboard.press("Escape")
    press(page, "Log")
    expect(page.locator("#log .moment").first).to_be_in_viewport()


@pytest.mark.slow
def test_a_battles_choices_start_clear_of_the_dock_and_its_gm_is_not_sent_to_them(server, visit):
    gm, ana = open_room(server, "Ana")
    gm.post("/games", game="troll", seed=3)
    host, page = visit(gm), visit(ana)
    for choice in ("Prowess", "Weapon", "Attack"):
        option = page.locator("[data-due] .option").first
        expect(option).to_contain_text(choice, ignore_case=True)
        page.wait_for_function("document.title.startsWith('Your turn')")
        page.wait_for_function(f"() => ({REACHABLE})([...document.querySelectorAll('.option')])")
        option.click()
        expect(page.locator("[data-due]")).to_have_count(0)
        page.evaluate("scrollTo(0, 0)")
        press(host, "Close the stage")
    assert (host.evaluate("scrollY"), host.title().startswith("Your turn")) == (0, False)


def test_roll_adds_up_a_sheets_pools(server, visit):
    _, ana = open_room(server, "Ana")
    ana.api("PATCH", "/sheets/wod", {"changes": {"pools": "brawl:4,strength:3"}})
    page = visit(ana)
    page.locator(".dock").get_by_role("button", name="Roll").click()
    page.locator("[data-roll=wod]").click()
    page.locator("#check-pool").fill("9")
    page.get_by_label("brawl 4").check()
    page.get_by_label("strength 3").check()
    page.locator("#check .launch button").click()
    expect(page.locator("#log")).to_contain_text("Pool of 7 dice")


@pytest.mark.parametrize("tool", ["wod", "wod-contest"])
@pytest.mark.slow
def test_every_card_of_a_draw_is_in_view(phone, tool):
    page = phone(f"/tools/{tool}", **SMALL)
    for kind, name in (("saved", "Sneak"), ("effects", "Wounded")):
        page.locator(f"[data-open={kind}-dialog]").click()
        page.locator(f"#{kind}-name").fill(name)
        page.keyboard.press("Enter")
    page.get_by_label("Rote").first.check()
    page.locator("[name='s.source'][value=cards]").check()
    page.locator("#go").click()
    expect(page.locator("#history")).to_contain_text("pool 5")
    page.locator(".told p").last.evaluate("line => Promise.all(line.getAnimations().map(it => it.finished))")
    assert page.locator("#stage :is(.t-die, .t-hit)").evaluate_all(REACHABLE)
    press(page, "Clear")
    press(page, "Undo the clearing")
    expect(page.locator("#history li")).to_have_count(1)


def test_dice_are_rolled_whatever_is_left_in_cycles(server):
    assert call(
        "POST", f"{server.url}/tools/wod", data={"s.pool": 3, "s.source": "dice", "s.cycles": 2}
    ).is_success


def test_no_flag_shows_in_a_rulebook_or_a_refusal_but_a_users_own_text_stays(server):
    for game in call("GET", f"{server.url}/api/games").json()["games"]:
        assert not re.search(r"--[a-z]", call("GET", f"{server.url}/rules/{game['name']}").text)
    refused = call("POST", f"{server.url}/tools/wod", data={"s.pool": "--rote"}).json()
    assert (refused["error"][:14], refused["settings"]) == ("Pool: '--rote'", ["pool"])


def test_a_roster_overrules_the_head_count_in_a_battles_odds(server):
    gm, _ = open_room(server, "Ana")
    roster = {"s.roster": ("r.csv", "name,attribute\nZed,prowess\n")}
    form = {"heads": 3, "s.troll-health": 1, "s.troll-attack": 0, "s.events": "off", "s.max-stages": 1}
    assert "players 3" in gm.web("POST", "/odds/troll", data=form).text
    odds = gm.web("POST", "/odds/troll", data=form, files=roster)
    assert (odds.status_code, "players 3" in odds.text) == (200, False)
