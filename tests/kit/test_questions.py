from dataclasses import dataclass

import pytest

from tablewright.kit import InputError, PickSome, Question


@dataclass(frozen=True)
class Which(Question):
    among: tuple

    @property
    def options(self):
        return self.among


@dataclass(frozen=True)
class Discard(PickSome):
    items = ("ace", "king", "queen")


WORDS = Which(0, ("attack", "attack twice", "Café Crème", "heal", "heal"))


@pytest.mark.parametrize(
    ("typed", "meant"), [(" ATTACK ⚔️", "attack"), ("cafe", "Café Crème"), ("h", "heal"), ("4", "heal")]
)
def test_an_option_is_read_as_people_type_it(typed, meant):
    assert WORDS.read(typed) == meant


@pytest.mark.parametrize(
    ("typed", "message"),
    [("att", "could be"), ("hael", "Did you mean 'heal'"), ("5", "no option"), ("", "no")],
)
def test_a_doubtful_answer_is_refused(typed, message):
    with pytest.raises(InputError, match=message):
        WORDS.read(typed)


def test_a_number_among_numbers_is_never_a_place_in_the_menu():
    assert Which(0, (2, 1, -1)).read("1") == 1
    with pytest.raises(InputError):
        Which(0, (10, 20)).read("1")


@pytest.mark.parametrize(("typed", "bits"), [("ace, 3", 0b101), ("all", 0b111), ("None", 0), ("k k", 0b010)])
def test_picking_some(typed, bits):
    assert Discard(0).read(typed) == bits
