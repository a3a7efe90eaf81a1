"""Puts the web table together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import APIRouter, FastAPI
from fastapi.staticfiles import StaticFiles

from tablewright.web import tools
from tablewright.web.config import Config
from tablewright.web.guard import Guard
from tablewright.web.refusals import handle_errors
from tablewright.web.workers import Workers

ROUTERS: list[APIRouter] = [tools.router]


def create_app(config: Config) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        yield
        app.state.workers.close()

    # FastAPI's own documentation pages load scripts from elsewhere, so they are off.
    app = FastAPI(
        title="Tablewright",
        version=version("tablewright"),
        openapi_url="/api/openapi.json",
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
    )
    app.state.config, app.state.workers = config, Workers()
    app.add_middleware(Guard, config=config)
    handle_errors(app)
    app.mount("/static", StaticFiles(packages=[("tablewright.web", "static")]))
    for router in ROUTERS:
        app.include_router(router)
    return app
