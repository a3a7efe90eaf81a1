"""The JSON API. A member sends their secret as `Authorization: Bearer SECRET`."""

from fastapi import APIRouter

from tablewright.web.api import campaign, play, rooms, troll

router = APIRouter()
for part in (rooms, play, campaign, troll):
    router.include_router(part.router)
