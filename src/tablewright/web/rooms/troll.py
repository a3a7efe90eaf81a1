"""The GM's forms for a Troll Battle by post."""

from pathlib import Path

from fastapi import APIRouter, Response

from tablewright.rooms import Actor, Store, battle, log, prospects, views
from tablewright.web.pages import page
from tablewright.web.rooms.access import Hosting, Seat
from tablewright.web.rooms.table import Number, Text
from tablewright.web.workers import Workers, Working

router = APIRouter(prefix="/rooms/{room}/troll", include_in_schema=False)

MOST_PAST = 5


@router.get("/template")
async def template(seat: Hosting) -> Response:
    return page("screens/parts/troll-template.html", base=seat.base, text=await seat.read(battle.template))


@router.post("/template")
async def set_template(seat: Hosting, text: Text = "") -> Response:
    return await seat.submit(battle.set_template, text.replace("\r\n", "\n") or None)


@router.post("/reveal")
async def reveal(seat: Hosting, match: Number = None) -> Response:
    return await seat.submit(battle.reveal, match)


@router.get("/past")
async def past(seat: Hosting) -> Response:
    return page("screens/parts/troll-past.html", base=seat.base, battles=await seat.read(_finished))


def _finished(gm: Actor) -> list[battle.Posts]:
    """The last battles, latest first. The next check takes a finished one off the table."""
    announced = log.latest(gm, 2 * MOST_PAST, kind="announcement", standing=True)
    ids = sorted({each.match for each in announced if each.match}, reverse=True)[:MOST_PAST]
    return [battle.posts(gm, id) for id in ids if (game := views.game(gm, id)) and game.over]


@router.post("/odds")
async def odds(seat: Hosting, workers: Working, match: Number = None) -> Response:
    found = await party_odds(seat, workers, match)
    return page("screens/parts/troll-odds.html", base=seat.base, match=match, found=found)


async def party_odds(seat: Seat, workers: Workers, match: int | None) -> prospects.Prospects:
    room = seat.actor.room
    return await workers.run(_estimate, room.store.database.path, room.id, match)


def _estimate(db: Path, room: int, match: int | None) -> prospects.Prospects:
    with Store(db) as store:
        return prospects.estimate(store.by_id(room).gm(), match)


@router.post("/fair")
async def make_fair(seat: Hosting, match: Number = None) -> Response:
    return await seat.submit(battle.make_fair, match)
