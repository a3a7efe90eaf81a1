"""Changing who is in a room. People come in by themselves through `Room.join`."""

from collections.abc import Mapping

from tablewright.kit import InputError, Tone, line, quoted
from tablewright.rooms import matches, seating
from tablewright.rooms.people import Member, Role, new_invite, with_flair
from tablewright.rooms.store import Actor
from tablewright.rooms.visit import ANYONE, GM_ONLY, PLAYERS, Visit, action, reading

ROLES = {Role.GM: "a GM", Role.PLAYER: "a player", Role.SPECTATOR: "a spectator"}


@reading(ANYONE)
def present(visit: Visit) -> list[Member]:
    return [member for member in visit.people.all().values() if not member.removed]


@action(GM_ONLY)
def add(visit: Visit, name: str, role: Role = Role.PLAYER) -> None:
    """Add a member, change a member's role, or bring back one who was removed, with their sheets."""
    member = visit.people.find(name)
    if member is None:
        member = visit.people.add(name, role)
        visit.people.update(member, removed=True)  # which is what undo goes back to
    if role is not Role.GM:
        _keep_a_gm(visit, member)
    if role is Role.SPECTATOR:
        _unseat(visit, member)
    visit.change_member(member, role=role.value, removed=False)
    visit.summary = f"the making of {member.name} {ROLES[role]}"
    visit.log("member", line(Tone.NAME(member.name), f" is {ROLES[role]}."), {"name": member.name})


@action(GM_ONLY)
def remove(visit: Visit, name: str) -> None:
    """Shut a member out. Their seat at a table falls vacant; in a game by post they are a no-show."""
    member = visit.people.named(name)
    _keep_a_gm(visit, member)
    _unseat(visit, member)
    visit.change_member(member, removed=True, secret_hash=None)
    visit.summary = f"the removal of {member.name}"
    visit.log("member", line(visit.name, " removes ", Tone.NAME(member.name), "."), {"name": member.name})


@action(PLAYERS)
def set_flair(visit: Visit, flair: Mapping[str, str], *, player: str | None = None) -> None:
    """Name one's battle cry, item and so on, for narration to use. Empty text takes a piece away."""
    member = visit.subject(player)
    visit.change_member(member, flair=with_flair(member, flair))
    visit.summary = f"a change to {member.name}'s flair"
    visit.notices.append(f"{member.name}'s flair is saved.")


@action(GM_ONLY)
def change_invite(visit: Visit) -> None:
    """Make a new invitation code, so that the old one lets nobody in."""
    visit.sql.execute("UPDATE rooms SET invite = ? WHERE id = ?", (new_invite(), visit.room.id))


def reissue(gm: Actor, name: str) -> str:
    """A new secret for a member who lost theirs, or never had one. The old one stops working."""
    return Actor(gm.room, _named(gm, name)).issue_secret()


@reading(GM_ONLY)
def _named(visit: Visit, name: str) -> Member:
    return visit.people.named(name)


def _keep_a_gm(visit: Visit, leaving: Member) -> None:
    others = [each for each in visit.people.all().values() if each.is_gm and each.id != leaving.id]
    if leaving.is_gm and all(each.removed for each in others):
        raise InputError(f"{quoted(leaving.name)} is the only GM. Make someone else a GM first.")


def _unseat(visit: Visit, member: Member) -> None:
    for match in matches.running(visit):
        if not match.is_check:
            loaded = matches.load(visit, match)
            if member.id in loaded.seat_of and not loaded.by_post:
                loaded.answers.put(visit, member.id, None)
                seating.vacate(visit, loaded, member)
