"""A game with no room: one person in the first seat, bots in the rest, and a pause at each question."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from tablewright.engine.boards import Boards
from tablewright.engine.catalog import AnyGame, seat_bots
from tablewright.engine.codec import encode
from tablewright.engine.live import Hint, Live
from tablewright.engine.runaway import IN_BROWSER
from tablewright.kit import Cast, InputError, Line, PickSome, Question, Tone, line
from tablewright.kit.extension import Extension
from tablewright.kit.pieces import Piece, tappable
from tablewright.kit.settings import in_words
from tablewright.web.catalog import Catalog
from tablewright.web.forms import Field, fields_for
from tablewright.web.screens import draw
from tablewright.web.templating import TEMPLATES
from tablewright.web.tools.orders import Order

SEAT = 0
MOST_SEATS = 50
GONE = "That question has been answered, or was left too long. Start again."
FACES = (Tone.DIE, Tone.HIT, Tone.BOTCH)

Events = Sequence[tuple[str, Mapping[str, Any]]]  # the name and fields of each


@dataclass(frozen=True)
class Waiting:
    """A game at a question. It holds every secret, so it stays on the server."""

    game: str
    saved: dict[str, Any]
    bots: dict[int, object]
    cast: Cast
    events: Events


@dataclass(frozen=True)
class Asked:
    prompt: str
    options: Sequence[tuple[int, str, str]]  # a place among the question's options, its label and detail
    several: bool  # any number may be picked, and their places add up

    @property
    def wordy(self) -> bool:
        """Whether an option needs a phone's whole width."""
        return any(len(detail) > 32 for _, _, detail in self.options)


@dataclass(frozen=True)
class Turn:
    """What the person may see after a move."""

    lines: Sequence[Line]
    events: Events  # of a check, from its start
    measures: dict[str, int]
    view: Any = None
    verdict: Line | None = None
    board: Sequence[Line | Piece] = ()
    asked: Asked | None = None
    made_with: str | None = None  # at the start: what was set


def begin(config: Catalog, order: Order) -> tuple[Turn, Waiting | None]:
    game, settings, bots = order.read(config)
    seats = game.seats(game.setup(settings))
    if seats > MOST_SEATS:
        raise InputError(f"That is past the limit of {MOST_SEATS} seats here. Open a room for a larger game.")
    seated = {seat: bot for seat, bot in enumerate(seat_bots(game, seats, bots)) if seat != SEAT}
    cast = game.cast(settings)
    if not cast.names:
        cast = replace(cast, names=("Player 1 (you)" if seats > 1 else "Your character",))
    turn, waiting = _turn(Live.start(game, settings, seated), cast, ())
    usual = {} if not game.headline else {name: field.value for name, field in _foremost(game).items()}
    return replace(turn, made_with="; ".join(in_words(game.settings, {**usual, **order.given}))), waiting


def _foremost(game: AnyGame) -> dict[str, Field]:
    fields = fields_for(game.settings)
    names = game.extension.tool(game.name).foremost or list(fields)[:3]
    return {name: it for name, it in fields.items() if name in names and it.value not in ("", "0", "off")}


def answer(config: Catalog, waiting: Waiting, place: int) -> tuple[Turn, Waiting | None]:
    live = Live.restore(config.game(waiting.game), waiting.saved, waiting.bots)
    options = live.questions[SEAT].options
    if not 0 <= place < len(options):
        raise InputError("That is not on offer. Choose one of the options shown.")
    live.answer(SEAT, options[place])
    if live.sealed:
        live.close()
    return _turn(live, waiting.cast, waiting.events)


def hint(config: Catalog, waiting: Waiting) -> Hint:
    live = Live.restore(config.game(waiting.game), waiting.saved, waiting.bots)
    return live.advice(SEAT).in_words(live.questions[SEAT])


def _turn(live: Live[Any], cast: Cast, earlier: Events) -> tuple[Turn, Waiting | None]:
    while live.questions and SEAT not in live.questions:
        live.close()  # There is no GM here, so a GM's question takes its default.
    game, view = live.game, live.view(SEAT)
    events = [told.event for told in live.events if told.reaches(SEAT)]
    lines = [each for event in events for each in game.narrate(event, cast)]
    so_far = [*earlier, *((type(event).__name__, encode(event)) for event in events if game.headline)]
    turn = Turn(lines, so_far, live.measures, view)
    boards = Boards(live)
    if live.over and game.headline:
        return with_verdict(turn, game.extension) if lines else turn, None
    if live.over:
        results = () if game.extension.screen else (*boards.board(SEAT, cast), *boards.results(cast))
        return replace(turn, verdict=boards.verdict(cast), board=results), None
    board = boards.board(SEAT, cast)
    waiting = Waiting(game.name, live.save(), live.bots, cast, so_far)
    asked = _asked(live.questions[SEAT])
    on_board = {1 << number if asked.several else number for number in tappable(board)}
    asked = replace(asked, options=[option for option in asked.options if option[0] not in on_board])
    return replace(turn, board=board, asked=asked), waiting


def with_verdict(turn: Turn, extension: Extension | None) -> Turn:
    """A check ends by saying how it went: in a line of its own, or in the last words of its dice."""
    screen = extension and extension.screen
    if verdict := screen and screen.verdict and screen.verdict(turn.events):
        return replace(turn, verdict=verdict)
    *before, last = turn.lines
    if not any(span.tone in FACES for span in last.spans):
        return replace(turn, verdict=last, lines=before)
    if last.spans[-1].tone in (Tone.GOOD, Tone.BAD):
        return replace(turn, verdict=line(last.spans[-1]), lines=[*before, Line(last.spans[:-1])])
    return turn


def _asked(question: Question[Any]) -> Asked:
    if isinstance(question, PickSome):
        return Asked(
            question.prompt, [(1 << n, str(item), "") for n, item in enumerate(question.items)], True
        )
    menu = [
        (question.options.index(each), question.label(each), question.detail(each))
        for each in question.menu()
    ]
    return Asked(question.prompt, menu, several=False)


def as_html(game: AnyGame, turn: Turn, token: str, likelihood: str) -> str:
    facts = {
        "game": game.name,
        "extension": game.extension,
        "turn": turn,
        "token": token,
        "hints": not (game.headline or IN_BROWSER),
        "likelihood": likelihood,
    }
    return TEMPLATES.get_template("tools/turn.html").render(facts, draw=draw)
