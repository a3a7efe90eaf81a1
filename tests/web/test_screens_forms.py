"""The screens and their forms, without a browser."""

import re

import pytest

from tablewright.engine.catalog import game_names, installed_game
from tablewright.rooms import Store, play
from tests.web.clients import call, open_room


def screen(person):
    reply = person.web("GET")
    assert reply.status_code == 200
    return reply.text


def submit(person, path, data):
    reply = person.web("POST", path, data=data)
    assert reply.is_success, reply.text


@pytest.mark.parametrize("name", game_names())
@pytest.mark.slow
def test_every_screen_is_drawn_for_everyone_when_begun_moved_undone_and_abandoned(server, name):
    gm, ana = open_room(server, "Ana")
    people = [gm, ana, gm.invite("Wil", "spectator")]
    gm.post("/games", game=name, settings=installed_game(name).examples[-1], players=["Ana"], seed=3)
    for step in ("/games/1/close", "/undo", "/games/1/abandon", None):
        assert all(f'data-game="{name}"' in screen(each) for each in people)
        if not step or gm.get()["game"]["over"]:
            break
        gm.post(step)


def test_a_party_of_thousands_makes_a_short_page(server):
    gm, ana = open_room(server, "Ana")
    store = Store(server.db)
    play.start(store.by_id(gm.room).gm(), "troll", {"party": "prowess+weapon*3000", "troll-health": 10**6})
    store.close()
    gm.post("/games/1/close")
    assert "3,000 of 3,000 standing" in screen(ana)
    assert "2,990 others" in screen(ana)
    assert len(screen(gm)) < 40_000


def test_saving_a_sheet_keeps_what_play_changed_while_it_was_open(server):
    gm, ana = open_room(server, "Ana")
    submit(gm, "/sheet/majordomus", {"player": "Ana", "s.wounds": "aching"})
    submit(
        ana, "/sheet/majordomus", {"s.wounds": "unhurt", "was.wounds": "unhurt", "s.luck": 2, "was.luck": 0}
    )
    fields = ana.get()["sheets"][0]["fields"]
    assert (fields["wounds"], fields["luck"]) == ("aching", "2")


def test_a_blank_field_is_cleared_and_a_sheet_can_be_erased(server):
    _, ana = open_room(server, "Ana")
    assert 'placeholder="e.g. wounded:-2"' in ana.web("GET", "/sheet/wod").text
    submit(ana, "/sheet/wod", {"s.effects": "wounded:-2", "s.off": "wounded"})
    submit(ana, "/sheet/wod", {"s.off": ""})
    assert 'aria-pressed="true">wounded −2' in screen(ana)
    submit(ana, "/do/sheet-erase", {"system": "wod"})
    assert ana.get()["sheets"] == []


def test_the_gms_sheet_is_closed_to_a_player(server):
    gm, ana = open_room(server, "Ana")
    submit(gm, "/sheet/wod", {"s.pools": "xyzzy:4"})
    assert ana.web("GET", "/sheet/wod?player=Mara").status_code == 403
    assert ana.web("POST", "/sheet/wod", data={"player": "Mara", "s.pools": "a:1"}).status_code == 403
    assert "xyzzy" in screen(gm)
    assert "xyzzy" not in screen(ana)


def test_the_gm_writes_prolongs_and_ends_a_consequence(server):
    gm, ana = open_room(server, "Ana")
    submit(gm, "/do/clock-add", {"name": "<i>Doom", "kind": "bad", "segments": 4, "visibility": "gm-only"})
    submit(gm, "/do/clock-change", {"name": "<i>Doom", "segments": 1, "visibility": "public"})
    submit(gm, "/do/clock-tick", {"name": "<i>Doom", "by": 1})
    assert "either a row" in gm.web("POST", "/do/effect-decide", data={"id": 1}).json()["error"]
    submit(gm, "/do/effect-decide", {"id": 1, "text": "Wet boots"})
    submit(gm, "/do/effect-prolong", {"id": 1, "nights": ""})
    submit(gm, "/do/effect-grant", {"kind": "good", "row": 6, "now": "true"})
    assert re.search(
        "In force.*Keen Edge.*next game night.*until it is ended.*Wet boots", screen(ana), re.DOTALL
    )
    assert "<i>Doom" not in screen(gm)
    submit(gm, "/do/effect-end", {"id": 1})
    submit(gm, "/do/clock-remove", {"name": "<i>Doom"})
    view = ana.get("/campaign")["view"]
    assert (view["clocks"], view["queued"], len(view["in_force"])) == ([], [], 1)


def test_a_script_can_post_and_reveal_a_battle(server):
    gm, ana = open_room(server, "Ana")
    gm.post("/games", game="troll")
    gm.post("/template", text="Hear ye")
    assert gm.get("/template") == {"text": "Hear ye"}
    assert ana.get("/games/1/posts")["stages"][0].strip() == "Hear ye"
    assert "still on" in gm.api("POST", "/games/1/reveal").json()["error"]
    gm.post("/games/1/abandon")
    gm.post("/games/1/reveal")
    assert ana.get("/games/1/posts")["reveal"].startswith("# salt: ")


def test_a_battle_can_be_revealed_after_a_check_has_taken_its_place(server):
    gm, ana = open_room(server, "Ana")
    gm.post("/games", game="troll")
    assert "Reveal" not in gm.web("GET", "/do/battles").text
    gm.post("/games/1/abandon")
    ana.post("/games", game="dice", settings={"expression": "d6"})
    assert "/do/battles" in screen(gm)
    assert 'value="1">Reveal the secret reactions' in gm.web("GET", "/do/battles").text
    submit(gm, "/do/game-reveal", {"match": 1})
    assert "# salt: " in gm.web("GET", "/do/battles").text
    assert "# salt: " in screen(ana)


def test_a_hopeless_battle_is_made_fair_once_it_has_begun(server):
    gm, _, _ = open_room(server, "Ana", "Bram")
    gm.post("/games", game="troll", players=["Ana", "Bram"])
    assert "Size the troll to the party" in gm.web("POST", "/do/game-odds", data={"match": 1}).text
    submit(gm, "/do/game-fair", {"match": 1})
    (party,) = gm.get("/games/1/odds")["parties"]
    assert (party["players"], party["won"]["mean"]) == (2, pytest.approx(0.7, abs=0.1))


def test_a_script_can_take_a_hint_and_see_who_narrates(server):
    gm, ana, _ = open_room(server, "Ana", "Bram")
    deal = ["2s", "2h", "2c", "2d", "9s", "Ah", "Kh", "Qh", "Jh", "10h"]
    gm.post("/games", game="scene", players=["Ana", "Bram"], draws=[*deal, "3c", "4c", "5c"])
    assert ana.get("/narration") == [
        {"match": 1, "seat": 1, "name": "Bram", "mine": False, "about": "the scene"}
    ]
    assert ana.api("POST", "/games/1/answer", ana.get("/games/1/hint")).is_success


def test_a_rooms_odds_are_those_of_the_roll(server):
    gm, ana = open_room(server, "Ana")
    submit(ana, "/sheet/wod", {"s.effects": "wounded:-2", "s.willpower": 2})
    shown = ana.web("POST", "/odds/wod", data={"s.pool": 7, "s.willpower": "on"}).text
    assert f"{1 - 0.7**8:.1%}" in shown
    assert "effect wounded -2" in shown

    submit(ana, "/sheet/clocks", {"s.mind": 3})
    submit(gm, "/do/effect-grant", {"kind": "good", "row": 3, "now": "true"})
    check = {"s.skills": ["mind", "mind"], "s.mind": ""}
    assert f"{1 - (5 / 6) ** 8:.1%}" in ana.web("POST", "/odds/skill", data=check).text
    assert f"{1 - (5 / 6) ** 8:.1%}" in gm.web("POST", "/odds/skill", data={**check, "player": "Ana"}).text
    assert f"{1 - (5 / 6) ** 4:.1%}" in gm.web("POST", "/odds/skill", data=check).text


def test_a_typed_default_beats_the_sheet(server):
    _, ana = open_room(server, "Ana")
    submit(ana, "/sheet/clocks", {"s.mind": 5})
    assert 'name="s.mind" value=""' in ana.web("GET", "/roll/skill").text
    check = {"s.skills": "mind,mind", "s.mind": 2}
    assert f"{1 - (5 / 6) ** 4:.1%}" in ana.web("POST", "/odds/skill", data=check).text
    submit(ana, "/start/skill", {**check, "draws": "1,2,3,4"})


def test_a_running_deadline_is_shown_and_only_lifted_on_purpose(server):
    gm, _ = open_room(server, "Ana")
    gm.post("/games", game="troll")
    token = gm.get()["game"]["token"]
    submit(gm, "/do/game-deadline", {"token": token, "time": "5min", "repeat": "on"})
    assert "each later one is given 5 minutes" in screen(gm)
    assert "No deadline" not in screen(gm)
    assert gm.web("POST", "/do/game-deadline", data={"token": token, "time": ""}).status_code == 400
    assert gm.get()["game"]["deadline"]
    submit(gm, "/do/game-deadline", {"token": token, "time": "none"})
    assert gm.get()["game"]["deadline"] is None


@pytest.mark.parametrize("expression", ["1d1+4; 2d1", "1d1+4 vs 3; 2d1 vs 3"])
def test_several_rolls_are_headlined_with_each_total(server, expression):
    _, ana = open_room(server, "Ana")
    submit(ana, "/start/dice", {"s.expression": expression})
    for html in (
        screen(ana),
        call("POST", f"{server.url}/tools/dice", data={"s.expression": expression}).text,
    ):
        verdict = re.search(r'class="verdict">(.*?)</p>', html, re.DOTALL)[1]
        assert re.sub("<[^>]*>", "", verdict).strip() == "Totals: 5 and 2"


def test_a_form_offers_games_by_name_and_only_if_there_is_a_choice(server):
    gm, _, _ = open_room(server, "Ana", "Bo")
    gm.post("/games", game="troll")
    assert "s.match" not in gm.web("GET", "/do/game-party").text
    gm.post("/games", game="scene", players=["Ana", "Bo"])
    assert (
        '<option value="2">Majordomus scene, in progress</option>' in gm.web("GET", "/do/game-abandon").text
    )
