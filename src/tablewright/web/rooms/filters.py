"""How games and people are presented: the filters that the room's templates use."""

from functools import cache
from importlib.resources import files
from zlib import crc32

from tablewright.engine.catalog import AnyGame
from tablewright.kit import listed
from tablewright.kit.extension import Hint
from tablewright.rooms import sheets
from tablewright.rooms.extensions import document_name
from tablewright.rooms.views import GameView
from tablewright.web.templating import TEMPLATES

HUES = 8
MOST_SHEETS = 30
SEEN_BY = {
    "public": "Everyone", "gm": "For the GM", "blind": "Blind: GM only", "private": "Only you",
    "seat": "Only you",
}  # fmt: skip


@cache
def screen_assets() -> dict[str, list[str]]:
    """The stylesheets and scripts that every game's screen can use."""
    folders = {kind: files("tablewright.web") / "static" / kind / "screens" for kind in ("css", "js")}
    return {
        kind: sorted(each.name for each in folder.iterdir()) if folder.is_dir() else []
        for kind, folder in folders.items()
    }


def system(game: AnyGame | GameView) -> str:
    """The name by which styles know a game's colours."""
    return game.extension.name if game.extension else ""


def slug(text: str) -> str:
    """Any name, as part of an element's id."""
    return text.encode().hex()


def pitch(game: AnyGame) -> str:
    """A game's summary, without the title that it may open with."""
    words = game.summary.partition(": ")[2] or game.summary
    return words[:1].upper() + words[1:]


def hue(name: str) -> int:
    return crc32(name.encode()) % HUES


TEMPLATES.filters.update(
    system=system, pitch=pitch, hue=hue, listed=listed, slug=slug, seen_by=SEEN_BY.get,
    document_name=document_name, thousands="{:,}".format,
    signed=lambda number: f"{number:+}".replace("-", "−") if number else "0",
    tool=lambda game: game.extension.tool(game.name),
    sheet_id=lambda sheet: f"sheet-{sheet.system}-{slug(sheet.owner)}",
    extension_of=lambda sheet: sheets.extension_of(sheet.system),
)  # fmt: skip
TEMPLATES.globals.update(MOST_SHEETS=MOST_SHEETS)
TEMPLATES.tests.update(
    hint=lambda it: isinstance(it, Hint),
    instance=isinstance,
)
