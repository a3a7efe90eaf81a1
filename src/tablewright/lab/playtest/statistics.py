"""What people's games show, and no more than so few can."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import groupby
from math import sqrt
from typing import Any

from tablewright.engine.replay.choices import Option
from tablewright.engine.simulate import Estimate
from tablewright.kit import InputError, counted, listed
from tablewright.lab.playtest.games import Played, Version, between_bots
from tablewright.lab.report.contents import Finding, Level, Plot, Row, Section
from tablewright.lab.report.estimates import Figure

SECONDS = 4.0  # for bots' games, in all
MOST_BESIDE_BOTS = 8  # versions, the latest first
MOST_ROWS, MOST_SEATS = 30, 12
FEW, ENOUGH = 5, 30  # games: to claim any difference, and to go without a warning
COLUMNS = ("People", "Bots")


@dataclass(frozen=True)
class Chapter:
    version: Version
    section: Section
    bot: str
    bot_games: int

    @property
    def remarks(self) -> list[tuple[int, str, int | None, str]]:
        """Game, player, rating and remark."""
        return [(game.number, *it) for game in self.version.games for it in game.opinions if it[2]]


@dataclass(frozen=True)
class Playtest:
    room: str
    comparisons: Sequence[Section]  # one for each game that has several versions
    chapters: Sequence[Chapter]

    def to_json(self) -> dict[str, Any]:
        def chapter(it: Chapter) -> dict[str, Any]:
            version, keys = it.version, ("game", "player", "rating", "remark")
            return {
                "game": version.game, "version": version.code, "rules": version.rules or None,
                "settings": dict(version.settings), "games": [game.number for game in version.games],
                "bot": it.bot or None, "bot_games": it.bot_games, **asdict(it.section),
                "remarks": [dict(zip(keys, each, strict=True)) for each in it.remarks],
            }  # fmt: skip

        versions = list(map(chapter, self.chapters))
        return {"room": self.room, "versions": versions, "comparisons": list(map(asdict, self.comparisons))}


def playtest(
    room: str, versions: Sequence[Version], *, bots: bool = True, games: int | None = None
) -> Playtest:
    """`versions` are in the order in which they were first played. `games` are the bots', for each."""
    beside = [id(it) for it in versions if bots and it.playable and _ended(it.games)][-MOST_BESIDE_BOTS:]
    comparisons, chapters = [], []
    for _, group in groupby(sorted(versions, key=lambda it: it.game), lambda it: it.game):
        own = list(group)
        for place, version in enumerate(own):
            title = version.title + f", version {place + 1}" * (len(own) > 1)
            seconds = SECONDS / len(beside) if id(version) in beside else 0
            chapters.append(_chapter(version, title, _differences(version, own), seconds, games))
        comparisons += [_comparison(own)] if own[1:] else []
    return Playtest(room, comparisons, chapters)


def _ended(games: Iterable[Played]) -> list[Played]:
    return [it for it in games if it.measures]


def _differences(version: Version, own: Sequence[Version]) -> str:
    """What sets it apart from the game's other versions."""
    facts = {"rules": version.rules or "not recorded", **version.settings}
    others = [{"rules": it.rules or "not recorded", **it.settings} for it in own]
    apart = [f"{name} {text}" for name, text in facts.items() if any(it.get(name) != text for it in others)]
    return ", ".join(apart) or (
        f"rules {facts['rules']}" if len(own) == 1 else "other secret or left-out settings"
    )


def _chapter(version: Version, title: str, differences: str, seconds: float, games: int | None) -> Chapter:
    people, bots, bot = _ended(version.games), list[Played](), ""
    why = "these rules are no longer here" if not version.playable else "only the latest versions get them"
    if version.playable and seconds:
        try:
            bots = between_bots(*version.playable, [len(it.players) for it in people], seconds, games)
            bot = next(iter(version.playable[0].bots))
        except InputError:
            why = "they could not finish a game"
    abandoned, hidden = len(version.games) - len(people), sum(it.tally is None for it in people)
    intro = [
        f"{counted(len(people), 'game')} with people" + f", and {abandoned} more abandoned" * bool(abandoned),
        f"Version {version.code}: {differences}",
        f"Beside them, {counted(len(bots), 'game')} between {bot} bots"
        if bots
        else f"No bots: {why}" * bool(people),
        "Bots play today's rules" * bool(bots and not version.rules),
        f"The choices of {counted(hidden, 'game')} are left out: "
        "the players have yet to open their secrets, or they were not kept" * bool(hidden),
    ]
    charts = [_results(version, people, bots), _length(people, bots), _seats(people, bots), _ratings(version)]
    charts = [it for it in [*charts, *_choices(people, bots)] if it.rows]
    findings = [*_few(len(people)), *(it for chart in charts for it in _unlike_bots(chart, len(people)))]
    section = Section(title, ". ".join(filter(None, intro)) + ".", charts, findings)
    return Chapter(replace(version, playable=None), section, bot, len(bots))


def _figure(values: Sequence[float], share: bool = False, like: Sequence[float] = ()) -> Figure | None:
    """A few games may agree by chance, so they are taken to vary at least as bots' games do."""
    if not values:
        return None
    scale = 1 if share else 1000
    found = Figure.of(Estimate(Counter(round(each * scale) for each in values), share)) * (1 / scale)
    if share:
        return found
    few = len(values) < FEW
    half = max(found.high - found.value, few * 1.96 * _spread(like) / sqrt(len(values)))
    if few and not half and not like:
        return None
    low = found.value - half
    return replace(found, low=max(low, 0) if min([*values, *like]) >= 0 else low, high=found.value + half)


def _spread(values: Sequence[float]) -> float:
    return Estimate(Counter(round(each * 1000) for each in values)).spread / 1000 if values else 0


def _row(
    name: str, read: Callable[[Played], float | None], people: Sequence[Played], bots: Sequence[Played],
    share: bool = False,
) -> Row:  # fmt: skip
    ours, theirs = ([it for game in games if (it := read(game)) is not None] for games in (people, bots))
    figures = [_figure(ours, share, theirs), _figure(theirs, share)]
    # With no interval to give, the games themselves are the honest figure.
    return Row(name if figures[0] or not ours else f"{name}: {listed(f'{it:.4g}' for it in ours)}", figures)


def _plot(title: str, rows: Iterable[Row], note: str = "", columns: Sequence[str] = COLUMNS) -> Plot:
    kept = [it for it in rows if any(it.figures) or ": " in it.name]
    plain = not all(figure.share for it in kept for figure in it.figures if figure)
    return Plot(title, columns, kept[:MOST_ROWS], note, plain=plain)


def _results(version: Version, people: Sequence[Played], bots: Sequence[Played]) -> Plot:
    def measure(name: str) -> Row:
        title = name.replace("_", " ").capitalize()
        return _row(title, lambda it: it.measures.get(name), people, bots, name in version.yes_or_no)

    names = dict.fromkeys(name for it in people for name in it.measures)
    return _plot("Results", map(measure, (it for it in names if not it.startswith("win_"))))


def _length(people: Sequence[Played], bots: Sequence[Played]) -> Plot:
    minutes = _row("Minutes", lambda it: round((it.ended - it.began) / 60, 1), people, ())
    return _plot("Length", [_row("Moves", lambda it: it.moves, people, bots), minutes])


def _seats(people: Sequence[Played], bots: Sequence[Played]) -> Plot:
    def wins(seat: int) -> Row:
        def won(game: Played) -> float | None:
            return None if game.winners is None or seat not in game.people else seat in game.winners

        return _row(f"Seat {seat + 1}", won, people, bots, share=True)

    seats = max((len(it.players) for it in people), default=0)
    rows = map(wins, range(seats)) if 1 < seats <= MOST_SEATS else ()
    mixed = " Some of them played against bots." * any(it.bots for it in people)
    return _plot("Wins by seat", rows, f"Among the games in which a person had that seat.{mixed}")


def _ratings_of(version: Version) -> list[float]:
    """Each game's mean, as one table's opinions go together."""
    given = [[rating for _, rating, _ in game.opinions if rating] for game in version.games]
    return [sum(each) / len(each) for each in given if each]


def _rating(version: Version) -> Figure | None:
    found = _figure(_ratings_of(version), like=(1, 2, 3, 4, 5))
    return found and replace(found, low=max(found.low, 1), high=min(found.high, 5))


def _ratings(version: Version) -> Plot:
    given = sum(bool(rating) for game in version.games for _, rating, _ in game.opinions)
    note = f"{counted(given, 'rating')} of {counted(len(_ratings_of(version)), 'game')}."
    return _plot("Rating", [Row("From 1 to 5", [_rating(version)])], note, ["People"])


def _choices(people: Sequence[Played], bots: Sequence[Played]) -> Iterator[Plot]:
    offers: Counter[Option] = Counter()
    for game in people:
        offers.update(game.tally.offered if game.tally else ())
    for kind in dict.fromkeys(kind for kind, _ in sorted(offers)):
        options = [it for it, _ in offers.most_common() if it[0] == kind]
        rows = [Row(it[1], [_taken(it, people), _taken(it, bots)]) for it in options[:MOST_ROWS]]
        rows.sort(key=lambda row: -(row.figures[0].value if row.figures[0] else 0))
        more = f" These are the {MOST_ROWS} that were most often on offer." * (len(options) > MOST_ROWS)
        yield _plot(
            f"Chosen: {kind.lower()}", rows, f"How often an option was taken when it was on offer.{more}"
        )


def _taken(option: Option, games: Sequence[Played]) -> Figure | None:
    """Choices in one game go together, so the interval counts each game only once."""
    tallies = [it.tally for it in games if it.tally and it.tally.offered[option] > 0]
    if not tallies:
        return None
    share = min(sum(it.taken[option] for it in tallies) / sum(it.offered[option] for it in tallies), 1)
    pull = 1.96**2 / len(tallies)  # Wilson's
    half = sqrt(pull * share * (1 - share) + pull**2 / 4)
    low, high = ((share + pull / 2 + side) / (1 + pull) for side in (-half, half))
    return Figure(share, max(min(low, share), 0), min(max(high, share), 1), share=True)


def _few(games: int) -> Iterator[Finding]:
    if 0 < games < ENOUGH:
        within = round(100 * 0.98 / sqrt(games + 1.96**2))
        evidence = f"Even a share that comes out at a half could truly be {50 - within}% or {50 + within}%."
        yield Finding(
            Level.NOTE, "few-games", f"Only {counted(games, 'game')}: too few to judge balance", evidence
        )


def _unlike_bots(chart: Plot, games: int) -> Iterator[Finding]:
    for row in chart.rows if games >= FEW and chart.columns == COLUMNS else ():
        ours, theirs = row.figures
        if ours and theirs and ours.low < ours.high and (ours - theirs).real:
            headline = f"People differ from bots: {row.name} ({chart.title.lower()})"
            yield Finding(Level.NOTE, "unlike-bots", headline, f"People {ours}, bots {theirs}.", [row.name])


def _comparison(own: Sequence[Version]) -> Section:
    rows, legend = [], {}
    for place, version in enumerate(own, 1):
        ended = _ended(version.games)
        moves, minutes = (
            [it.moves for it in ended if it.moves is not None],
            [(it.ended - it.began) / 60 for it in ended],
        )
        name = f"Version {place} ({counted(len(ended), 'game')})"
        rows.append(Row(name, [_rating(version), _figure(moves), _figure(minutes)]))
        legend[f"Version {place}"] = _differences(version, own)
    intro = "Where two intervals overlap, the difference may well be chance. A dash means too few games."
    chart = Plot("", ["Rating", "Moves", "Minutes"], rows, plain=True)
    return Section(f"{own[0].title}: {len(own)} versions", intro, [chart], legend=legend)
