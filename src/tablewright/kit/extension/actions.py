"""What members can do and ask in a room. One declaration gives a command, a form and a route."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, get_type_hints

from tablewright.kit.errors import RulesError
from tablewright.kit.extension.members import Audience
from tablewright.kit.extension.spellings import FrontEnd, Spelling, spellings_of
from tablewright.kit.kinds import Choice, Many, Number, Text
from tablewright.kit.narration import Line
from tablewright.kit.settings import Setting, declared, setting
from tablewright.kit.table import EVERYONE, GM
from tablewright.kit.uploads import Upload

PLAYERS, ANYONE = -3, EVERYONE  # with GM, who may use an action. The GM counts among the players.
ID = Number(0, 2**53 - 1)  # of a match, or of anything else that a room numbers


@dataclass(frozen=True)
class _NoOrder:
    pass


@dataclass(frozen=True, eq=False, kw_only=True)
class Action:
    """What `action` and `reading` make of a function."""

    name: str
    function: Callable[..., Any]
    who: int
    changes: bool  # False for a reading
    route: str | Sequence[str] = ()
    aliases: Sequence[str] = ()
    only: Sequence[FrontEnd] = tuple(FrontEnd)
    suggest: Mapping[str, Callable[[Any], Sequence[str]]] = field(default_factory=dict)
    preview: Callable[[Any], tuple[str, list[tuple[str, str]]]] | None = None
    document: Callable[[Any, Any], str] | None = None
    slow: bool = False
    title: str = ""
    confirm: str = ""
    listed: bool = True
    absent: bool = False

    def __post_init__(self) -> None:
        if self.who not in (GM, PLAYERS, ANYONE) or not self._parameters <= {"room", "order"}:
            raise RulesError(
                f"Declare {self.name!r} with who=GM, PLAYERS or ANYONE, on a function of (room, order)."
            )
        self.spellings  # noqa: B018  # so that a slip in one is found as the game loads

    def __call__(self, room: Any, order: Any = None) -> Any:
        given = {"room": room, "order": order}
        return self.function(**{name: given[name] for name in self._parameters})

    @cached_property
    def _parameters(self) -> set[str]:
        return set(inspect.signature(self.function).parameters)

    @property
    def needs_room(self) -> bool:
        return "room" in self._parameters

    @property
    def slug(self) -> str:
        return self.name.replace(" ", "-")

    @property
    def label(self) -> str:
        return self.title or self.name.capitalize()

    @property
    def help(self) -> str:
        return inspect.getdoc(self.function) or self.name.capitalize()

    @property
    def summary(self) -> str:
        return self.help.partition("\n")[0]

    @cached_property
    def order_type(self) -> type:
        found: type = get_type_hints(self.function).get("order", _NoOrder)
        return found

    @property
    def fields(self) -> Mapping[str, Setting]:
        return declared(self.order_type)

    @cached_property
    def spellings(self) -> list[Spelling]:
        routes = [self.route] if isinstance(self.route, str) else self.route
        found = spellings_of(self.name, self.fields, self.changes, routes, self.aliases)
        return [each for each in found if each.front_end in self.only]


def action(name: str, *, who: int, **options: Any) -> Callable[[Callable[..., None]], Action]:
    """Declare something that a member can do, on `function(room, order)`.

    `room` is a `Room`. `order` is annotated with a frozen dataclass that is declared as settings are; leave
    it out if there is nothing to give. The docstring's first line is the command's help. The function runs
    as one transaction, which an `InputError` rolls back. It may be run again if another program changes the
    room meanwhile, so it must change nothing but the room.

    A `name` is one or two words. "clock add" gives `room clock-add`, Discord's `/clock add`, a form, and
    `POST /api/rooms/{room}/clock/add`. `who` is `GM`, `PLAYERS` or `ANYONE`. The options are:

    `route`, `aliases`: other spellings, which `spellings` describes.
    `title`: what the web calls it, where its name would read as a command.
    `confirm`: a question for its form to ask first, if it destroys something.
    `listed`: False if the room's page has controls for it, and so needs no link to its form.
    `absent`: True if someone who has left the room may use it.
    `only`: the front ends that offer it, if not all.
    `suggest`: by field, `function(room)` for the words that Discord and its form offer as the user types.
    `preview(order)`: a title and rows, for a form to show of its file before it is sent.
    `document(room, order)`: text for the terminal to print afterwards, in place of the log's new lines.

    >>> @action("night end", who=GM)
    ... def end_night(room):
    ...     "End the game night."
    >>> [each.command for each in end_night.spellings]
    ['night-end', 'night end', 'night/end']
    """
    return lambda function: Action(name=name, function=function, who=who, changes=True, **options)


def reading(name: str, *, who: int, **options: Any) -> Callable[[Callable[..., "Report"]], Action]:
    """Like `action`, for a function that changes nothing and returns a `Report` for `room.member` alone.

    One that takes no `room` needs none in the terminal. With `slow=True`, a server runs it in a worker.
    """
    return lambda function: Action(name=name, function=function, who=who, changes=False, **options)


@dataclass(frozen=True)
class Hint:
    """A next step. Each front end follows the words with its own command for it, or drops the line."""

    words: str
    action: Action | str  # or its name
    given: Mapping[str, object] = field(default_factory=dict)  # by field

    @property
    def slug(self) -> str:
        return self.action.replace(" ", "-") if isinstance(self.action, str) else self.action.slug

    def __reduce__(self) -> tuple[Any, ...]:
        return Hint, (self.words, self.slug, self.given)  # A slow reading's hints come from another process.


@dataclass(frozen=True)
class Report:
    """What a reading found."""

    data: Any = None  # for `--json`, the JSON API and templates: dataclasses, lists, dicts and plain values
    lines: Sequence[Line | str | Hint] = ()  # the same in words
    document: str = ""  # or else text to be printed or saved exactly as it is
    ok: bool = True  # if not, the terminal exits with status 1
    file: Upload | None = None  # or else this, to be downloaded, attached or written: see `of_file`
    shown: Any = None  # for its own template alone, so it need not be plain data

    @classmethod
    def of_file(cls, file: Upload) -> "Report":
        """Of a file of UTF-8 text."""
        text = file.data.decode("utf-8-sig").replace("\r\n", "\n")
        return cls({"name": file.name, "text": text}, document=text, file=file)


# Fields that many orders have. Front ends know them by these names: `match`, `audience`, `draws`, `player`.


def which_match(help: str = "Which game, if several are in progress.") -> Any:
    return setting(ID, help, None)


def which_audience() -> Any:
    help = "Who sees it: everyone; you and the GM; only the GM (blind); or only you (private)."
    return setting(Choice(Audience, without=(Audience.SEAT,)), help, Audience.PUBLIC)


def which_draws() -> Any:
    help = "The faces or cards that you rolled or drew yourself, in order."
    return setting(Many(Text(str, "a face or a card"), 0, 100_000), help, None)


def which_player(help: str = "For the GM: whom it is for.") -> Any:
    return words(help, None)


def words(help: str, *default: object) -> Any:
    """Declare a field of free text."""
    return setting(Text(str, "text"), help, *default)
