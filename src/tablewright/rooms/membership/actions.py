"""The declared actions on a room's members and their sheets."""

from dataclasses import dataclass
from enum import StrEnum

from tablewright.kit import Text, Tone, choice, line, setting
from tablewright.kit.extension import (
    ANYONE,
    GM,
    PLAYERS,
    FrontEnd,
    Hint,
    Report,
    Role,
    action,
    reading,
    which_player,
    words,
)
from tablewright.kit.kinds import Pairs
from tablewright.rooms.extensions import RoomAccess
from tablewright.rooms.membership import members, seats, sheets

TERMINAL, DISCORD, WEB = FrontEnd


@reading("member list", who=GM, only=[TERMINAL], aliases=["room member"])
def list_members(room: RoomAccess) -> Report:
    """List the members, or add, change or remove one."""
    present, invite, door = room.members(), room.tx.room.invite(), seats.door(room.tx)
    lines = [line(Tone.NAME(each.name), Tone.FAINT(f" ({each.role})")) for each in present]
    asking = [
        Hint(f"{it.asker} asks for {it.seat}'s seat", approve, {"name": it.asker}) for it in door.claims
    ]
    data = {"members": [vars(each) for each in present], "invite": invite}
    return Report(data, [*lines, *asking, f"The code to join on the web is {invite}."])


class Standing(StrEnum):
    GM = "gm"
    PLAYER = "player"
    SPECTATOR = "spectator"
    REMOVED = "removed"


@dataclass(frozen=True)
class Whom:
    player: str = words("Who.")


@dataclass(frozen=True)
class Appointment(Whom):
    role: Standing = choice("What they are from now on.", Standing.PLAYER)


@action("member role", who=GM, title="Add or change a member", route="members name=PLAYER",
        aliases=["room member PLAYER", "/room role user:PLAYER role:ROLE"])  # fmt: skip
def set_role(room: RoomAccess, order: Appointment) -> None:
    """Add a member, change their role, or let them back in."""
    if order.role is Standing.REMOVED:
        room.do(members.remove, order.player)
    else:
        room.do(members.add, order.player, Role(order.role))


@action("member remove", who=GM, title="Remove a member", route="members/remove name=PLAYER",
        aliases=["room member PLAYER --remove"], only=[TERMINAL, WEB],
        confirm="Remove them from the room?")  # fmt: skip
def remove(room: RoomAccess, order: Whom) -> None:
    """Shut a member out, and free their seat."""
    room.do(members.remove, order.player)


@dataclass(frozen=True)
class Flair:
    flair: dict[str, str] = setting(
        Pairs(Text(str, "'battle cry=Charge!'"), 1, 100), "Empty text clears one."
    )
    player: str | None = which_player()


@action(
    "flair", who=PLAYERS, aliases=["room member PLAYER --flair=FLAIR"], only=[TERMINAL, WEB], listed=False
)
def set_flair(room: RoomAccess, order: Flair) -> None:
    """Name a battle cry, an item and so on, for a game's reports to use."""
    flair = {kind: "" if text is None else str(text) for kind, text in order.flair.items()}
    room.do(members.set_flair, flair, player=order.player)


@action("invite change", who=GM, route="invite", only=[TERMINAL, WEB], listed=False)
def change_invite(room: RoomAccess) -> None:
    """Make a new invitation code, so that the old one lets nobody in."""
    room.do(members.change_invite)


@dataclass(frozen=True)
class Seat:
    name: str = words("The member whose seat it is.")


@action("seat claim", who=ANYONE, aliases=["room seat-claim SEAT=NAME"], listed=False,
        suggest={"name": lambda room: room.read(seats.unused)})  # fmt: skip
def claim(room: RoomAccess, order: Seat) -> None:
    """Ask the GM for a seat that nobody uses, such as yours on a roster."""
    room.do(seats.claim, order.name)


@dataclass(frozen=True)
class Asker:
    name: str | None = words("Who asked, or for whose seat, if several are waiting.", None)


@action("seat approve", who=GM, aliases=["room seat-approve [WHO=NAME]"], listed=False)
def approve(room: RoomAccess, order: Asker) -> None:
    """Give someone the seat that they asked for."""
    room.do(seats.approve, order.name)


@action("seat refuse", who=GM, aliases=["room seat-refuse [WHO=NAME]"], listed=False)
def refuse(room: RoomAccess, order: Asker) -> None:
    """Turn down a request for a seat."""
    room.do(seats.refuse, order.name)


@action("leave", who=ANYONE, aliases=["/seat leave"], listed=False)
def leave(room: RoomAccess) -> None:
    """Leave the room and its games. Your sheets are kept, and you can come back."""
    room.do(seats.leave)


@action("come back", who=ANYONE, route="come-back", aliases=["/seat come-back"], absent=True, listed=False)
def come_back(room: RoomAccess) -> None:
    """Come back after leaving. If you were removed, this asks the GM."""
    room.do(seats.come_back)


@dataclass(frozen=True)
class OfSheet:
    system: str = words("Which sheet, such as wod.")
    player: str | None = which_player()


@dataclass(frozen=True)
class Edit(OfSheet):
    changes: dict[str, object] = setting(
        Pairs(Text(str, "willpower=3"), 0, 100), "Null is a field's default."
    )


@action("sheet edit", who=PLAYERS, route="PATCH sheets/{system}", only=[WEB])
def edit_sheet(room: RoomAccess, order: Edit) -> None:
    """Make or change a sheet."""
    room.do(sheets.edit, **vars(order))


@action("sheet erase", who=PLAYERS, route="DELETE sheets/{system}", only=[WEB])
def erase_sheet(room: RoomAccess, order: OfSheet) -> None:
    """Take a sheet away."""
    room.do(sheets.erase, **vars(order))


ACTIONS = (
    list_members, set_role, remove, set_flair, change_invite, claim, approve, refuse, leave, come_back,
    edit_sheet, erase_sheet,
)  # fmt: skip
