"""Every system, played to its end on several phones."""

import hashlib
import re

import pytest
from playwright.sync_api import expect

from tests.web.clients import as_file, open_room
from tests.web.harness import PHONE, Server, serious_faults

# Keeps a copy of all that the page's script is sent, the stream included.
WIRETAP = """
window.heard = "";
const untapped = fetch;
window.fetch = async (...request) => {
  const reply = await untapped(...request);
  const keep = new WritableStream({ write: (text) => void (heard += text) });
  reply.clone().body.pipeThrough(new TextDecoderStream()).pipeTo(keep).catch(() => {});
  return reply;
};
"""
GOWNS = "name,style,repair\n" + "".join(f"Gown {number},{number % 4},2\n" for number in range(10, 60))
REACTIONS = """
format = 1
[[reaction]]
name = "Xyzzy"
line = "It has been saving this."
trigger = "healing 99"
chance = "50%"
effect = "strike 30%"
"""

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("table") / "rooms.db", "--rate", "5000") as running:
        yield running


class Phone:
    """A member, at their room's page."""

    def __init__(self, person, page):
        self.person, self.page = person, page
        page.context.add_cookies(
            [{"name": f"room-{person.room}", "value": person.secret, "url": person.server.url}]
        )
        self.first_page = page.goto(person.path).text()
        self.table, self.campaign = page.locator("#table"), page.locator("#campaign")

    def button(self, name):
        return self.page.locator("#room").get_by_role("button", name=name, exact=isinstance(name, str))

    def tap(self, button):
        """Press a button, and wait until this phone shows what it did."""
        with self.page.expect_response(lambda reply: reply.request.method == "POST") as sent:
            (self.button(button) if isinstance(button, str) else button).press("Enter")
        assert sent.value.ok, sent.value.text()
        expect(self.page.locator("form[aria-busy]")).to_have_count(0)
        self.catch_up()

    def catch_up(self):
        """The stream is in order, so a note of one's own arrives after all that was done before it."""
        mark = f"mark {self.person.get()['revision']}."
        self.person.post("/log", text=mark, audience="private")
        expect(self.page.locator("#log")).to_contain_text(mark)

    def unfold(self, summary):
        self.page.locator("summary", has_text=summary).first.click()

    def write_sheet(self, system, **fields):
        self.unfold("character sheet")
        self.page.get_by_role("link", name=system).click()
        for name, value in fields.items():
            self.page.locator(f"#sheet-{name.replace('_', '-')}").fill(str(value))
        self.page.get_by_role("button", name="Save the sheet").click()
        expect(self.page.locator(".character")).to_be_visible()

    def told(self):
        """Every byte that this member has been sent, and all that they could ask for now."""
        self.catch_up()
        pages = [self.person.web("GET", path) for path in ("", "/log", "/download/room.json")]
        pages += [self.person.api("GET", path) for path in ("", "/log", "/campaign")]
        assert all(each.is_success for each in pages)
        return "".join([self.first_page, self.page.evaluate("heard"), *(each.text for each in pages)])


@pytest.fixture(scope="module")
def handsets(browser, server):
    """Three browsers, kept from test to test because they are slow to start. The first is in the light."""
    pages = []
    for scheme in ("light", "dark", "dark"):
        options = {**PHONE, "base_url": server.url, "color_scheme": scheme}
        pages.append(page := browser.new_context(**options).new_page())
        page.add_init_script(WIRETAP)
        page.on("dialog", lambda dialog: dialog.accept())
    return pages


@pytest.fixture
def phones(server, handsets):
    """The GM, Ana and Bram, in a new room."""
    yield [Phone(*each) for each in zip(open_room(server, "Ana", "Bram"), handsets, strict=True)]
    for page in handsets:
        assert page.page_errors() == []
        assert [note.text for note in page.console_messages() if "Security Policy" in note.text] == []


@pytest.mark.slow
def test_a_darkness_check_is_one_tap_on_a_sheet(phones):
    gm, ana, bram = phones
    ana.write_sheet("World of Darkness", pools="brawl:7", effects="wounded:-2,blessed:1", max_willpower=3)
    ana.tap("blessed +1")
    expect(ana.button("blessed +1")).to_have_attribute("aria-pressed", "false")
    ana.campaign.get_by_role("checkbox", name="Willpower").check()
    ana.tap("brawl 7")

    assert "8 dice" in bram.told()  # 7, less 2 for the wound, and 3 for willpower
    expect(bram.table.locator(".verdict")).to_contain_text(re.compile("success|fail", re.IGNORECASE))
    expect(ana.campaign.get_by_role("img", name="2 of 3")).to_be_visible()
    expect(ana.campaign.get_by_role("checkbox", name="Willpower")).not_to_be_checked()
    assert serious_faults(ana.page) == []

    gm.person.post(
        "/games", game="wod", settings={"pool": 3}, players=["Ana"], audience="blind", note="Xyzzy"
    )
    expect(gm.table).to_contain_text("Xyzzy")
    assert "Xyzzy" not in ana.told()

    ana.campaign.get_by_label("GM", exact=True).check()
    ana.page.reload()
    for _ in range(2):  # the choice outlasts the reload, and the clearing of the form
        ana.tap("brawl 7")
        assert ana.person.get()["game"]["audience"] == "gm"


@pytest.mark.slow
def test_a_task_spends_luck_and_the_gm_can_rule_on_one(phones):
    gm, ana, _ = phones
    ana.write_sheet("Majordomus", luck=2)
    ana.person.post("/games", game="task", settings={"target": 10}, draws=["4s", "As"])
    expect(ana.table.get_by_role("img", name="4 of spades")).to_be_visible()
    ana.tap(ana.button(re.compile("^yes", re.IGNORECASE)))
    expect(ana.table).to_contain_text("Critical success!")
    expect(ana.campaign).to_contain_text("Luck 1")
    ana.table.get_by_role("textbox").fill("The door <b>gives</b>.")
    ana.tap("Tell it")
    expect(gm.table.locator("blockquote")).to_contain_text("The door <b>gives</b>.")

    ana.tap("heart 0")
    expect(gm.table).to_contain_text("A task of Heart")
    gm.unfold("Ana")
    gm.tap("aching")
    expect(ana.campaign).to_contain_text("Wounds aching")
    if ana.person.get()["running"]:
        ana.tap(ana.button(re.compile("^no", re.IGNORECASE)))
    gm.tap("Fail, no draw")
    expect(ana.table).to_contain_text("The GM fails Ana's task")
    expect(ana.button("Pass, no draw")).to_have_count(0)
    assert serious_faults(gm.page) == []


@pytest.mark.slow
def test_a_scene_is_played_through_its_three_beats(phones):
    gm, ana, bram = phones
    deal = ["Ks", "Kh", "2c", "5d", "9s", "3h", "4c", "7d", "8s", "Jh", "Qd", "Qc", "Kd", "6h", "2d"]
    gm.person.post(
        "/games", game="scene", settings={"conflict": "The will"}, players=["Ana", "Bram"], draws=deal
    )
    expect(gm.table.locator(".leads")).to_contain_text(
        re.compile(r"Ana.*Advantage.*pair of kings", re.DOTALL)
    )
    expect(bram.table.get_by_role("textbox")).to_have_count(0)
    ana.table.get_by_role("textbox").fill("I found it in the piano.")
    ana.tap("Tell it")
    expect(bram.table).to_contain_text("I found it in the piano.")

    bram.tap("Hint")
    expect(bram.table.get_by_role("status")).to_contain_text(re.compile(r"would answer: .*[♠♥♦♣]"))
    for card in ("3 of hearts", "4 of clubs"):
        bram.table.get_by_role("checkbox", name=card).tap()
    assert serious_faults(bram.page) == []
    bram.tap("Discard and draw")
    expect(ana.table).to_contain_text("a pair of queens")
    ana.table.get_by_role("checkbox", name="2 of clubs").tap()
    ana.tap("Discard and draw")
    expect(gm.table.locator("[aria-current=step]")).to_have_text("Resolution")
    bram.tap("Keep them all")
    ana.tap("Keep them all")

    expect(gm.table).to_contain_text("Ana wins the scene with three kings")
    expect(bram.campaign).to_contain_text("Wounds scratched")
    assert serious_faults(gm.page) == []


def add_clock(gm, name, kind, segments, visibility):
    gm.campaign.get_by_label("A new clock’s name").fill(name)
    gm.page.locator("#clock-segments").fill(str(segments))
    gm.page.locator("#clock-visibility").select_option(visibility)
    gm.tap(f"Add a {kind} clock")


@pytest.mark.slow
def test_a_game_night_turns_a_check_into_a_boon(phones):
    gm, ana, bram = phones
    gm.unfold("Start a clock")
    add_clock(gm, "The duke", "good", 1, "public")
    gm.unfold("Add a clock")
    add_clock(gm, "The plague", "bad", 73, "progress-hidden")
    add_clock(gm, "Xyzzy", "bad", 4, "gm-only")
    gm.tap("Tick The plague")
    gm.tap("Tick Xyzzy")
    expect(bram.campaign.get_by_role("img", name="The plague: progress hidden")).to_be_visible()

    ana.write_sheet("Skills and Clocks", mind_hits=1, max_hit_points=30)
    ana.tap("Agility + Mind")
    expect(gm.campaign).to_contain_text("A success · Ana: agility and mind")
    assert serious_faults(gm.page) == []
    gm.tap("Tick it")
    expect(bram.campaign.get_by_role("img", name="The duke: 1 of 1")).to_be_visible()
    gm.tap("Roll on the boon table")
    expect(bram.campaign).not_to_contain_text("Yet to be decided")
    gm.campaign.locator(".fortune summary").click()
    gm.campaign.locator(".fortune select").select_option("4")
    gm.tap("Decide")
    gm.tap("End the game night")
    expect(bram.campaign.get_by_role("list", name="In force")).to_contain_text("Hale and Hearty")
    expect(ana.campaign).to_contain_text("Maximum hit points 50 (+20)")

    ana.unfold("Roll damage")
    for label, text in {"Dice": "3d1+400", "Type of damage": "fire", "Dealt to": "the ogre"}.items():
        ana.campaign.get_by_label(label, exact=True).fill(text)
    ana.tap("Roll the damage")
    expect(bram.page.locator("#log")).to_contain_text(re.compile("the ogre.*403|403.*the ogre"))
    assert serious_faults(ana.page) == []
    secrets = re.compile(r'Xyzzy|of 73|/73|"segments": ?73|pathLength=.{1,2}73')
    assert secrets.search(gm.told())
    assert not secrets.search(bram.told())


def hand_of(phone):
    phone.catch_up()
    return set(phone.table.locator(".hand .title").all_inner_texts())


@pytest.mark.parametrize("reveal", ["open", "hidden"])
@pytest.mark.slow
def test_high_fashion_lands_and_shows_nobody_another_hand(phones, reveal):
    gm, ana, bram = phones
    settings, deck = {"players": 3, "rounds": 2, "reveal": reveal}, as_file("gowns.csv", GOWNS)
    gm.person.post("/games", game="fashion", settings=settings, files={"deck": deck}, players=["Ana"], seed=1)
    bram.tap("Take seat 2")
    gm.tap("Fill free seats with bots")
    if reveal == "hidden":
        assert serious_faults(ana.page) == []

    for _ in range(4):
        mover, other = (ana, bram) if gm.person.get()["game"]["seats"][0]["waiting"] else (bram, ana)
        mover.tap(mover.table.locator("button.manoeuvre").first)
        if hand := hand_of(mover):
            assert not hand & set(re.findall(r"Gown \d\d", other.told()))
            assert hand <= set(re.findall(r"Gown \d\d", mover.told()))

    measures = gm.person.get()["game"]["measures"]
    scores = sorted((measures[f"score_{seat}"] for seat in (1, 2, 3)), reverse=True)
    expect(ana.table.locator(".score b")).to_have_text([str(score) for score in scores])
    expect(bram.table).to_contain_text(re.compile("(takes|share) the crown"))
    if reveal == "open":
        assert serious_faults(gm.page) == []


def choose(phone, choice):
    phone.tap(phone.button(re.compile(f"^{choice}", re.IGNORECASE)))


@pytest.mark.slow
def test_a_troll_battle_keeps_its_secrets_until_the_reveal(phones):
    gm, ana, bram = phones
    settings = {
        "troll-health": 7919,
        "troll-attack": 1,
        "hide-health": True,
        "max-stages": 1,
        "events": False,
    }
    gm.person.post(
        "/games", game="troll", seed=1, settings=settings, files={"reactions": as_file("r.toml", REACTIONS)}
    )
    choose(ana, "prowess")
    choose(bram, "agility")
    before = ana.person.web("GET").text
    choose(bram, "healing")
    assert ana.person.web("GET").text == before
    expect(gm.table).to_contain_text("healing × 1")
    ana.unfold("battle cry")
    ana.table.get_by_label("Battle cry").fill("For the turnips!")
    ana.tap("Save my flair")
    gm.tap("Close the stage")

    choose(ana, "weapon")
    expect(bram.table).to_contain_text("Yet to choose: Bram.")
    gm.tap("Close the stage")
    choose(ana, "attack")
    assert serious_faults(ana.page) == []
    assert serious_faults(gm.page) == []
    gm.tap("Close the stage")
    expect(bram.table).to_contain_text("The troll is scratched")
    expect(bram.table).to_contain_text("For the turnips!")
    choose(ana, "Banish it")
    gm.tap("Close the vote")
    expect(bram.table.get_by_role("heading", name="Banish it")).to_be_visible()
    expect(bram.table).to_contain_text("200 XP")

    health = re.compile(r"\b7,?91\d\b")
    assert health.search(gm.told())
    assert not health.search(heard := bram.told())
    assert "Xyzzy" not in heard
    gm.tap("Reveal the secret reactions")
    expect(bram.table.locator("#reveal-1")).to_contain_text("Xyzzy")
    revealed = bram.table.locator("#reveal-1").text_content()
    assert hashlib.sha256(revealed.encode()).hexdigest() in heard


def test_the_gm_edits_the_report_and_copies_it_without_the_clipboard_api(phones):
    gm, *_ = phones
    gm.person.post("/games", game="troll")
    gm.page.get_by_role("link", name="Edit the report’s template").click()
    gm.page.get_by_role("textbox").fill("Hear ye")
    gm.page.get_by_role("button", name="Save the template").click()
    expect(gm.table).to_contain_text("Hear ye")
    gm.page.evaluate("delete Navigator.prototype.clipboard")  # as on plain http
    gm.button("Copy the report to post").click()
    gm.page.get_by_label("Say something").press("Control+V")
    expect(gm.page.get_by_label("Say something")).to_have_value(re.compile("^Hear ye"))


@pytest.mark.slow
def test_no_update_takes_what_someone_is_typing(phones):
    gm, ana, bram = phones
    deal = ["As", "Ks", "Qs", "Js", "10s", "2h", "3h", "4c", "5d", "7d", "2c", "3c"]
    gm.person.post("/games", game="scene", players=["Ana", "Bram"], draws=deal)
    for each in (bram, ana) * 2:
        each.person.post("/games/1/answer", choice="none")
    ana.catch_up()
    box = ana.page.get_by_label("You have earned a narration")
    box.press_sequentially("The goat")
    bram.person.post("/games", game="dice", settings={"expression": "d6"})
    expect(ana.table.locator(".check")).to_be_visible()
    ana.page.keyboard.type(" is mine")
    expect(box).to_have_value("The goat is mine")
    ana.page.reload()
    expect(box).to_have_value("The goat is mine")
    assert serious_faults(ana.page) == []
    ana.tap("Tell it")
    expect(bram.page.locator("#log")).to_contain_text("The goat is mine")

    expect(box).to_have_value("")
    box.fill("And its kid")
    while gm.person.api("POST", "/undo", {}).is_success:
        pass
    expect(ana.page.get_by_label("What you had typed")).to_have_value("And its kid")
    ana.button("Discard it").click()
    expect(ana.page.locator("#unsent")).to_be_hidden()


def test_only_the_roll_that_was_meant_is_made(phones):
    gm, ana, _ = phones
    ana.person.api("PATCH", "/sheets/wod", {"changes": {"willpower": 3}})
    ana.person.api("PATCH", "/sheets/majordomus", {"changes": {}})
    gm.person.post("/clocks/add", name="Doom", kind="bad")
    ana.catch_up()
    ana.page.get_by_label("Target", exact=True).first.press("Enter")

    for _ in range(2):
        ana.page.locator(".dock").get_by_role("button", name="Roll").click()
        ana.page.locator("[data-roll=wod]").click()
        willpower = ana.page.locator("#check [name='s.willpower'][type=checkbox]")
        expect(willpower).not_to_be_checked()
        ana.page.locator("#check-pool").fill("4")
        willpower.check(force=True)
        ana.tap(ana.page.locator("#check").get_by_role("button", name="Roll", exact=True))
    assert ana.person.get()["game"]["id"] == 2

    ana.campaign.get_by_role("radio", name="Blind").first.check()
    ana.tap(ana.campaign.locator(".tile", has_text="muscle"))
    expect(ana.page.locator("#log").get_by_text("goes to the GM")).to_be_in_viewport()

    ana.unfold("Roll damage")
    ana.page.locator("#damage").get_by_role("radio", name="Private").check()
    for name, value in {"dice": "d6", "type": "fire", "target": "Xyzzy"}.items():
        ana.page.locator(f"#damage-{name}").fill(value)
    ana.tap("Roll the damage")
    expect(ana.page.locator("#log")).to_contain_text("Xyzzy")
    assert "Xyzzy" not in gm.person.web("GET").text
