"""Changing who is in a room. People come in by themselves through `Room.join`."""

from collections.abc import Mapping

from tablewright.kit import InputError, Tone, line, quoted
from tablewright.kit.extension import Member, Records, Role
from tablewright.rooms.membership.people import new_invite, with_flair
from tablewright.rooms.playing import seating
from tablewright.rooms.store import Actor
from tablewright.rooms.transaction import ANYONE, GM_ONLY, PLAYERS, Transaction, action, reading

ROLES = {Role.GM: "a GM", Role.PLAYER: "a player", Role.SPECTATOR: "a spectator"}
CLAIMS = Records("claim", int)  # by the member who asks for a seat: the member that they would be
GONE = Records("gone", str)  # by member, for one who went unasked
LEFT, MOVED, REFUSED = "left", "moved", "refused"  # the room; to another's seat; the seat that they came for


@reading(ANYONE)
def present(tx: Transaction) -> list[Member]:
    return [member for member in tx.people.all().values() if not member.removed]


@reading(ANYONE)
def everyone(tx: Transaction) -> list[Member]:
    return list(tx.people.all().values())


@action(GM_ONLY)
def add(tx: Transaction, name: str, role: Role = Role.PLAYER) -> None:
    """Add a member, change a member's role, or bring back one who was removed, with their sheets."""
    member = tx.people.find(name)
    if member is None:
        member = tx.people.add(name, role)
        tx.people.update(member.id, removed=True)  # which is what undo goes back to
    if role is not Role.GM:
        _keep_a_gm(tx, member)
    see_in(tx, member, role)
    tx.summary = f"{member.name}'s becoming {ROLES[role]}"
    event = {"name": member.name, "gm": member.is_gm or role is Role.GM}  # before it, or after
    tx.log("member", line(Tone.NAME(member.name), f" is {ROLES[role]}."), event)


@action(GM_ONLY)
def remove(tx: Transaction, name: str) -> None:
    """Shut a member out. One who has left can then no longer come back unasked."""
    member = tx.people.find(name)
    member = member if member and tx.get(GONE, member.id) == LEFT else tx.people.named(name)
    see_out(tx, member, None)
    tx.summary = f"the removal of {member.name}"
    event = {"name": member.name, "gm": member.is_gm}
    tx.log("member", line(tx.name, " removes ", Tone.NAME(member.name), "."), event)


@action(PLAYERS)
def set_flair(tx: Transaction, flair: Mapping[str, str], *, player: str | None = None) -> None:
    """Name one's battle cry, item and so on, for narration to use. Empty text takes a piece away."""
    member = tx.subject(player)
    tx.change_member(member, flair=with_flair(member, flair))
    tx.summary = f"a change to {member.name}'s flair"
    tx.notices.append(f"{member.name}'s flair is saved.")


@action(GM_ONLY)
def change_invite(tx: Transaction) -> None:
    """Make a new invitation code, so that the old one lets nobody in."""
    tx.sql.execute("UPDATE rooms SET invite = ? WHERE id = ?", (new_invite(), tx.room.id))


def reissue(gm: Actor, name: str) -> str:
    """A new secret for a member who lost theirs, or never had one. The old one stops working."""
    return Actor(gm.room, _named(gm, name)).issue_secret()


@reading(GM_ONLY)
def _named(tx: Transaction, name: str) -> Member:
    return tx.people.named(name)


def _keep_a_gm(tx: Transaction, leaving: Member) -> None:
    others = [each for each in tx.people.all().values() if each.is_gm and each.id != leaving.id]
    if leaving.is_gm and all(each.removed for each in others):
        raise InputError(f"{quoted(leaving.name)} is the only GM. Make someone else a GM first.")


def see_in(tx: Transaction, member: Member, role: Role) -> None:
    tx.change_member(member, role=role.value, removed=False)
    if member.removed:
        tx.put(GONE, member.id, None)
        tx.put(CLAIMS, member.id, None)
    seating.follow_member(tx, member, plays=role is not Role.SPECTATOR)


def see_out(tx: Transaction, member: Member, how: str | None, **columns: object) -> None:
    _keep_a_gm(tx, member)
    tx.change_member(member, removed=True, **columns)
    tx.put(GONE, member.id, how)
    tx.put(CLAIMS, member.id, None)
    seating.follow_member(tx, member, plays=False)
