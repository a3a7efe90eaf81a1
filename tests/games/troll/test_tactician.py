import pytest

from tablewright.engine.live import Live
from tablewright.engine.simulate import simulate
from tablewright.games.troll import TROLL
from tablewright.games.troll.party import Action, Attribute, Item
from tablewright.kit.settings import read_settings

MIXED = (
    "prowess+weapon*N,healing+salve*N,agility+armor*N,fortune+charm*N,"
    "prowess+armor*N,healing+charm*N,agility+weapon*N,fortune+salve*N"
)
SCALED = {"health-per-attack": "2.5", "attack-per-player": "1.6"}
BATTLES = [
    {"players": 1, "troll-health": 6, "troll-attack": 2},
    {"players": 3, **SCALED},
    {"players": 6},
    {"players": 8},
    {"players": 50, **SCALED},
    # With the builds given, only its tactics count.
    {"party": "prowess+weapon*2,healing+salve,agility+armor", "troll-health": 30, "troll-attack": 5},
    {"party": MIXED.replace("N", "1")},
    {"party": MIXED.replace("N", "3"), "troll-health": 120, "troll-attack": 30},
]


def start(**given):
    return Live.start(TROLL, read_settings(TROLL.settings, given), seed=1)


@pytest.mark.parametrize("reactions", ["classic", "none"])
@pytest.mark.parametrize("events", [True, False])
@pytest.mark.parametrize("given", BATTLES)
def test_it_beats_both_reference_bots(given, events, reactions):
    settings = read_settings(TROLL.settings, {**given, "events": events, "reactions": reactions})
    won = {
        bot: simulate(TROLL, settings, [bot], games=4000, seed=1, compiled=True)["won"].ci95
        for bot in TROLL.bots
    }
    assert won["tactician"][0] > max(won["attack"][1], won["roles"][1])


@pytest.mark.parametrize(("attack", "item"), [(4, Item.ARMOR), (12, Item.ARMOR), (40, Item.WEAPON)])
def test_its_item_suits_the_blow(attack, item):
    # Armor stops a blow of 1, keeps its wearer standing after one of 3, and is no help against 10.
    live = start(players=4, **{"troll-attack": attack})
    live.answer(0, Attribute.PROWESS)
    live.close()
    assert live.hint(0) is item


def test_nobody_heals_or_evades_against_a_harmless_troll():
    live = start(party="prowess*4,healing,agility", **{"troll-attack": 0})
    assert {live.hint(seat) for seat in live.questions} == {Action.ATTACK}
