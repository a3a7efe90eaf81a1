"""A contest between two players, on small phones."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.clients import open_room
from tests.web.harness import serious_faults
from tests.web.test_small_phone import REACHABLE, press, visit  # noqa: F401


@pytest.mark.slow
def test_a_challenge_is_made_under_roll_and_answered_at_the_top_of_the_page(server, visit):  # noqa: F811
    _, ana, bo = open_room(server, "Ana", "Bo")
    for each, pools in ((ana, "Brawl 7"), (bo, "brawl 4")):
        assert each.api("PATCH", "/sheets/wod", {"changes": {"pools": pools}}).is_success
    asker, asked = visit(ana), visit(bo)
    asker.locator(".dock [data-sheet=roll]").click()
    press(asker, "Contest")
    asker.get_by_label("Brawl 7", exact=True).check()
    asker.select_option("#rival", "Bo")
    asker.locator("#check .launch button").click()
    expect(asker.locator(".request")).to_contain_text("Waiting for Bo")
    expect(asked.locator(".request")).to_be_visible()
    assert asked.locator(".request button").evaluate_all(REACHABLE)
    assert serious_faults(asked) == []
    press(asked, "Agree")
    expect(asker.locator("#table .told")).to_contain_text(re.compile("Ana.*7 dice.*Bo.*4 dice", re.S))
