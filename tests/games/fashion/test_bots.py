"""Each bot's point of view."""

from itertools import product

import pytest

from tablewright.engine.stream import Stream
from tablewright.games.fashion import FASHION
from tablewright.games.fashion.cards import add_up, backdrop_of, lay
from tests.games.fashion.scripted import card, play_round, voyage

BOW, SPANNER, SOOT = card("Bow", 2), card("Spanner", 0, 2), card("Soot", -1, 0, 2)
TIGHTEN = "Tighten those up, would you?"


def choice(bot, round_card, hand, shown=(), others=(), failures=0, **given):
    """The bot's move as the last of two players."""
    game = voyage([[], hand], [others, shown], **given)
    game.failures = failures
    question = play_round(game, round_card).questions[1]
    return question.label(FASHION.bots[bot].which_move(question, Stream()))


@pytest.mark.parametrize(
    ("bot", "moves"),
    [("vain", "Bow Bow Bow"), ("dutiful", "Spanner Spanner Spanner"), ("careful", "Bow Bow Spanner")],
)
def test_in_a_pageant_a_safe_repair_and_a_desperate_one(bot, moves):
    assert [
        choice(bot, "Judge", [BOW, SPANNER], failures=1),
        choice(bot, TIGHTEN, [BOW, SPANNER], others=[SPANNER], failures=1),
        choice(bot, TIGHTEN, [BOW, SPANNER], failures=1),
    ] == moves.split()


@pytest.mark.parametrize("lure", [card("Gown", 99), card("Trunk", effect="draw 20")])
def test_nothing_tempts_dutiful_from_one_repair(lure):
    assert choice("dutiful", "The Archduke", [lure, card("Pin", 0, 1)]) == "Pin"


def test_vain_keeps_a_fine_table_and_redraws_a_poor_hand():
    assert choice("vain", "Judge", [SOOT], shown=[BOW] * 3) == "pass"
    assert choice("vain", "Judge", [SOOT]) == "redraw"


def test_careful_looks_for_a_spanner_before_a_crash():
    assert choice("careful", TIGHTEN, [BOW], shown=[BOW] * 3, failures=1) == "redraw"
    assert choice("careful", TIGHTEN, [BOW], shown=[BOW] * 3, others=[SPANNER], failures=1) == "pass"


def test_vain_cleans_up_before_its_best_card():
    hand = [BOW, card("Freshen", 1, effect="clear; again")]
    assert choice("vain", "Judge", hand, shown=[SOOT] * 2) == "Freshen"


def test_eager_never_redraws_and_plays_its_own_card_first():
    assert choice("eager", "Judge", []) == "pass"
    assert choice("eager", "Judge", [card("Peek", effect="draw 1")], two_cards=True) == "Peek"


@pytest.mark.parametrize("size", [1, 2, 3])
def test_a_card_tried_against_a_backdrop_adds_up_as_it_does_when_laid(size):
    cards = [
        SOOT,
        card("Chic", 1, 0, 1, "style +2 if grime >= 3; repair -1"),
        card("Scrub", 0, 1, 1, "clear if grime >= 3; repair +2 if repair >= 2; style +1"),
    ]
    for *shown, new in (each for count in range(size + 1) for each in product(cards, repeat=count + 1)):
        foreseen = backdrop_of(shown, size).totals_with(new)
        lay(new, shown, size, [])
        assert foreseen == add_up(shown)
