"""A page that is kept up to date from what earlier moments drew is the page that a new visit gets."""

import time
from dataclasses import replace

import pytest

from tablewright.engine.catalog import find_game
from tablewright.kit import InputError
from tablewright.kit.extension import Extension, Screen
from tablewright.rooms import Audience, Role, Store, commands, log, members, play, sheets, undo, views
from tablewright.rooms.season import actions
from tablewright.rooms.storage.memory import Memory
from tablewright.web.rooms import filters, fragments  # noqa: F401  # for its filters
from tests.rooms.calls import campaign, scenes


def first_choice(gm, players):
    for actor in players:
        game = views.room(actor).game
        if game.question and not game.question.chosen:
            return play.answer(actor, game.question.options[0].id if game.question.options else 0)
    return play.close(gm)


def evening(gm, ana, bo, cy):
    """It yields after each change."""
    for actor, audience in [(ana, Audience.PUBLIC), (bo, Audience.PRIVATE), (ana, Audience.BLIND)]:
        yield play.start(actor, "wod", {"pool": 5}, audience=audience)
    yield sheets.edit(ana, "wod", {"pools": "brawl:6"})
    yield campaign.add_clock(gm, "Alarm", "bad")
    yield campaign.add_clock(gm, "Doom", "bad", visibility="gm-only")
    yield campaign.tick(gm, "Doom")
    yield undo.undo(gm)
    for game, given, moves in [("scene", {}, 6), ("fashion", {"players": 3}, 5), ("troll", {}, 12)]:
        yield play.start(gm, game, given, players=["Ana", "Bo"], seed=1, others=play.Others.ABANDON)
        for _ in range(moves):
            if views.room(gm).running:
                yield first_choice(gm, [ana, bo, cy])
        yield log.note(cy, "Well played")
        yield play.start(cy, "dice", {"expression": "d6"}, audience=Audience.GM)
        if owed := [it for it in scenes.owed(gm) if game == "scene"]:
            yield scenes.narrate(gm.room.member(owed[0].name), "The door gives.")
    yield gm.room.join("Di", Role.SPECTATOR)
    yield members.remove(gm, "Bo")
    yield undo.undo(gm)


def test_a_page_kept_up_to_date_is_the_page_drawn_afresh(tmp_path, caplog, monkeypatch):
    with Store(tmp_path / "rooms.db") as store:
        room, memory, pages = store.create("Village"), Memory(), set()
        gm, *players = room.gm(), room.join("Ana"), room.join("Bo"), room.join("Cy")

        def drawn():
            present = [room.member(each.name) for each in members.present(gm)]
            return [commands.ask(actor, fragments.regions, frozenset({1})) for actor in present]

        for _ in evening(gm, *players):
            with store.database.moment(memory):
                kept = drawn()
            with monkeypatch.context() as apart:
                apart.setattr(fragments, "_onlookers_alike", lambda game: False)
                assert kept == drawn()
            pages.add(repr(kept))
    assert len(pages) > 25
    assert caplog.text == ""


def test_what_fails_to_be_read_is_read_again(tmp_path):
    with Store(tmp_path / "rooms.db") as store:
        room, memory = store.create("Village"), Memory()

        def named():
            with store.database.moment(memory):
                return memory.recall("outer", lambda: memory.recall("inner", lambda: room.member("Ana")))

        with pytest.raises(InputError):
            named()
        room.join("Ana")
        assert named() is named()
        assert named().member.name == "Ana"


def test_an_effect_leaves_a_kept_page_when_its_date_has_passed(tmp_path, monkeypatch):
    with Store(tmp_path / "rooms.db") as store:
        room, memory = store.create("Village"), Memory()
        ana = room.join("Ana")
        commands.perform(
            room.gm(), actions.give_effect, {"players": "Ana", "effect": "cursed", "until": "2090-01-01"}
        )

        def page():
            with store.database.moment(memory):
                return commands.ask(ana, fragments.regions, frozenset())["campaign"]

        assert "cursed" in page()
        monkeypatch.setattr(time, "time", lambda: 4e9)  # in 2096
        assert "cursed" not in page()


def test_a_games_own_screen_knows_a_viewer_who_has_no_seat(tmp_path):
    (tmp_path / "pig.html").write_text("Welcome, {{ me.name }}", encoding="utf-8")
    own = Extension(name="pig", screen=Screen(tmp_path))
    pig = replace(find_game("examples/pig.py"), extension=own)
    with Store(tmp_path / "rooms.db", resolver=lambda name: pig) as store:
        room = store.create("Village")
        *_, cy = map(room.join, ["Ana", "Bo", "Cy"])
        play.start(room.gm(), "pig", players=["Ana", "Bo"])
        assert "Welcome, Cy" in commands.ask(cy, fragments.regions, frozenset())["table"]
