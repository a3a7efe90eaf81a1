from collections import Counter
from pathlib import Path
from random import Random

import pytest

from tablewright.engine.exact import solve
from tablewright.engine.live import Live
from tablewright.engine.simulate import simulate
from tablewright.games.majordomus import SCENE
from tablewright.games.majordomus.scene_moments import Beat, Discard, Drew, Reshuffled
from tablewright.games.majordomus.traits import Character, Stress
from tablewright.kit import Cast, InputError, TooMuchWork
from tablewright.kit.cards import PACK, Card
from tablewright.kit.poker import Category, best_five, category, strength
from tablewright.kit.settings import read_settings

LEVEL = "Ah Kh 9c 5d 2s  As Ks 9d 5c 2h "


def rules(**given):
    return read_settings(SCENE.settings, given)


def stand(settings, draws):
    bots = dict.fromkeys(range(len(settings.traits)), SCENE.bots["stand"])
    return Live.start(SCENE, settings, bots, draws=draws.split())


def draws(live):
    return [(told.event.seat, len(told.event.drawn)) for told in live.events if isinstance(told.event, Drew)]


def asked(hand):
    return Discard(0, hand, 5, Beat.CLIMAX, [hand], [], [], None, ())


def test_hand_sizes_and_the_holder_drawing_last():
    live = stand(rules(traits="2,-1,-2"), "Ah Ad Ac Kh Kd 2c 3c  2h 4d 6c 8s  2d 5h 9s  Js Qs 7c  3d 7d")
    assert draws(live) == [(0, 7), (1, 4), (2, 3), (1, 1), (2, 1), (0, 1), (1, 0), (2, 1), (0, 1)]
    assert live.measures == {"winner": 1, "category": Category.FULL_HOUSE}


def test_a_short_hand_with_the_advantage_draws_to_five_in_the_climax():
    live = stand(rules(traits="-2,0"), "Ah Ad Ac  2h 4d 6c 8s Js  3c 5c  9d")
    assert draws(live)[2:] == [(1, 0), (0, 2), (1, 0), (0, 1)]


def test_a_tie_gives_nobody_the_advantage_and_is_cut_until_it_breaks():
    live = stand(rules(), LEVEL + "Ah Ad  3c 4c")
    assert draws(live)[2:] == [(0, 0), (1, 0), (0, 0), (1, 0)]
    assert live.measures["winner"] == 2


@pytest.mark.parametrize(
    ("cards", "narrators"),
    [("Ah Ad Ac Kh Kd  2h 4d 6c 8s Js  3c 3d", [0, 0, 0]), (LEVEL + "3c 4c", [1])],
)
def test_a_beat_earns_one_narration_at_most(cards, narrators):
    earned = [getattr(told.event, "narrator", None) for told in stand(rules(), cards).events]
    assert [seat for seat in earned if seat is not None] == narrators


def test_an_empty_deck_is_remade_from_the_discards_alone():
    live = Live.start(SCENE, rules(traits="2,2,2,2,2,2,2"), seed=4)
    while not live.over:
        live.answer(live.waiting[0], 0b11111)
        deck = live.state.deck
        held = [card for hand in live.state.hands for card in hand]
        assert Counter(held + deck.cards + deck.discards) == Counter(PACK)
    # 49 cards were dealt and 14 set aside; the first seat throws 5 and draws the last 3.
    assert next(told.event for told in live.events if isinstance(told.event, Reshuffled)).cards == 19


def test_the_pairs_bot_keeps_what_the_rulebook_says():
    random = Random(1)
    for _ in range(2000):
        hand = best_five(random.sample(PACK, random.randint(3, 7)))
        ranks = [card.rank for card in hand]
        keep = [rank for rank in ranks if ranks.count(rank) > 1] or [max(ranks)]
        picked = SCENE.bots["pairs"].discard(asked(hand), None)
        kept = [rank for place, rank in enumerate(ranks) if not picked >> place & 1]
        assert kept == (ranks if category(strength(hand)) >= Category.STRAIGHT else keep)


def test_discards_are_typed_as_cards_or_places():
    question = asked([Card.parse(card) for card in ("Ah", "10s", "5d", "2c")])
    assert {question.read(text) for text in ("ts 2C", "2,4", "10♠, 4", "10s 2 2c")} == {0b1010}
    assert (question.read("none"), question.read("All")) == (0, 0b1111)
    for text in ("Ks", "5", "0"):
        with pytest.raises(InputError, match="is not in your hand, A♥ 10♠ 5♦ 2♣"):
            question.read(text)


@pytest.mark.parametrize(("consequence", "state"), [(0, "worried"), (1, "fearful"), (6, "dead")])
def test_sheets_fill_the_seats_and_only_the_losing_side_suffers(consequence, state):
    sheets = [Character(brains=-2, muscle=2, stress=Stress.WORRIED)] * 3
    given = {"trait": "brains", "sides": "1,1,2", "consequence": consequence}
    settings = rules(**SCENE.characters.fill(sheets, given))
    live = stand(settings, "2h 4d 6c  Ah Ad Ac  Kh Kd 3s  8s 9s 5c 7c  Jh Qh 2c")
    assert live.measures == {"winner": 2, "category": 3, "won_by_side_1": 1, "won_by_side_2": 0}
    after = SCENE.characters.apply(sheets, settings, live.state)
    assert [each.stress for each in after] == ["worried", "worried", state]


def test_a_lone_character_faces_the_gm():
    assert rules(**SCENE.characters.fill([Character(heart=-1)], {"trait": "heart"})).traits == (-1, 0)


@pytest.mark.parametrize(("sides", "fault"), [("1,1,2", "one side a seat"), ("2,2", "every seat on one")])
def test_sides_must_fit_the_seats(sides, fault):
    with pytest.raises(InputError, match=fault):
        rules(sides=sides)


def test_exact_odds_are_refused():
    with pytest.raises(TooMuchWork, match="opening deals"):
        solve(SCENE, rules())


@pytest.mark.parametrize(
    ("traits", "bot", "winner", "hand"),
    [("0,0", "pairs", 1.50108, 2.81418), ("2,-2", "stand", 1.19578, 2.33566)],
)
def test_simulation_agrees_with_an_independent_program(traits, bot, winner, hand):
    seen = simulate(SCENE, rules(traits=traits), [bot], games=300_000, seed=1, threads=1)
    assert seen.compiled
    assert seen["winner"].mean == pytest.approx(winner, abs=0.005)
    assert seen["category"].mean == pytest.approx(hand, abs=0.018)


def test_transcript():
    settings = rules(traits="2,-2,0", sides="1,2,2", conflict="Who gets the last boat?")
    live = Live.start(SCENE, settings, dict.fromkeys(range(3), SCENE.bots["pairs"]), seed=3)
    cast = Cast(("The GM", "Ada", "Bo"))
    lines = [line for told in live.events for line in SCENE.narrate(told.event, cast)]
    lines += SCENE.board(live.view(0), cast)
    golden = Path(__file__).with_name("scene.txt").read_text(encoding="utf-8")
    assert list(map(str, lines)) == golden.splitlines()
