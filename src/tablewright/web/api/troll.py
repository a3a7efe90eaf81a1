"""Troll Battle by post: what there is to post, its template, and the reveal."""

from pydantic import Field

from tablewright.rooms import battle
from tablewright.web.api import orders, replies
from tablewright.web.api.bearer import Host, Reader, rooms_router
from tablewright.web.rooms.access import Id

router = rooms_router("/rooms/{room}", "Troll Battle")


class Template(orders.Order):
    text: str | None = Field(description="Markdown with Jinja fields. Null goes back to the standard one.")


@router.get("/games/{match}/posts")
async def show_posts(seat: Reader, match: Id) -> battle.Posts:
    """The announcement, the commitment, each stage's report, and the reveal once it is made."""
    return await seat.read(battle.posts, match)


@router.post("/games/{match}/reveal", response_model=replies.Receipt)
async def reveal(seat: Host, match: Id) -> object:
    """Publish the secret reactions of a battle that is over."""
    return await seat.act(battle.reveal, match)


@router.get("/troll/template")
async def show_template(seat: Host) -> Template:
    return Template(text=await seat.read(battle.template))


@router.put("/troll/template", response_model=replies.Receipt)
async def set_template(seat: Host, order: Template) -> object:
    return await seat.act(battle.set_template, order.text)
