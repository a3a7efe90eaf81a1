"""The games that a server or a pocket app offers."""

from dataclasses import dataclass
from functools import cached_property

from tablewright.engine.catalog import (
    AnyGame,
    Origin,
    extensions_of,
    find_game,
    game_from,
    game_names,
    installed_game,
    installed_games,
    origin_of,
)
from tablewright.engine.lineups import bots_of
from tablewright.kit import unknown
from tablewright.kit.extension import Extension


@dataclass(frozen=True, kw_only=True)
class Catalog:
    game_files: tuple[str, ...] = ()  # from the command line, never from a client
    origins: tuple[Origin, ...] = ()  # in place of those files, `as_run` by the process that started this one

    @cached_property
    def _from_files(self) -> dict[str, AnyGame]:
        games = map(game_from, self.origins) if self.origins else map(find_game, self.game_files)
        return {game.name: game for game in games}

    @cached_property
    def as_run(self) -> tuple[Origin, ...]:
        """For another process, which must play by the same rules even if a file has since been edited."""
        return tuple(filter(None, map(origin_of, self._from_files.values())))

    def game_names(self) -> list[str]:
        return list(dict.fromkeys([*game_names(), *self._from_files]))

    def games(self) -> list[AnyGame]:
        return list((installed_games() | self._from_files).values())

    @cached_property
    def extensions(self) -> list[Extension]:
        return extensions_of(self.games())

    def bots(self, game: AnyGame) -> list[str]:
        return list(bots_of(game))

    def game(self, name: str) -> AnyGame:
        """The game that a client named. The name is never taken for a path."""
        if name not in self.game_names():
            raise unknown("game", name, self.game_names())
        return self._from_files.get(name) or installed_game(name)
