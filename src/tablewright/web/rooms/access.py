"""Who is asking. A browser holds a cookie for each room, and a script sends the same secret as a bearer."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Annotated, Concatenate, ParamSpec, TypeVar

from fastapi import Depends, HTTPException, Path, Request
from fastapi.responses import JSONResponse, RedirectResponse, Response

from tablewright.kit.messages import label, worded
from tablewright.kit.notices import collect_notices
from tablewright.rooms import Actor, NotAllowed, Receipt, Store
from tablewright.web.rooms.hub import Hub

P = ParamSpec("P")
T = TypeVar("T")

COOKIE = "room-"
COOKIE_SECONDS = 365 * 24 * 3600
LARGEST_NUMBER = 2**62
STRANGER = "You have no seat in this room. Join with its code. If you had a seat, give the same name."

Id = Annotated[int, Path(ge=0, le=LARGEST_NUMBER)]


def hub_of(request: Request) -> Hub:
    hub: Hub = request.app.state.hub
    return hub


@dataclass(frozen=True)
class Seat:
    """A member's request. The rooms library checks their role in everything that is done through it."""

    request: Request
    actor: Actor
    secret: str = field(repr=False)

    @property
    def base(self) -> str:
        return f"/rooms/{self.actor.room.id}"

    async def read(self, reading: Callable[Concatenate[Actor, P], T], *args: P.args, **named: P.kwargs) -> T:
        return await asyncio.to_thread(reading, self.actor, *args, **named)

    async def act(
        self, action: Callable[Concatenate[Actor, P], Receipt], *args: P.args, **named: P.kwargs
    ) -> Receipt:
        """Do something once, however often it is sent with one key, and then tell the room."""
        actor = self.actor.once(self.request.headers.get("idempotency-key"))
        with collect_notices() as notices:
            receipt = await hub_of(self.request).promptly(partial(action, actor, *args, **named))
        self.tell_room()
        return replace(receipt, notices=tuple(dict.fromkeys([*notices, *receipt.notices])))

    async def submit(
        self, action: Callable[Concatenate[Actor, P], Receipt], *args: P.args, **named: P.kwargs
    ) -> Response:
        """`act` for a form. What changed reaches the page through its stream, and not in this reply."""
        receipt = await self.act(action, *args, **named)
        if "text/html" in self.request.headers.get("accept", ""):
            return RedirectResponse(self.base, 303)
        return JSONResponse({"notices": [worded(each, label) for each in receipt.notices]})

    def tell_room(self) -> None:
        hub_of(self.request).stir(self.actor.room.id)


def holder(store: Store, room: int, secret: str, absent: bool = False) -> Actor | None:
    """The member of this room whose secret it is. It is one look-up, so it may run on the event loop."""
    try:
        actor = store.authenticate(secret, absent=absent)
    except NotAllowed:
        return None
    return actor if actor.room.id == room else None


def seat_with(request: Request, room: int, secret: str, absent: bool = False) -> Seat:
    if actor := holder(hub_of(request).store, room, secret, absent):
        return Seat(request, actor, secret)
    raise HTTPException(401, STRANGER, {"WWW-Authenticate": "Bearer"})


def cookie(request: Request, room: int) -> str:
    return request.cookies.get(f"{COOKIE}{room}", "")


def seats_of(request: Request, absent: bool = False) -> list[Actor]:
    """All that a browser has cookies for, the newest room first."""
    store = hub_of(request).store
    numbers = [name.removeprefix(COOKIE) for name in request.cookies if name.startswith(COOKIE)]
    ids = sorted({int(each) for each in numbers if each.isdecimal() and len(each) < 19}, reverse=True)
    return [actor for id in ids if (actor := holder(store, id, cookie(request, id), absent))]


def with_cookie(response: Response, request: Request, room: int, secret: str) -> Response:
    # Lax, because a scanned code or a link in a chat must find the seat.
    secure = request.url.scheme == "https"
    response.set_cookie(
        f"{COOKIE}{room}", secret, COOKIE_SECONDS, secure=secure, httponly=True, samesite="lax"
    )
    return response


async def _seated(request: Request, room: Id) -> Seat:
    return seat_with(request, room, cookie(request, room))


Seated = Annotated[Seat, Depends(_seated)]


def only_gm(seat: Seat) -> Seat:
    """For the GM's pages, and for refusing work before it is done."""
    if not seat.actor.member.is_gm:
        raise NotAllowed("Only the GM can do that. Ask the GM.")
    return seat


async def _hosting(seat: Seated) -> Seat:
    return only_gm(seat)


Hosting = Annotated[Seat, Depends(_hosting)]
