"""The parts of a room's page, each drawn from what its one viewer may see.

A part is drawn inside `room.once`, and so again only when something that it read has changed.
"""

import logging
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from itertools import groupby
from typing import Any

from markupsafe import Markup

from tablewright.engine.digests import spelling
from tablewright.kit.extension import Extension
from tablewright.rooms import Actor, Entry, commands, extensions, log, sheets, views
from tablewright.rooms.actions import EVERY_ROOM
from tablewright.rooms.extensions import RoomAccess
from tablewright.rooms.views import GameView, RoomView
from tablewright.web import screens
from tablewright.web.rooms.hub import Round, Watcher
from tablewright.web.templating import TEMPLATES
from tablewright.web.tools.turns import Turn, with_verdict

LOG_PAGE = MOST_OF_A_CHECK = 60

logger = logging.getLogger("tablewright")


def page_news(watcher: Watcher, round: Round) -> dict[str, Any]:
    """The regions that have changed, and the log's new entries or, at first, its whole last page."""
    return commands.ask(watcher.actor, _news, watcher, round)


def _news(room: RoomAccess, watcher: Watcher, round: Round) -> dict[str, Any]:
    news = _log_news(room, watcher)
    drawn = room.once((regions, room.member.id, round.here), partial(regions, room, round.here))
    if changed := {name: html for name, html in drawn.items() if watcher.regions.get(name) != html}:
        news["regions"], watcher.regions = changed, drawn
    # A page that was drawn for someone else loads again.
    return news and {
        "revision": round.revision,
        "role": str(room.member.role),
        "member": room.member.id,
        **news,
    }


def regions(room: RoomAccess, here: frozenset[int]) -> dict[str, str]:
    """The HTML of each element that has a `data-region`."""
    viewer = room.as_onlooker() if room.read(views.looks_on, _onlookers_alike) else room
    return {
        **room.once((_company, room.member.id, here), partial(_company, room, here)),
        **room.once((_campaign, room.member.id), partial(_campaign, room)),
        **room.once((_above, room.member.id), partial(_above, room)),
        **room.once((_table, viewer.member.id), partial(_table, viewer)),
    }


def _onlookers_alike(game: GameView) -> bool:
    """Our screens are. A game's own may name its viewer, unless it says otherwise."""
    extension = game.extension
    if extension and extension.screen and screens.has_template(extension, f"{game.name}.html"):
        return extension.screen.onlookers_alike
    return True


def _facts(room: RoomAccess, view: RoomView) -> dict[str, Any]:
    """What the templates are given."""
    return {"base": f"/rooms/{room.tx.room.id}", "room": view, "me": view.me}


def _draw(name: str, **given: object) -> str:
    return TEMPLATES.get_template(f"room/{name}.html").render(given)


def _company(room: RoomAccess, here: frozenset[int]) -> dict[str, str]:
    view, gm = room.read(views.without_games), room.member if room.member.is_gm else None
    base = _facts(room, view)["base"]

    def people() -> str:
        members, door = room.read(views.without_games).members, view.door if gm else None
        return _draw("people", base=base, members=members, here=here, gm=gm, door=door)

    return {
        "people": room.once(("people", gm and gm.id, here), people),
        "door": _draw("door", base=base, door=view.door, is_gm=gm is not None).strip(),
    }


def _campaign(room: RoomAccess) -> dict[str, str]:
    given = _facts(room, room.read(views.without_games))
    html = _draw(
        "campaign", extensions=(EVERY_ROOM, *extensions.installed()), panel=partial(_panel, room),
        with_panel=partial(_with_panel, room, **given),
        systems={it: sheets.extension_of(it) for it in sheets.systems()}, **given,
    )  # fmt: skip
    return {"campaign": html}


def _above(room: RoomAccess) -> dict[str, str]:
    given = _facts(room, room.read(views.without_games)) | {"shown": partial(room.read, views.on_the_table)}
    return {"above": "".join(_with_panel(room, it, "above.html", **given) for it in extensions.installed())}


def _with_panel(room: RoomAccess, extension: Extension, name: str, /, **given: object) -> Markup:
    if not screens.has_template(extension, name):
        return Markup()
    return screens.draw(extension, name, panel=_panel(room, extension), **given)


def _panel(room: RoomAccess, extension: Extension) -> object:
    """What an extension keeps in the room, as this viewer may see it."""
    try:
        own = extension.screen and extension.screen.panel
        return own(room) if own else [it for it in extension.overview(room).values() if it.lines]
    except Exception:  # one plug-in's fault must not take every room off the air
        logger.exception("What %s keeps in a room could not be read.", extension.title)
        return ()


def _table(room: RoomAccess) -> dict[str, str]:
    given = _facts(room, room.read(views.room))
    drawn = {"table": _draw("table", screen=partial(_screen, room, given), **given)}
    return drawn | {"host": _draw("host", **given)} if room.member.is_gm else drawn


def _screen(room: RoomAccess, given: dict[str, Any], game: GameView) -> Markup:
    alike = (room.action, game.id, room.member.id if room.member.is_gm else 0)
    given = {**given, "game": game, "story": partial(_story, room), "landing": partial(_landing, room)}
    given["public"] = partial(_public, room, alike)
    extension, name, drawn = game.extension, f"{game.name}.html", ""
    if extension and screens.has_template(extension, name) and not game.problem:
        drawn = screens.draw(extension, name, **{**_screen_data(room, game), **given})
    ours = "parts/check" if game.is_check and not game.problem else "generic"
    drawn = drawn or TEMPLATES.get_template(f"screens/{ours}.html").render(given)
    return Markup(str.replace(drawn, f"<!--you {game.seat}-->", " (you)"))


def _public(room: RoomAccess, *key: Hashable, caller: Callable[[], Markup]) -> Markup:
    """`{% call public("NAME") %}`: a part of a screen that is drawn for one player, and sent to them all."""
    return room.once(key, caller)


def _screen_data(room: RoomAccess, game: GameView) -> dict[str, object]:
    screen = game.extension and game.extension.screen
    try:
        if screen and screen.data and (match := room.match(game.id)):
            return {**screen.data(room, match, game.view, game.question.question if game.question else None)}
    except Exception:  # its template will fail in turn, and ours takes its place
        logger.exception("The screen of %s could not be given its data.", game.title)
    return {}


def _story(room: RoomAccess, game: GameView, most: int = 12, kind: str | None = None) -> list[Entry]:
    return room.entries(last=most, match=game.id, kind=kind)


def _landing(room: RoomAccess, check: GameView) -> Markup:
    """A check, as the quick tools draw it. An entry with no reader is the GM's own."""
    told = [each for each in _story(room, check, MOST_OF_A_CHECK) if each.from_rules and each.reader]

    def draw() -> Markup:
        lines, events = [it for each in told for it in each.lines], [(each.kind, each.event) for each in told]
        turn = Turn(lines, events, dict(check.measures), check.view, board=() if check.over else check.board)
        turn = with_verdict(turn, check.extension) if check.measures and lines else turn
        given = {"turn": turn, "extension": check.extension, "game": check.name, "likelihood": None}
        return Markup(TEMPLATES.get_template("tools/turn.html").render(given))

    seen = (_landing, room.action, check.id, tuple(each.id for each in told), *spelling(check.view))
    return room.once(seen, draw) if check.over else draw()


def _log_news(room: RoomAccess, watcher: Watcher) -> dict[str, Any]:
    entries = None if watcher.entry is None else room.read(log.after, watcher.entry, most=LOG_PAGE)
    if entries is None or len(entries) == LOG_PAGE or any(each.kind in ("undo", "redo") for each in entries):
        html, watcher.entry = _log_page(room)  # start afresh
        return {"log": html}
    if not entries:
        return {}
    watcher.entry = entries[-1].id
    key = (_log_html, room.action, *(each.id for each in entries))
    return {"entries": room.once(key, partial(_log_html, entries, ""))}


def log_page(actor: Actor, before: int | None = None) -> str:
    return commands.ask(actor, _log_page, before)[0]


def _log_page(room: RoomAccess, before: int | None = None) -> tuple[str, int]:
    """The latest of the log, and the number of its last entry."""
    entries = room.read(log.latest, LOG_PAGE, before=before)
    html = _log_html(entries, f"/rooms/{room.tx.room.id}", more=len(entries) == LOG_PAGE)
    return html, entries[-1].id if entries else 0


def _log_html(entries: Sequence[Entry], base: str, *, more: bool = False) -> str:
    """Entries by action, the latest action first. `more` offers those before them."""
    spoken = [entry for entry in entries if entry.lines]
    actions = [list(group) for _, group in groupby(spoken, lambda entry: entry.action)]
    return _draw("log", actions=actions[::-1], before=entries[0].id if more else None, base=base)
