"""The Python that a pocket app runs, as one zip file."""

import ast
import io
import sys
import zipfile
from collections.abc import Iterator, Sequence
from importlib.metadata import EntryPoint, entry_points
from importlib.util import find_spec
from pathlib import Path

from tablewright.engine.catalog import find_game
from tablewright.kit import InputError, Upload, listed
from tablewright.kit.settings import read_settings

LIBRARIES = ("tablewright", "jinja2", "markupsafe", "lark", "chardet")  # each runs as plain Python
UNUSED = ("tablewright/chat/", "tablewright/cli/", "tablewright/rooms/", "tablewright/web/static/")
NOT_IN_PYODIDE = {"curses", "dbm", "lzma", "sqlite3", "ssl", "tkinter", "turtle"}
COMPILED = (".pyc", ".so", ".pyd", ".c", ".pyi")


def zipped(names: Sequence[str], files: Sequence[str]) -> tuple[bytes, list[str]]:
    """The code of these installed games and of those in `files`, and where in it those files lie."""
    entries = [each for each in entry_points(group="tablewright.games") if each.name in names]
    packages = dict.fromkeys([*LIBRARIES, *(each.module.partition(".")[0] for each in entries)])
    found = {name: data for package in packages for name, data in _package(package)} | _metadata(entries)
    for number, file in enumerate(files):
        _refuse_libraries(Path(file), [*packages])
        found |= {f"own/{number}/{name}": data for name, data in _game_files(file)}
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as out:
        for name, data in sorted(found.items()):
            out.writestr(
                zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED
            )  # undated, so packing repeats exactly
    return archive.getvalue(), [
        f"own/{number}/{Path(file).resolve().name}" for number, file in enumerate(files)
    ]


def _package(name: str) -> Iterator[tuple[str, bytes]]:
    spec = find_spec(name)
    assert spec and spec.origin
    root = Path(spec.origin).parent if spec.submodule_search_locations else Path(spec.origin)
    for file in root.rglob("*") if root.is_dir() else [root]:
        inside = file.relative_to(root.parent).as_posix()
        if (
            file.is_file()
            and file.suffix not in COMPILED
            and not inside.startswith(UNUSED)
            and "/." not in inside
        ):
            yield inside, file.read_bytes()


def _metadata(entries: Sequence[EntryPoint]) -> dict[str, bytes]:
    lines = "".join(f"{each.name} = {each.value}\n" for each in entries)
    return {
        "pocket-0.dist-info/METADATA": b"Name: pocket\nVersion: 0\n",
        "pocket-0.dist-info/entry_points.txt": f"[tablewright.games]\n{lines}".encode(),
    }


def _game_files(file: str) -> Iterator[tuple[str, bytes]]:
    """The rules, their screen, and only those files beside them that they read as they are set up."""
    path, opened = Path(file).resolve(), set[Path]()
    listening = True

    def note(event: str, facts: tuple[object, ...]) -> None:
        if listening and event == "open" and isinstance(facts[0], str | Path):
            opened.add(Path(facts[0]).absolute())

    sys.addaudithook(note)
    try:
        game = find_game(file)
        for example in game.examples:
            game.setup(read_settings(game.settings, example))
    finally:
        listening = False
    screen = game.extension.screen
    ours = [Path(each).resolve() for each in (sys.prefix, sys.base_prefix, Path(__file__).parents[2])]
    for each in {path, *map(Path.resolve, (*opened, *(screen.folder.rglob("*") if screen else ())))}:
        beside = each.is_relative_to(path.parent) and not any(map(each.is_relative_to, ours))
        if each == path or (beside and each.is_file() and each.suffix not in COMPILED):
            yield each.relative_to(path.parent).as_posix(), each.read_bytes()


def _refuse_libraries(file: Path, packed: Sequence[str]) -> None:
    try:
        nodes = list(ast.walk(ast.parse(Upload.open(file).data, feature_version=(3, 12))))
    except SyntaxError as error:
        raise InputError(
            f"{file.name}, line {error.lineno}: {error.msg}. The pocket app runs Python 3.12."
        ) from None
    modules = [each.name for node in nodes if isinstance(node, ast.Import) for each in node.names]
    modules += [node.module for node in nodes if isinstance(node, ast.ImportFrom) and node.module]
    there = {*packed, *sys.stdlib_module_names} - NOT_IN_PYODIDE
    if lacking := {each.partition(".")[0] for each in modules} - there:
        raise InputError(
            f"{file.name} imports {listed(sorted(lacking))}. "
            "A pocket app has only Tablewright and those of Python's own modules that run in a browser."
        )
