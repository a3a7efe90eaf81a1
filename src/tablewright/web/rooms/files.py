"""Files into a room, each with a preview, and files out of it."""

import asyncio
from typing import Annotated, Literal
from urllib.parse import quote

from fastapi import APIRouter, Depends, Form, UploadFile
from fastapi.responses import HTMLResponse, Response

from tablewright.kit import InputError, Upload
from tablewright.kit.messages import label, worded
from tablewright.rooms import Actor, archive, choices, transcript, views
from tablewright.web.config import Configured
from tablewright.web.forms import read_form
from tablewright.web.pages import page
from tablewright.web.rooms import previews
from tablewright.web.rooms.access import Hosting, Seat, Seated
from tablewright.web.rooms.previews import Preview
from tablewright.web.workers import Working

router = APIRouter(prefix="/rooms/{room}", include_in_schema=False)

Zone = Annotated[str, Form(alias="time-zone")]
Column = Annotated[str, Form(alias="name-column")]
Download = Literal["log.md", "log.csv", "room.json"]
KINDS = {"md": "text/markdown", "csv": "text/csv", "json": "application/json"}


async def _upload(file: UploadFile | None = None) -> Upload | None:
    return Upload(file.filename, await file.read()) if file and file.filename else None


Uploaded = Annotated[Upload | None, Depends(_upload)]


def needed(upload: Upload | None) -> Upload:
    if upload is None:
        raise InputError("Choose a file.")
    return upload


@router.post("/preview/{name}")
async def preview_settings(seat: Hosting, name: str, config: Configured, workers: Working) -> Response:
    async with seat.request.form() as form:
        given = await read_form(config.game(name).settings, form)
    if not any(isinstance(each, Upload) for each in given.values()):
        return HTMLResponse("")
    return page("room/preview.html", previews=await workers.run(previews.of_settings, config, name, given))


@router.get("/upload/choices")
async def choices_page(seat: Hosting) -> Response:
    game = await seat.read(views.game)
    if game is None or game.over:
        raise InputError("No game is in progress in this room. Start one first.")
    zone = await seat.read(choices.time_zone, game.id)
    return page("room/upload-choices.html", base=seat.base, room=seat.actor.room, game=game, zone=zone)


@router.post("/upload/choices/preview")
async def preview_choices(seat: Hosting, upload: Uploaded, zone: Zone = "", column: Column = "") -> Response:
    """If the file is refused, its column of names can still be picked."""
    if upload is None:
        return HTMLResponse("")
    titles, previews, refusal = await asyncio.to_thread(choices.titles, upload), [], ""
    column = column if column in titles else ""
    try:
        found = await seat.read(choices.preview, upload, zone=zone.strip(), name_column=column)
        rows = [(name, choice or "passes") for name, choice in found.choices.items()]
        previews = [Preview.of(upload.name, rows, list(found.notices))]
    except InputError as error:
        refusal = worded(error, label)
    return page("room/preview-choices.html", previews=previews, refusal=refusal, titles=titles, column=column)


@router.get("/download/{name}")
async def download(seat: Seated, name: Download) -> Response:
    return await attachment(seat, name)


async def attachment(seat: Seat, name: Download) -> Response:
    """The log or the whole room as a file. It holds only what this member may see."""
    write = {"log.md": _markdown, "log.csv": transcript.as_csv, "room.json": archive.export}[name]
    return as_download(seat, Upload(name, await seat.read(write)))


def as_download(seat: Seat, file: Upload) -> Response:
    fuller = quote(f"{seat.actor.room.name} {file.name}", safe="")
    disposition = f"attachment; filename=\"{quote(file.name)}\"; filename*=UTF-8''{fuller}"
    kind = KINDS.get(file.name.rpartition(".")[2], "application/octet-stream")
    return Response(file.data, media_type=kind, headers={"Content-Disposition": disposition})


def _markdown(actor: Actor, /) -> bytes:
    return transcript.as_markdown(actor).encode()
