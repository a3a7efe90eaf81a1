"""The `Extension` that a game hands to `Game`, and its hooks."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tablewright.kit.characters import CharacterRules
from tablewright.kit.extension.actions import Action, Hint, Report
from tablewright.kit.extension.members import Audience, Entry, Member
from tablewright.kit.extension.records import Records
from tablewright.kit.extension.room import Match, Room, Seats
from tablewright.kit.narration import Line
from tablewright.kit.questions import Question


@dataclass(frozen=True)
class Screen:
    """A game's own look on the web: a folder of Jinja templates, `style.css` and `art.svg`.

    Every file is optional, and `docs/extensions.md` says what each is for. Templates are autoescaped.

    `data(room, match, view, question)` gives `GAME.html` more names to use. It is called for each viewer
    after every change, so keep it quick, and return nothing that `room.member` may not see.
    `panel(room)` likewise gives `panel` to the templates beside the table, in place of the `overview`.
    `helpers` are names for every template: a function is a filter instead.
    `drawn` has functions that make SVG, by the file name under which it is served.
    `verdict(events)` may sum up a finished check from the name and fields of each event. By default, the
    last line of its narration does.
    `onlookers_alike` lets all who have no seat in the game, and can take none, share one drawing of
    `GAME.html`. Its `me` and `room.member` are then a nameless spectator.
    """

    folder: Path
    accent: tuple[str, str] | None = None  # CSS colours, for the light theme and the dark one
    data: Callable[[Room, Match, Any, Question[Any] | None], Mapping[str, object]] | None = None
    panel: Callable[[Room], object] | None = None
    helpers: Mapping[str, object] = field(default_factory=dict)
    drawn: Mapping[str, Callable[[], str]] = field(default_factory=dict)
    verdict: Callable[[Sequence[tuple[str, Mapping[str, Any]]]], Line | None] | None = None
    onlookers_alike: bool = False


@dataclass(frozen=True)
class Tool:
    """How one of an extension's games is offered."""

    label: str = "Play"  # beside the extension's other games
    verb: str = "Play"  # on the button
    opening: Mapping[str, object] = field(default_factory=dict)  # the settings that its page first shows
    foremost: Sequence[str] | None = None  # the settings that a form shows unfolded; else the first few
    command: str = ""  # a check's name in Discord, if not the game's
    # A setting that a form sends only while another has some value, as {"cycles": ("source", "cards")}
    needs: Mapping[str, tuple[str, str]] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True, eq=False)
class Extension:
    """A game's life in a room. Games of one system share one. For hooks, subclass it.

    A hook runs inside the transaction of whoever set it off, who is `room.member`. An `InputError` refuses
    their whole action. Like an action, a hook may be run again, so it must change nothing but the room.
    """

    name: str  # lower case with hyphens, for addresses and styles
    title: str = ""
    pitch: str = ""  # a sentence for the home page
    help: str = ""  # Markdown: how to play, above the rulebooks on the game's page
    rank: int = 100  # the lowest comes first in lists
    tools: Mapping[str, Tool] = field(default_factory=dict)  # for its own games, by name and in order
    records: Sequence[Records[Any]] = ()  # all that it keeps, so that they are exported and imported
    actions: Sequence[Action] = ()  # and readings
    documents: Mapping[str, str] = field(
        default_factory=dict
    )  # a file's name, by kind of entry with a "text"
    flair: Sequence[str] = ()  # what members may name for its narration, such as "battle cry"
    screen: Screen | None = None
    gm_sees_hands: bool = False  # its `view` hides nothing from the GM, whose download may then hold the game
    # A player may undo their own move in a game with secrets only if this is True. It promises that no move
    # shows a secret, but by a draw or at the close of a sealed stage.
    safe_to_undo: bool = False
    night_entry: str = ""  # the kind of entry with which it tells the end of a game night, if it does

    def __post_init__(self) -> None:
        object.__setattr__(self, "title", self.title or self.name.replace("-", " ").capitalize())

    def tool(self, game: str) -> Tool:
        return self.tools.get(game, Tool())

    def hold(
        self,
        room: Room,
        game: str,
        given: Mapping[str, object],
        players: Sequence[str],
        audience: Audience,
        note: str,
    ) -> bool:
        """Whether to keep back a check that `room.member` asks for, say until another player agrees to it.

        Nothing has been checked yet, not even that they may act for `players`. `room.check` makes it later.
        """
        return False

    def prepare(
        self, room: Room, given: Mapping[str, object], players: Sequence[Member]
    ) -> Mapping[str, object]:
        """The settings of a match that is about to start, completed from what the room holds.

        `given` is as a user would give it, with the sheets' numbers filled in, and so is the result.
        `players` are those who were named, if any. It is also called for the odds beside a form, and may be
        called twice for one match, so it must not write.
        """
        return given

    def seat(self, room: Room, seats: Seats, bots: Mapping[int, str]) -> Seats:
        """Who sits down as a game starts, given those who were named. Return as many seats as you are given.

        It is not called for a check, or for a game that starts with no seats.
        """
        return seats

    def begin(self, room: Room, match: Match) -> None:
        """The match is set up and has its number, and its first events are about to be logged.

        It is called again if the game is dealt afresh from the sheet of someone who takes a seat.
        """

    def follow(self, room: Room, match: Match) -> None:
        """The match has reached a new question or its end, and `match.events()` have been logged.

        That includes its start, and a stage that a deadline closed in the GM's name. At the end, the sheets
        have been changed already. It is not called for a sealed choice, a change of seat, `amend` or
        abandoning. What it puts is undone with the move. It must not `amend` or `join` the match.
        """

    def end_night(self, room: Room) -> None:
        """The GM is ending the game night, for the whole room."""

    def try_out(self, room: Room) -> None:
        """Read all that the extension keeps in a room that is being imported, as its GM.

        Each record has the right type, but a stranger may have written its values. Raise if any could not
        be shown or played on: the import is then refused. What it writes is thrown away.
        """

    def show(self, room: Room, rules: CharacterRules[Any], character: Any, owner: Member) -> Iterable[Line]:
        """A character's sheet in words, as things stand in the room.

        It is a reading. Every player is shown the same lines, so they must hold no one player's secret.
        """
        return rules.show(character)

    def overview(self, room: Room) -> Mapping[str, Report]:
        """What `room show` adds, by its key in `--json`. With no `panel.html`, a room's page shows it too.

        It is a reading, made for each viewer of every room after each change, whether or not the room plays
        this game. So keep it quick, and give no lines while there is nothing to say.
        """
        return {}

    def advise(self, room: Room, entries: Sequence[Entry]) -> Iterable[Line | Hint]:
        """Remarks for whoever has just typed one of its actions, or started or moved one of its games.

        `entries` are those that the action logged and that they may read. It is a reading, made after the
        action is on the disk, so it may take a second. The web does not call it, as a screen can say more.
        """
        return ()
