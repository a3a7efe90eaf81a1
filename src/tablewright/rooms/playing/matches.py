"""A match is one playing of a game in a room: a check that takes a moment, or a battle that takes days."""

import base64
import json
import re
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import chain, islice
from typing import Any, TypeVar

from tablewright.engine.boards import Boards
from tablewright.engine.catalog import AnyGame, game_bot, installed_game
from tablewright.engine.live import Live, RulesChanged
from tablewright.engine.replay import Replay, has_secrets
from tablewright.engine.runaway import Fault, Watch
from tablewright.kit import Cast, InputError, Line, Question, Tone, Upload, line, quoted
from tablewright.kit.extension import Audience, Member, NotFound, Records
from tablewright.kit.names import name_key
from tablewright.kit.notices import collect_notices
from tablewright.kit.pieces import Piece
from tablewright.kit.settings import as_text, declared, read_settings, spelled
from tablewright.rooms.store import Actor, Store
from tablewright.rooms.transaction import Transaction

T = TypeVar("T")

MOST_CACHED = 256
WAYS_ON = (
    "Put the old rules back, and the game goes on as it was. Or the GM can abandon it, or accept the new "
    "rules (accept-rules): finished turns then stand, and the open one is told again."
)


@dataclass(frozen=True)
class Match:
    """What can be said of a match without running its rules."""

    id: int
    game: str
    roller: int  # the member whom a check is for, or who started a game or a private check
    audience: Audience
    is_check: bool
    version: str = ""  # new with every save
    token: str = ""  # new with every question or stage
    over: bool = False
    measures: dict[str, int] = field(default_factory=dict)
    dice: tuple[tuple[int, int, int], ...] = ()  # sides, face and how often
    stage: int = 0  # grows with every question or stage
    opened: float = 0  # when that began, in seconds since 1970
    copy_of: int = 0  # the finished game from which it plays on

    @property
    def title(self) -> str:
        with suppress(InputError):  # a game from a file
            return installed_game(self.game).title
        return self.game.replace("-", " ").capitalize()


@dataclass(frozen=True)
class Setup:
    """The settings as they were given."""

    given: dict[str, str]
    files: dict[str, tuple[str, str]]  # by setting: the upload's name, and its content in base 64
    characters: tuple[int, ...] = ()  # the members whose sheets filled the settings
    source: str = ""  # for a game that is not installed: what the store's resolver is asked for
    cast: Cast = field(default_factory=Cast)  # what they name, kept so that a long roster is read only once
    from_sheets: tuple[str, ...] = ()  # the settings that whoever takes a free seat may change
    seed: int | None = None  # kept only while that would deal the game again

    @classmethod
    def of(cls, given: Mapping[str, object], characters: tuple[int, ...], source: str) -> "Setup":
        files = {name: value for name, value in given.items() if isinstance(value, Upload)}
        return cls(
            {name: as_text(value) for name, value in given.items() if name not in files},
            {name: (file.name, base64.b64encode(file.data).decode()) for name, file in files.items()},
            characters,
            source,
        )

    @property
    def uploads(self) -> dict[str, Upload]:
        return {name: Upload(file, base64.b64decode(data)) for name, (file, data) in self.files.items()}

    def settings(self, game: AnyGame) -> Any:
        return read_settings(game.settings, {**self.given, **self.uploads})

    def shown(self, game: AnyGame, *, secrets: bool) -> dict[str, str]:
        settings: type = game.settings
        public = {name for name, setting in declared(settings).items() if not setting.secret}
        given = self.given | {name: file for name, (file, _) in self.files.items()}
        return {name: text for name, text in given.items() if secrets or name.partition(".")[0] in public}


@dataclass(frozen=True)
class Save:
    live: str  # `Live.save()` as JSON, but for its history
    seats: tuple[int | None, ...]  # the member in each
    bots: dict[int, str]
    draws: tuple[str, ...] | None = None  # dice read off a real table, and not yet used
    recorded: int = 0  # how much of its history is in `HISTORIES`


@dataclass(frozen=True)
class Answer:
    """A sealed choice. Each stage's are kept apart, so that one answer costs one row."""

    label: str
    position: int


@dataclass(frozen=True)
class Deadline:
    token: str  # of the stage that it closes
    time: float
    every: float | None = None  # seconds that each later stage is given


MATCHES = Records("match", Match)
RUNNING = Records("running", bool, by_match=True)
SETUPS = Records("setup", Setup, by_match=True)
SAVES = Records("save", Save, by_match=True)
# A set for each match. Each action adds what it added to the history, as JSON, under the length before it.
HISTORIES = Records("history", str)
ANSWERS = Records("answers", Answer)
# Undoing a close must not bring back a time past.
DEADLINES = Records("deadline", Deadline, undoable=False, by_match=True)


@dataclass(frozen=True)
class Loaded:
    """A match with its rules running. Threads share it, so `live` is changed only through a fork."""

    match: Match
    setup: Setup
    game: AnyGame
    live: Live[Any]
    seats: tuple[int | None, ...]
    bots: Mapping[int, str]
    draws: tuple[str, ...] | None = None
    recorded: int = 0  # as in its `Save`

    def present(self, show: Callable[[], T]) -> T:
        """What `show` makes of the match. Rules that fail at that are not run again for each reader."""
        if self._faults:
            raise self._faults[0].with_traceback(None)
        try:
            with Watch():
                return show()
        except Fault as fault:
            self._faults.append(fault)
            raise

    def remembered(self, key: Hashable, make: Callable[[], T]) -> T:
        """Most of what happens in a room leaves a match as it was."""
        if key not in self._made:
            self._made[key] = make()
        made: T = self._made[key]
        return made

    @cached_property
    def _made(self) -> dict[Hashable, Any]:
        return {}

    @cached_property
    def _faults(self) -> list[Fault]:
        return []

    def drawn(self, draw: Callable[..., Sequence[Line | Piece]], *given: object) -> Sequence[Line | Piece]:
        """What a method of `Boards` gives, or why it failed."""
        try:
            return self.present(lambda: draw(self.boards, *given))
        except Fault as fault:
            return [line(Tone.BAD(fault.discreet))]

    @cached_property
    def has_secrets(self) -> bool:
        """Whether anything so far was hidden from anyone."""
        replay = Replay.of(self.live)
        return replay is None or has_secrets(replay)

    @cached_property
    def settings(self) -> Any:
        with collect_notices():  # what there was to say of its files was said at the start
            return self.setup.settings(self.game)

    @property
    def by_post(self) -> bool:
        """Whether the GM referees it: anyone may join, and a stage stays open until it is closed."""
        return self.game.join is not None

    @cached_property
    def boards(self) -> Boards:
        return Boards(self.live)

    def view(self, viewer: int) -> Any:
        return self.boards.view(viewer)

    def as_shown(self, newcomers: Sequence[Member]) -> "Loaded":
        """With newcomers where they will sit when the stage closes. A whole room asks for the same ones."""
        if not newcomers:
            return self
        if (shown := self._shown.get(key := tuple(newcomers))) is None:
            self._shown.clear()
            shown = self._shown[key] = self.with_newcomers(self.live.fork(), newcomers)
        return shown

    @cached_property
    def _shown(self) -> dict[tuple[Member, ...], "Loaded"]:
        return {}

    @cached_property
    def seat_of(self) -> dict[int, int]:
        return {member: seat for seat, member in enumerate(self.seats) if member is not None}

    @cached_property
    def vacant(self) -> list[int]:
        return [seat for seat, member in enumerate(self.seats) if member is None and seat not in self.bots]

    @cached_property
    def newcomers_question(self) -> Question[Any] | None:
        """What someone with no seat is asked. They are seated when the stage closes."""
        if not self.by_post or (self.seats and not self.live.sealed):
            return None
        for seat in self.vacant:
            if seat in self.live.questions:
                return self.live.questions[seat]
        trial = self.live.fork()
        try:
            (seat,) = trial.join()
        except InputError:
            return None
        return trial.questions.get(seat)

    def seat_called(self, name: str) -> int | None:
        """The vacant seat that goes by this name, as `Player 2` does."""
        found = re.fullmatch(r"player ([0-9]{1,9})", name_key(name))
        seat = int(found[1]) - 1 if found else -1
        return (
            seat
            if 0 <= seat < len(self.seats) and self.seats[seat] is None and seat not in self.bots
            else None
        )

    def with_newcomers(self, live: Live[Any], newcomers: Sequence[Member]) -> "Loaded":
        """The match once newcomers have taken its vacant seats, and then new ones in `live`, a fork."""
        seats, others = list(self.seats), []
        for member in newcomers:
            if (seat := self.seat_called(member.name)) is not None and seats[seat] is None:
                seats[seat] = member.id
            else:
                others.append(member.id)
        free = [seat for seat in self.vacant if seats[seat] is None and seat in live.questions]
        for seat, id in zip(free, others, strict=False):
            seats[seat] = id
        late = others[len(free) :]
        if late:
            late = late[: _join(live, len(late))]
        live.events.clear()  # they only repeat the opening of the stage
        return replace(self, live=live, seats=(*seats, *late))

    def seat_for(self, member: Member) -> int | None:
        """The seat that a member sees and answers for. A blind check is the GM's to answer."""
        if self.match.audience is Audience.BLIND:
            return 0 if member.is_gm else None
        if self.match.audience is Audience.PRIVATE:
            return 0 if member.id == self.match.roller else None
        return self.seat_of.get(member.id)

    def question_for(self, member: Member) -> Question[Any] | None:
        seat = self.seat_for(member)
        return self.newcomers_question if seat is None else self.live.questions.get(seat)

    @property
    def answers(self) -> Records[Answer]:
        return ANSWERS.of(self.match.token)

    def cast(self, members: Mapping[int, Member]) -> Cast:
        names, flair = [], dict(self.setup.cast.flair)
        for seat, id in enumerate(self.seats):
            member = members.get(id or 0)
            names.append(member.name if member else self.setup.cast.name(seat))
            if member and member.flair:
                flair[seat] = {**flair.get(seat, {}), **member.flair}
        return Cast(tuple(names), flair)


def _join(live: Live[Any], count: int) -> int:
    """Seat as many as there is room for, since a full game must still go on. Returns how many."""
    try:
        return len(live.join(count))
    except InputError:
        first = _join(live, count // 2) if count > 1 else 0
        return first + _join(live, count - first) if 0 < first == count // 2 else first


def read_files(actor: Actor, game: str, given: Mapping[str, object] | None = None, **_: object) -> None:
    """Have the uploads among a game's settings `parsed`."""
    if files := {name: each for name, each in (given or {}).items() if isinstance(each, Upload)}:
        settings: type = actor.room.store.resolver(game).settings
        for name, upload in spelled(settings, files).items():
            if setting := declared(settings).get(name):
                setting.read(upload)


def visible(tx: Transaction, id: int) -> Match:
    match = tx.get(MATCHES, id)
    if match is None or not sees(tx.member, match):
        raise NotFound(f"There is no game {quoted(id)} in this room.")
    return match


def sees(member: Member, match: Match) -> bool:
    return match.audience.reaches(member, match.roller)


def running(tx: Transaction) -> list[Match]:
    """The matches in progress that the member may see: games before checks, and the latest first."""
    return [each for each in _running(tx) if sees(tx.member, each)]


def _running(tx: Transaction) -> list[Match]:
    found = [tx.get(MATCHES, id) for id, _ in tx.items(RUNNING)][::-1]
    return sorted(filter(None, found), key=lambda it: it.is_check)


def current(tx: Transaction, viewer: Member | None) -> list[Match]:
    """Those in progress, or else the latest, of all that `viewer` may see. With None, of all there are."""

    def seen(among: Iterable[Match]) -> Iterator[Match]:
        return (each for each in among if viewer is None or sees(viewer, each))

    ended = (match for _, match in tx.items(MATCHES, newest_first=True))
    return [*seen(_running(tx))] or [*islice(seen(ended), 1)]


def latest(tx: Transaction, game: str | None = None) -> Match | None:
    """The first of `running`, or else the latest match that the member may see; of one `game` if given."""
    ended = (match for _, match in tx.items(MATCHES, newest_first=True) if sees(tx.member, match))
    return next((match for match in chain(running(tx), ended) if game in (None, match.game)), None)


def load(tx: Transaction, match: Match) -> Loaded:
    for loaded in _recent(tx.room.store, tx.room.id, match.id).copy():
        if loaded.match.version == match.version:
            return loaded
    loaded = restore(tx, match)
    remember(tx, loaded)
    return loaded


def restore(tx: Transaction, match: Match, *, accept: bool = False) -> Loaded:
    """From the database. `accept` is as for `Live.restore`."""
    setup, save = tx.get(SETUPS, match.id), tx.get(SAVES, match.id)
    if setup is None or save is None:
        raise InputError(f"{match.title} came from a player's export, so it can be read but not played.")
    saved = json.loads(save.live)
    if save.recorded:
        past = [change for _, part in tx.items(HISTORIES.of(str(match.id))) for change in json.loads(part)]
        saved["history"] = past if len(past) == save.recorded else None
    with Watch():
        game = tx.room.store.resolver(setup.source) if setup.source else installed_game(match.game)
        bots = {seat: game_bot(game, name) for seat, name in save.bots.items()}
        failed = _failures(tx.room.store, tx.room.id, match.id, match.version, game, accept)
        if failed:
            raise failed[0].with_traceback(None)
        try:
            live = Live.restore(game, saved, bots, accept=accept)
        except RulesChanged as error:
            way_on = "Put the old rules back, or abandon it." if accept else WAYS_ON
            error.args = error.args if match.over else (f"{error} {way_on}",)
            failed.append(error)
            raise
        except Fault as fault:
            failed.append(fault)
            raise
        if len(save.seats) != game.seats(live.state):
            raise InputError(f"{match.title} is damaged: its seats do not match its players. Abandon it.")
    return Loaded(match, setup, game, live, save.seats, save.bots, save.draws, save.recorded)


@lru_cache(MOST_CACHED)
def _failures(*restoring: object) -> list[InputError]:
    """Finding that the rules loop takes seconds, and every reader of the room would find it again."""
    return []


def problem(error: InputError, member: Member) -> str:
    """Why a match cannot be shown, for this member: an error's text may quote a secret."""
    if member.is_gm or isinstance(error, RulesChanged):
        return str(error)
    return error.discreet if isinstance(error, Fault) else "It cannot be played here."


def remember(tx: Transaction, loaded: Loaded) -> None:
    """Safe before the commit: if that fails, nothing ever asks for this version."""
    _recent(tx.room.store, tx.room.id, loaded.match.id).append(loaded)


@lru_cache(MOST_CACHED)
def _recent(store: Store, room: int, match: int) -> deque[Loaded]:
    """A match's last two versions: readers may still be at the one before a writer's."""
    return deque(maxlen=2)
