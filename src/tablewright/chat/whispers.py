"""Sends the GMs what others have done for their eyes, such as a blind roll. `/log` has it too."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import suppress

import discord

from tablewright.chat.channels import WHISPERED, gm_users
from tablewright.chat.posts import Post, as_message, lines_of
from tablewright.kit import Line, Tone, line
from tablewright.rooms import Audience, Entry, Room, log, views


async def whisper_to_gms(client: discord.Client, room: Room) -> None:
    for user, post in (await asyncio.to_thread(_take_secrets, room)).items():
        with suppress(discord.HTTPException):  # their direct messages may be closed
            direct = await client.create_dm(discord.Object(user))
            await direct.send(**as_message(post))


def _take_secrets(room: Room) -> dict[int, Post]:
    """By Discord user. A GM has already had the reply to what they did themselves."""
    unread = log.after(room.gm(), int(room.link(WHISPERED) or 0))
    if unread:
        room.set_link(WHISPERED, str(unread[-1].id))
    secrets = [entry for entry in unread if entry.audience in (Audience.GM, Audience.BLIND) and entry.lines]
    gms = gm_users(room) if secrets else {}
    found = {user: [entry for entry in secrets if entry.author != name] for name, user in gms.items()}
    heading = line(Tone.FAINT(f"For the GM of {room.name}"))
    return {
        user: Post([heading, *lines_of(entries), *_left_to_answer(room, entries)])
        for user, entries in found.items()
        if entries
    }


def _left_to_answer(room: Room, entries: Sequence[Entry]) -> Iterator[Line]:
    """A blind check's questions are for the GM, since whoever rolled cannot see them."""
    blind = {entry.match for entry in entries if entry.audience is Audience.BLIND}
    for game in views.room(room.gm()).running if blind else ():
        if game.id in blind and game.question:
            yield line(Tone.STRONG(game.question.prompt), f" In the channel, use /hand game:{game.id}")
