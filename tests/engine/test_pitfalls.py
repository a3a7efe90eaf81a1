import pytest

import tablewright
from tablewright.kit import RulesError

RULES = """
import random
from dataclasses import dataclass
from tablewright.kit import Game

@dataclass(frozen=True)
class Nothing:
    pass

@dataclass{frozen}
class Player:
    faces: list[int]

@dataclass
class State:
    players: list[Player]

@dataclass(frozen=True)
class Outcome:
    face: int

GAME = Game(name="test", summary="", settings=Nothing, setup=lambda settings: State([Player([])]),
            step=lambda s, table: s.players[0].faces.append({roll}),
            over=lambda s: bool(s.players[0].faces), outcome=lambda s: Outcome(s.players[0].faces[0]))
"""


def game(folder, frozen="", roll="table.roll(6)"):
    (folder / "rules.py").write_text(RULES.format(frozen=frozen, roll=roll), encoding="utf-8")
    return str(folder / "rules.py")


@pytest.mark.parametrize("verb", [tablewright.odds, tablewright.simulate])
def test_a_frozen_part_of_the_state_cannot_hold_a_list(verb, tmp_path):
    with pytest.raises(RulesError, match="Player is frozen, but its field faces"):
        verb(game(tmp_path, frozen="(frozen=True)"))


def test_odds_are_not_called_exact_if_the_rules_use_random(tmp_path):
    assert tablewright.odds(game(tmp_path))["face"].mean == 3.5
    with pytest.raises(RulesError, match="no exact odds"):
        tablewright.odds(game(tmp_path, roll="random.randint(1, 6)"))
