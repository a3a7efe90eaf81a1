"""All that needs no room: the home page, the quick tools, odds, and their JSON API."""

from fastapi import APIRouter

from tablewright.web.tools import home, json_api, odds, quick

router = APIRouter()
router.include_router(json_api.router)
for pages in (home, odds, quick):
    router.include_router(pages.router, include_in_schema=False)
