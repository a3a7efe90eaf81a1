"""Makes the files of a pocket app. Its pages are those that the server would send."""

import hashlib
import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from starlette.responses import Response

from tablewright.engine.catalog import AnyGame
from tablewright.kit import InputError, quoted
from tablewright.web.assets import SERVED, made_assets
from tablewright.web.config import Config
from tablewright.web.pages import page
from tablewright.web.pocket.addresses import page_name, relative
from tablewright.web.pocket.pyodide import pyodide_files
from tablewright.web.pocket.source import zipped
from tablewright.web.screens import ADDRESS
from tablewright.web.tools import home, quick
from tablewright.web.tools.systems import shelf

HERE = Path(__file__).parent
LIST = "pocket.json"  # of every file, so that packing again removes those that are no longer needed
HEAD = """  <meta http-equiv="Content-Security-Policy" content="default-src 'self'; form-action 'none'">
  <link rel="stylesheet" href="page.css">
"""
IN_FRAME = '  <script src="page.js"></script>\n'


@dataclass(frozen=True, kw_only=True)
class _Packed(Config):
    """It offers every check, and the other games that were asked for."""

    asked: tuple[str, ...]

    def games(self) -> list[AnyGame]:
        own = [*self._from_files, *self.asked]
        return [game for game in super().games() if game.headline or game.name in own]

    def bots(self, game: AnyGame) -> list[str]:
        """Search needs the compiler, which a browser lacks."""
        return list(game.bots)


def pocket_files(games: Sequence[str] = (), pyodide: str | None = None) -> dict[str, bytes]:
    """By path. Each of `games` is a `.py` file or an installed game's name."""
    files = tuple(each for each in games if each.endswith(".py"))
    config = _Packed(game_files=files, asked=tuple(each for each in games if each not in files))
    code, places = zipped([*config.asked, *(it.name for it in Config().games() if it.headline)], files)
    own = [*config._from_files.values(), *map(config.game, config.asked)]
    name = own[0].title if own else "Tablewright"
    found = {
        "index.html": _finished(page("pocket-frame.html", name=name), HEAD),
        **_pages(config, own),
        **_assets(config),
        **{file.name: file.read_bytes() for file in (HERE / "files").iterdir()},
        **{f"pyodide/{file}": data for file, data in pyodide_files(pyodide).items()},
        "code.zip": code,
        "manifest.json": json.dumps(_manifest(name)).encode(),
    }
    found["worker.js"] = f"const GAME_FILES = {json.dumps(places)};\n".encode() + found["worker.js"]
    digest = hashlib.sha256(b"".join(file.encode() + found[file] for file in sorted(found))).hexdigest()
    listing = json.dumps({"version": digest[:16], "files": sorted(found)})
    found["offline.js"] = f"const PACKED = {listing};\n".encode() + found["offline.js"]
    return found | {LIST: listing.encode()}


def _pages(config: Config, own: Sequence[AnyGame]) -> dict[str, bytes]:
    systems = sorted(shelf(config), key=lambda system: not any(game in own for game in system.games))
    pages = {"home": page("pocket.html", systems=systems)}
    for system in systems:
        pages[page_name("systems", system.extension.name)] = home.how_to_play(system.extension.name, config)
        pages |= {page_name("tools", game.name): quick.tool(game.name, config) for game in system.games}
    return {f"{name}.html": _finished(each, HEAD + IN_FRAME) for name, each in pages.items()}


def _finished(sent: Response, head: str) -> bytes:
    return relative(bytes(sent.body).decode()).replace("</head>", f"{head}</head>", 1).encode()


def _assets(config: Config) -> dict[str, bytes]:
    folders = {f"{ADDRESS}/{each.name}": each.screen.folder for each in config.extensions if each.screen}
    found = {
        f"{address}/{file.relative_to(folder).as_posix()}": file.read_bytes()
        for address, folder in {"/static": HERE.parent / "static", **folders}.items()
        for file in folder.rglob("*")
        if file.suffix in SERVED
    } | {address: make().encode() for address, make in made_assets(config.extensions).items()}
    return {
        path[1:]: relative(data.decode(), path.count("/") - 1).encode()
        if path.endswith((".js", ".css"))
        else data
        for path, data in found.items()
    }


def _manifest(name: str) -> dict[str, object]:
    icon = {"src": "icon.png", "sizes": "512x512", "type": "image/png", "purpose": "any maskable"}
    colours = {"background_color": "#11151a", "theme_color": "#11151a"}
    return {
        "name": name,
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "icons": [icon],
        **colours,
    }


def earlier_files(folder: Path) -> list[Path]:
    """Those of a pocket app that is there already. Any other folder that holds something is refused."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        names = set(json.loads((folder / LIST).read_bytes())["files"])
        return [file for file in folder.rglob("*") if file.relative_to(folder).as_posix() in names]
    if folder.exists() and (
        not folder.is_dir() or any(not it.name.startswith(".") for it in folder.iterdir())
    ):
        raise InputError(f"--out: {quoted(folder)} holds something else. Name a new or empty folder.")
    return []


def write_out(folder: Path, files: dict[str, bytes]) -> None:
    try:
        stale = set(earlier_files(folder)) - {folder / name for name in files}
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        for file in stale:
            file.unlink()
    except OSError as error:
        raise InputError(f"Cannot write to {quoted(folder)}: {error.strerror}.") from None
