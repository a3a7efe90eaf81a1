"""A race between two clocks: the same check, again and again, until one is full."""

from dataclasses import dataclass

from tablewright.games.clocks.settings import RaceSettings
from tablewright.games.clocks.skill import Pool, PoolGathered, gather, roll_pool
from tablewright.kit import Event, Table, measure


@dataclass
class Race:
    pool: Pool
    good_segments: int
    bad_segments: int
    good: int = 0
    bad: int = 0
    begun: bool = False


@dataclass(frozen=True)
class Standing(Event):
    """Both clocks: the view, and the news after each check."""

    good: int
    good_segments: int
    bad: int
    bad_segments: int


@dataclass(frozen=True)
class Outcome:
    good_first: bool = measure("The good clock filled first.")
    checks: int = measure("The checks that it took to fill a clock.")


def setup(rules: RaceSettings) -> Race:
    return Race(gather(rules), rules.good, rules.bad)


def check_and_tick(race: Race, table: Table) -> None:
    if not race.begun:
        race.begun = True
        table.say(PoolGathered(race.pool))
    if roll_pool(table, race.pool) >= race.pool.threshold:
        race.good += 1
    else:
        race.bad += 1
    table.say(standing(race))


def standing(race: Race) -> Standing:
    return Standing(race.good, race.good_segments, race.bad, race.bad_segments)


def over(race: Race) -> bool:
    return race.good == race.good_segments or race.bad == race.bad_segments


def outcome(race: Race) -> Outcome:
    return Outcome(race.good == race.good_segments, race.good + race.bad)
