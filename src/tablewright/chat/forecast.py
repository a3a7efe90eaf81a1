"""The odds of a set-up as a card with its chart: exact if that is quick, and else an estimate."""

from collections.abc import Iterator, Mapping
from functools import partial

from tablewright.chat.posts import Card, Field
from tablewright.engine.catalog import AnyGame, game_bot, installed_game
from tablewright.engine.exact import solve
from tablewright.engine.simulate import Timer, simulate
from tablewright.kit import Line, Tone, TooMuchWork, line
from tablewright.kit.notices import collect_notices
from tablewright.kit.settings import read_settings
from tablewright.lab.figures import bands, percent
from tablewright.lab.forecast import MOST_GAMES, Measured, estimated, solved

SOLVING_SECONDS = 2
SIMULATING_SECONDS = 2
MOST_ROWS = 12
MOST_CHARTED = 4
LEAST_LISTED = 0.001


def forecast(name: str, given: Mapping[str, object], bot: str | None, title: str) -> Card:
    """It takes seconds of a processor, so it is for the worker."""
    from tablewright.lab.charts import chart, histogram

    game = installed_game(name)
    with collect_notices() as notices:
        basis, figures = _figures(game, read_settings(game.settings, given), bot)
    figures.sort(key=lambda figure: figure.measure.name != game.headline)
    spreads = [figure for figure in figures if not figure.measure.yes_or_no]
    panels = [partial(histogram, it.measure, {"": it.odds}) for it in (spreads or figures)[:MOST_CHARTED]]
    return Card(
        title,
        [*map(_summary, figures), *(line(Tone.FAINT(words)) for words in (basis, *notices))],
        [Field(f"{_name(it)}: exactly · at least", [*_rows(it)]) for it in spreads[:1] if not it.estimate],
        chart=chart(title, panels),
    )


def _figures(game: AnyGame, settings: object, bot: str | None) -> tuple[str, list[Measured]]:
    bot = bot or next(iter(game.bots))
    bots = [game_bot(game, bot)]
    players = f" The {bot} bot makes every choice." if len(game.bots) > 1 else ""
    try:
        odds = solve(game, settings, bots, budget=SOLVING_SECONDS)
    except TooMuchWork:
        run = simulate(game, settings, bots, games=MOST_GAMES, threads=1, watcher=Timer(SIMULATING_SECONDS))
        return f"Estimated from {run.games:,} simulated games, with 95% intervals.{players}", estimated(run)
    rest = max(each.rest for each in odds.measures.values())
    basis = f"Exact to within {float(rest):.0e}." if rest else "Exact."
    return basis + players, solved(odds)


def _summary(figure: Measured) -> Line:
    measure, odds = figure.measure, figure.odds
    spell = percent if measure.yes_or_no else "{:z,.2f}".format
    value = spell(float(figure.chance) if measure.yes_or_no else odds.mean)
    interval = " ({} to {})".format(*map(spell, figure.estimate.ci95)) if figure.estimate else ""
    return line(_name(figure), ": " if measure.yes_or_no else ", on average: ", Tone.STRONG(value), interval)


def _name(figure: Measured) -> str:
    return figure.measure.name.replace("_", " ").capitalize()


def _rows(figure: Measured) -> Iterator[Line]:
    """The chart's likely values as text, for a small screen or a screen reader."""
    rows = bands(figure.odds, MOST_ROWS)
    for row in [row for row in rows if row.chance >= LEAST_LISTED] or rows:
        label = row.label(figure.measure.labels)
        yield line(Tone.DIE(label), f" {percent(row.chance)} · {percent(row.at_least)}")
