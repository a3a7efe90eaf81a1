"""`simulate`: many games between bots."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import floor, log10

import click

from tablewright.api import listed_items
from tablewright.cli.columns import bar, columns, figure, title
from tablewright.cli.game_command import Declared, GameCommand, bot_option, json_option, seed_option
from tablewright.cli.measures import chosen, measure_option
from tablewright.cli.progress import ProgressBar
from tablewright.cli.setup import Setup
from tablewright.cli.terminal import console, note, print_json, show
from tablewright.engine import simulate as driver
from tablewright.engine.simulate import GAMES, THREADS, Estimate, Simulation, Watcher
from tablewright.kit import Distribution, Line, Tone, counted, line
from tablewright.kit.measures import Measure
from tablewright.lab.figures import bands, percent
from tablewright.lab.measures import families

MOST_ROWS = 20
MOST_SEATS = 12

threads_option = click.option(
    "--threads", type=Declared(THREADS), help=f"[{THREADS.allowed}; default: one a core]"
)


@dataclass
class Onlooker(Watcher):
    progress: ProgressBar
    games: int

    def compiling(self) -> None:
        note("Compiling the rules. This takes a few seconds, the first time only.")

    def played(self, games: int) -> None:
        self.progress.update(games / self.games, f"{games:,} games. Ctrl-C shows them.")


@click.command(cls=GameCommand)
@bot_option
@click.option(
    "--games", type=Declared(GAMES), default=10**6, help=f"[1 to {GAMES.high:,}; default: a million]"
)
@threads_option
@seed_option
@measure_option
@json_option
def simulate(
    setup: Setup,
    bots: tuple[str, ...],
    games: int,
    threads: int | None,
    seed: int | None,
    wanted: tuple[str, ...],
    as_json: bool,
) -> None:
    """Play a million games between bots, and count the results."""
    game, settings, seated = setup.game, setup.settings(), listed_items(bots)
    if wanted:  # A misspelt measure should not cost a long run.
        chosen(driver.simulate(game, settings, seated, games=1, compiled=False).declared, wanted)
    with ProgressBar() as progress:
        watcher = Onlooker(progress, games)
        run = driver.simulate(
            game, settings, seated, games=games, seed=seed, threads=threads, watcher=watcher
        )
    if run.notice:
        note(run.notice)
    if run.stopped:
        note(f"Stopped early, after {run.games:,} of {games:,} games.")
    measures = chosen(run.declared, wanted)
    if as_json:
        print_json(replace(run, measures={each.name: run[each.name] for each in measures}).to_json())
    else:
        show(console(), _report(run, measures, ", ".join(seated) or next(iter(game.bots))))


def _report(run: Simulation, measures: Sequence[Measure], bots: str) -> Iterator[Line]:
    yield line(Tone.HEADING(f"{run.game}: {counted(run.games, 'game')}"), Tone.FAINT(f"  bot: {bots}"))
    for name, members in families(measures):
        yield line()
        yield from _by_seat(run, name, members) if len(members) > 1 else _measure(members[0], run)
    speed = f"{run.games / max(run.seconds, 1e-9):,.0f} games a second"
    yield line()
    yield line(Tone.FAINT(f"{run.seconds:.2f} s, {speed}, {'compiled' if run.compiled else 'interpreted'}."))
    yield line(Tone.FAINT(f"Repeat it with --seed {run.seed} --games {run.games}."))


def interval(estimate: Estimate) -> tuple[str, str]:
    """The mean and its 95% interval, to as many places as the interval earns."""
    low, high = estimate.ci95
    if estimate.yes_or_no:
        return percent(estimate.mean), f"{percent(low)} to {percent(high)}"
    places = min(max(1 - floor(log10(high - low)), 0), 6) if high > low else 0
    return figure(estimate.mean, places), f"{figure(low, places)} to {figure(high, places)}"


def _measure(measure: Measure, run: Simulation) -> Iterator[Line]:
    estimate = run[measure.name]
    mean, between = interval(estimate)
    yield title(measure)
    if measure.yes_or_no:
        yield line("  ", Tone.STRONG(mean), f"  (95% interval {between})  ", bar(estimate.mean))
        return
    yield line(
        "  mean ", Tone.STRONG(mean), f"  (95% interval {between}), spread {figure(estimate.spread, 2)}"
    )
    rows = bands(Distribution(estimate.counts, estimate.games), MOST_ROWS)
    peak = max(row.chance for row in rows)
    yield from columns(
        ["value", "games"],
        [(row.label(measure.labels), percent(row.chance), bar(float(row.chance / peak))) for row in rows],
    )


def _by_seat(run: Simulation, name: str, members: list[Measure]) -> Iterator[Line]:
    shown = {measure.name: run[measure.name] for measure in members[:MOST_SEATS]}
    peak = max(abs(estimate.mean) for estimate in shown.values()) or 1
    yield title(members[0], name)
    yield from columns(
        ["measure", "mean", "95% interval"],
        [(each, *interval(estimate), bar(abs(estimate.mean) / peak)) for each, estimate in shown.items()],
    )
    if len(members) > MOST_SEATS:
        yield line(Tone.FAINT(f"  --json has the other {len(members) - MOST_SEATS:,}."))
