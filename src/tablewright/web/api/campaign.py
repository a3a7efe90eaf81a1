"""What lasts between games: sheets, flair, narration, clocks and their effects."""

import inspect
from collections.abc import Callable
from typing import Any

from pydantic import create_model

from tablewright.rooms import Receipt, battle, campaign, members, scenes, sheets
from tablewright.web.api import orders, replies
from tablewright.web.api.bearer import Doer, Host, Reader, rooms_router

router = rooms_router("/rooms/{room}", "Campaign")

# These take only words and numbers, so a request's fields are simply their parameters.
ACTIONS: dict[str, Callable[..., Receipt]] = {
    "flair": members.set_flair,
    "narration": scenes.narrate,
    "template": battle.set_template,
    "ruling": scenes.rule,
    "damage": campaign.damage,
    "clocks/add": campaign.add_clock,
    "clocks/change": campaign.change_clock,
    "clocks/remove": campaign.remove_clock,
    "clocks/tick": campaign.tick,
    "clocks/set": campaign.set_clock,
    "proposals/accept": campaign.accept,
    "proposals/dismiss": campaign.dismiss,
    "consequences/roll": campaign.roll,
    "consequences/choose": campaign.choose_row,
    "consequences/write": campaign.write,
    "consequences/grant": campaign.grant,
    "consequences/extend": campaign.make_last,
    "consequences/end": campaign.end_consequence,
    "night/end": campaign.end_night,
}


@router.patch("/sheets/{system}", response_model=replies.Receipt)
async def edit_sheet(seat: Doer, system: str, order: orders.Changes) -> object:
    """Make or change a sheet. Null puts a field back to its default."""
    return await seat.act(sheets.edit, system, order.changes, player=order.player)


@router.delete("/sheets/{system}", response_model=replies.Receipt)
async def erase_sheet(seat: Doer, system: str, player: str | None = None) -> object:
    return await seat.act(sheets.erase, system, player=player)


@router.get("/campaign", response_model=replies.Campaign)
async def show_campaign(seat: Reader) -> object:
    return await seat.read(campaign.view)


@router.get("/narration")
async def show_narrations_owed(seat: Reader) -> list[scenes.Owed]:
    return await seat.read(scenes.owed)


@router.get("/template")
async def show_template(seat: Host) -> dict[str, str]:
    """The template of a Troll Battle's reports."""
    return {"text": await seat.read(battle.template)}


@router.put("/tables/{kind}", response_model=replies.Receipt)
async def set_roll_table(seat: Host, kind: str, order: orders.RollTable) -> object:
    """Use a table of one's own for `good` or `bad` clocks."""
    upload = order.file.upload if order.file else None
    return await seat.act(
        campaign.set_table, kind, upload, name=order.name, die=order.die, reroll_gaps=order.reroll_gaps
    )


def _offer(path: str, action: Callable[..., Receipt]) -> None:
    _, *parameters = inspect.signature(action).parameters.values()
    fields: dict[str, Any] = {
        each.name: (each.annotation, ... if each.default is each.empty else each.default)
        for each in parameters
    }
    model = create_model(path.title().replace("/", ""), __base__=orders.Order, **fields)

    async def act(seat: Doer, order: orders.Order) -> object:
        return await seat.act(action, **dict(order))

    act.__annotations__["order"] = model
    router.post(f"/{path}", response_model=replies.Receipt, name=path, description=inspect.getdoc(action))(
        act
    )


for each in ACTIONS.items():
    _offer(*each)
