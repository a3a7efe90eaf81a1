"""The balance report. `investigate` finds things out, `render` lays them out, and `report` does both."""

from collections.abc import Sequence
from typing import Any

from tablewright.engine.catalog import AnyGame
from tablewright.lab.report.bench import GAMES, Cancelled, Progress
from tablewright.lab.report.contents import Level, Report, findings
from tablewright.lab.report.investigation import investigate
from tablewright.lab.report.page import render

__all__ = ["GAMES", "Cancelled", "Level", "Progress", "Report", "findings", "investigate", "render", "report"]


def report(game: AnyGame, settings: object, bots: Sequence[object] = (), **options: Any) -> str:
    """One self-contained HTML page. It takes the options of `investigate`."""
    return render(investigate(game, settings, bots, **options))
