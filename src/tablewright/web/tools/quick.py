"""The quick tools: a page for each game, and the moves made on it."""

import asyncio
import secrets
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Request
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile
from starlette.responses import HTMLResponse

from tablewright.engine.catalog import AnyGame
from tablewright.engine.thinkers import thinks
from tablewright.kit import InputError
from tablewright.lab.pondering import Ponderer
from tablewright.lab.processes import Workers
from tablewright.web.admission import admit, is_admitted
from tablewright.web.config import Configured
from tablewright.web.forms import fields_for
from tablewright.web.pages import own_page, page
from tablewright.web.tools import turns
from tablewright.web.tools.odds import foresee
from tablewright.web.tools.orders import read_order
from tablewright.web.tools.systems import System
from tablewright.web.tools.turns import GONE, Turn, Waiting
from tablewright.web.workers import Pondering, Working

MOST_WAITING = 500
PATIENCE = 0.3  # seconds that a result waits to be told how likely it was

router = APIRouter()
# By a token that is good for one answer, so that nobody can try a question twice and keep the better card.
_waiting: OrderedDict[str, Waiting] = OrderedDict()


@router.get("/tools/{name}")
def tool(name: str, config: Configured) -> HTMLResponse:
    game = config.game(name)
    system, shown = System.of(config, game.extension), game.extension.tool(name)
    required = {setting for setting, field in fields_for(game.settings).items() if field.setting.required}
    example = {setting: value for setting, value in game.examples[0].items() if setting in required}
    fields = fields_for(game.settings, {**example, **shown.opening})
    return own_page(
        game.extension,
        [f"tool-{name}.html", "tool.html"],
        "tools/any.html",
        game=game,
        system=system,
        tool=shown,
        fields=fields,
        bots=config.bots(game),
    )


@router.post("/tools/{name}")
async def play(
    name: str, request: Request, config: Configured, workers: Working, ponderer: Pondering
) -> HTMLResponse:
    game, form = config.game(name), await request.form()
    order = await read_order(config, name, form)
    light = bool(game.headline) and not any(isinstance(each, UploadFile) for _, each in form.multi_items())
    if not light:
        await admit(request)
    turn, waiting = await _move(workers, ponderer, light or order.thinks(game), turns.begin, config, order)
    likelihood = ""
    if game.headline in turn.measures and is_admitted(request):
        with suppress(TimeoutError, InputError):  # The check stands without it.
            odds = await asyncio.wait_for(foresee(config, workers, order, may_simulate=False), PATIENCE)
            likelihood = odds.likelihoods.get(turn.measures[game.headline], "") if odds else ""
    return _shown(game, turn, waiting, likelihood)


@router.post("/tools/turns/{token}")
async def answer(
    token: str,
    config: Configured,
    workers: Working,
    ponderer: Pondering,
    option: Annotated[list[int], Form()],
) -> HTMLResponse:
    if not (waiting := _waiting.pop(token, None)):
        raise HTTPException(410, GONE)
    light = bool(config.game(waiting.game).headline) or thinks(waiting.bots.values())
    try:
        turn, following = await _move(
            workers, ponderer, light, turns.answer, config, waiting, sum(set(option))
        )
    except InputError:
        _waiting[token] = waiting
        raise
    return _shown(config.game(waiting.game), turn, following)


@router.post("/tools/turns/{token}/hint")
def hint(token: str, config: Configured, ponderer: Pondering) -> HTMLResponse:
    if not (waiting := _waiting.get(token)):
        raise HTTPException(410, GONE)
    return page("hint.html", hint=ponderer.run(partial(turns.hint, config, waiting)))


async def _move(
    workers: Workers,
    ponderer: Ponderer,
    light: bool,
    move: Callable[..., tuple[Turn, Waiting | None]],
    *facts: object,
) -> tuple[Turn, Waiting | None]:
    """A check or a search never queues behind odds; a whole game never holds up a table."""
    return await (
        run_in_threadpool(ponderer.run, partial(move, *facts)) if light else workers.run(move, *facts)
    )


def _shown(game: AnyGame, turn: Turn, waiting: Waiting | None, likelihood: str = "") -> HTMLResponse:
    token = secrets.token_urlsafe()
    if waiting:
        _waiting[token] = waiting
        if len(_waiting) > MOST_WAITING:
            _waiting.popitem(last=False)
    return HTMLResponse(turns.as_html(game, turn, token, likelihood))
