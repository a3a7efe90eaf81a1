"""A room's page, its stream, and what anyone at the table may do."""

from typing import Annotated

from fastapi import APIRouter, Form, Query, Request
from fastapi.responses import HTMLResponse, Response, StreamingResponse
from markupsafe import Markup
from starlette.background import BackgroundTask

from tablewright.kit import InputError
from tablewright.kit.extension import Action, Extension, FrontEnd
from tablewright.rooms import Actor, commands, play, seats, undo, views
from tablewright.rooms.membership.people import hashed
from tablewright.web.config import Config, Configured
from tablewright.web.pages import page
from tablewright.web.rooms import fragments
from tablewright.web.rooms.access import (
    LARGEST_NUMBER,
    STRANGER,
    Id,
    Seat,
    Seated,
    cookie,
    holder,
    hub_of,
    with_cookie,
)
from tablewright.web.rooms.filters import screen_assets
from tablewright.web.rooms.hub import News, Watcher
from tablewright.web.tools.systems import shelf

router = APIRouter(prefix="/rooms/{room}", include_in_schema=False)

MOST_ITEMS = 60

Text = Annotated[str, Form()]
Number = Annotated[int | None, Form(ge=0, le=LARGEST_NUMBER)]


@router.get("")
async def room_page(request: Request, room: Id, config: Configured) -> Response:
    hub, secret = hub_of(request), cookie(request, room)
    actor = holder(hub.store, room, secret)
    if actor is None:
        left = holder(hub.store, room, secret, absent=True)
        return page("room/code.html", 401, code="", error="" if left else STRANGER, **absence(left))
    here = hub.here(room) | {actor.member.id}
    drawn = await Seat(request, actor, secret).read(_draw, config, here)
    return with_cookie(drawn, request, room, secret)  # a seat that is used never expires


def absence(left: Actor | None) -> dict[str, object]:
    """For `left.html`."""
    return {"left": left, "why": seats.why_absent(left)} if left else {}


def _draw(actor: Actor, config: Config, here: frozenset[int]) -> Response:
    with actor.room.store.database.moment():
        room, log = views.room(actor), fragments.log_page(actor)
        regions = commands.ask(actor, fragments.regions, here)
    checks = [game for system in shelf(config) for game in system.games if game.headline]
    return page(
        "room/page.html",
        base=f"/rooms/{actor.room.id}",
        room=room,
        me=room.me,
        regions={name: Markup(html) for name, html in regions.items()},
        log=Markup(log),
        checks=sorted(checks, key=lambda game: game.characters is not None),  # plain dice first
        extensions=config.extensions,
        games=config.games(),
        actions=_actions(actor, config),
        assets=screen_assets(),
    )


def _actions(actor: Actor, config: Config) -> dict[Extension, list[Action]]:
    """Those that the member may use. One that is for the web alone only feeds a template or a script."""
    found: dict[Extension, list[Action]] = {}
    for extension, action in commands.offered(config.extensions):
        if (
            FrontEnd.WEB in action.only
            and len(action.only) > 1
            and action.listed
            and commands.allows(actor, action)
        ):
            found.setdefault(extension, []).append(action)
    return found


@router.get("/events")
async def events(seat: Seated) -> Response:
    return event_stream(seat, fragments.page_news)


def event_stream(seat: Seat, news: News) -> Response:
    hub = hub_of(seat.request)
    hub.admit(seat.actor)
    stream = hub.stream(Watcher(seat.actor, hashed(seat.secret), news))

    async def hang_up() -> None:
        await stream.aclose()

    unbuffered = {"X-Accel-Buffering": "no"}
    return StreamingResponse(stream, 200, unbuffered, "text/event-stream", BackgroundTask(hang_up))


@router.get("/log")
async def earlier(
    seat: Seated, before: Annotated[int | None, Query(ge=0, le=LARGEST_NUMBER)] = None
) -> Response:
    return HTMLResponse(await seat.read(fragments.log_page, before))


@router.get("/undo")
async def history(seat: Seated) -> Response:
    standing, undone = await seat.read(undo.history, 30), await seat.read(undo.history, 3, undone=True)
    return page("room/undo.html", base=seat.base, standing=standing, undone=undone)


@router.post("/answer")
async def answer(
    seat: Seated,
    token: Text,
    option: Number = None,
    choice: Text = "",
    item: Annotated[list[int] | None, Form(max_length=MOST_ITEMS)] = None,
    player: Text = "",
) -> Response:
    """One of three: an `option`'s id, a typed `choice`, or each `item` picked, on top of `option` 0."""
    if option is None and not choice.strip():
        raise InputError("Choose an option.")
    if not all(0 <= place < MOST_ITEMS for place in item or ()):
        raise InputError("That item is not on offer.")
    chosen = choice if option is None else option | sum({1 << place for place in item or ()})
    return await seat.submit(play.answer, chosen, token=token, player=player or None)
