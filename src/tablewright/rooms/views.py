"""What one member sees of a room. Everything here is built up from what they may know."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, partial
from typing import Any, TypeVar

from tablewright.engine.boards import Boards
from tablewright.engine.lineups import bots_of
from tablewright.engine.live import RulesChanged
from tablewright.kit import EVERYONE, GM, Cast, InputError, Line, PickSome, Question, RulesError
from tablewright.kit.extension import Audience, Extension, Member, Role
from tablewright.kit.pieces import Piece, in_words, tappable
from tablewright.rooms.membership import seats, sheets
from tablewright.rooms.membership.people import ONLOOKER
from tablewright.rooms.membership.sheets import SheetView
from tablewright.rooms.playing import matches
from tablewright.rooms.playing.matches import DEADLINES, MATCHES, Answer, Loaded, Match
from tablewright.rooms.playing.progress import newcomers, sealed_answers
from tablewright.rooms.storage.memory import once
from tablewright.rooms.transaction import ANYONE, GM_ONLY, Transaction, in_common, reading

T = TypeVar("T")


@dataclass(frozen=True)
class Option:
    id: int  # for `play.answer`
    label: str
    detail: str
    value: Any  # the game's own object


@dataclass(frozen=True)
class QuestionView:
    token: str
    prompt: str
    options: tuple[Option, ...]  # empty when there are `items`
    items: tuple[Any, ...]  # to pick any number of: answer with a number whose bit n picks item n
    sealed: bool
    chosen: str | None  # the label of the viewer's sealed answer
    question: Question[Any]  # the game's own, which holds only what this seat may know


@dataclass(frozen=True)
class SeatView:
    seat: int
    name: str
    bot: str | None = None
    vacant: bool = False
    waiting: bool = False  # asked, and yet to answer
    chosen: bool = False
    choice: str | None = None  # a sealed answer, for the GM of a game played by post


_seat = lru_cache(2048)(SeatView)  # everyone in a room sees the same seats


@dataclass(frozen=True)
class GameView:
    id: int
    name: str
    is_check: bool
    audience: Audience
    over: bool
    measures: Mapping[str, int]  # empty until it is over, and if it was abandoned
    token: str  # of the open question or stage
    deadline: float | None = None  # seconds since 1970
    every: float | None = None  # the seconds that each later stage is given
    title: str = ""
    is_roll: bool = False  # a check, and not a game for one
    extension: Extension | None = field(default=None, repr=False)  # None if its rules cannot be loaded
    problem: str = ""  # why its rules cannot be run here; if so, the rest is empty
    rules_changed: bool = False  # whether that is why, so that the GM may accept them
    settings: Mapping[str, str] = field(default_factory=dict)  # as given; secret ones only for the GM
    joinable: bool = False
    sealed: bool = False
    seat: int | None = None  # the viewer's
    seats: tuple[SeatView, ...] = ()
    unseated: tuple[str, ...] = ()  # the room's players who could still join it by choosing
    cast: Cast = field(default_factory=Cast)
    view: Any = None  # the game's own `view` for this viewer
    rulebook: str = field(default="", repr=False)  # Markdown
    bots: tuple[str, ...] = field(default=(), repr=False)  # that could take a free seat
    draw_board: Callable[[], Sequence[Line | Piece]] = field(default=tuple, repr=False, compare=False)
    draw_ending: Callable[[], Sequence[Line | Piece]] = field(default=tuple, repr=False, compare=False)
    question: QuestionView | None = None  # the viewer's, or the one that they would join by answering

    @cached_property
    def pieces(self) -> Sequence[Line | Piece]:
        """The board, which a front end that draws the view in its own way never pays for."""
        return self.draw_board()

    @property
    def board(self) -> tuple[Line, ...]:
        """The pieces in words."""
        return tuple(in_words(self.pieces))

    @cached_property
    def tappable(self) -> set[int]:
        """The ids of the options, or the places of the items, that the pieces stand for."""
        return tappable(self.pieces) if self.question else set()

    @cached_property
    def ending(self) -> Sequence[Line | Piece]:
        """Who won a finished game, and its measures."""
        return self.draw_ending() if self.measures and not self.is_check else ()

    @property
    def has_bots(self) -> bool:
        return any(seat.bot for seat in self.seats)

    @property
    def waiting(self) -> list[str]:
        """Who has yet to choose."""
        return [seat.name for seat in self.seats if seat.waiting]


@dataclass(frozen=True)
class RoomView:
    name: str
    revision: int
    me: Member
    members: tuple[Member, ...]
    game: GameView | None  # the latest game in progress, which no check displaces; else the latest of all
    running: tuple[GameView, ...]  # every game in progress, then every check that waits for an answer
    sheets: tuple[SheetView, ...]
    invite: str | None  # for the GM
    door: seats.Door


@reading(ANYONE)
def room(tx: Transaction) -> RoomView:
    """The whole room but for its log and clocks. Its cost grows with the members, and not with the log."""
    return build(tx)


def build(tx: Transaction) -> RoomView:
    shown = tuple(_game(tx, match) for match in _shown(tx))
    running = tuple(game for game in shown if not game.over)
    return varied(_without_games(tx), game=shown[0] if shown else None, running=running)


def _without_games(tx: Transaction) -> RoomView:
    query = "SELECT invite FROM rooms WHERE id = ?"
    return RoomView(
        name=tx.room.name,
        revision=tx.action - 1,
        me=tx.member,
        members=_members(tx),
        game=None,
        running=(),
        sheets=_sheets(tx),
        invite=tx.sql.execute(query, (tx.room.id,)).fetchone()[0] if tx.member.is_gm else None,
        door=seats.door(tx),
    )


without_games = reading(ANYONE)(_without_games)


@reading(ANYONE)
def looks_on(tx: Transaction, alike: Callable[[GameView], bool]) -> bool:
    """Whether the member has no part, nor a way to take one, in games that are all `alike` to onlookers."""
    shown = [] if tx.member.is_gm else _shown(tx)
    for match in shown:
        common, _, loaded = _common(tx, match.id)
        is_open = loaded and (common.joinable or loaded.vacant or tx.member.id in loaded.seat_of)
        if is_open or match.audience is not Audience.PUBLIC or not alike(common):
            return False
    return bool(shown)


@reading(ANYONE)
def on_the_table(tx: Transaction) -> list[int]:
    return [match.id for match in _shown(tx)]


def _shown(tx: Transaction) -> list[Match]:
    """Every match in progress, or else the latest."""
    every = once(tx.sql, (_shown, tx.room.id), partial(matches.current, tx, None))
    return every if all(matches.sees(tx.member, it) for it in every) else matches.current(tx, tx.member)


@reading(ANYONE)
def game(tx: Transaction, match: int | None = None, *, name: str | None = None) -> GameView | None:
    """One game or check: by its number, or the latest with that `name`, or else the room's current one."""
    found = matches.latest(tx, name) if match is None else matches.visible(tx, match)
    return _game(tx, found) if found else None


@reading(ANYONE)
def question(tx: Transaction, match: int) -> QuestionView | None:
    """Just the viewer's question, at a cost that does not grow with the players."""
    found = matches.visible(tx, match)
    return None if found.over else _question(tx, matches.load(tx, found))


@reading(ANYONE)
def in_progress(tx: Transaction) -> list[str]:
    """The names of the games in progress, without running their rules."""
    return [match.game for match in matches.running(tx)]


@reading(GM_ONLY)
def settings(tx: Transaction, match: int) -> Any:
    """A game's settings object, secrets and all, as for working out its odds."""
    return matches.load(tx, matches.visible(tx, match)).settings


@in_common
def _members(tx: Transaction) -> tuple[Member, ...]:
    return tuple(member for member in tx.people.all().values() if not member.removed)


@in_common
def _sheets(tx: Transaction) -> tuple[SheetView, ...]:
    return tuple(sheets.views(tx))


def _game(tx: Transaction, match: Match) -> GameView:
    common, loaded, shown = _common(tx, match.id)
    if loaded is None or shown is None:
        return common
    me = tx.member
    seat = shown.seat_for(me)
    # A GM who takes a seat among equals gives up the view from above.
    referee = me.is_gm and (seat is None or loaded.by_post or match.is_check)
    viewer = GM if referee else EVERYONE if seat is None else seat
    try:
        view = loaded.present(lambda: shown.view(viewer))
        question = None if match.over else loaded.present(lambda: _question(tx, loaded))
    except RulesError as error:  # the rest of the room stays in reach, so that the GM can undo or abandon
        return replace(common, problem=matches.problem(error, me))
    draw_board = partial(shown.drawn, Boards.board, viewer, common.cast)
    return varied(common, seat=seat, view=view, question=question, draw_board=draw_board)


def varied(view: T, /, **changes: object) -> T:
    """`dataclasses.replace` at a tenth of the cost, which is paid for each viewer after every change."""
    made = object.__new__(type(view))
    vars(made).update(vars(view), **changes)
    return made


@in_common
def _common(tx: Transaction, id: int) -> tuple[GameView, Loaded | None, Loaded | None]:
    """The view but for what is one seat's own; the match; and the match with its newcomers seated."""
    match, deadline, is_gm = tx.get(MATCHES, id), tx.get(DEADLINES, id), tx.member.is_gm
    assert match is not None
    deadline = deadline if deadline and deadline.token == match.token else None
    outline = partial(
        GameView, id, match.game, match.is_check, match.audience, match.over, dict(match.measures),
        match.token, deadline.time if deadline else None, deadline.every if deadline else None,
    )  # fmt: skip
    try:
        loaded = matches.load(tx, match)
    except InputError as error:
        problem, changed = matches.problem(error, tx.member), isinstance(error, RulesChanged)
        return outline(title=match.game, problem=problem, rules_changed=changed), None, None
    members = tx.people.all()
    answers = sealed_answers(tx, loaded, members)
    shown = loaded.as_shown(newcomers(loaded, answers, members))
    cast = shown.cast(members)
    players = (
        it for it in members.values() if it.plays and not it.is_gm and loaded.by_post and not match.over
    )
    outside = [it for it in players if it.id not in shown.seat_of]
    common = outline(
        title=loaded.game.title,
        is_roll=bool(loaded.game.headline),
        extension=loaded.game.extension,
        settings=loaded.setup.shown(loaded.game, secrets=is_gm),
        joinable=loaded.by_post,
        sealed=_is_sealed(loaded),
        seats=_seats(shown, cast, answers, members, with_choices=is_gm and loaded.by_post),
        unseated=tuple(it.name for it in outside) if outside and loaded.newcomers_question else (),
        cast=cast,
        rulebook=loaded.game.rulebook or loaded.game.summary,
        bots=tuple(bots_of(loaded.game)) if loaded.vacant else (),
        draw_ending=partial(loaded.drawn, Boards.ending, cast),
    )
    return common, loaded, shown


def _seats(
    loaded: Loaded,
    cast: Cast,
    answers: Mapping[int, Answer],
    members: Mapping[int, Member],
    with_choices: bool,
) -> tuple[SeatView, ...]:
    asked = {} if loaded.match.over else loaded.live.questions
    return tuple(
        _seat(
            seat,
            cast.name(seat),
            bot=loaded.bots.get(seat),
            vacant=id is None and seat not in loaded.bots,
            waiting=seat in asked
            and id not in answers
            and (not id or id not in members or members[id].plays),
            chosen=id in answers,
            choice=answers[id].label if with_choices and id and id in answers else None,
        )
        for seat, id in enumerate(loaded.seats)
    )


def _is_sealed(loaded: Loaded) -> bool:
    return loaded.live.sealed or not loaded.seats


def _options(asked: Question[Any]) -> tuple[Option, ...]:
    return tuple(
        Option(asked.options.index(it), asked.label(it), asked.detail(it), it) for it in asked.menu()
    )


def _question(tx: Transaction, loaded: Loaded) -> QuestionView | None:
    asked = loaded.question_for(tx.member)
    if asked is None or (tx.member.role is Role.SPECTATOR and tx.member != ONLOOKER):
        return None
    picking = isinstance(asked, PickSome)
    answer = tx.get(loaded.answers, tx.member.id) if _is_sealed(loaded) or loaded.by_post else None
    return QuestionView(
        token=loaded.match.token,
        prompt=asked.prompt,
        options=()
        if picking
        else loaded.remembered((loaded.seat_for(tx.member), _options), partial(_options, asked)),
        items=tuple(asked.items) if isinstance(asked, PickSome) else (),
        sealed=_is_sealed(loaded),
        chosen=answer.label if answer else None,
        question=asked,
    )
