"""Leaving a room, coming back, and asking for a seat that nobody uses. A *seat* here is a member's place."""

import re
from dataclasses import dataclass
from itertools import count

from tablewright.kit import InputError, Tone, line, listed, quoted
from tablewright.kit.extension import Audience, Member, NotFound, Role
from tablewright.kit.unicode import LONGEST_NAME
from tablewright.rooms.membership import members
from tablewright.rooms.membership.members import CLAIMS
from tablewright.rooms.membership.people import new_secret
from tablewright.rooms.store import Room
from tablewright.rooms.transaction import (
    ABSENT,
    ANYONE,
    GM_ONLY,
    Receipt,
    Transaction,
    action,
    in_common,
    reading,
)

MOST_CLAIMS = 500
STAND_IN = re.compile(r" \(asking( \d+)?\)$")  # how `knock` names a stranger


@dataclass(frozen=True)
class Claim:
    asker: str
    seat: str
    as_gm: bool


@dataclass(frozen=True)
class Door:
    """Who is not yet at the table."""

    claims: tuple[Claim, ...] = ()  # for a player, their own
    unused: tuple[str, ...] = ()  # for the GM: members who have no way in
    gone: tuple[str, ...] = ()  # for the GM: those who have left or been removed


def door(tx: Transaction) -> Door:
    whole = _door(tx)
    if tx.member.is_gm or not whole.claims:
        return whole
    return Door(tuple(it for it in whole.claims if it.asker == tx.member.name))


@in_common
def _door(tx: Transaction) -> Door:
    everyone = tx.people.all()
    pairs = [(everyone.get(asker), everyone.get(seat)) for asker, seat in tx.items(CLAIMS)]
    claims = tuple(
        Claim(asker.name, seat.name, seat.is_gm and not seat.removed)
        for asker, seat in pairs
        if asker and seat
    )
    if not tx.member.is_gm:
        return Door(claims)
    gone = (
        it.name
        for it in everyone.values()
        if it.removed and tx.get(members.GONE, it.id) in (None, members.LEFT)
    )
    return Door(claims, tuple(_unused(tx)), tuple(gone))


def _unused(tx: Transaction) -> list[str]:
    taken = tx.people.signed_in()
    return [it.name for it in tx.people.all().values() if it.id not in taken and not (it.removed or it.is_gm)]


unused = reading(ANYONE)(_unused)


def _free_seat(tx: Transaction, name: str) -> Member:
    seat = tx.people.find(name) or tx.people.named(name)
    if not seat.removed and seat.id in tx.people.signed_in():
        raise InputError(
            f"Someone is signed in as {quoted(seat.name)}. If that is you, ask the GM to give your seat back."
        )
    return seat


free_seat = reading(ANYONE)(_free_seat)


def knock(room: Room, name: str, secret: str = "") -> Receipt:
    """Let a stranger ask for a seat. They watch under a name of their own until the GM answers."""
    seat = free_seat(room.onlooker(), name)
    _check_room(room.onlooker())
    taken = {member.name for member in members.everyone(room.onlooker())}
    names = (f"{seat.name[: LONGEST_NAME - 16]} (asking{f' {n}' * (n > 1)})" for n in count(1))
    guest = room.join(
        next(it for it in names if it not in taken), Role.SPECTATOR, secret=secret or new_secret()
    )
    return claim(guest, seat.name)


def _room_for_a_claim(tx: Transaction) -> None:
    if len(list(tx.items(CLAIMS))) >= MOST_CLAIMS:
        raise InputError(f"{MOST_CLAIMS} people are already waiting for the GM's answer. Ask again later.")


_check_room = reading(ANYONE)(_room_for_a_claim)


@action(ANYONE)
def claim(tx: Transaction, name: str) -> None:
    """Ask to be the member of that name: one from a roster or a restored room, or one who has gone."""
    if tx.member.is_gm:
        raise InputError("A GM cannot change seats. Make someone else a GM, and step down first.")
    if (seat := _free_seat(tx, name)) == tx.member:
        raise InputError("That seat is yours already.")
    _ask(tx, seat)


def _ask(tx: Transaction, seat: Member) -> None:
    if tx.get(CLAIMS, tx.member.id) != seat.id:
        _room_for_a_claim(tx)
        tx.put(CLAIMS, tx.member.id, seat.id)
        tx.summary = f"the request for {seat.name}'s seat"
        wish = line("to come back") if seat == tx.member else line("for ", Tone.NAME(seat.name), "'s seat")
        tx.log("claim", line(tx.name, " asks ", wish, "."), {"seat": seat.name}, Audience.GM, tx.member.id)
    tx.notices.append("The GM has been asked.")


@action(GM_ONLY)
def approve(tx: Transaction, name: str | None = None) -> None:
    """Give the seat to whoever asked, with their phone or chat account. `name` is theirs, or the seat's."""
    asker, seat = _claim_of(tx, name)
    _free_seat(tx, seat.name)
    tx.put(CLAIMS, asker.id, None)
    for rival in [tx.people.get(id) for id, wanted in tx.items(CLAIMS) if wanted == seat.id]:
        if rival:
            _turn_down(tx, rival)
    if asker != seat:
        ways_in = tx.people.columns(asker.id, ("secret_hash", "links"))
        members.see_out(tx, asker, members.MOVED, secret_hash=None, links=[])
        tx.change_member(seat, **ways_in)
    if seat.removed:
        members.see_in(tx, seat, _returning_role(seat))
    tx.summary = f"the giving of {seat.name}'s seat"
    tx.log("member", line(Tone.NAME(seat.name), " is at the table."), {"name": seat.name})


@action(GM_ONLY)
def refuse(tx: Transaction, name: str | None = None) -> None:
    asker, seat = _claim_of(tx, name)
    _turn_down(tx, asker)
    tx.summary = f"the refusal of {seat.name}'s seat"
    words = line(tx.name, " does not give ", Tone.NAME(seat.name), "'s seat to ", Tone.NAME(asker.name), ".")
    tx.log("claim", words, {"seat": seat.name}, Audience.GM, asker.id)


def _turn_down(tx: Transaction, asker: Member) -> None:
    """A stranger came only for that seat, and is then free to join under a name of their own."""
    tx.put(CLAIMS, asker.id, None)
    if asker.role is Role.SPECTATOR and STAND_IN.search(asker.name):
        members.see_out(tx, asker, members.REFUSED)


def _claim_of(tx: Transaction, name: str | None) -> tuple[Member, Member]:
    everyone, named = tx.people.all(), tx.people.find(name) if name else None
    pairs = [(everyone[a], everyone[b]) for a, b in tx.items(CLAIMS) if a in everyone and b in everyone]
    found = [it for it in pairs if it[0] == named] or [it for it in pairs if not name or it[1] == named]
    if not found:
        raise NotFound(f"Nobody is waiting for a seat{f' as {quoted(name)}' if name else ''}.")
    if len(found) > 1:
        raise InputError(f"Say which you mean: {listed(quoted(asker.name) for asker, _ in found)}.")
    return found[0]


@action(ANYONE)
def leave(tx: Transaction) -> None:
    """Go, and keep one's sheets and the right to come back."""
    members.see_out(tx, tx.member, members.LEFT)
    tx.summary = f"{tx.member.name}'s leaving"
    tx.log("member", line(tx.name, " leaves the room."), {"name": tx.member.name, "gm": tx.member.is_gm})


@action(ABSENT)
def come_back(tx: Transaction) -> None:
    """Return at once after leaving. One who was removed asks the GM."""
    if not tx.member.removed:
        raise InputError("You are in the room already.")
    if tx.get(members.GONE, tx.member.id) != members.LEFT:
        _ask(tx, tx.member)
        return
    members.see_in(tx, tx.member, _returning_role(tx.member))
    tx.summary = f"{tx.member.name}'s return"
    tx.log("member", line(tx.name, " comes back."), {"name": tx.member.name})


@reading(ABSENT)
def why_absent(tx: Transaction) -> str:
    """For one who has gone: `left`, `refused`, `removed`, or `asking` to come back."""
    return "asking" if tx.get(CLAIMS, tx.member.id) else tx.get(members.GONE, tx.member.id) or "removed"


def _returning_role(member: Member) -> Role:
    """Only a GM makes a GM."""
    return Role.PLAYER if member.is_gm else member.role
