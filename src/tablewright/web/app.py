"""Puts the web table together."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import APIRouter, FastAPI

from tablewright.lab.pondering import Ponderer
from tablewright.lab.processes import Workers
from tablewright.rooms import Store
from tablewright.web import api, filling, lab
from tablewright.web.api.declared import router_for
from tablewright.web.assets import serve_assets
from tablewright.web.config import Config
from tablewright.web.guard import Allowance, Guard
from tablewright.web.refusals import handle_errors
from tablewright.web.rooms import characters, declared, files, gm, joining, starting, table
from tablewright.web.rooms.hub import Hub
from tablewright.web.tools import routes as tools
from tablewright.web.workers import LONGEST, MOST_WAITING, PROCESSES

MOST_BOTS = 20
ROUTERS: list[APIRouter] = [
    table.router,
    starting.router,
    gm.router,
    joining.router,
    files.router,
    characters.router,
    declared.router,
    api.router,
    tools.router,
    lab.router,
    filling.router,
]


def create_app(config: Config) -> FastAPI:
    ponderer = Ponderer()
    hub = Hub(
        Store(config.db, resolver=config.game, most_bots=MOST_BOTS, thinking=ponderer.action, remote=True)
    )

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        asyncio.get_running_loop().set_default_executor(hub.threads)
        watch = asyncio.create_task(hub.keep_watch())
        yield
        watch.cancel()
        app.state.workers.close()
        ponderer.close()
        hub.threads.shutdown(cancel_futures=True)  # a thread that still had the database would leave its -wal
        hub.store.close()

    # FastAPI's own documentation pages load scripts from elsewhere, so they are off.
    app = FastAPI(
        title="Tablewright",
        version=version("tablewright"),
        openapi_url="/api/openapi.json",
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
    )
    app.state.config, app.state.hub, app.state.ponderer = config, hub, ponderer
    app.state.workers = Workers(PROCESSES, MOST_WAITING, LONGEST)
    app.state.openings = Allowance(config.rate / 60, config.rate)  # of new rooms
    app.state.guesses = Allowance(config.rate / 60, config.rate)  # at the key
    app.state.lab_pass = secrets.token_urlsafe()
    app.add_middleware(Guard, config=config)
    handle_errors(app)
    serve_assets(app, config.extensions)
    for router in (*ROUTERS, router_for(config.extensions)):
        app.include_router(router)
    return app
