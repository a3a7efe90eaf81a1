from math import sqrt

import pytest

import tablewright
from tablewright import InputError
from tablewright.games.troll import TROLL
from tablewright.kit.notices import collect_notices
from tablewright.kit.settings import read_settings

FAIR = TROLL.presets["fair"].settings


@pytest.mark.parametrize("players", [*range(3, 24), 28, 29, 38, 50, 51, 100, 199, 400, 1000])
def test_the_fair_troll_suits_a_party_of_any_size(players):
    games = max(30_000 // players, 400)
    run = tablewright.simulate("troll", **FAIR, players=players, games=games, seed=players)
    assert run["won"].mean == pytest.approx(0.7, abs=0.03 + 3 * sqrt(0.21 / games))
    assert 4 <= run["stages"].mean <= 8


def test_it_is_sized_to_the_party_that_fights():
    # Mean Attack 3.5 + 1 + 1 at 2.58 a point is 14.19, and three players at 1.49 are 4.47.
    scaled = {"fair": True}, {"troll_health": 14, "troll_attack": 4}
    first, second = (
        tablewright.play("troll", party="prowess+weapon,none*2", seed=1, **each) for each in scaled
    )
    assert first.text.count("\n") > 10 and first.text.splitlines()[-10:] == second.text.splitlines()[-10:]


@pytest.mark.parametrize("other", [{"troll_health": 50}, {"troll_attack": 5}, {"attack_per_player": "1"}])
def test_it_overrules_nothing_in_silence(other):
    with pytest.raises(InputError, match="--fair sets"):
        tablewright.play("troll", fair=True, **other)


@pytest.mark.parametrize(
    ("name", "usual", "other"),
    [
        ("players", 8, {"party": "none*3"}),
        ("troll-health", 40, {"fair": True}),
        ("troll-health", 40, {"health-per-player": "5"}),
        ("troll-attack", 10, {"attack-per-player": "1"}),
    ],
)
def test_a_setting_that_is_replaced_is_pointed_out_even_at_its_default(name, usual, other):
    with collect_notices() as notices:
        read_settings(TROLL.settings, other)
        assert not notices
        read_settings(TROLL.settings, {name: usual, **other})
    assert notices[0].startswith(f"--{name} is not used, as --{next(iter(other))} ")
    with pytest.raises(InputError, match=f"--{name} cannot be used"):
        read_settings(TROLL.settings, {name: usual + 1, **other})
