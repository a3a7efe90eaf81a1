"""A simulated Discord server, and its messages as a user would read them."""

import discord

from tablewright.chat.bot import Bot
from tablewright.chat.channels import CHANNEL
from tablewright.chat.client import HEARTBEAT

WEB = "https://table.example"


class Server:
    def __init__(self, env, store):
        self.env, self.store, self.waited = env, store, 0
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("tavern")
        self.moderators = self.guild.create_role(
            "Mods", permissions=discord.Permissions(manage_channels=True)
        )
        self.gm = self.person("Gwen", roles=[self.moderators])
        self.ana, self.bo = self.person("Ana"), self.person("Bo")

    def person(self, name, **membership):
        return self.guild.add_member(self.env.create_user(name), **membership)

    @property
    def room(self):
        return self.store.linked(CHANNEL, str(self.channel.id))

    async def slash(self, who, command, /, **options):
        spelled = {name.replace("_", "-"): value for name, value in options.items()}
        return await who.slash(self.channel, command, **spelled)

    async def wait(self, seconds=0):
        """Let that long go by at a stroke, and then the bot's next heartbeat."""
        self.waited += seconds
        await self.env.advance_time(HEARTBEAT)

    async def restart(self):
        await self.env.bot.close()
        await self.env.restart_bot(Bot(self.store, WEB))

    @property
    def public(self):
        return [message for message in self.channel.history() if not message.flags.ephemeral]

    @property
    def board(self):
        (only,) = [message for message in self.public if message.components]
        return only

    def seen_by(self, who):
        return "\n".join(map(text, self.channel.history(viewer=who)))

    def sent_to(self, who):
        return "\n".join(map(text, who.user.dm_channel.history()))


def replies(result):
    return [reply.message for reply in (result.response, *result.followups) if reply]


def said(result):
    return "\n".join(map(text, replies(result)))


def controls(message):
    return [item for row in message.components for item in row.children]


def labels(message):
    return [item.label for item in controls(message) if isinstance(item, discord.Button)]


def text(message):
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.title, embed.description]
        parts += [f"{field.name}\n{field.value}" for field in embed.fields]
    for item in controls(message):
        options = getattr(item, "options", None)
        parts.append(f"<{' | '.join(it.label for it in options)}>" if options else f"[{item.label}]")
    return "\n".join(filter(None, [*parts, *(f"({file.filename})" for file in message.attachments)]))
