"""How likely a check's result was."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from threading import Thread
from typing import Any

from tablewright.engine.exact import Odds, solve
from tablewright.engine.live import Live
from tablewright.kit import Line, Tone, line
from tablewright.lab.figures import likelihood

BUDGET = 0.15  # seconds of work
PATIENCE = 0.5  # seconds on the clock, as one long multiplication can overrun any budget


def how_likely(live: Live[Any], settings: object, bots: Sequence[object]) -> Iterator[Line]:
    """A line about the game's headline measure, or nothing if that would take long to work out."""
    name = live.game.headline
    if name not in live.measures or not (odds := _quick_odds(live, settings, bots)):
        return
    if words := likelihood(odds.declared[name], odds[name], live.measures[name]):
        yield line(Tone.FAINT(words))


def _quick_odds(live: Live[Any], settings: object, bots: Sequence[object]) -> Odds | None:
    found: list[Odds] = []

    def work() -> None:
        with suppress(Exception):  # The check has been made; `odds` is the place to hear why not.
            found.append(solve(live.game, settings, bots, budget=BUDGET))

    worker = Thread(target=work, daemon=True)
    worker.start()
    worker.join(PATIENCE)
    return found[0] if found else None
