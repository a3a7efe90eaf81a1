"""Runs the app until it is told to stop."""

import asyncio
import gc
import socket
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import fields
from functools import partial
from typing import Any

import h11
import uvicorn
from fastapi import FastAPI
from uvicorn.protocols.http.h11_impl import H11Protocol

from tablewright.web.app import create_app
from tablewright.web.config import Config
from tablewright.web.processes import LONGEST_MESSAGE, FirstShare, Share, usable_processes

GRACE_SECONDS = 3
RETRY_SECONDS = 0.1
TICKS_TO_COLLECT = 600  # a minute


class _Connection(H11Protocol):
    unread = b""  # what another process took from the socket before it passed it here

    def __init__(self, share: Share, *args: Any, **named: Any) -> None:
        super().__init__(*args, **named)
        self._share = share

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        transport.max_size = LONGEST_MESSAGE  # of one read, so that any request can be passed on
        if self._share.is_closed:  # too late for uvicorn to close it, and yet it would wait for it
            transport.close()
        elif self.unread:  # next, by when the transport is reading and can be paused
            self.loop.call_soon(self.data_received, self.unread)

    def data_received(self, data: bytes) -> None:
        is_idle = self.conn.their_state is h11.IDLE and not self.conn.trailing_data[0]
        is_idle = is_idle and len(data) <= LONGEST_MESSAGE and not self.transport.get_write_buffer_size()
        try:
            is_passed = is_idle and self._share.pass_on(
                self.transport.get_extra_info("socket").fileno(), data
            )
        except BlockingIOError:  # to answer it here would split its room between two processes
            self.transport.pause_reading()
            self.loop.call_later(RETRY_SECONDS, self._retry, data)
            return
        if is_passed:
            self.transport.close()
        else:
            super().data_received(data)

    def _retry(self, data: bytes) -> None:
        if not self.transport.is_closing():
            self.transport.resume_reading()
            self.data_received(data)


class _Server(uvicorn.Server):
    def __init__(self, app: FastAPI, share: Share, proxies: Sequence[str]) -> None:
        connection: Any = partial(_Connection, share)
        # There is no access log, because an address can hold an invitation or a seat's one-time code.
        super().__init__(uvicorn.Config(
            app, log_level="warning", access_log=False, server_header=False, ws="none", http=connection,
            loop="asyncio", timeout_keep_alive=30, timeout_graceful_shutdown=GRACE_SECONDS,
            forwarded_allow_ips=["127.0.0.1", "::1", *proxies] if proxies else None,
        ))  # fmt: skip
        self._app, self._share = app, share
        self._adopting: set[asyncio.Task[Any]] = set()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        gc.collect()
        gc.freeze()  # or each full collection would walk every imported module while the tables wait
        gc.set_threshold(500_000)  # an action leaves next to no cycles, so `on_tick` is nearly always enough
        self._share.listen(self._adopt, stop=partial(setattr, self, "should_exit", True))

    async def on_tick(self, counter: int) -> bool:
        if counter % TICKS_TO_COLLECT == TICKS_TO_COLLECT - 1:
            gc.collect()
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn waits for every reply to end. A stream never would, and a search or odds might take minutes.
        for each in (self._app.state.hub, self._app.state.ponderer, self._app.state.workers):
            each.close()
        await self._share.close()  # first, since the last to close the database empties its -wal
        await super().shutdown(sockets)

    def _adopt(self, passed: socket.socket, request: bytes) -> None:
        connection = _Connection(self._share, self.config, self.server_state, self.lifespan.state)
        connection.unread = request
        task = asyncio.create_task(connection.loop.connect_accepted_socket(lambda: connection, passed))
        self._adopting.add(task)
        task.add_done_callback(self._adopting.discard)


def run(app: FastAPI, listener: socket.socket, proxies: Sequence[str] = ()) -> None:
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # asyncio does so only for its own sockets
    # Field by field, since a `Config` that is pickled loses its key and its database.
    config = {each.name: getattr(app.state.config, each.name) for each in fields(Config)}
    config["origins"] = app.state.config.as_run
    share = FirstShare(usable_processes(), app.state.hub.open_rooms, partial(_run_share, config, proxies))
    with suppress(KeyboardInterrupt):
        _Server(app, share, proxies).run([listener])


def _run_share(config: dict[str, Any], proxies: Sequence[str], share: Share) -> None:
    _Server(create_app(Config(**config)), share, proxies).run([])
