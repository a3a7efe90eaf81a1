"""Each rule, in a round worked by hand."""

from dataclasses import replace
from random import Random

import pytest

from tablewright.engine.live import Live
from tablewright.games.fashion import FASHION, events
from tablewright.games.fashion.rounds import Judge
from tablewright.kit import EVERYONE, GM, Cast, InputError
from tests.games.fashion.scripted import card, names, play_round, settings, upload, voyage

BOW, WINK, SMILE = card("Bow", 2), card("Wink", 1), card("Smile", 3)
OIL, SOOT = card("Oil", 0, 1, 1), card("Soot", -1, 0, 2)
FRESHEN = card("Freshen", 1, effect="clear; again")
THINK = card("Think", 0, 1, effect="again if grime >= 2")
PEEK = card("Peek", effect="draw 1")
TIGHTEN = "Tighten those up, would you?"  # a threshold of N


def fix(repair):
    return card("Fix", repair=repair)


@pytest.mark.parametrize(
    ("judge", "scores"),
    [
        ("Judge", [5, 1, -3]),
        ("Terrified Judge", [5, 3, -3]),
        ("The Archduke", [10, 3, -4]),
        ("Avant-Garde Judge", [5, 3, -1]),
        ("Ship's Officer", [5, 2, -1]),
        ("Haughty Judge", [5, 0, -5]),
    ],
)
def test_judges(judge, scores):
    game = voyage([[], [], []], [[BOW, SMILE, fix(2)], [BOW, OIL, fix(2)], [SOOT]])
    play_round(game, judge)
    assert game.scores == scores


@pytest.mark.parametrize(
    ("per_player", "thresholds"), [(False, [6, 5, 10, 7, 4]), (True, [10, 5, 10, 15, 0])]
)
def test_thresholds_for_five(per_player, thresholds):
    found = []
    for breakdown in settings().round_deck.breakdowns:
        game = voyage([[]] * 5, per_player=per_player)
        play_round(game, breakdown.name)
        found.append(game.threshold)
    assert found == thresholds


@pytest.mark.parametrize(
    ("repair", "given", "failures"),
    [
        (1, {}, 2),
        (2, {}, 1),
        (3, {}, 1),
        (4, {}, 0),
        (2, {"must_exceed": True}, 2),
        (3, {"must_exceed": True}, 1),
        (4, {"must_exceed": True}, 0),
        (3, {"oversuccess": 1}, 0),
        (2, {"oversuccess": 0}, 0),
        (2, {"oversuccess": 0, "must_exceed": True}, 2),
    ],
)
def test_a_repair_of_two_after_one_failure(repair, given, failures):
    game = voyage(tables=[[fix(repair)], []], **given)
    game.failures = 1
    play_round(game, TIGHTEN)
    assert (game.failures, FASHION.over(game)) == (failures, failures == 2)


@pytest.mark.parametrize(
    ("repair", "before", "verdict"),
    [
        (1, 0, "The repair fails. Failures: 1 of 2."),
        (1, 1, "The repair fails. Failures: 2 of 2."),
        (2, 1, "The repair holds."),
        (4, 0, "The repair holds."),
        (4, 1, "The repair holds, and removes a failure. Failures: 0 of 2."),
    ],
)
def test_a_repair_is_told_as_it_went(repair, before, verdict):
    game = voyage(tables=[[fix(repair)], []])
    game.failures = before
    (event,) = [each for each in play_round(game, TIGHTEN).events if isinstance(each, events.Repaired)]
    assert str(next(FASHION.narrate(event, Cast()))).endswith(verdict)


def test_oversuccess_is_not_banked():
    game = voyage(tables=[[fix(9)], []])
    play_round(game, TIGHTEN)
    assert game.failures == 0


@pytest.mark.parametrize(
    ("given", "repair"), [({}, [3, 1]), ({"grime_bonus": 3}, [5, 1]), ({"grime_needed": 1}, [3, 2])]
)
def test_the_crew_respect_grime(given, repair):
    assert voyage(tables=[[OIL, OIL], [OIL]], **given).given == repair


def test_a_crash_ends_the_game_before_the_draw_and_nobody_wins():
    game = voyage(deck=[BOW, BOW], failures=1)
    game.scores = [4, 7]
    play_round(game, TIGHTEN)
    result = FASHION.outcome(game)
    assert (result.crashed, result.rounds, result.top_score, result.win) == (True, 1, 7, [False, False])
    assert game.hands == [[], []]


def test_tied_leaders_share_the_win():
    game = voyage([[]] * 3, [[BOW], [WINK], [BOW]], rounds=1)
    play_round(game, "Judge")
    assert FASHION.over(game)
    assert FASHION.outcome(game).win == [True, False, True]


def test_play_and_draws_start_from_the_marker_which_moves():
    game = voyage([[]] * 3, deck=[BOW, WINK, SMILE] * 2)
    order = [[question.seat for question in play_round(game, "Judge").questions] for _ in range(2)]
    assert order == [[0, 1, 2], [1, 2, 0]]
    assert game.hands == [[BOW, SMILE], [WINK, BOW], [SMILE, WINK]]


def test_the_oldest_card_leaves_before_the_effect():
    game = voyage([[THINK, BOW], [THINK, BOW]], [[SOOT, WINK, WINK], [WINK, SOOT, WINK]])
    play_round(game, "Judge", "Think", "Think", "Bow")
    assert game.tables == [[WINK, WINK, THINK], [WINK, THINK, BOW]]


def test_freshen_up_stays_and_chains():
    game = voyage([[FRESHEN, FRESHEN, BOW, WINK], []], [[SOOT, OIL], []], deck=[SMILE] * 2)
    script = play_round(game, "Judge", "Freshen", "Freshen", "Bow", "pass")
    assert (game.tables[0], game.deck.discards) == ([FRESHEN, BOW], [SOOT, OIL, FRESHEN])
    assert script.menu(1) == ["Freshen", "Bow", "Wink", "pass"]


def test_a_redraw_must_be_played():
    game = voyage([[SOOT], []], deck=[BOW, WINK, SMILE, OIL, OIL])
    script = play_round(game, "Judge", "redraw", "Wink", "pass")
    assert [script.menu(0), script.menu(1)] == [["Soot", "pass", "redraw"], ["Bow", "Wink", "Smile"]]
    assert (game.hands[0], game.deck.discards) == ([BOW, SMILE, OIL], [SOOT])


def test_only_discards_are_reshuffled_and_with_none_there_is_no_draw():
    game = voyage([[BOW], [OIL]], [[SMILE], [WINK]], table_size=1)
    script = play_round(game, "Judge", "Bow", "pass")
    assert game.hands == [[SMILE], [OIL]]
    assert script.events[-2:] == [events.Reshuffled(1), events.RanOut(1)]


def test_a_redraw_with_no_cards_anywhere_ends_the_turn():
    assert play_round(voyage(), "Judge", "redraw", "pass").events.count(events.RanOut(0)) == 2


def test_a_drawn_card_can_be_the_extra_play():
    game = voyage([[card("Dig", effect="again; draw 1")], []], deck=[SMILE])
    play_round(game, "Judge", "Dig", "Smile", "pass")
    assert game.scores == [3, 0]


def test_lasting_effects_follow_the_printed_totals():
    chic = card("Chic", grime=1, effect="style +3 if grime >= 2; repair +3; style +9 if repair >= 2")
    game = voyage([[OIL], []], [[chic], []])
    play_round(game, "Terrified Judge")
    assert game.scores[0] == -1
    play_round(game, "The Archduke", "pass", "Oil")
    assert (game.scores[0], game.given[0]) == (-1 + 2 * 3 - 2, 1 + 3 + 1)


def test_hidden_choices_see_the_old_tables_and_the_rest_follows_from_the_marker():
    game = voyage([[FRESHEN, BOW], [SOOT], [WINK]], [[], [], [OIL]], [SMILE] * 6, reveal="hidden")
    script = play_round(game, "Judge", "Freshen", "redraw", "Wink", "Bow", "Smile")
    assert [question.seat for question in script.questions] == [0, 1, 2, 0, 1]
    assert script.questions[2].tables == ((), (), (OIL,))
    shown = [event.card.name for event in script.events if isinstance(event, events.Played)]
    assert (shown, game.scores) == (["Freshen", "Wink", "Bow", "Smile"], [3, 3, 0])


@pytest.mark.parametrize(("reveal", "sealed"), [("open", []), ("mixed", [False]), ("hidden", [False, True])])
def test_which_rounds_are_sealed(reveal, sealed):
    live, judged = Live.start(FASHION, settings(reveal=reveal, failures=99), seed=1), set()
    while not live.over:
        if live.sealed:
            judged.add(isinstance(live.view(0).round_card, Judge))
        live.close()
    assert sorted(judged) == sealed


@pytest.mark.parametrize("moves", [("Peek (aside)", "Bow"), ("Bow", "Peek (aside)")])
def test_one_pure_card_goes_straight_to_the_discards(moves):
    game = voyage([[BOW, PEEK, PEEK], []], deck=[WINK] * 3, two_cards=True)
    play_round(game, "Judge", *moves, "pass")
    assert (game.tables[0], game.deck.discards, game.hands[0]) == ([BOW], [PEEK], [PEEK, WINK, WINK])


def test_a_clear_played_aside_empties_the_table():
    game = voyage([[card("Wash", effect="clear")], []], [[SOOT, OIL], []], two_cards=True)
    play_round(game, "Judge", "Wash (aside)", "pass", "pass")
    assert game.tables[0] == []


def test_without_the_variant_a_pure_card_takes_a_place_on_the_table():
    game = voyage([[PEEK], []])
    assert play_round(game, "Judge", "Peek", "pass").menu(0) == ["Peek", "pass", "redraw"]
    assert game.tables[0] == [PEEK]


@pytest.mark.parametrize("bot", FASHION.bots)
def test_an_endless_chain_stops_at_the_limit(bot):
    rules = settings(
        players=2, rounds=1, deck=upload("name,count,style,effect\nLoop,9,1,clear; draw 1; again")
    )
    live = Live.start(FASHION, rules, dict.fromkeys((0, 1), FASHION.bots[bot]), seed=1)
    plays = [told for told in live.events if isinstance(told.event, events.Played)]
    assert len(plays) == 100 if bot == "eager" else len(plays) <= 100


@pytest.mark.parametrize("reveal", ["open", "hidden"])
@pytest.mark.parametrize(("held", "cut_short"), [(50, False), (51, True)])
def test_a_turn_has_fifty_moves_however_it_began(reveal, held, cut_short):
    game = voyage([[], [card("Twirl", 1, effect="again")] * held], reveal=reveal, rounds=1)
    script = play_round(game, "Judge", "pass", *["Twirl"] * 50)
    assert len(game.hands[1]) == held - 50
    assert (events.Exhausted(1, 50) in script.events) == cut_short


def test_the_round_deck_holds_each_of_both_kinds():
    live = Live.start(FASHION, settings(each=3, rounds=6, failures=9), seed=2)
    while not live.over:
        live.close()
    assert sorted(isinstance(seen, Judge) for seen in live.state.seen) == [False] * 3 + [True] * 3


@pytest.mark.parametrize(
    ("given", "advice"), [({"each": 13}, "--each 12 or less"), ({"rounds": 17}, "--each 9 or more")]
)
def test_a_round_deck_that_is_too_small_is_refused(given, advice):
    with pytest.raises(InputError, match=advice):
        settings(**given)


@pytest.mark.parametrize("reveal", ["open", "hidden"])
def test_no_card_appears_or_vanishes(reveal):
    rules, random = settings(players=6, reveal=reveal, two_cards=True, failures=99), Random(3)
    whole = sorted(names(FASHION.setup(rules).deck.cards))
    live = Live.start(FASHION, rules, seed=3)
    while not live.over:
        for seat in live.waiting:
            live.answer(seat, random.choice(live.questions[seat].options))
        if live.sealed and not live.waiting:
            live.close()
        game = live.state
        piles = [game.deck.cards, game.deck.discards, *game.hands, *game.tables]
        assert sorted(each.name for pile in piles for each in pile) == whole


def test_hands_reach_only_their_holders_and_the_gm():
    live = Live.start(FASHION, settings(players=2), seed=1)
    assert [told.audience for told in live.events if isinstance(told.event, events.Received)] == [0, 1]
    seen = [[each.hand is not None for each in live.view(who).contestants] for who in (1, EVERYONE, GM)]
    assert seen == [[False, True], [False, False], [True, True]]


def test_an_option_says_what_it_would_do():
    game = voyage([[], [OIL, card("pass", 1)]], [[], [BOW, OIL, WINK]])
    asked = play_round(game, "EVERYTHING IS ON FIRE!").questions[1]
    assert asked.prompt == "The ship is 3 Repair short. Play a card, pass or redraw."
    assert asked.detail(asked.read("oil")) == "Repair +1, Grime +1. You lose Bow. Leaves the ship 1 short."
    assert asked.read("pass") == asked.no_show != asked.read("pass (card)")
    assert replace(asked, must_play=True).no_show is None


def test_real_cards_can_be_named_as_draws():
    draws = ["Hatpin Rivet", "Stocking Fan Belt", "repair", "Tighten those up would you?"]
    rules = settings(players=2, hand_size=1, rounds=1)
    live = Live.start(FASHION, rules, dict.fromkeys((0, 1), FASHION.bots["eager"]), draws=draws)
    assert (live.state.repair, live.state.threshold) == (3, 2)
