"""`/roll`, and a command for each check: `/wod`, `/task`, `/skill` and so on."""

import discord

from tablewright.chat.boards import panel
from tablewright.chat.call import Reply, answering, private_lines
from tablewright.chat.client import Interaction
from tablewright.chat.options import Form, Option, Slash
from tablewright.engine.catalog import AnyGame
from tablewright.kit.settings import declared
from tablewright.rooms import Audience, play, views

SECRECY = {"private": Audience.PRIVATE, "gm": Audience.GM, "blind": Audience.BLIND}

SECRET = Option(
    "secret", "private: only you see it. gm: you and the GM. blind: only the GM.", choices=[*SECRECY]
)
NOTE = Option("note", "What it is for.")
PLAYER = Option("player", "For the GM: whom it is for, using their sheet.", discord.User)
OPPONENT = Option("opponent", "For the GM: the other side, using their sheet.", discord.User)


def check(game: AnyGame) -> Slash:
    async def run(interaction: Interaction, form: Form) -> None:
        audience = SECRECY.get(form.extras["secret"], Audience.PUBLIC)
        # Anyone can see what was typed into a public command, so one with a secret setting is not.
        public = audience is Audience.PUBLIC and not form.may_hold_secrets
        async with answering(interaction, Reply.PUBLIC if public else Reply.PRIVATE) as call:
            player, opponent = form.extras.get("player"), form.extras.get("opponent")
            sides = [player or interaction.user, opponent] if opponent else [player]
            players = [name for user in sides if (name := await call.name_of(user))]
            receipt = await call.act(
                play.start, game.name, await form.given(),
                players=players, audience=audience, note=form.extras["note"] or "",
            )  # fmt: skip
            hidden = audience is Audience.BLIND and not (await call.actor()).member.is_gm
            seen = None if hidden else await call.read(views.game, receipt.match)
            await call.report(
                receipt, panel(seen, private_lines(receipt)) if seen and seen.question else None
            )

    settings: type = game.settings
    extras = [SECRET, NOTE]
    if game.characters:
        extras += [PLAYER, OPPONENT] if "against" in declared(settings) else [PLAYER]
    name = "roll" if game.name == "dice" else game.name
    return Slash(name, game.summary, settings, extras, run, from_sheet=bool(game.characters))
