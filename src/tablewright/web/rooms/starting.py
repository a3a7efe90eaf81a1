"""Rolling checks and starting games, from forms made of their declarations."""

from fastapi import APIRouter, BackgroundTasks
from fastapi.responses import HTMLResponse, Response
from starlette.datastructures import FormData

from tablewright.api import listed_items
from tablewright.engine.catalog import AnyGame
from tablewright.kit.kinds import Choice, Number
from tablewright.rooms import Audience, Role, members, play, sheets, views
from tablewright.web import screens
from tablewright.web.config import Configured
from tablewright.web.forms import PREFIX, Field, changed, fields_for, left_to_sheets, read_form, used
from tablewright.web.pages import page
from tablewright.web.rooms.access import Hosting, Seated
from tablewright.web.tools.odds import odds_page
from tablewright.web.tools.orders import Order, with_heads
from tablewright.web.workers import Working

router = APIRouter(prefix="/rooms/{room}", include_in_schema=False)

SEEDS = Number(0, 2**63 - 1)


@router.get("/start")
async def shelf(seat: Hosting, config: Configured) -> Response:
    games = [game for game in config.games() if not game.headline]
    return page("room/shelf.html", base=seat.base, room=seat.actor.room, games=games)


@router.get("/start/{name}")
async def set_up(seat: Hosting, name: str, config: Configured) -> Response:
    game, room = config.game(name), seat.actor.room
    people = [each for each in await seat.read(members.present) if each.role is not Role.SPECTATOR]
    seated = [each.name for each in people if not each.is_gm]
    fields, running = (
        _fields(game),
        [it.title for it in (await seat.read(views.room)).running if not it.is_check],
    )
    if "players" in fields and isinstance(seats := fields["players"].setting.kind, Number):
        seated = seated[: seats.high]
        if len(seated) >= seats.low and not game.join:
            fields["players"] = Field(fields["players"].setting, str(len(seated)))
    return page(
        "room/start.html",
        base=seat.base,
        room=room,
        game=game,
        fields=fields,
        people=people,
        seated=seated,
        running=running,
    )


@router.get("/roll/{name}")
async def roll_form(seat: Seated, name: str, config: Configured) -> Response:
    game, me = config.game(name), seat.actor.member
    others = [each for each in await seat.read(members.present) if each.role is Role.PLAYER and each != me]
    return page("room/roll.html", base=seat.base, me=me, game=game, fields=_fields(game), others=others)


@router.post("/roll/{name}")
async def from_sheet(seat: Seated, name: str, config: Configured) -> Response:
    """What the roller's sheet adds to a check's form."""
    game, form = config.game(name), await seat.request.form()
    owner = _text(form, "player") or seat.actor.member.name
    found = await seat.read(sheets.read, name, player=owner) if game.characters else []
    drawn = (screens.draw(game.extension, "roll-sheet.html", sheet=it) for it in found)
    return HTMLResponse("".join(drawn))


@router.post("/start/{name}")
async def start(seat: Seated, name: str, config: Configured) -> Response:
    game = config.game(name)
    async with seat.request.form() as form:
        given = await _meant(game, form)
    audience = Choice(Audience).read(_text(form, "audience") or "public")
    others = Choice(play.Others).read(_text(form, "others") or ("keep" if game.headline else "refuse"))
    return await seat.submit(
        play.start,
        name,
        given,
        players=_texts(form, "player"),
        bots=_texts(form, "bot"),
        audience=Audience(audience.value),
        note=_text(form, "note"),
        seed=SEEDS.read(seed) if (seed := _text(form, "seed")) else None,
        others=play.Others(others.value),
        draws=listed_items(draws) if (draws := _text(form, "draws")) else None,
    )


@router.post("/odds/{name}")
async def odds(
    seat: Seated, name: str, config: Configured, workers: Working, afterwards: BackgroundTasks
) -> Response:
    """The odds of what `start` would play if it were sent the same form."""
    game = config.game(name)
    async with seat.request.form() as form:
        given = await _meant(game, form)
    bots = _texts(form, "bot")
    filled = await seat.read(play.filled, name, given, players=_texts(form, "player"), bots=bots)
    filled = await with_heads(game, filled, form)
    return await odds_page(config, workers, Order(name, changed(game.settings, filled), bots), afterwards)


def _fields(game: AnyGame) -> dict[str, Field]:
    return left_to_sheets(fields_for(game.settings), sheets.supplied(game))


async def _meant(game: AnyGame, form: FormData) -> dict[str, object]:
    """The fields that were left alone would clutter the log. Those that a sheet fills start blank."""
    given = used(game.extension.tool(game.name), await read_form(game.settings, form))
    for name in fields_for(game.settings):
        if parts := _texts(form, f"sum.{name}"):  # names from a sheet, to which the field's own number adds
            given[name] = "+".join([*parts, *_texts(form, PREFIX + name)])
    always = {*sheets.supplied(game), *(() if game.join else ["players"])}
    return changed(game.settings, given) | {name: it for name, it in given.items() if name in always}


def _texts(form: FormData, name: str) -> list[str]:
    return [value.strip() for value in form.getlist(name) if isinstance(value, str) and value.strip()]


def _text(form: FormData, name: str) -> str:
    return next(reversed(_texts(form, name)), "")
