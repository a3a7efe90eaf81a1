"""The home page and the quick tools, on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.harness import serious_faults

SMALL = {"viewport": {"width": 360, "height": 640}, "reduced_motion": "reduce"}
HOSTILE = "<img src=x onerror=alert(1)>"

expect.set_options(timeout=20_000)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def name_it(page, opener, name):
    press(page, opener)
    page.keyboard.type(name)
    page.keyboard.press("Enter")


@pytest.mark.slow
def test_a_check_fits_a_small_phone_and_its_odds_follow_the_controls(phone):
    page = phone("/", **SMALL)
    page.get_by_role("link", name="Darkness check").click()
    expect(page.locator("#glance")).to_contain_text("83.2%")  # 1 - 0.7 ** 5
    press(page, "Pool: one less")
    expect(page.locator("#glance")).to_contain_text("76.0%")
    name_it(page, "Effects", "Wounded")
    expect(page.locator("#glance")).to_contain_text("65.7%")
    page.get_by_label("No again").check()
    page.locator("#go").dblclick(delay=150)
    expect(page.locator("#stage")).to_contain_text("-1 Wounded = 3 dice")
    assert page.locator("#stage :is(.t-die, .t-hit)").count() == 3
    for part in (".verdict", "#go", "#glance"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.evaluate("scrollY") == 0
    assert not serious_faults(page)
    assert page.locator("#history li").count() == 1  # for both taps


def test_pools_effects_and_history_are_remembered_as_text(phone):
    page = phone("/tools/wod", **SMALL)
    page.get_by_label("Pool", exact=True).fill("9")
    page.get_by_label("8-again").check()
    name_it(page, "Save this pool", HOSTILE)
    name_it(page, "Effects", HOSTILE)
    page.get_by_label("Pool", exact=True).fill("2")
    page.get_by_label("10-again").check()
    page.keyboard.press("Enter")
    expect(page.locator("#stage")).to_contain_text(HOSTILE)
    assert page.locator("main img").count() == 0

    page.goto("/tools/wod-contest")
    expect(page.get_by_label("Pool", exact=True)).to_have_value("2")
    expect(page.get_by_label(f"{HOSTILE} −1")).to_be_checked()
    expect(page.locator("#history")).to_contain_text(HOSTILE)
    press(page, HOSTILE)
    expect(page.get_by_label("Pool", exact=True)).to_have_value("9")
    expect(page.get_by_label("8-again")).to_be_checked()
    press(page, "Effects")
    page.once("dialog", lambda question: question.accept())
    press(page, f"Remove {HOSTILE}")
    assert not serious_faults(page)
    expect(page.locator("#effects input")).to_have_count(0)
    assert page.locator("main img:not(.art)").count() == 0


def test_luck_can_be_spent_from_the_keyboard(phone):
    page = phone("/tools/task", **SMALL)
    page.get_by_label("Luck", exact=True).fill("1")
    page.get_by_label("Target", exact=True).fill("20")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="yes")).to_be_focused()
    assert not serious_faults(page)
    page.keyboard.press("Enter")
    expect(page.locator(".verdict")).to_have_text("Failure.")
    expect(page.locator(".large-card")).to_have_count(2)
    expect(page.locator("#go")).to_be_focused()


def test_dice_are_tapped_together_and_a_doubtful_roll_offers_its_rewrites(phone):
    page = phone("/tools/dice", color_scheme="light", **SMALL)
    for key in ("d6", "d6", "d6", "Add 1", "Keep high", "Keep high", "Add 1"):
        press(page, key)
    expect(page.get_by_label("What to roll")).to_have_value("3d6kh2+2")
    page.get_by_label("What to roll").fill("5d10>8")
    press(page, "Roll")
    page.get_by_role("button", name="9 or more").click()
    expect(page.locator("#stage")).to_contain_text("5d10>=9 is 5 ten-sided dice")
    expect(page.locator("#odds")).to_contain_text(re.compile(r"Mean total\s+1.00"))
    assert not serious_faults(page)


@pytest.mark.parametrize(
    ("game", "scheme", "ending"),
    [
        ("wod-extended", "light", "after"),
        ("wod-contest", "dark", "wins|tie"),
        ("wod-live", "light", "[Ss]uccess|Failure"),
        ("skill", "dark", "Success|Failure"),
        ("clocks", "light", "clock strikes"),
    ],
)
@pytest.mark.slow
def test_the_other_checks_reach_a_verdict(phone, game, scheme, ending):
    page = phone(f"/tools/{game}", color_scheme=scheme, **SMALL)
    page.locator("#go").click()
    expect(page.locator(".verdict p")).to_contain_text(re.compile(ending))
    expect(page.locator(".verdict p")).to_be_in_viewport()
    expect(page.locator("#odds")).to_contain_text("Exact odds.")
    assert not serious_faults(page)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_home_leads_to_each_rulebook(phone, scheme):
    page = phone("/", color_scheme=scheme, **SMALL)
    assert not serious_faults(page)
    page.get_by_role("link", name="How to play High Fashion").click()
    page.locator("summary").click()
    expect(page.get_by_role("cell", name="The Archduke")).to_be_visible()
    assert not serious_faults(page)


def test_willpower_is_for_one_roll_and_an_effects_name_may_hold_its_dice(phone):
    page = phone("/tools/wod")
    for typed in ("Wounded -2", "Blessed: 3", "−4 Blind", "Level 2"):
        page.get_by_role("button", name="Effects").click()
        page.locator("#effects-name").fill(typed)
        page.keyboard.press("Enter")
    expect(page.locator("#effects label")).to_have_text(
        ["Wounded −2", "Blessed +3", "Blind −4", "Level 2 −1"]
    )
    willpower = page.get_by_role("checkbox", name="Willpower")
    for after in (page.locator("#go").click, page.reload):
        willpower.check(force=True)
        after()
        expect(willpower).not_to_be_checked()


def test_several_rolls_share_a_chart(phone):
    page = phone("/tools/dice")
    page.locator("#expression").fill("2d6; d12")
    expect(page.locator("#odds .odds-key")).to_contain_text("6.50")
    assert page.locator("#odds figure").first.locator("circle").count() == 11 + 12
    assert "2d6, 7: 16.7%" in page.locator("#odds figure").first.text_content()
    assert serious_faults(page) == []


def test_a_game_outlasts_a_look_at_the_rules_and_ends_with_who_won(phone):
    page = phone("/tools/scene", **SMALL)
    page.locator("#go").click()
    expect(page.locator("#go")).to_have_text("Start again")
    asked = page.locator(".asked legend").inner_text()
    page.get_by_role("link", name="How to play").click()
    page.get_by_role("link", name="Scene", exact=True).click()
    expect(page.locator(".asked legend")).to_have_text(asked)
    for part in (".asked", "#hint"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    press(page, "↑ Earlier")
    expect(page.locator("#later")).to_be_visible()
    press(page, "Done")
    expect(page.locator(".board")).to_contain_text("resolution")
    page.get_by_role("button", name="Done").press("Enter")
    expect(page.locator(".verdict")).to_be_in_viewport()
    expect(page.locator("#history summary")).to_contain_text(re.compile("wins|share the win"))
    page.reload()
    expect(page.locator("#go")).to_have_text("Deal")
