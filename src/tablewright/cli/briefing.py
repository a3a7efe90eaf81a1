"""What whoever sets a game up is told before people play it."""

from collections.abc import Iterator

from tablewright.cli.setup import Setup
from tablewright.kit import Line, line, listed


def briefing(setup: Setup, settings: object) -> Iterator[Line]:
    """The chance of winning and the way to an even game, or nothing if the game declares neither."""
    fairness = setup.game.fairness
    if not (fairness and fairness.win):
        return
    from tablewright.engine.simulate.glance import glance, rough_chance

    chance = glance(setup.game, settings, fairness.win)
    yield line("For the GM: how often bots win with this set-up: ", rough_chance(chance))
    if fairness.worth_offering(settings, chance.mean):
        given = (name for name in fairness.overrules if setup.given.get(name) is not None)
        clashing = [f"--{name}" for name in given if name != fairness.switch]
        instead = line(" in place of ", listed(clashing)) if clashing else ""
        yield line(f"For an even game, start again with --{fairness.switch}", instead, ".")
