"""Rooms as people use them: in Chromium, on phones."""

import pytest
from playwright.sync_api import expect

from tests.web.clients import call, open_room
from tests.web.harness import LAPTOP, Server, serious_faults

HOSTILE = "<img src=x onerror=alert(1)>"

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    flags = ["--game", "examples/pig.py", "--rate", "1000"]
    with Server(tmp_path_factory.mktemp("table") / "rooms.db", *flags) as running:
        yield running


@pytest.fixture
def visit(phone, server):
    """The room's page, on a member's own phone."""

    def open_page(person, path="", **options):
        cookie = {"name": f"room-{person.room}", "value": person.secret, "domain": "127.0.0.1", "path": "/"}
        page = phone(person.path + path, storage_state={"cookies": [cookie]}, **options)
        page.on("dialog", lambda question: question.accept())
        return page if path else live(page)

    return open_page


def live(page):
    expect(page.locator("#connection")).to_have_text("Live")
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def upload(page, field, name, text):
    page.set_input_files(field, {"name": name, "mimeType": "text/plain", "buffer": text.encode()})


@pytest.mark.slow
def test_a_night_from_the_door_to_the_last_roll(phone):
    gm = phone("/rooms", **LAPTOP, color_scheme="light")
    gm.get_by_label("The room’s name").fill("The Gilded Goose")
    press(gm, "Open the room")
    code = gm.locator(".lobby .code").inner_text()
    assert gm.locator(".lobby .qr").is_visible()
    assert gm.get_by_text("works only on this machine").is_visible()

    ana = phone("/join", reduced_motion="no-preference")
    ana.keyboard.type(code.lower())
    ana.keyboard.press("Enter")
    ana.get_by_label("Your name").fill("gm")
    ana.keyboard.press("Enter")
    expect(ana.get_by_role("alert").first).to_contain_text("is taken")
    assert serious_faults(ana) == []
    ana.get_by_label("Your name").fill(HOSTILE)
    ana.keyboard.press("Enter")
    expect(gm.locator(".gathered")).to_contain_text(HOSTILE)
    assert serious_faults(gm) == []

    gm.get_by_role("link", name="Choose a game").click()
    gm.get_by_role("link", name="Pig").click()
    gm.get_by_label("Goal", exact=True).fill("2")
    gm.get_by_label("Seats left over").select_option("hold-20")
    gm.get_by_text("Note and seed").click()
    gm.get_by_label("Seed").fill("4")
    press(gm, "Start the game")
    over, roll = ana.locator(".screen[data-over]"), ana.get_by_role("button", name="yes")
    expect(roll).to_be_visible()
    assert serious_faults(ana) == []
    roll.focus()
    while not over.count():  # by keyboard, and the focus stays on the button from turn to turn
        revision = ana.locator("#room").get_attribute("data-revision")
        ana.keyboard.press("Enter")
        expect(ana.locator("#room")).not_to_have_attribute("data-revision", revision)
    expect(gm.get_by_role("button", name="Play again")).to_be_visible()
    assert gm.locator("#room img").count() == 0


@pytest.mark.slow
def test_a_reload_a_sleep_and_a_restart_each_bring_back_the_same_hand(server, visit):
    gm, ana, _ = open_room(server, "Ana", "Ben")
    gm.post("/games", game="fashion", players=["Ana", "Ben"], seed=3)
    page = visit(ana)
    table, state = page.locator("#table"), page.locator("#connection")
    seen = table.text_content()
    assert all(card["name"] in seen for card in ana.get()["game"]["view"]["hand"])

    page.reload()
    assert live(page) and table.text_content() == seen

    page.get_by_label("Say something").fill("Half a thou")
    page.context.set_offline(True)
    expect(state).to_have_text("Reconnecting")
    gm.post("/log", text="While you slept")
    page.context.set_offline(False)
    expect(page.get_by_text("While you slept")).to_have_count(1)

    server.stop()
    expect(state).to_have_text("Reconnecting")
    server.start()
    assert live(page) and table.text_content() == seen
    gm.post("/log", text="And we are back")
    expect(page.get_by_text("And we are back")).to_have_count(1)
    expect(page.get_by_label("Say something")).to_have_value("Half a thou")


def test_a_double_tap_counts_once_and_so_does_a_tap_whose_reply_was_lost(server, visit):
    gm, ana, _ = open_room(server, "Ana", "Ben")
    gm.post("/games", game="pig", players=["Ana", "Ben"], draws=[4, 5, 6])
    page = visit(ana)
    page.get_by_role("button", name="yes").dblclick()
    expect(page.locator(".asking")).to_contain_text("4 at stake")

    page.route("**/do/note", lambda route: (route.fetch(), route.abort()), times=1)
    page.get_by_label("Say something").fill("Only once")
    press(page, "Send")
    expect(page.locator("#toast")).to_contain_text("out of reach")
    press(page, "Send")
    expect(page.get_by_label("Say something")).to_have_value("")
    assert ana.log()[1:] == ["Rolled: Ana, face 4", "Ana: Only once"]


def test_secret_rolls_are_marked_and_reach_only_their_audience(server, visit):
    gm, ana, ben = open_room(server, "Ana", "Ben")
    page, host = visit(ana, color_scheme="light"), visit(gm)
    page.locator(".dock").get_by_role("button", name="Roll").click()
    for die in ("d6", "d6", "d8"):
        press(page, die)
    page.get_by_label("Blind", exact=True).check()
    assert serious_faults(page) == []
    page.locator("#check").get_by_role("button", name="Roll", exact=True).click()
    expect(host.locator("#log .secret")).to_contain_text(["Blind: GM only"])
    expect(host.locator("#log")).to_contain_text("2d6+1d8")
    expect(page.locator("#log")).to_contain_text("goes to the GM")
    assert "Total" not in page.locator("#room").inner_text()
    assert ben.log() == []

    page.locator(".dock").get_by_role("button", name="Roll").click()
    press(page, "Skill check")
    page.get_by_label("Skills: 2").select_option("mind")
    page.locator("#check").get_by_role("button", name="Roll", exact=True).click()
    expect(host.locator("#log")).to_contain_text("agility, mind")
    assert ben.log() == []  # another check is still blind


@pytest.mark.slow
def test_the_gm_undoes_gives_a_seat_back_and_removes_a_player(server, visit, phone):
    gm, ana = open_room(server, "Ana")
    ana.post("/games", game="dice", settings={"expression": "d20"})
    host, lost = visit(gm), visit(ana)
    press(host, "Host")
    assert serious_faults(host) == []
    press(host, "Undo or redo…")
    press(host, "Undo Ana's roll of Dice")
    expect(lost.locator("#log .undone")).to_contain_text("d20")

    assert serious_faults(host) == []
    press(host, "Redo Ana's roll of Dice")
    expect(lost.locator("#log .undone")).to_have_count(0)

    host.keyboard.press("Escape")
    press(host, "People")
    host.locator("summary", has_text="Ana").click()
    press(host, "Give seat back")
    expect(host.locator("#seat-link .qr")).to_be_in_viewport()
    link = host.locator("#claim-link").text_content()
    assert serious_faults(host) == []
    expect(lost.get_by_text("You have no seat in this room")).to_be_visible()
    found = phone(link)
    press(found, "Take my seat")
    expect(live(found).locator(".room-name")).to_contain_text("Ana")

    found.goto(link)  # which is used up, but leads to the room
    live(found)

    press(host, "Remove")
    expect(found.get_by_text("The GM has removed you")).to_be_visible()


@pytest.mark.slow
def test_uploads_are_previewed_before_anything_changes(server, visit):
    (gm,) = open_room(server)
    page = visit(gm, "/start/troll")
    roster = "name,attribute,item,shoe size\nAna,prowess,weapon,5\nBen,healing,salve,9\n"
    upload(page, "#setup-roster", "party.csv", roster)
    expect(page.locator(".preview")).to_contain_text("Ben")
    assert (serious_faults(page), gm.log()) == ([], [])
    press(page, "Start the game")
    expect(live(page).locator("#toast")).to_contain_text("shoe size")  # a notice follows the GM to the table
    page.goto(f"{gm.path}/upload/choices")

    upload(page, "#file", "poll.csv", "name,choice\nAna,atack\n")
    expect(page.locator(".refused")).to_contain_text("Did you mean")
    upload(page, "#file", "poll.csv", "name,choice\nAna,attack\n")
    expect(page.locator(".preview")).to_contain_text("Not heard from")
    assert not any(seat["chosen"] for seat in gm.get()["game"]["seats"])
    press(page, "Enter these choices")
    live(page).goto(f"{gm.path}/do/effect-table")
    assert [seat["chosen"] for seat in gm.get()["game"]["seats"]] == [True, False]

    upload(page, "#file", "sky.md", "# Sky (d6)\n1-4 Fog\n5-6 Sleet\n")
    expect(page.locator(".preview")).to_contain_text("Sleet")
    assert gm.get("/campaign")["tables"] == {}
    press(page, "Use this file")
    assert live(page) and gm.get("/campaign")["tables"] == {"good": "Sky"}


@pytest.mark.slow
def test_the_gm_adds_a_roll_table_and_a_player_rolls_on_it(server, visit):
    gm, ana = open_room(server, "Ana")
    page, player = visit(gm, "/do/table-add"), visit(ana)
    upload(page, "#order-file", "sky.md", f"| d1 | Sky |\n|-|-|\n| 1 | Sleet {HOSTILE.replace('img', 'x')} |")
    expect(page.locator(".preview")).to_contain_text("Sleet")
    page.get_by_label("No repeats").check()
    press(page, "Use this file")
    press(player, "Roll on sky")
    expect(live(page).locator("#story")).to_contain_text("Sleet <x src=x")
    press(player, "Roll on sky")
    expect(player.locator("#toast")).to_contain_text("is spent")
    assert serious_faults(page) == []
    press(page, "Reset sky")
    expect(page.locator("#roll-tables")).to_contain_text("1 left")


@pytest.mark.parametrize(
    "pasted", ["Go to HOST/join and type {} {}.", "<http://x/JOIN/{}-{}>", "/join?code={}{}"]
)
def test_an_invitation_is_found_in_any_message(server, pasted):
    (gm,) = open_room(server)
    code = gm.get("/invite")["code"]
    reply = call(
        "GET", f"{server.url}/join", params={"code": pasted.format(code[:5], code[5:])}, follow_redirects=True
    )
    assert "Pull up a chair" in reply.text


def test_a_removed_player_is_told_so_and_can_ask_to_come_back(server):
    gm, ana = open_room(server, "Ana")
    gm.post("/members/remove", name="Ana")
    assert "has removed you" in ana.web("GET").text
    assert ana.api("GET", "/log").status_code == 401
    ana.post("/come-back")
    assert "has been asked" in ana.web("GET").text
    gm.post("/seat/approve")
    assert ana.web("GET").status_code == 200
