import pytest

from tablewright.kit import InputError, Tone
from tablewright.kit.cards import PACK, Card, Suit


def test_the_pack_holds_52_cards_that_read_back():
    assert len(set(PACK)) == 52
    assert [Card.parse(str(card)) for card in PACK] == list(PACK)


@pytest.mark.parametrize("text", ["10h", "10H", "Th", "tH", "10♥", "T♡", " 10♥\ufe0f ", "10 h"])
def test_every_spelling_of_a_card(text):
    assert Card.parse(text) == Card(10, Suit.HEARTS)


def test_court_cards_and_aces_are_high():
    assert [Card.parse(rank + "s").rank for rank in "JQKA"] == [11, 12, 13, 14]


@pytest.mark.parametrize("text", ["", "A", "h", "1h", "11s", "Ax", "hA", "AhKh"])
def test_anything_else_is_refused_with_an_example(text):
    with pytest.raises(InputError, match=r"is not a card.*Ah or 10s"):
        Card.parse(text)


def test_hearts_and_diamonds_are_red():
    assert {card.suit for card in PACK if card.span.tone is Tone.RED_CARD} == {Suit.HEARTS, Suit.DIAMONDS}
