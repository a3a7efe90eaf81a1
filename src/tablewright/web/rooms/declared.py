"""The forms of declared actions and readings, at `/rooms/{room}/do/NAME`."""

from collections.abc import Mapping
from contextlib import nullcontext, suppress
from functools import cache
from itertools import islice
from pathlib import Path

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import Response

from tablewright.kit import InputError, unknown
from tablewright.kit.extension import Action, Extension, FrontEnd, Report
from tablewright.kit.notices import collect_notices
from tablewright.kit.settings import read_settings
from tablewright.rooms import Store, commands
from tablewright.rooms.finished import results
from tablewright.rooms.playing import matches
from tablewright.rooms.transaction import ANYONE, Transaction, reading
from tablewright.rooms.transcript import when
from tablewright.web.config import Config, Configured
from tablewright.web.forms import fields_for, read_form
from tablewright.web.pages import own_page, page
from tablewright.web.rooms import replays  # noqa: F401  # for its filters
from tablewright.web.rooms.access import Id, Seat, Seated, cookie, seat_with
from tablewright.web.rooms.files import as_download
from tablewright.web.rooms.previews import Preview
from tablewright.web.screens import has_template
from tablewright.web.templating import TEMPLATES
from tablewright.web.workers import Working

router = APIRouter(prefix="/rooms/{room}/do", include_in_schema=False)

MOST_ENDED = 10

FORM = "room/action.html"


def _find(config: Config, slug: str) -> tuple[Extension, Action]:
    offered = _offered(*config.extensions)
    if slug not in offered:
        raise HTTPException(404, str(unknown("action", slug, list(offered))))
    return offered[slug]


@cache
def _offered(*extensions: Extension) -> dict[str, tuple[Extension, Action]]:
    """By slug. The first to take one keeps it."""
    found = [each for each in commands.offered(extensions) if FrontEnd.WEB in each[1].only]
    return {action.slug: (extension, action) for extension, action in reversed(found)}


async def _given(seat: Seat, action: Action) -> dict[str, object]:
    commands.admit(seat.actor, action)
    if seat.request.method == "GET":
        return await read_form(action.order_type, seat.request.query_params, prefix="")
    async with seat.request.form() as form:
        return await read_form(action.order_type, form, prefix="") | await read_form(action.order_type, form)


@router.post("/{slug}")
@router.get("/{slug}")
async def carry_out(request: Request, room: Id, slug: str, config: Configured) -> Response:
    """Posting does an action, and getting one gives its form on a page. A reading gives what it found."""
    extension, action = _find(config, slug)
    seat = seat_with(request, room, cookie(request, room), action.absent)
    given = await _given(seat, action)
    if action.changes and seat.request.method == "POST":
        return await seat.submit(commands.perform, action, given)
    lacking = any(each.required and name not in given for name, each in action.fields.items())
    asked = seat.request.method == "POST"
    ours = f"room/do/{slug}.html" if f"room/do/{slug}.html" in _templates() else FORM
    is_bare_form = ours == FORM and not (given or asked or has_template(extension, f"do/{slug}.html"))
    report = None
    # If a reading cannot be made with nothing given, its form asks for more.
    with suppress(InputError) if action.fields and is_bare_form else nullcontext():
        report = None if action.changes or (lacking and not asked) else await consult(seat, action, given)
    if report and report.file and not asked:
        return as_download(seat, report.file)
    panel = extension.screen and extension.screen.panel
    suggested = {name: await seat.read(commands.ask, words) for name, words in action.suggest.items()}
    return own_page(
        extension, [f"do/{slug}.html"], "room/report.html" if asked else ours, me=seat.actor.member,
        base=seat.base, room=seat.actor.room, extension=extension, action=action, given=given, report=report,
        fields=fields_for(action.order_type, given), panel=panel and await seat.read(commands.ask, panel),
        suggested=suggested, games=await seat.read(_games) if "match" in action.fields else {},
    )  # fmt: skip


@reading(ANYONE)
def _games(tx: Transaction) -> dict[int, str]:
    """By number, those that a form offers: the ones in progress, and the latest that are over."""
    running = {it.id: f"{it.title}, in progress" for it in matches.running(tx)}
    ended = islice(results.finished(tx), MOST_ENDED)
    return running | {it.id: f"{it.title}, {when(it.opened)[:16]} UTC" for it in ended}


@cache
def _templates() -> frozenset[str]:
    return frozenset(TEMPLATES.list_templates())


@router.post("/{slug}/preview")
async def preview(seat: Seated, slug: str, config: Configured, workers: Working) -> Response:
    found = await workers.run(_preview, config, slug, await _given(seat, _find(config, slug)[1]))
    return page("room/preview.html", previews=found, accept="Use this file")


def _preview(config: Config, slug: str, given: Mapping[str, object]) -> list[Preview]:
    _, action = _find(config, slug)
    with collect_notices() as notices:
        order: object = read_settings(action.order_type, given)
        return [Preview.of(*action.preview(order), notices)] if action.preview else []


async def consult(seat: Seat, action: Action, given: Mapping[str, object]) -> Report:
    if not action.slow:
        return await seat.read(commands.consult, action, given)
    room, state = seat.actor.room, seat.request.app.state
    place = (room.store.database.path, room.id, seat.actor.member.name)
    found: Report = await state.workers.run(_consult, state.config, *place, action.slug, given)
    return found


def _consult(
    config: Config, db: Path, room: int, member: str, slug: str, given: Mapping[str, object]
) -> Report:
    with Store(db, resolver=config.game) as store:
        return commands.consult(store.by_id(room).member(member), _find(config, slug)[1], given)
