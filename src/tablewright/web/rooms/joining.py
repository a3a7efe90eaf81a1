"""The ways into a room: opening it, joining it, and taking a seat back."""

import asyncio
import re
from contextlib import suppress

from fastapi import APIRouter, Request
from fastapi.responses import RedirectResponse, Response

from tablewright.kit import InputError
from tablewright.rooms import NotAllowed, NotFound, Role, Room, archive, new_secret, seats
from tablewright.web.pages import page
from tablewright.web.rooms import invitations
from tablewright.web.rooms.access import Id, cookie, holder, hub_of, seats_of, with_cookie
from tablewright.web.rooms.files import Uploaded, needed
from tablewright.web.rooms.table import Text, absence

router = APIRouter(include_in_schema=False)

CODE = re.compile(r"\b[A-Z2-9]{5}[ -]?[A-Z2-9]{5}\b")  # as it stands in a message


def _enter(request: Request, room: int, secret: str) -> Response:
    hub_of(request).stir(room)
    return with_cookie(RedirectResponse(f"/rooms/{room}", 303), request, room, secret)


@router.get("/rooms")
def my_rooms(request: Request) -> Response:
    mine = seats_of(request, absent=True)
    return page("room/mine.html", seats=mine, needs_key=bool(request.app.state.config.key))


@router.post("/rooms")
async def open_room(request: Request, name: Text = "", gm: Text = "", key: Text = "") -> Response:
    room, secret = await invitations.open_room(request, key, lambda it: it.create(name, gm.strip() or "GM"))
    return _enter(request, room.id, secret)


@router.post("/restore")
async def restore_room(request: Request, upload: Uploaded, name: Text = "", key: Text = "") -> Response:
    content = needed(upload).data
    room, secret = await invitations.open_room(request, key, lambda it: archive.restore(it, content, name))
    return _enter(request, room.id, secret)


@router.get("/join")
@router.get("/join/{code}")
def door(request: Request, code: str = "") -> Response:
    """It takes a code, or any text that holds an invitation or a seat's link."""
    if not code.strip():
        return page("room/code.html", code="", error="")
    if link := re.search(r"(?i:/join/)([\w-]+)|(/rooms/\d+(?:/seat/[\w-]+)?)", code):
        return RedirectResponse(link[2] or f"/join/{link[1]}", 303)
    try:
        room = hub_of(request).store.invited([code, *CODE.findall(code)][-1])
    except NotFound as error:
        return page("room/code.html", 404, code=code, error=str(error))
    if holder(room.store, room.id, cookie(request, room.id)):
        return RedirectResponse(f"/rooms/{room.id}", 303)
    if left := holder(room.store, room.id, cookie(request, room.id), absent=True):
        return _form(room, 200, **absence(left))
    # The secret is handed out before the name is sent, so that sending it twice makes one member.
    return with_cookie(_form(room), request, room.id, new_secret())


def _form(room: Room, status: int = 200, /, **more: object) -> Response:
    unused = seats.unused(room.onlooker())
    return page("room/join.html", status, room=room, unused=unused, **{"name": "", "error": "", **more})


@router.post("/join/{code}")
async def join(request: Request, code: str, name: Text = "", watch: Text = "", claim: Text = "") -> Response:
    room = hub_of(request).store.invited(code)
    secret = cookie(request, room.id) or new_secret()
    if holder(room.store, room.id, secret):
        return _enter(request, room.id, secret)
    secret = new_secret() if holder(room.store, room.id, secret, absent=True) else secret
    try:
        if claim:
            await asyncio.to_thread(seats.knock, room, claim, secret)
        else:
            await asyncio.to_thread(room.join, name, Role.SPECTATOR if watch else Role.PLAYER, secret=secret)
    except InputError as error:
        if not holder(room.store, room.id, secret):
            with suppress(InputError):
                return _form(room, name=name, free=seats.free_seat(room.onlooker(), name))
            return _form(room, 400, name=name, error=str(error))
    return _enter(request, room.id, secret)


@router.get("/rooms/{room}/seat/{code}")
@router.post("/rooms/{room}/seat/{code}")
async def take_seat(request: Request, room: Id, code: str) -> Response:
    """Only the button uses the link up, since chat apps fetch links to preview them."""
    seated = holder(hub_of(request).store, room, cookie(request, room), absent=True)
    try:
        owner = invitations.claimant(request, room, code)
    except NotAllowed as error:
        if seated:
            return RedirectResponse(f"/rooms/{room}", 303)
        return page("room/code.html", 403, code="", error=f"{error} Or join with the room's code.")
    if request.method == "GET":
        return page("room/claim.html", actor=owner)
    if seated and seated.member.is_gm and not seated.member.removed and not owner.member.is_gm:
        raise InputError(
            f"This browser would lose the GM's seat. Open the link on {owner.member.name}'s device."
        )
    return _enter(request, room, await invitations.claim(request, room, code))
