"""The GM's forms for a Troll Battle by post."""

from fastapi import APIRouter, Response

from tablewright.rooms import battle
from tablewright.web.pages import page
from tablewright.web.rooms.access import Hosting
from tablewright.web.rooms.table import Number, Text

router = APIRouter(prefix="/rooms/{room}/troll", include_in_schema=False)


@router.get("/template")
async def template(seat: Hosting) -> Response:
    return page("screens/parts/troll-template.html", base=seat.base, text=await seat.read(battle.template))


@router.post("/template")
async def set_template(seat: Hosting, text: Text = "") -> Response:
    return await seat.submit(battle.set_template, text.replace("\r\n", "\n") or None)


@router.post("/reveal")
async def reveal(seat: Hosting, match: Number = None) -> Response:
    return await seat.submit(battle.reveal, match)
