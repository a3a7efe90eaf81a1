"""The balance lab in a browser: sweeps, tuning and reports as background jobs, and their JSON API."""

from fastapi import APIRouter

from tablewright.web.lab import json_api, routes
from tablewright.web.lab.jobs import running_jobs

router = APIRouter(lifespan=running_jobs)
router.include_router(json_api.router)
router.include_router(routes.router, include_in_schema=False)
