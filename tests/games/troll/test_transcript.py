from pathlib import Path

from tablewright.engine.live import Live
from tablewright.games.troll import TROLL
from tablewright.kit import Cast
from tablewright.kit.settings import read_settings

CAST = Cast(("Ana", "Bo", "Cléo", "Dev", "Eli", "Fen"), {0: {"battle cry": "For the ducks!"}})


def transcript():
    settings = read_settings(TROLL.settings, {"players": 6, "troll-health": 25, "troll-attack": 7})
    live = Live.start(TROLL, settings, dict.fromkeys(range(6), TROLL.bots["roles"]), seed=4)
    return "".join(f"{line}\n" for told in live.events for line in TROLL.narrate(told.event, CAST))


def test_a_whole_battle_reads_as_it_did():
    assert transcript() == Path(__file__).with_name("transcript.txt").read_text(encoding="utf-8")
