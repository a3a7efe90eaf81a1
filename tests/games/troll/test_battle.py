"""Battles worked by hand. Draws go: the party's d20, its fortune, the troll's d20, then each d4 in turn."""

from fractions import Fraction

import pytest

from tablewright.engine.exact import solve
from tablewright.engine.live import Live
from tablewright.games.troll import TROLL, events
from tablewright.games.troll.battle import Conditions
from tablewright.games.troll.party import Action, Attribute, Item
from tablewright.kit import EVERYONE, InputError, Upload
from tablewright.kit.settings import read_settings

PARTY_FIRST, TROLL_FIRST = [11, 10], [10, 10]


def settings(**given):
    return read_settings(TROLL.settings, {"events": False, "reactions": "none", **given})


def fight(party, stages, draws, **given):
    live = Live.start(TROLL, settings(party=party, **given), draws=draws)
    for actions in stages.split(","):
        for seat, action in zip(list(live.questions), actions.split(), strict=True):
            live.answer(seat, Action(action))
        live.close()
    return live


def healths(live):
    return live.state.troll_health, [player.health for player in live.state.players]


def twist(kind, trigger, effect):
    text = f'[[{kind}]]\nname="T"\ntrigger="{trigger}"\neffect="{effect}"\nlimit=1\nline="So."'
    return Upload("twists.toml", text.encode())


@pytest.mark.parametrize(
    ("party", "stages", "draws", "given", "after"),
    [
        (
            "prowess+weapon,weapon,none",
            "attack attack attack",
            [11, 10, 3],
            {"troll_attack": 3},
            (33, [3, 3, 3]),
        ),
        ("none", "attack", TROLL_FIRST, {}, (40, [1])),
        ("none", "attack", PARTY_FIRST, {"troll_health": 1}, (0, [4])),
        ("fortune+charm", "attack", [8, 2, 10], {}, (39, [1])),
        ("armor,armor,salve", "attack evade evade", PARTY_FIRST, {"troll_attack": 9}, (39, [2, 3, 3])),
        ("agility+armor", "evade", [11, 10, 3], {"troll_attack": 6}, (40, [2])),
        ("healing,armor", "heal pass", [10, 10, 3], {"troll_attack": 4}, (40, [4, 4])),
        ("healing,armor", "heal pass", [10, 10, 1], {"troll_attack": 4}, (40, [3, 3])),
        ("healing+armor,none", "heal pass", [10, 10, 4], {"troll_attack": 6}, (40, [4, 1])),
        ("salve", "heal", TROLL_FIRST, {"troll_attack": 2, "salve": "heal"}, (40, [3])),
        ("none", "evade", [11, 10, 2, 4], {"troll_attack": 5, "swing": True}, (40, [3])),
    ],
)
def test_a_stage(party, stages, draws, given, after):
    assert healths(fight(party, stages, draws, **given)) == after


@pytest.mark.parametrize(
    ("effect", "dice", "after"),
    [
        ("hamper 100%", [], (38, [9])),
        ("blind 100%", [], (38, [9])),
        ("weaken-troll 2", [], (38, [6])),
        ("hurt-troll 2d4", [3, 4], (31, [4])),
        ("disarm", [], (39, [4])),
        ("second-hit 50%", [], (38, [2])),
        ("sicken 1", [], (39, [4])),
        ("hurt-player 1", [], (38, [3])),
        ("fine-weapon 2", [], (36, [4])),
        ("take-item", [], (39, [4])),
        ("guard 50%", [], (39, [4])),
        ("strike 30%", [], (38, [2])),
        ("snack 5%", [], (38, [9])),
    ],
)
def test_an_effect(effect, dice, after):
    given = {"events": True, "fate_events": twist("event", "party-20", effect)}
    assert (
        healths(fight("weapon", "attack", [20, 10, *dice], player_health=9, troll_attack=5, **given)) == after
    )


@pytest.mark.parametrize(("effect", "after"), [("swarm 1", (38, [2])), ("heal-party 1", (40, [3]))])
def test_an_event_in_the_second_stage(effect, after):
    given = {"events": True, "fate_events": twist("event", "party-20", effect), "troll_attack": 1}
    draws = [20, 10, 11, 10] if "swarm" in effect else [11, 10, 20, 10]
    assert healths(fight("none", "pass,pass", draws, **given)) == after


def test_party_1_with_troll_20_is_one_event():
    cursed = Upload(
        "e", b'[[event]]\nname="T"\ntrigger="troll-20-or-party-1"\neffect="hurt-troll 1"\nline="."'
    )
    assert healths(fight("none", "pass", [1, 20], events=True, fate_events=cursed))[0] == 39


# The troll goes first and deals 4 of the party's 12; then it takes 4 of 40, and 2 are healed.
@pytest.mark.parametrize(
    ("word", "met", "unmet"),
    [
        ("low-health", "90%", "89%"),
        ("ahead", "7%", "8%"),
        ("healing", "2", "3"),
        ("big-hit", "10%", "11%"),
        ("small-hit", "10%", "9%"),
        ("heavy-blow", "33%", "34%"),
        ("no-shows", "50%", "51%"),
        ("stage", "1", "2"),
    ],
)
def test_a_trigger_at_its_threshold(word, met, unmet):
    for threshold, conditions in ((met, Conditions(hostage=30)), (unmet, Conditions())):
        reactions = twist("reaction", f"{word} {threshold}", "hostage 70%")
        party, actions = "prowess,healing,none,none", "attack heal pass pass"
        live = fight(party, actions, [10, 10, 4, 2], troll_attack=4, reactions=reactions)
        assert live.state.conditions == conditions
        assert ("hostage" in live.questions[0].prompt) == (threshold == met)


def test_a_roar_swaps_attributes_for_one_stage_only():
    roar = twist("reaction", "party-first", "swap-attributes")
    live = fight(
        "healing", "attack,attack,attack", [11, 10, 11, 10, 4, 11, 10], troll_attack=0, reactions=roar
    )
    assert live.state.troll_health == 40 - 1 - 4 - 1


def test_people_join_a_vacant_battle_and_the_troll_is_sized_to_them():
    live = Live.start(TROLL, settings(health_per_attack="2", attack_per_player="1.5"), vacant=True)
    assert not live.over and not live.questions
    for text in ("Fighting prowess", "frying pan"):
        live.join()
        for seat, question in live.questions.items():
            live.answer(seat, question.read(text))
        live.close()
    live.join()
    builds = [(player.attribute, player.item) for player in live.state.players]
    assert builds == [(Attribute.PROWESS, Item.WEAPON), (Attribute.NONE, Item.WEAPON), ("none", "none")]
    assert live.view(EVERYONE).troll == events.TrollSeen(events.Wounds.UNHURT, 5, 13, 13)


def test_a_collapse_is_put_to_the_vote_and_is_no_win():
    live = fight("none", "attack", PARTY_FIRST, troll_attack=0, max_stages=1)
    live.answer(0, live.questions[0].read("banish"))
    live.close()
    assert live.events[-1].event.ending.name == "Banish it"
    assert live.measures == {"won": 0, "stages": 1, "standing": 1}


def test_a_roster_is_read_as_people_write_it():
    sheet = "Name,Attribute,Item,Cry\nCléo,Knowledge of healing,healing item,Hi\nDev,Stealth,table leg,"
    read = settings(roster=Upload("roster.csv", sheet.encode("cp1252")))
    assert list(map(str, read.builds)) == ["healing+salve", "agility+weapon"]
    assert TROLL.cast(read).flair == {0: {"battle cry": "Hi"}, 1: {"item": "table leg"}}


@pytest.mark.parametrize(
    ("given", "fault"),
    [
        ({"party": "prowes"}, "Did you mean 'prowess'"),
        ({"party": "weapon+armor"}, "one attribute and one item"),
        ({"party": "none*10001"}, "limit of 10,000"),
        ({"reactions": twist("reaction", "stage 1", "gard 5%")}, "reaction 1: .* Did you mean 'guard'"),
        ({"reactions": twist("reaction", "big-hit 5", "disarm")}, "takes a percentage"),
        ({"reactions": twist("reaction", "stage 1", "swarm 0d4")}, "takes a number"),
    ],
)
def test_bad_settings_are_refused(given, fault):
    with pytest.raises(InputError, match=fault):
        settings(**given)


def test_exact_odds_match_a_separate_program():
    odds = solve(TROLL, settings(party="prowess+weapon*6"), ["attack"])
    assert float(odds["won"][1]) == pytest.approx(0.379546456759, abs=1e-11)
    mixed = settings(party="prowess+weapon*2,healing+salve,agility+armor", troll_health=12, troll_attack=5)
    assert float(solve(TROLL, mixed)["standing"][3]) == pytest.approx(0.197335204974, abs=1e-11)


def said(live, kind):
    return [told.event for told in live.events if isinstance(told.event, kind)]


@pytest.mark.parametrize(("threshold", "swarms"), [("10%", 1), ("11%", 0)])
def test_the_troll_is_behind_by_the_gap_in_health(threshold, swarms):
    behind = twist("reaction", f"behind {threshold}", "swarm 1")  # 36 of 40 against an unhurt party
    assert fight("prowess", "attack", [11, 10, 4], troll_attack=0, reactions=behind).state.swarms == swarms


@pytest.mark.parametrize(("arrivals", "swarms"), [(2, 1), (1, 0)])
def test_newcomers_count_in_the_stage_that_they_join(arrivals, swarms):
    given = settings(party="none", troll_attack=0, reactions=twist("reaction", "newcomers 2", "swarm 1"))
    live = Live.start(TROLL, given, draws=PARTY_FIRST * 2)
    for _ in range(2):
        for _ in range(arrivals):
            live.join()
        live.close()
    assert live.state.swarms == swarms


def test_each_attack_rolls_for_accuracy_while_there_is_a_hostage():
    hostage = twist("reaction", "stage 1", "hostage 70%")
    given = settings(party="none*2", troll_health=4, troll_attack=0, reactions=hostage)
    # Two of its 4 health go in stage one, so it dies in stage two just when both blows land.
    assert solve(TROLL, given, ["attack"])["stages"][2] == Fraction(7, 10) ** 2


@pytest.mark.parametrize(("face", "eaten"), [(4, False), (3, True)])
def test_a_snacking_troll_eats_a_villager_unless_hit_hard(face, eaten):
    snack = twist("reaction", "stage 1", "snack 10%")
    live = fight("prowess", "pass,attack", [11, 10, 11, 10, face], troll_attack=1, reactions=snack)
    assert said(live, events.SnackEnded) == [events.SnackEnded(eaten)]
    assert (live.state.villagers_eaten, healths(live)) == (eaten, (40 - face, [3]))


def test_only_standing_players_with_fate_trust_to_luck():
    # The first blows put out the charmed player. Armour keeps the others on their feet.
    party, draws = "charm,fortune+armor,armor", [10, 1, 10, 10, 1, 10]
    live = fight(party, "pass evade pass,pass pass", draws, troll_attack=9)
    assert [list(event.seats) for event in said(live, events.Favoured)] == [[0, 1], [1]]
