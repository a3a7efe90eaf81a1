import re

import discord
import pytest

from tablewright.chat.controls import Press
from tablewright.games.dice import tables
from tablewright.kit import Upload
from tablewright.rooms import commands, views
from tests.chat.server import controls, labels, said, text
from tests.rooms.calls import battle

pytestmark = pytest.mark.anyio

HOUR = 3600


def stage(server):
    return views.game(server.room.onlooker()).view.stage


@pytest.mark.slow
async def test_a_whole_battle_with_200_members_and_a_restart_in_the_middle(server):
    crowd = [server.person(f"villager{number}") for number in range(200)]
    # Nobody takes prowess or a weapon, so each attack deals 1: 60 in all, then 70, then 70.
    troll = {"troll_health": 200, "troll_attack": 0, "events": False}
    await server.slash(server.gm, "start troll", **troll, more="reactions=none", deadline="12h")

    async def all_press(people, label):
        board = server.board
        for person in people:
            assert (await person.click(board, label=label)).ephemeral

    await all_press(crowd[:190], "Agility")
    await server.wait()
    assert "190 choices so far" in text(server.board)
    await server.gm.click(server.board, label="GM: close the stage")

    await all_press(crowd[:20], "Armor")
    await server.wait(11 * HOUR)
    assert stage(server) == 2
    await server.wait(HOUR)
    assert "**villager0**" in server.board.content
    assert "and 15 others" in server.board.content

    await all_press(crowd[:60], "Attack")
    await server.wait(12 * HOUR)
    assert "140 of 200 health" in text(server.board)

    await all_press(crowd[60:95], "Attack")
    board = server.board
    await server.restart()
    assert server.board.id == board.id
    await all_press(crowd[95:130], "Attack")
    await server.wait(12 * HOUR)
    assert "70 of 200 health" in text(server.board)

    await all_press(crowd[130:], "Attack")  # the last ten are newcomers
    await server.wait(12 * HOUR)
    assert views.game(server.room.gm()).measures == {"won": 1, "stages": 3, "standing": 200}
    assert "Rewards for everyone" in server.public[-1].content
    assert not any(message.components for message in server.public)
    assert len(server.public) == 7  # the GM's claim, the opening and five reports: no choice is posted

    await server.slash(server.gm, "game reveal")
    (reveal,) = server.public[-1].attachments
    assert (await reveal.read()).decode() == battle.posts(server.room.gm()).reveal


async def test_the_gm_alone_is_told_the_odds_at_set_up_and_can_make_the_fight_fair(server, chances):
    hopeless = {"troll_health": 9999, "max_stages": 1, "events": False, "more": "reactions=none"}
    told = said(await server.slash(server.gm, "start troll", **hopeless))
    assert "10 players, playing casually: **0%**" in told
    assert "/game fair" in told
    assert "conferring" in told
    assert "conferring" not in server.seen_by(server.bo)

    await server.ana.click(server.board, label="Prowess")
    await server.slash(server.gm, "game next")
    await server.slash(server.gm, "game fair")
    assert "for a fair fight" in server.board.content
    told = said(await server.slash(server.gm, "game odds"))
    assert "1 player, playing casually:" in told
    assert "/game fair" not in told


async def test_choices_are_private_and_changeable_and_old_buttons_do_nothing(server):
    await server.slash(server.gm, "start troll")
    first = await server.ana.click(server.board, label="Prowess")
    before = server.seen_by(server.bo)
    await server.ana.click(first.response, label="Healing")
    assert "You have chosen **healing**" in said(first)
    assert server.seen_by(server.bo) == before
    assert "Ana" not in said(await server.bo.click(server.board, label="My view"))
    assert "Healing: 1\nAna" in said(await server.gm.click(server.board, label="My view"))

    await server.slash(server.gm, "game next")
    assert "**Knowledge of healing**: **Ana**" in server.board.content
    assert "has closed" in said(await server.ana.click(first.response, label="Prowess"))
    assert "Weapon" in labels(first.response.message)


async def test_a_deadline_that_passes_while_the_bot_is_down_closes_the_stage_on_its_return(server):
    await server.slash(server.gm, "start troll")
    await server.ana.click(server.board, label="Agility")
    await server.slash(server.gm, "game deadline", time="2d", repeat=False)
    assert re.search(r"Closes <t:\d+:R>", text(server.board))
    server.waited += 49 * HOUR
    await server.restart()
    assert "Stage 2" in server.board.content
    assert "Closes" not in text(server.board)


async def test_the_gm_can_close_a_stage_only_once_from_its_button(server):
    await server.slash(server.gm, "start troll")
    await server.ana.click(server.board, label="Agility")
    server.env.inject_error("PATCH", "/channels/*/messages/*", status=404, code=10008)
    old = server.board
    await server.gm.click(old, label="GM: close the stage")
    assert "has closed" in said(await server.gm.click(old, label="GM: close the stage"))
    assert stage(server) == 2


async def test_a_battles_secrets_stay_with_the_gm_and_out_of_custom_ids(server):
    roster = ("roster.csv", b"name,attribute,item\nSir Reginald,prowess,weapon\n")
    await server.slash(server.gm, "start troll", troll_health=98765, hide_health=True, roster=roster)
    await server.slash(server.gm, "room seat", user=server.ana, name="Sir Reginald")
    await server.slash(server.ana, "flair", kind="battle cry", text="For the *village*!")
    await server.ana.click(server.board, label="Attack")
    for item in controls(server.board):
        assert re.fullmatch(r"tw1:[a-z]+:1:(1-[0-9a-f]{8})?:\d", item.custom_id)
    assert "98,765" in said(await server.slash(server.gm, "hand"))
    assert not re.search(r"\b98,?7\d\d\b", server.seen_by(server.ana))
    assert views.game(server.room.gm()).seats[0].choice == "attack"


async def test_a_drawn_out_battle_ends_in_a_vote(server):
    await server.slash(server.gm, "start troll", max_stages=1, troll_attack=0, events=False)
    for label in ("Agility", "Charm", "Evade"):
        await server.ana.click(server.board, label=label)
        await server.slash(server.gm, "game next")
    ballot = (await server.ana.click(server.board, label="Make my choice")).response
    assert "How does this end?" in text(ballot.message)
    await server.ana.click(ballot, label=labels(ballot.message)[0])
    await server.slash(server.gm, "game next")
    assert views.game(server.room.gm()).over


async def test_high_fashion_is_played_to_its_end_with_each_hand_shown_to_its_owner(server):
    await server.slash(server.gm, "start fashion", players=3, rounds=3, player_1=server.ana, reveal="mixed")
    await server.bo.click(server.board, label="Take a seat")
    await server.gm.click(server.board, label="GM: bots take the rest")
    players = {"Ana": server.ana, "Bo": server.bo}
    onlooker = server.gm
    for _ in range(50):
        if (game := views.game(server.room.onlooker())).over:
            break
        assert "Hand:" not in said(await onlooker.click(server.board, label="Play / my hand"))
        name = game.waiting[0]
        panel = (await players[name].click(server.board, label="Play / my hand")).response
        own = views.game(server.room.member(name)).question.question.hand
        assert re.findall("Hand: (.*)", text(panel.message)) == [" · ".join(card.name for card in own)]
        assert panel.ephemeral
        await players[name].click(panel, custom_id=controls(panel.message)[0].custom_id)
    assert game.over
    assert not re.search("Hand:|New in", server.seen_by(onlooker))


async def test_a_large_hand_is_a_menu(server):
    await server.slash(
        server.gm, "start fashion", players=2, hand_size=20, player_1=server.ana, bots="careful"
    )
    panel = (await server.slash(server.ana, "hand")).response
    menu = controls(panel.message)[0]
    card = menu.options[0]
    await server.ana.select(panel, [card.value], custom_id=menu.custom_id)
    assert f"**Ana** plays **{card.label}**" in server.seen_by(server.bo)


async def test_a_scene_is_played_by_menus_and_narrated(server):
    await server.slash(server.gm, "start scene", player_1=server.ana, player_2=server.bo, conflict="The boat")
    players = {"Ana": server.ana, "Bo": server.bo}
    for turn in range(4):
        name = views.game(server.room.onlooker()).waiting[0]
        panel = (await players[name].click(server.board, label="Play / my hand")).response
        if turn % 2:
            await players[name].click(panel, label="None of them")
            continue
        cards = controls(panel.message)[0].options
        await players[name].select(panel, [cards[0].value, cards[2].value])
        assert f"**{name}** discards `{cards[0].label}` `{cards[2].label}`" in server.seen_by(server.gm)
    (winner,) = re.findall(r"\*\*(\w+)\*\* \*\*wins the scene", server.seen_by(server.gm))
    await server.slash(players[winner], "narrate", text="I row away.")
    assert server.public[-1].content == f"**{winner}** narrates:\n*I row away.*"


async def test_a_deleted_or_buried_board_comes_back(server):
    await server.slash(server.gm, "start troll")
    await server.slash(server.ana, "roll", expression="1d6")
    await server.slash(server.ana, "game show")
    assert server.board.id == server.public[-1].id
    server.env.backend.delete_message(server.channel.id, server.board.id)
    await server.slash(server.ana, "choose", choice="prow")
    await server.wait()
    assert "1 choice so far" in text(server.board)
    assert all(isinstance(it, discord.Button) and Press.parse(it.custom_id) for it in controls(server.board))


async def test_a_deadline_can_be_told_to_wait_for_a_form(server):
    await server.slash(server.gm, "start troll", events=False)
    await server.ana.click(server.board, label="Agility")
    await server.slash(server.gm, "game deadline", time="1h", form=True)
    await server.wait(HOUR)
    assert stage(server) == 1
    assert "uploads the form" in server.seen_by(server.ana)


async def test_a_room_keeps_a_roll_table_and_anyone_rolls_on_it(server):
    commands.perform(server.room.gm(), tables.add, {"file": Upload("sky.md", b"1 Sleet"), "no-repeats": True})
    await server.slash(server.ana, "table roll", table="sky")
    assert "Sleet" in server.seen_by(server.bo)
    assert "is spent" in said(await server.slash(server.bo, "table roll", table="sky"))
    await server.slash(server.gm, "table reset", table="sky")
    assert "1 left" in said(await server.slash(server.gm, "table list"))
