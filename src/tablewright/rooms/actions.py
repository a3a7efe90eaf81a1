"""The actions of every room. They are declared as a game's are, so every front end offers them.

To add one, declare it with `tablewright.kit.extension.action` or `reading` and list it in `EVERY_ROOM`.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from tablewright.kit import InputError, Number, Tone, Upload, file, line, number, setting, switch
from tablewright.kit.extension import (
    GM,
    ID,
    PLAYERS,
    Audience,
    Extension,
    FrontEnd,
    Report,
    action,
    reading,
    which_audience,
    which_draws,
    which_match,
    which_player,
    words,
)
from tablewright.kit.kinds import Switch
from tablewright.kit.uploads import as_it_is
from tablewright.rooms import log, undo
from tablewright.rooms.extensions import RoomAccess
from tablewright.rooms.finished import actions as finished
from tablewright.rooms.finished import playtests
from tablewright.rooms.form_import import choices
from tablewright.rooms.membership import actions as membership
from tablewright.rooms.playing import deadlines, play
from tablewright.rooms.season import actions as season

TERMINAL, DISCORD, WEB = FrontEnd
MOST_LISTED = 20


@dataclass(frozen=True)
class Note:
    text: str = words("What to write.")
    audience: Audience = which_audience()


@action("note", who=PLAYERS, title="Write a note", route="log", aliases=["room note TEXT..."])
def note(room: RoomAccess, order: Note) -> None:
    """Write in the log."""
    room.do(log.note, order.text, order.audience)


@dataclass(frozen=True)
class OfMatch:
    match: int | None = which_match()


@dataclass(frozen=True)
class OfStage(OfMatch):
    token: str | None = words("Refuse if the question with this token has closed.", None)


@dataclass(frozen=True)
class Closing(OfStage):
    draws: tuple[str, ...] | None = which_draws()


@action("game next", who=GM, title="Call time", route="games/{match}/close", aliases=["room next"])
def close(room: RoomAccess, order: Closing) -> None:
    """Close the stage. Whoever has not chosen passes."""
    room.do(play.close, **vars(order))


@action(
    "game abandon",
    who=GM,
    title="Abandon a game",
    route="games/{match}/abandon",
    aliases=["room abandon"],
    confirm="Stop this game with no result?",
)
def abandon(room: RoomAccess, order: OfMatch) -> None:
    """Stop a game with no result."""
    room.do(play.abandon, match=order.match)


@action("game accept-rules", who=GM, title="Accept edited rules", route="games/{match}/accept-rules",
        aliases=["room accept-rules"],
        confirm="The open turn is told again, and the game can no longer be reviewed. Go on?")  # fmt: skip
def accept_rules(room: RoomAccess, order: OfMatch) -> None:
    """Go on with a game whose rules have been edited."""
    room.do(play.accept_rules, match=order.match)


@action("game again", who=GM, title="Play again", route="games/{match}/again", aliases=["room again"])
def again(room: RoomAccess, order: OfMatch) -> None:
    """Play the last game again, with the same settings, files, seats and bots."""
    room.do(play.again, match=order.match)


@dataclass(frozen=True)
class Sitting(OfMatch):
    seat: int | None = setting(ID, "Which seat, from 0.", None)
    place: int | None = number("Which seat, from 1.", 1, ID.high, None)
    player: str | None = which_player()


@action(
    "sit",
    who=PLAYERS,
    route="games/{match}/sit",
    aliases=["room sit [--seat=PLACE]", "/sit [seat:PLACE]"],
    listed=False,
)
def sit(room: RoomAccess, order: Sitting) -> None:
    """Take a free seat in a game, and see its hand."""
    room.do(play.sit, order.place - 1 if order.place else order.seat, match=order.match, player=order.player)


@dataclass(frozen=True)
class Waiting(OfStage):
    repeat: bool = switch("Give each later stage as long.")
    form: bool | None = setting(Switch(), "Wait for a form's upload. By default, if one is in use.", None)


@dataclass(frozen=True)
class Deadline(Waiting):
    time: str = words("From now, such as 90s, 12h or 2d; or 'none'.")


@action("game deadline", who=GM, aliases=["room deadline DURATION=TIME"], only=[TERMINAL, WEB], listed=False)
def set_deadline(room: RoomAccess, order: Deadline) -> None:
    """Have the stage close by itself, if the server or the Discord bot is running."""
    given = dict(vars(order))
    room.do(deadlines.set_deadline, deadlines.read_wait(given.pop("time")), **given)


@dataclass(frozen=True)
class Repeating(Deadline):
    repeat: bool = switch("Give each later stage as long. Default: True.", True)


@action("game deadline", who=GM, only=[DISCORD])
def set_repeating_deadline(room: RoomAccess, order: Repeating) -> None:
    """Have the stage close by itself."""
    set_deadline(room, order)


class _Seconds(Number):
    def read(self, given: object) -> Any:
        return given if isinstance(given, float) else super().read(given)


@dataclass(frozen=True)
class InSeconds(Waiting):
    seconds: float | None = setting(_Seconds(1, deadlines.LONGEST_WAIT), "From now. Null lifts it.", None)


@action("deadline seconds", who=GM, route="games/{match}/deadline seconds=SECONDS", only=[WEB])
def set_deadline_in_seconds(room: RoomAccess, order: InSeconds) -> None:
    """Have the stage close by itself."""
    room.do(deadlines.set_deadline, **vars(order))


@dataclass(frozen=True)
class OfAction:
    action: int | None = setting(ID, "Its number in the list. By default, the latest.", None)


@action("undo", who=PLAYERS, listed=False)
def take_back(room: RoomAccess, order: OfAction) -> None:
    """Take back an action that nothing since builds on: your own, or as the GM anyone's."""
    room.do(undo.undo, order.action)


@action("redo", who=PLAYERS, listed=False)
def put_back(room: RoomAccess, order: OfAction) -> None:
    """Put back an action that was undone, with the same dice."""
    room.do(undo.redo, order.action)


def _history(room: RoomAccess, undone: bool) -> Report:
    found, lines = room.read(undo.history, MOST_LISTED, undone=undone), []
    for it in found:
        lines.append(line(f"{it.action:>5}  {it.summary}. ", Tone.FAINT(it.obstacle)))
        lines += [line(" " * 7, Tone.FAINT(words)) for words in it.lines]
    return Report(found, lines or [f"There is nothing to {'redo' if undone else 'undo'}."])


@reading(
    "undo list", who=PLAYERS, route="undo", aliases=["/undo list:True"], only=[DISCORD, WEB], listed=False
)
def list_undoable(room: RoomAccess) -> Report:
    """Or list the latest actions, with what would go."""
    return _history(room, undone=False)


@reading("undo list", who=PLAYERS, aliases=["room undo --list"], only=[TERMINAL])
def print_undoable(room: RoomAccess) -> Report:
    """List the latest actions, with what would go."""
    found = _history(room, undone=False)
    return Report({"actions": found.data}, found.lines)


@reading(
    "redo list", who=PLAYERS, route="redo", aliases=["room redo --list", "/redo list:True"], listed=False
)
def list_undone(room: RoomAccess) -> Report:
    """Or list the actions that were undone."""
    return _history(room, undone=True)


@dataclass(frozen=True)
class Bots(OfMatch):
    bot: str | None = words(
        "Such as search:easy, search:medium or search:hard. By default, the game's first.", None
    )


@action(
    "game bots",
    who=GM,
    title="Seat bots",
    route="games/{match}/bots",
    aliases=["room bots", "room sit --bot=BOT"],
)
def add_bots(room: RoomAccess, order: Bots) -> None:
    """Give every free seat to a bot."""
    room.do(play.add_bots, **vars(order))


@dataclass(frozen=True)
class Form(OfStage):
    file: Upload | None = file(
        "The export of a form or poll, with a name and a choice in each row.", as_it_is
    )
    time_zone: str | None = words("The form's, as Europe/Warsaw or UTC+2. It is kept.", None)
    name_column: str | None = words("The header of the column of names. It is kept.", None)

    def __post_init__(self) -> None:
        choices.titles(self.upload)  # so that a bad file is refused before the room's turn is waited for

    @property
    def upload(self) -> Upload:
        if self.file is None:
            raise InputError("Choose a file.")
        return self.file


@action(
    "game choices",
    who=GM,
    title="Upload choices",
    route="games/{match}/choices file=FILE",
    aliases=["room choices FILE", "/game choices file:FILE"],
)
def take_choices(room: RoomAccess, order: Form) -> None:
    """Take everyone's choices from the export of a form or poll."""
    room.do(
        choices.take,
        order.upload,
        token=order.token,
        match=order.match,
        zone=order.time_zone,
        name_column=order.name_column,
    )


ACTIONS = (
    note, close, abandon, accept_rules, again, sit, add_bots, set_deadline, set_repeating_deadline,
    set_deadline_in_seconds, take_choices, take_back, put_back, list_undoable, print_undoable, list_undone,
)  # fmt: skip


class _EveryRoom(Extension):
    def overview(self, room: Any) -> Mapping[str, Report]:
        return {"effects": season.in_force(room)}


EVERY_ROOM = _EveryRoom(
    name="room",
    title="Any game",
    actions=(*ACTIONS, *membership.ACTIONS, *finished.ACTIONS, playtests.report, *season.ACTIONS),
)
