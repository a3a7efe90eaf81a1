import pytest
from pettingzoo.test import api_test, seed_test

from tablewright.kit import InputError
from tablewright.lab.zoo import TableEnv

GAMES = [
    ("fashion", {"players": 3, "rounds": 3, "reveal": "mixed"}),
    ("scene", {"traits": "0,2,-2"}),
    ("troll", {"players": 4}),
]


@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")  # its advice against masks in observations
@pytest.mark.parametrize(("game", "settings"), GAMES)
def test_pettingzoos_own_tests(game, settings):
    api_test(TableEnv(game, longest=4, **settings), num_cycles=30)
    seed_test(lambda: TableEnv(game, longest=4, **settings), num_cycles=30)


def test_the_winner_of_a_scene_is_rewarded():
    env, earned = TableEnv("scene", traits="0,0"), {}
    env.reset(seed=1)
    for agent in env.agent_iter():
        _, earned[agent], ended, _, _ = env.last()
        env.step(None if ended else 0)
    assert earned[f"player_{env.live.measures['winner'] - 1}"] == sum(earned.values()) == 1


def test_a_sealed_choice_does_not_show_in_the_next_seats_observation():
    seen = []
    for action in (0, 1):
        env = TableEnv("fashion", reveal="hidden")
        env.reset(seed=2)
        env.step(action)
        seen.append(env.last()[0]["observation"].tolist())
    assert seen[0] == seen[1]
    assert any(seen[0])


def test_an_action_off_the_mask_is_refused():
    env = TableEnv("fashion")
    env.reset(seed=1)
    with pytest.raises(InputError, match="not on offer"):
        env.step(200)
