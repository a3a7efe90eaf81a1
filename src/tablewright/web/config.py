"""How a server was started, and the games that it offers."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated

from fastapi import Depends, Request

from tablewright.web.catalog import Catalog


@dataclass(frozen=True)
class Config(Catalog):
    db: Path | None = None
    key: str | None = None  # if set, it takes this to open a room, and this or a seat to simulate
    local_only: bool = True  # listening on this machine alone
    address: str | None = None  # where phones reach it, for invitations
    rate: int = 60  # requests a second from one address; a whole venue may share one

    def __reduce__(self) -> tuple[Callable[[], "Config"], tuple[()]]:
        """A worker process needs the games, and must not be handed the key."""
        return partial(
            Config, local_only=self.local_only, game_files=self.game_files, origins=self.as_run
        ), ()


async def _config(request: Request) -> Config:
    config: Config = request.app.state.config
    return config


Configured = Annotated[Config, Depends(_config)]
