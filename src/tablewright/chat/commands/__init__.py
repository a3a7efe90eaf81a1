"""The slash commands. Those for a game are made from its declarations, so a plug-in gets its own."""

import logging
from collections.abc import Iterator

from discord import app_commands

from tablewright.chat import limits
from tablewright.chat.commands import checks, clocks, games, odds, room, sheets
from tablewright.chat.options import NAME, Command
from tablewright.engine.catalog import AnyGame, game_names, installed_game

logger = logging.getLogger(__name__)


def all_commands() -> list[Command | app_commands.Group]:
    installed = list(_installed())
    found: list[Command | app_commands.Group] = [
        *room.COMMANDS,
        *games.COMMANDS,
        *clocks.COMMANDS,
        games.start([game for game in installed if not game.headline]),
        odds.odds(installed),
        sheets.sheet(),
    ]
    for check in (checks.check(game).command() for game in installed if game.headline):
        if len(found) < limits.COMMANDS and all(check.name != other.name for other in found):
            found.append(check)
        else:
            logger.warning("There is no room for /%s, so it is left out.", check.name)
    return found


def _installed() -> Iterator[AnyGame]:
    """Our own games first, so that if Discord has no room for them all, it is a plug-in that misses out."""
    found = []
    for name in filter(NAME.fullmatch, game_names()):
        try:
            found.append(installed_game(name))
        except Exception:  # one broken plug-in must not stop the bot
            logger.exception("The game %s cannot be loaded, so it is left out.", name)
    yield from sorted(found, key=lambda game: not game.step.__module__.startswith("tablewright."))
