"""Declared actions and readings as a front end offers them, and how they are carried out."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import MISSING, dataclass, make_dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

from tablewright.kit import GM, InputError, Line, Tone, flag, line, listed, naming, setting, switch
from tablewright.kit.extension import PLAYERS, Action, Extension, FrontEnd, Hint, Report
from tablewright.kit.extension.spellings import Spelling
from tablewright.kit.settings import read_settings
from tablewright.rooms import extensions, transaction
from tablewright.rooms.actions import EVERY_ROOM
from tablewright.rooms.extensions import RoomAccess
from tablewright.rooms.playing import matches
from tablewright.rooms.storage.entries import read_entries
from tablewright.rooms.store import Actor
from tablewright.rooms.transaction import Receipt, Transaction, reading

T = TypeVar("T")


@dataclass(frozen=True)
class Usage:
    """One spelling of an action."""

    extension: Extension
    action: Action
    spelling: Spelling

    def given(self, typed: Mapping[str, object]) -> dict[str, object]:
        """What was typed, by field. A mistake in a value is blamed on the name under which it was typed."""
        fields = {word: name for word, name in self.spelling.fields.items() if word in typed}
        for word, name in fields.items():
            if word != name:
                replace(self.action.fields[name], name=word).read(typed[word])
        return {name: typed[word] for word, name in fields.items()}

    def typed(self, given: Mapping[str, object]) -> dict[str, object]:
        return {word: given[name] for word, name in self.spelling.fields.items() if name in given}


@dataclass(frozen=True)
class Command:
    """The actions that share one name in a front end."""

    name: str
    usages: Sequence[Usage]

    @cached_property
    def settings(self) -> type:
        """All that can be typed, as a class of settings."""
        fields: dict[str, Any] = {}
        for usage in self.usages:
            for word in usage.spelling.flags:
                fields.setdefault(word, switch(usage.action.summary))
            for word, name in usage.spelling.fields.items():
                it = usage.action.fields[name]
                required = all(word in each.spelling.needed for each in self.usages)
                default = MISSING if required else None if it.required else it.default
                fields.setdefault(word, setting(it.kind, it.help, default))
        return make_dataclass("Typed", [(word.replace("-", "_"), Any, it) for word, it in fields.items()])

    def choose(self, typed: Mapping[str, object]) -> Usage:
        fitting = [it for it in self.usages if typed.keys() <= {*it.spelling.fields, *it.spelling.flags}]
        for usage in fitting:
            if usage.spelling.needed <= typed.keys():
                return usage
        if not fitting:
            raise InputError(naming("{} cannot go together. Do one thing at a time.", self._spell(typed)))
        lacking = sorted(fitting[0].spelling.needed - typed.keys())
        raise InputError(naming("Give {} too.", self._spell(lacking)))

    def _spell(self, words: Iterable[str]) -> str:
        bare = {word for each in self.usages for word in each.spelling.words}
        names = [word.upper() if word in bare else flag(word) for word in words]
        return naming(str(listed(["{}"] * len(names), len(names))), *names)


def offered(among: Iterable[Extension] | None = None) -> Iterator[tuple[Extension, Action]]:
    """Every room's own actions, and those of these extensions or else of the installed ones."""
    for extension in (EVERY_ROOM, *(extensions.installed() if among is None else among)):
        yield from ((extension, action) for action in extension.actions)


def usages(front_end: FrontEnd, among: Iterable[Extension] | None = None) -> Iterator[Usage]:
    for extension, action in offered(among):
        yield from (Usage(extension, action, it) for it in action.spellings if it.front_end is front_end)


def commands(front_end: FrontEnd, among: Iterable[Extension] | None = None) -> dict[str, Command]:
    """Only one extension's actions share a command: the first extension to name it keeps it."""
    found: dict[str, list[Usage]] = {}
    for usage in usages(front_end, among):
        sharing = found.setdefault(usage.spelling.command, [])
        sharing += [usage] * (not sharing or sharing[0].extension is usage.extension)
    return {name: Command(name, sharing) for name, sharing in found.items()}


def usage_for(hint: Hint, front_end: FrontEnd) -> Usage | None:
    return next((each for each in usages(front_end) if each.action.slug == hint.slug), None)


def allows(actor: Actor, action: Action) -> bool:
    return actor.member.role in _roles(action)


def _roles(action: Action) -> transaction.Roles:
    if action.absent:
        return transaction.ABSENT
    return {GM: transaction.GM_ONLY, PLAYERS: transaction.PLAYERS}.get(action.who, transaction.ANYONE)


def admit(actor: Actor, action: Action) -> None:
    """Refuse someone who may not use it, before any work. Its transaction checks again."""
    transaction.check_role(actor.member, _roles(action))


def perform(actor: Actor, action: Action, given: Mapping[str, object] | None = None) -> Receipt:
    """Do an action. `given` has its order's fields as a user gives them, with an `Upload` for a file."""

    def order(*_: object) -> Any:
        return read_settings(action.order_type, given or {})

    def act(tx: Transaction) -> None:
        action(RoomAccess(tx), order())
        tx.summary = tx.summary or f"the action '{action.name}'"

    act.__name__ = action.slug  # by which a key knows its action
    return transaction.action(_roles(action), read_ahead=order)(act)(actor)


def consult(actor: Actor, action: Action, given: Mapping[str, object] | None = None) -> Report:
    """Make a reading, or of an action read its `document`."""

    def read(tx: Transaction) -> Report:
        room = RoomAccess(tx)
        order: object = read_settings(action.order_type, given or {})
        if action.changes:
            return Report(document=action.document(room, order) if action.document else "")
        found: Report = action(room, order)
        return found

    return reading(_roles(action))(read)(actor)


def ask(actor: Actor, read: Callable[..., T], *facts: object) -> T:
    """`read(room, *facts)`, for an extension's function that is no declared reading."""
    found: T = _ask(actor, read, *facts)
    return found


@reading()
def _ask(tx: Transaction, read: Callable[..., Any], *facts: object) -> Any:
    return read(RoomAccess(tx), *facts)


@reading()
def overview(tx: Transaction) -> dict[str, Report]:
    return {
        key: it
        for each in (EVERY_ROOM, *extensions.installed())
        for key, it in each.overview(RoomAccess(tx)).items()
    }


def advice(actor: Actor, receipt: Receipt, extension: Extension | None = None) -> list[Line | Hint]:
    """What the action's extension, and that of its game, would tell this member."""

    def read(tx: Transaction) -> list[Line | Hint]:
        entries = read_entries(tx.sql, tx.room.id, tx.member, action=receipt.action)
        match = tx.get(matches.MATCHES, receipt.match or 0)
        concerned = dict.fromkeys([extension, matches.load(tx, match).game.extension if match else None])
        return [words for each in concerned if each for words in each.advise(RoomAccess(tx), entries)]

    with suppress(InputError):  # the action is done, and stands without it
        return reading()(read)(actor)
    return []


def worded(
    lines: Iterable[Line | str | Hint],
    front_end: FrontEnd,
    spell: Callable[[Spelling, Mapping[str, object]], str],
) -> Iterator[Line]:
    """Lines, with each hint's command as `spell(spelling, typed)` gives it."""
    for each in lines:
        if not isinstance(each, Hint):
            yield line(each)
        elif usage := usage_for(each, front_end):
            yield line(Tone.FAINT(f"{each.words}: {spell(usage.spelling, usage.typed(each.given))}"))
