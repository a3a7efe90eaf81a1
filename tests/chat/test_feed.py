"""News reaches the channel once, however slow or unwilling Discord is."""

import asyncio
from unittest.mock import AsyncMock, Mock

import discord
import pytest

from tablewright.chat import feed
from tablewright.chat.call import Call
from tablewright.chat.feed import MOST_REPORTS
from tablewright.rooms import Store, log, play
from tests.chat.server import said, text

pytestmark = pytest.mark.anyio

PAUSE = 12


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr(feed, "PAUSE", PAUSE)
    monkeypatch.setattr(feed, "OLD_BOARD_PAUSE", PAUSE)


def requests(server, method):
    return sum(it.method == method and it.path.startswith("/channels/") for it in server.env.http_requests)


async def test_a_backlog_is_run_together_and_nothing_is_lost(server):
    before = len(server.public)
    with Store(server.store.database.path) as elsewhere:
        visitor = elsewhere.room("tavern").join("Wanda")
        for number in range(100):
            play.start(visitor, "dice", {"expression": str(1000 + number)})
    await server.wait()
    posted = server.public[before:]
    files = [(await file.read()).decode() for message in posted for file in message.attachments]
    everything = "".join([*map(text, posted), *files])
    assert len(posted) <= MOST_REPORTS + 2
    assert all(str(1000 + number) in everything for number in range(100))


async def test_a_channel_that_refuses_posts_is_reported_and_caught_up_later(server):
    server.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    assert "I cannot post" in said(await server.slash(server.gm, "start troll"))
    await server.env.advance_time(PAUSE)
    await server.wait()
    assert "Stage 1" in server.board.content


async def test_a_report_that_is_refused_part_way_does_not_repeat_its_first_pages(server, monkeypatch):
    channel = type(server.env.bot.get_partial_messageable(server.channel.id))
    send = channel.send
    refusals = [discord.Forbidden(Mock(status=403), "Missing Permissions")]

    async def refuse_once(self, **message):
        if "second" in message["content"] and refusals:
            raise refusals.pop()
        return await send(self, **message)

    monkeypatch.setattr(channel, "send", refuse_once)
    log.note(server.room.gm(), "\n".join(["first " * 300, "second " * 250]))
    await server.wait()
    assert "second" not in server.seen_by(server.bo)
    await server.env.advance_time(PAUSE)
    await server.wait()
    assert [sum(word in text(it) for it in server.public) for word in ("first", "second")] == [1, 1]


async def test_a_report_is_not_repeated_because_the_old_board_cannot_be_edited(server):
    await server.slash(server.gm, "start troll")
    await server.ana.click(server.board, label="Prowess")
    server.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=30046)
    await server.slash(server.gm, "game next")
    await server.env.advance_time(PAUSE)
    await server.wait()
    assert server.seen_by(server.bo).count("### Stage 2") == 1


async def test_a_board_over_an_hour_old_is_seldom_edited(server):
    await server.slash(server.gm, "start troll")
    server.env.backend.advance_clock(2 * 3600)
    before = requests(server, "PATCH")
    for number in range(4):
        await server.person(f"villager{number}").click(server.board, label="Prowess")
        await server.wait()
    assert requests(server, "PATCH") == before + 1
    await server.env.advance_time(PAUSE)
    await server.wait()
    assert "4 choices so far" in text(server.board)


async def test_a_channel_that_discord_keeps_waiting_holds_up_no_deadline_elsewhere(server, monkeypatch):
    cellar = server.guild.create_text_channel("cellar")
    await server.ana.slash(cellar, "roll", expression="1d6")
    await server.slash(server.gm, "start troll", deadline="1h")
    await server.ana.click(server.board, label="Prowess")
    slow = server.env.bot.feed(server.store.room("cellar"), cellar.id)
    post = slow._post

    async def rate_limited(*args):
        await asyncio.sleep(600)
        await post(*args)

    monkeypatch.setattr(slow, "_post", rate_limited)
    log.note(slow.room.gm(), "Drip.")
    await server.wait()
    await server.wait(3600)
    assert "Stage 2" in server.board.content
    monkeypatch.setattr(Call, "tell_channel", AsyncMock())  # after the reply, this would wait its turn
    assert "**777**" in said(await server.ana.slash(cellar, "roll", expression="777"))
    assert "Drip." not in "".join(map(text, cellar.history()))


async def test_a_board_that_stood_alone_leaves_nothing_behind(server):
    await server.slash(server.gm, "start troll")
    for _ in range(3):
        await server.slash(server.ana, "game show")
    assert server.seen_by(server.bo).count("As things stand") == 1


async def test_a_roll_whose_reply_is_refused_goes_to_the_channel(server):
    server.env.inject_error("PATCH", "/webhooks/*", status=404, code=10008)
    await server.slash(server.ana, "roll", expression="777")
    await server.wait()
    assert sum("**777**" in text(message) for message in server.public) == 1
