"""The lab's pages."""

from typing import Literal

from fastapi import APIRouter, Request
from starlette.responses import Response

from tablewright.kit import InputError
from tablewright.kit.settings import declared
from tablewright.web.config import Configured
from tablewright.web.forms import fields_for
from tablewright.web.lab.dials import dials, filling, goal_measures, read_task
from tablewright.web.lab.jobs import Lab
from tablewright.web.lab.tasks import Task
from tablewright.web.pages import TEMPLATES, page
from tablewright.web.tools.orders import read_order

router = APIRouter(prefix="/lab")
TEMPLATES.filters.update(filling=filling)

FAIR_SECONDS = 40

Tool = Literal["sweep", "tune", "report"]


@router.get("")
def lab_home(config: Configured) -> Response:
    return page("lab/home.html", games=config.games())


@router.get("/jobs/{id}")
async def job_page(id: str, lab: Lab, config: Configured, part: bool = False) -> Response:
    job = lab[id]
    return page("lab/job.html" if part else "lab/job-page.html", job=job, game=config.game(job.game))


@router.post("/fair/{name}")
async def fair_game(name: str, request: Request, config: Configured, lab: Lab) -> Response:
    """Takes any form of a game's settings, and gives a button that fills in fair ones."""
    async with request.form() as form:
        order = await read_order(config, name, form)
    job = await lab.start(Task("fair", order), FAIR_SECONDS)
    await job.until(lambda job: job.news.over)
    if job.news.outcome is None:
        raise InputError(job.news.words)
    return page("lab/fair.html", 200, game=config.game(name), **job.news.outcome.facts)


@router.get("/{tool}/{name}")
def tool_page(tool: Tool, name: str, config: Configured, lab: Lab, job: str = "") -> Response:
    game = config.game(name)
    needed = {name: value for name, value in game.examples[0].items() if _needed(game.settings, name)}
    fields = fields_for(game.settings, needed)
    return page(
        "lab/tool.html", tool=tool, game=game, fields=fields, dials=dials(game), aims=goal_measures(game),
        job=lab.get(job),
    )  # fmt: skip


@router.post("/{tool}/{name}")
async def start_job(tool: Tool, name: str, request: Request, config: Configured, lab: Lab) -> Response:
    async with request.form() as form:
        task = await read_task(config, tool, name, form)
    return page("lab/job.html", job=await lab.start(task), game=config.game(name))


def _needed(settings: type, name: str) -> bool:
    return declared(settings)[name.replace("_", "-")].required
