"""Finds games and bots by name."""

import hashlib
import sys
import traceback
from collections.abc import Iterable, Sequence
from dataclasses import is_dataclass
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from importlib.util import decode_source, module_from_spec, spec_from_loader
from io import StringIO
from linecache import cache as sources
from pathlib import Path
from types import ModuleType
from typing import Any

from tablewright.engine.ordered_sets import HELPERS, compiled_in_order, has_sets
from tablewright.engine.thinkers import thinker_named
from tablewright.kit import Game, InputError, RulesError, Upload, counted, unknown
from tablewright.kit.extension import Extension
from tablewright.kit.notices import notice

AnyGame = Game[Any, Any]
Origin = tuple[str, bytes | None]  # an installed game's name, or a file's path and its text as it was run
FILE_MODULE = "tablewright_file_"
PERSON = ("person", "human", "me")  # in a list of bots, a seat for a person


@cache
def _installed() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group="tablewright.games")}


def game_names() -> list[str]:
    return list(_installed())


def installed_game(name: str) -> AnyGame:
    """The game of that name. Safe for a name that a remote client sent."""
    if name not in _installed():
        raise unknown("game", name, _installed())
    entry = _installed()[name]
    try:
        game = entry.load()
    except Exception as error:
        raise RulesError(
            f"The game {name} does not load: {type(error).__name__}: {error}. {_remedy(entry)}"
        ) from error
    if not isinstance(game, Game):
        raise RulesError(f"The game {name} does not load: {entry.value} is no Game. {_remedy(entry)}")
    return game


def _remedy(entry: EntryPoint) -> str:
    return f"Mend or uninstall {entry.dist.name if entry.dist else entry.module}."  # which reads the disk


def installed_games() -> dict[str, AnyGame]:
    """Every game that loads, by name. A broken plug-in gets a notice, and hides none of the rest."""
    games = {}
    for name in _installed():
        try:
            games[name] = installed_game(name)
        except RulesError as error:
            notice(str(error))
    return games


def extensions_of(games: Iterable[AnyGame]) -> list[Extension]:
    return sorted(dict.fromkeys(game.extension for game in games), key=lambda each: each.rank)


def find_game(name: str) -> AnyGame:
    """An installed game, or the one in a `.py` file, which this runs."""
    if not name.endswith(".py"):
        return installed_game(name)
    return _game_in(run_file(name), name)


def origin_of(game: AnyGame) -> Origin | None:
    """For `game_from` in another process. None for a game that only this one has."""
    for name, module in list(sys.modules.items()):
        if name.startswith(FILE_MODULE) and any(each is game for each in vars(module).values()):
            return str(module.__file__), module.__source__
    return (game.name, None) if game.name in _installed() and installed_game(game.name) is game else None


def game_from(origin: Origin) -> AnyGame:
    name, source = origin
    return installed_game(name) if source is None else _game_in(_run_source(name, source), name)


def _game_in(module: ModuleType, name: str) -> AnyGame:
    games = {id(each): each for each in vars(module).values() if isinstance(each, Game)}
    if len(games) != 1:
        raise RulesError(f"{name} must define one Game, but it has {len(games)}.")
    return games.popitem()[1]


def find_bot(game: AnyGame, name: str) -> object:
    """One of the game's bots, or `FILE.py:Class`, which this runs."""
    path, _, class_name = name.partition(".py")
    if name in game.bots or path == name:
        return game_bot(game, name)
    module = run_file(path + ".py")
    classes = {
        found: each
        for found, each in vars(module).items()
        if isinstance(each, type) and is_dataclass(each) and each.__module__ == module.__name__
    }
    class_name = class_name.removeprefix(":") or (next(iter(classes)) if len(classes) == 1 else "")
    if class_name not in classes:
        raise RulesError(f"Name a dataclass of {path}.py, as {path}.py:NAME. It has: {', '.join(classes)}.")
    return classes[class_name]()


def game_bot(game: AnyGame, name: str) -> object:
    """The game's own bot of that name, or `search` or `best`. Safe for a name that a remote client sent."""
    if (bot := game.bots.get(name) or thinker_named(name)) is None:
        raise unknown(f"{game.name} bot", name, [*game.bots, "search", "best"])
    return bot


def seat_bots(
    game: AnyGame, seats: int, bots: Sequence[object] = (), *, people: bool = False
) -> list[object]:
    """A bot for each seat, from one for all or one each, by name or as objects. None is a person."""
    bots = bots or [next(iter(game.bots))]
    if len(bots) not in (1, seats):
        raise InputError(f"There are {counted(seats, 'seat')} and {len(bots)} bots. Name one, or one a seat.")
    if not people and any(bot in PERSON for bot in bots):
        raise InputError(f"Only bots can take seats here. Choose from: {', '.join(game.bots)}.")
    found = [None if bot in PERSON else find_bot(game, bot) if isinstance(bot, str) else bot for bot in bots]
    return found * (seats // len(found))


def files_run() -> list[str]:
    """The path of each file of rules or bots that this process has run."""
    return [
        str(module.__file__) for name, module in list(sys.modules.items()) if name.startswith(FILE_MODULE)
    ]


def run_file(name: str) -> ModuleType:
    source = Upload.open(name).data  # first, since it refuses what is no path
    module = _run_source(str(Path(name).resolve()), source)
    sys.modules[module.__name__] = module  # a copy of the file elsewhere may have taken its name
    return module


@cache
def _run_source(path: str, source: bytes) -> ModuleType:
    # Named for its text, so that the same file is the same module wherever it lies.
    spec = spec_from_loader(FILE_MODULE + hashlib.sha256(source).hexdigest()[:16], None)
    assert spec
    module = sys.modules[spec.name] = module_from_spec(spec)
    module.__file__ = path
    try:
        text = decode_source(source)
        sources[path] = len(text), None, StringIO(text).readlines(), path  # the file may be edited meanwhile
        vars(module).update(HELPERS, __source__=source, __sets__=has_sets(text))
        exec(compiled_in_order(text, path, sets=has_sets(text)), vars(module))
    except Exception as error:
        lines = [
            frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == path
        ]
        if isinstance(error, SyntaxError) and not lines:
            error.filename = Path(path).name
        place = f"{Path(path).name}, line {lines[-1]}" if lines else Path(path).name
        raise RulesError(f"{place}: {type(error).__name__}: {error}") from error
    return module
