from pathlib import Path

import pytest

from tablewright.kit import Upload
from tablewright.rooms import Store, play


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "rooms.db", patience=0.2) as store:
        yield store


@pytest.fixture
def room(store):
    return store.create("village")


@pytest.fixture
def gm(room):
    return room.gm()


@pytest.fixture
def ana(room):
    return room.join("Ana")


@pytest.fixture
def bo(room, ana):
    return room.join("Bo")


@pytest.fixture
def fixtures():
    return Path(__file__).parent / "fixtures"


@pytest.fixture
def roster_battle(gm, ana, bo, fixtures):
    play.start(gm, "troll", {"roster": Upload.open(fixtures / "roster.csv"), "troll-health": 500}, seed=1)
