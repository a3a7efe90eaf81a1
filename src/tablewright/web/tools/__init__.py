"""All that needs no room: the home page, the quick tools, odds, and their JSON API."""

from fastapi import APIRouter

from tablewright.web.tools import odds

router = APIRouter()
router.include_router(odds.router, include_in_schema=False)
