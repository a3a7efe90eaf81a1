"""The parts of a room's page, each drawn from what its one viewer may see."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from itertools import groupby
from typing import Any

from markupsafe import Markup

from tablewright.rooms import Actor, Entry, Member, log, undo, views
from tablewright.rooms.views import GameView, RoomView
from tablewright.web.pages import TEMPLATES
from tablewright.web.rooms import screens
from tablewright.web.rooms.hub import Round, Watcher
from tablewright.web.rooms.looks import template_names

LOG_PAGE = 60


def facts(actor: Actor, room: RoomView) -> dict[str, Any]:
    """What the templates are given. Those that cost a query are functions, so that only their users pay."""
    return {
        "base": f"/rooms/{actor.room.id}",
        "room": room,
        "me": room.me,
        "story": partial(_story, actor),
        "undoable": partial(undo.history, actor),
        **screens.facts(actor),
    }


def regions(actor: Actor, room: RoomView, round: Round) -> dict[str, Markup]:
    """The HTML of each element that has a `data-region`."""
    given = {**facts(actor, room), "here": round.here}
    names = ["table", *["campaign"] * ("room/campaign.html" in template_names())]
    names += ["host"] * room.me.is_gm
    drawn = {name: Markup(TEMPLATES.get_template(f"room/{name}.html").render(given)) for name in names}
    return {
        **drawn,
        "people": _people(given["base"], room.members, round.here, room.me if room.me.is_gm else None),
    }


@lru_cache(512)
def _people(base: str, members: tuple[Member, ...], here: frozenset[int], gm: Member | None) -> Markup:
    """Seldom changes, and is the same for every player."""
    return Markup(
        TEMPLATES.get_template("room/people.html").render(base=base, members=members, here=here, gm=gm)
    )


def log_html(entries: Sequence[Entry], base: str, *, more: bool = False) -> Markup:
    """Entries by action, the latest action first. `more` offers those before them."""
    actions = [list(group) for _, group in groupby(_spoken(entries), lambda entry: entry.action)]
    before = entries[0].id if more else None
    return Markup(
        TEMPLATES.get_template("room/log.html").render(actions=actions[::-1], before=before, base=base)
    )


def log_page(actor: Actor, before: int | None = None) -> tuple[Markup, int]:
    """The latest of the log, and the number of its last entry."""
    entries = log.latest(actor, LOG_PAGE, before=before)
    html = log_html(entries, f"/rooms/{actor.room.id}", more=len(entries) == LOG_PAGE)
    return html, entries[-1].id if entries else 0


def page_news(watcher: Watcher, round: Round) -> dict[str, Any]:
    """The regions that have changed, and the log's new entries or, at first, its whole last page."""
    room = views.room(watcher.actor)
    drawn = regions(watcher.actor, room, round)
    changed = {name: html for name, html in drawn.items() if watcher.regions.get(name) != hash(html)}
    watcher.regions.update({name: hash(html) for name, html in changed.items()})
    news = {"regions": changed} if changed else {}
    news |= _log_news(watcher, round)
    return news and {"revision": room.revision, "role": room.me.role, **news}


def _log_news(watcher: Watcher, round: Round) -> dict[str, Any]:
    entries = [] if watcher.entry is None else log.after(watcher.actor, watcher.entry, most=LOG_PAGE)
    if watcher.entry is None or len(entries) == LOG_PAGE or any(each.kind == "undo" for each in entries):
        html, watcher.entry = log_page(watcher.actor)
        return {"log": html}
    if not entries:
        return {}
    watcher.entry = entries[-1].id
    key = tuple(entry.id for entry in entries)
    if key not in round.shared:
        round.shared[key] = log_html(entries, "")
    return {"entries": round.shared[key]}


def _spoken(entries: Iterable[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.lines]


def _story(actor: Actor, game: GameView, most: int = 12, kind: str | None = None) -> list[Entry]:
    return log.latest(actor, most, match=game.id, kind=kind, standing=True)
