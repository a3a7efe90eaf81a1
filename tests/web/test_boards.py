"""Games with no screen of their own, played by tapping their pieces."""

import pytest
from playwright.sync_api import expect

from tests.web.clients import open_room
from tests.web.harness import Server, serious_faults


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    games = [
        word for name in ("noughts", "tricks", "liars_dice") for word in ("--game", f"examples/{name}.py")
    ]
    with Server(tmp_path_factory.mktemp("boards") / "rooms.db", "--rate", "5000", *games) as running:
        yield running


@pytest.fixture
def seated(server, phone):
    """Starts a game, and gives the table as each of its two players sees it."""

    def start(game, **more):
        gm, *players = open_room(server, "Ana", "Ben")
        gm.post("/games", game=game, players=["Ana", "Ben"], **more)
        for person in players:
            page = phone()
            page.context.add_cookies(
                [{"name": f"room-{person.room}", "value": person.secret, "url": server.url}]
            )
            page.goto(person.path)
            yield page.locator("#table")

    return start


@pytest.mark.slow
def test_a_grid_is_tapped_until_the_winner_is_named(seated):
    ana, ben = seated("noughts")
    for turn, cell in enumerate("14253"):
        (ben if turn % 2 else ana).get_by_role("button", name=cell, exact=True).click()
        if turn == 2:
            expect(ben.locator(".tap")).to_have_count(6)
            expect(ana.locator(".tap")).to_have_count(0)
            assert serious_faults(ben.page) == []
    expect(ben.locator(".ending")).to_contain_text("Ana wins.")
    ben.page.get_by_role("button", name="Rules").click()
    expect(ben.page.get_by_text("Three in a row, column or diagonal wins.")).to_be_visible()


def test_a_card_is_played_by_tapping_it(seated):
    ana, ben = seated("tricks", settings={"players": 2}, seed=1)
    card = ana.get_by_role("group", name="Your hand").get_by_role("button").first
    name = card.locator(".card").get_attribute("aria-label")
    expect(ben.get_by_role("img", name=name)).to_have_count(0)
    card.click()
    expect(ben.get_by_role("group", name="On the table").get_by_role("img", name=name)).to_be_visible()


def test_each_liar_always_sees_their_own_cup(seated):
    ana, ben = seated("liars-dice", settings={"dice": 2}, draws=[1, 2, 5, 6])
    expect(ben.locator(".board")).to_contain_text("Your cup: 5 6")
    ana.get_by_role("button", name="1x2").click()
    expect(ben.get_by_role("button", name="liar")).to_be_visible()
    expect(ana.get_by_role("group", name="Your cup").locator(".die")).to_have_text(["1", "2"])
    expect(ana.get_by_role("img", name="2 hidden")).to_have_count(2)


def test_a_quick_tool_is_played_by_tapping_too(phone):
    page = phone("/tools/noughts")
    page.locator("button.primary").first.click()
    page.get_by_role("button", name="5", exact=True).click()
    expect(page.locator(".tap")).to_have_count(7)


def test_the_table_says_how_a_round_ended_though_new_secrets_came_after(server):
    gm, ana, ben = open_room(server, "Ana", "Ben")
    gm.post("/games", game="liars-dice", players=["Ana", "Ben"], seed=1)
    ana.post("/games/1/answer", choice="6x6")
    ben.post("/games/1/answer", choice="liar")
    table = ben.web("GET", "").text.partition('id="table"')[2].partition('id="story"')[0]
    assert ("loses a die" in table, "bids 6x6" in table) == (True, False)
