"""Answers the quick tools' forms inside the browser. Nothing that this imports may need a server."""

import json
import pickle
import secrets
import time
from base64 import b64decode, b64encode
from collections import OrderedDict
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from tablewright.engine.runaway import IN_BROWSER, Watch
from tablewright.kit import InputError
from tablewright.kit.messages import label, worded
from tablewright.web.catalog import Catalog
from tablewright.web.pocket.addresses import relative
from tablewright.web.templating import TEMPLATES
from tablewright.web.tools import turns
from tablewright.web.tools.forecast import Forecast, forecast
from tablewright.web.tools.orders import Order, read_order

MOST_REMEMBERED = 50

if IN_BROWSER:
    time.thread_time = time.monotonic  # which Pyodide lacks, as it has one thread


@dataclass(frozen=True)
class _File:
    filename: str
    content: str  # in base 64

    async def read(self) -> bytes:
        return b64decode(self.content)


@dataclass(frozen=True)
class _Form:
    fields: list[tuple[str, Any]]

    def getlist(self, key: str) -> list[Any]:
        return [it if isinstance(it, str) else _File(**it) for name, it in self.fields if name == key]


class Pocket:
    def __init__(self, *game_files: str) -> None:
        self.catalog = Catalog(game_files=game_files)
        self.catalog.games()  # which loads their rules now, and not at the first roll
        self.waiting: dict[str, turns.Waiting] = {}  # by token: at most one of each game
        self.forecasts: OrderedDict[str, Forecast] = OrderedDict()

    async def reply(self, path: str, fields: str, games: str) -> str:
        """The status and body that the server would give for a form's `fields`, and then `games`, as JSON.

        `games` are those that wait on a question. The page keeps them, so that they outlast a reload.
        """
        with suppress(Exception):  # there are none, or they are of rules that have since been replaced
            self.waiting = self.waiting or pickle.loads(b64decode(games))
        status, body = await self._respond(path, _Form(json.loads(fields)))
        return json.dumps([status, body, b64encode(pickle.dumps(self.waiting)).decode()])

    async def _respond(self, path: str, form: _Form) -> tuple[int, str]:
        *route, name = path.strip("/").split("/")
        if route == ["tools", "turns"] and name not in self.waiting:
            return 410, json.dumps({"error": turns.GONE})
        try:
            with Watch():
                return 200, relative(await self._answer(route, name, form))
        except InputError as error:
            message = worded(error, label)
        except ImportError as error:
            message = f"The pocket app lacks {error.name}, which that needs. For a spreadsheet, try CSV."
        return 400, json.dumps({"error": message})

    async def _answer(self, route: list[str], name: str, form: _Form) -> str:
        if route == ["tools", "turns"]:
            asked = self.waiting[name]
            place = sum(set(map(int, form.getlist("option"))))
            return self._shown(asked.game, *turns.answer(self.catalog, asked, place))
        game, order = self.catalog.game(name), await read_order(self.catalog, name, form)
        if route == ["odds"]:
            facts = {"forecast": self._forecast(order), "game": name, "made_with": order.in_words(game)}
            return TEMPLATES.get_template("tools/odds.html").render(facts)
        turn, waiting = turns.begin(self.catalog, order)
        known = self.forecasts.get(repr(order))  # a result never waits for its odds
        likelihood = known.likelihoods.get(turn.measures.get(game.headline, -(2**63)), "") if known else ""
        return self._shown(name, turn, waiting, likelihood)

    def _forecast(self, order: Order) -> Forecast:
        found = self.forecasts.pop(repr(order), None) or forecast(self.catalog, order)
        assert found
        self.forecasts[repr(order)] = found
        if len(self.forecasts) > MOST_REMEMBERED:
            self.forecasts.popitem(last=False)
        return found

    def _shown(self, name: str, turn: turns.Turn, waiting: turns.Waiting | None, likelihood: str = "") -> str:
        token = secrets.token_urlsafe()
        self.waiting = {key: it for key, it in self.waiting.items() if it.game != name}
        if waiting:
            self.waiting[token] = waiting
        return turns.as_html(self.catalog.game(name), turn, token, likelihood)
