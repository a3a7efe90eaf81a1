"""Games and their settings are written as on the command line: `wod --pool 5 --rote`."""

import pytest

from tablewright.engine.catalog import find_game
from tablewright.engine.exact import solve
from tablewright.engine.live import Live
from tablewright.kit.settings import read_settings


def read(command):
    name, *flags = command.split(" --")
    given = {setting: value or True for setting, _, value in (flag.partition(" ") for flag in flags)}
    game = find_game(name)
    return game, read_settings(game.settings, given)


@pytest.fixture
def play():
    def play(command, draws=None, seed=None):
        return Live.start(*read(command), draws=draws and draws.split(), seed=seed)

    return play


@pytest.fixture
def odds():
    return lambda command, **options: solve(*read(command), **options)
