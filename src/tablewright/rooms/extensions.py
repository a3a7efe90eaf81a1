"""The room and match that the kit promises to a game's extension, over a transaction."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from functools import cache, cached_property
from typing import Any, Concatenate, ParamSpec, TypeVar

from tablewright.engine.catalog import extensions_of, installed_games
from tablewright.engine.codec import decode, encode
from tablewright.engine.live.sources import Draws, SystemDice
from tablewright.engine.live.table import StepTable
from tablewright.engine.runaway import Watch
from tablewright.engine.stream import Stream
from tablewright.kit import (
    EVERYONE,
    GM,
    Cast,
    CharacterRules,
    Dice,
    Event,
    InputError,
    Line,
    Question,
    Upload,
)
from tablewright.kit.extension import Audience, Chance, Entry, Extension, Member, Seats
from tablewright.kit.kinds import File
from tablewright.kit.settings import as_text, declared
from tablewright.rooms import dice_audit
from tablewright.rooms.membership import sheets
from tablewright.rooms.membership.people import ONLOOKER
from tablewright.rooms.playing import matches, play, progress, seating
from tablewright.rooms.playing.matches import MATCHES, SETUPS, Loaded, Match
from tablewright.rooms.season import effects, nights
from tablewright.rooms.storage.entries import read_entries
from tablewright.rooms.storage.memory import once
from tablewright.rooms.store import Actor
from tablewright.rooms.transaction import Receipt, Transaction, in_common

P = ParamSpec("P")
T = TypeVar("T")


@cache
def installed() -> list[Extension]:
    return extensions_of(installed_games().values())


def as_json(data: Any) -> Any:
    """Dicts stay objects, where a save would keep them as pairs."""
    if isinstance(data, Mapping):
        return {str(key): as_json(value) for key, value in data.items()}
    return list(map(as_json, data)) if isinstance(data, list) else encode(data)


def document_name(entry: Entry) -> str | None:
    """The name of the file that an entry's "text" is, if it is one."""
    names = (
        each.documents.get(entry.kind) for each in installed() if isinstance(entry.event.get("text"), str)
    )
    return next(filter(None, names), None)


class RoomAccess:
    """A `kit.extension.Room`. The rooms' own actions also use its `tx` and `do`."""

    def __init__(self, tx: Transaction) -> None:
        self.tx, self.member, self.action = tx, tx.member, tx.action
        self.get, self.items, self.put = tx.get, tx.items, tx.put

    def do(self, act: Callable[Concatenate[Actor, P], Receipt], *args: P.args, **named: P.kwargs) -> None:
        """One of the library's actions, as part of this one. It is for the caller to check the role."""
        vars(act)["__wrapped__"](self.tx, *args, **named)

    def read(self, reading: Callable[Concatenate[Actor, P], T], *args: P.args, **named: P.kwargs) -> T:
        found: T = vars(reading)["__wrapped__"](self.tx, *args, **named)
        return found

    @property
    def night(self) -> int:
        return nights.tonight(self.tx)

    def end_night(self) -> None:
        effects.end_night(self.tx)

    def members(self) -> list[Member]:
        return [member for member in self.tx.people.all().values() if not member.removed]

    def find(self, name: str) -> Member | None:
        return self.tx.people.find(name)

    def subject(self, player: str | None) -> Member:
        return self.tx.subject(player)

    def describe(self, summary: str, *, revealed: bool = False) -> None:
        self.tx.summary = self.tx.summary or summary
        self.tx.revealed |= revealed

    def log(
        self,
        kind: str,
        lines: Line | Iterable[Line],
        data: object = None,
        audience: Audience | int = Audience.PUBLIC,
        reader: Member | None = None,
    ) -> None:
        if isinstance(audience, Audience):
            self.tx.log(kind, lines, as_json(data), audience, (reader or self.member).id)
        else:
            self.tx.log(kind, lines, as_json(data), Audience.GM if audience == GM else Audience.PUBLIC)

    def entries(self, *, last: int | None = None, **equal: Any) -> list[Entry]:
        return read_entries(
            self.tx.sql, self.tx.room.id, self.member, most=last, newest=True, undone=0, **equal
        )

    def decode(self, data: Any, record_type: type[T]) -> T:
        found: T = decode(data, record_type)
        return found

    @contextmanager
    def dice(
        self, draws: Sequence[object] | None = None, *, seed: int | None = None, secret: bool = False
    ) -> Iterator[Dice]:
        source: Dice = SystemDice()
        if seed is not None:
            source = Stream()
            source.start(seed, lane=0)
        table = StepTable([], source, source, {}, None if draws is None else Draws(draws), None)
        yield table
        if table.draws:
            table.draws.finish()
        if not secret and seed is None:
            earlier = self.get(dice_audit.ROLLS, self.action)
            rolled = dice_audit.tally(table.rolled, earlier.dice if earlier else ())
            self.put(dice_audit.ROLLS, self.action, dice_audit.Rolls(self.member.id, rolled))
        self.tx.revealed = True

    def sheet(self, rules: CharacterRules[T], owner: Member, *, in_effect: bool = False) -> T:
        found: T = (sheets.in_effect if in_effect else sheets.character)(self.tx, rules, owner.id)
        return found

    def keep_sheet(self, rules: CharacterRules[T], owner: Member, character: T) -> None:
        sheets.keep(self.tx, rules, owner, character)

    def match(self, id: int | None = None, *, game: str | None = None) -> "MatchAccess | None":
        found = matches.latest(self.tx, game) if id is None else self.get(MATCHES, id)
        fits = found and matches.sees(self.member, found) and game in (None, found.game)
        return MatchAccess(self.tx, found) if found and fits else None

    def matches(self, *, running: bool = False) -> Iterator["MatchAccess"]:
        found = (
            matches.running(self.tx) if running else (it for _, it in self.items(MATCHES, newest_first=True))
        )
        return (MatchAccess(self.tx, each) for each in found if matches.sees(self.member, each))

    def start(
        self, game: str, settings: Mapping[str, object], *, players: Sequence[str] = (), note: str = ""
    ) -> None:
        self.do(play.start, game, settings, players=players, note=note)

    def check(
        self, game: str, settings: Mapping[str, object], sides: Sequence[Member], *, note: str = "",
        audience: Audience = Audience.PUBLIC, draws: Sequence[object] | None = None,
    ) -> "MatchAccess":  # fmt: skip
        return MatchAccess(self.tx, play.check_for(self.tx, game, settings, sides, audience, note, draws))

    def unlocked(self) -> AbstractContextManager[object]:
        return Watch()

    def in_common(self, read: Callable[..., T], *facts: Hashable) -> T:
        found: T = _in_common(self.tx, read, *facts)
        return found

    def once(self, key: Hashable, read: Callable[[], T]) -> T:
        """One run of `read` serves all who give this key, until something that it has read changes."""
        return once(self.tx.sql, key, read)

    def as_onlooker(self) -> "RoomAccess":
        return RoomAccess(self.tx.seen_by(ONLOOKER))


class _AroundCopy(RoomAccess):
    """A copy of a game leaves the campaign and the sheets as they are."""

    def __init__(self, tx: Transaction) -> None:
        super().__init__(tx)
        self.put = lambda records, key, record: tx.put(records, key, record) if records.by_match else None

    def keep_sheet(self, rules: CharacterRules[T], owner: Member, character: T) -> None:
        pass


def room_for(tx: Transaction, match: Match) -> RoomAccess:
    """For that match's hooks."""
    return _AroundCopy(tx) if match.copy_of else RoomAccess(tx)


@in_common
def _in_common(tx: Transaction, read: Callable[..., Any], *facts: Hashable) -> Any:
    return read(RoomAccess(tx), *facts)


class MatchAccess:
    """A `kit.extension.Match`, which loads its rules only if they are needed."""

    def __init__(self, tx: Transaction, match: Match | Loaded) -> None:
        if isinstance(match, Loaded):
            self._loaded, match = match, match.match
        self._tx, self._match = tx, match
        self.id, self.game, self.audience, self.over = match.id, match.game, match.audience, match.over
        self.copy_of = match.copy_of
        self.measures: Mapping[str, int] = match.measures

    @cached_property
    def _loaded(self) -> Loaded:
        return matches.load(self._tx, self._match)

    def entries(self, kind: str | None = None, last: int | None = None) -> list[Entry]:
        return RoomAccess(self._tx).entries(match=self.id, kind=kind, last=last)

    def announce(self, kind: str, lines: Line | Iterable[Line], data: object = None) -> None:
        self._tx.match = self.id
        self._tx.log(kind, lines, as_json(data), self.audience, self._match.roller)

    def pin(self) -> None:
        self._tx.put(MATCHES, self.id, self._tx.get(MATCHES, self.id))

    @property
    def settings(self) -> Any:
        return self._loaded.settings

    @property
    def state(self) -> Any:
        loaded, members = self._loaded, self._tx.people.all()
        answers = progress.sealed_answers(self._tx, loaded, members)
        return loaded.as_shown(progress.newcomers(loaded, answers, members)).live.state

    @property
    def seats(self) -> Seats:
        return self._loaded.seats

    @property
    def deadline(self) -> float | None:
        found = self._tx.get(matches.DEADLINES, self.id)
        return found.time if found and found.token == self._match.token else None

    @property
    def bots(self) -> Mapping[int, str]:
        return self._loaded.bots

    @property
    def cast(self) -> Cast:
        return progress.cast_of(self._tx, self._loaded)

    @property
    def question(self) -> Question[Any] | None:
        return next(iter(self._loaded.live.questions.values()), None) or self._loaded.newcomers_question

    def events(self, *, secret: bool = False) -> list[Event]:
        return [told.event for told in self._loaded.live.events if secret or told.audience == EVERYONE]

    def view(self, seat: int) -> Any:
        return self._loaded.view(seat)

    def seat_of(self, member: Member) -> int | None:
        return self._loaded.seat_for(member)

    def file(self, setting: str) -> Upload | None:
        settings: type = self._loaded.game.settings
        setup, known = self._loaded.setup, declared(settings)[setting]
        shipped = known.kind.shipped if isinstance(known.kind, File) else {}
        name = setup.given.get(setting, known.default)
        return setup.uploads.get(setting) or (shipped[name]() if name in shipped else None)

    def chance(self, measure: str, settings: Any, bot: str = "") -> Chance:
        from tablewright.engine.simulate.glance import glance, rough_chance  # slow to import

        found = glance(self._loaded.game, settings, measure, bot)
        return Chance(found.mean, found.games, found.to_json(), rough_chance(found))

    def amend(
        self, change: Callable[[Any, Any], object], settings: Mapping[str, object] | None = None
    ) -> None:
        loaded, live = self._loaded, progress.fork(self._loaded)
        if settings:
            merged = {**loaded.setup.given, **settings}
            given = {name: as_text(value) for name, value in merged.items() if value is not None}
            loaded = replace(loaded, setup=replace(loaded.setup, given=given))
            self._tx.put(SETUPS, self.id, loaded.setup)
        live.amend(lambda state: change(state, loaded.settings))
        asks_the_same = loaded.live.questions.keys() == live.questions.keys() and not live.over
        self._loaded = progress.advance(self._tx, loaded, live, same_question=asks_the_same)

    def join(self, member: Member) -> None:
        loaded = self._loaded
        if loaded.vacant or not loaded.by_post or member.id in loaded.seat_of:
            self._loaded = seating.take_seat(self._tx, loaded, member)
            return
        seated = loaded.with_newcomers(progress.fork(loaded), [member])
        if member.id not in seated.seat_of:
            raise InputError(f"{loaded.game.title} has no seat for {member.name} just now.")
        self._loaded = progress.advance(
            self._tx, replace(loaded, seats=seated.seats), seated.live, same_question=True
        )
