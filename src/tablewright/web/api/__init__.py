"""The JSON API. A member sends their secret as `Authorization: Bearer SECRET`."""

from fastapi import APIRouter

from tablewright.web.api import campaign, play, rooms

router = APIRouter()
for part in (rooms, play, campaign):
    router.include_router(part.router)
