"""The footnote to a check: how likely it was, if that is found before the user would notice the wait."""

from collections.abc import Sequence
from contextlib import suppress
from threading import Thread
from typing import Any

from tablewright.engine.live import Live
from tablewright.kit import Line, Tone, line
from tablewright.lab.likelihood import chance_in_words

PATIENCE = 0.5  # seconds on the clock, as one long multiplication can overrun any budget


def footnote(live: Live[Any], settings: object, bots: Sequence[object]) -> list[Line]:
    found: list[str] = []

    def work() -> None:
        with suppress(Exception):  # The check has been made; `odds` is the place to hear why not.
            found.append(chance_in_words(live.game, settings, live.measures[live.game.headline], bots))

    worker = Thread(target=work, daemon=True)
    worker.start()
    worker.join(PATIENCE)
    return [line(Tone.FAINT(words)) for words in found if words]
