"""What a set-up form shows of a file."""

from dataclasses import dataclass
from enum import Enum
from types import SimpleNamespace

from tablewright.engine.catalog import find_game
from tablewright.kit import Upload, card_list
from tablewright.web.rooms import previews


def rows(game, setting, name, text):
    config = SimpleNamespace(game=lambda _: game)
    (preview,) = previews.of_settings(config, "", {setting: Upload(name, text.encode())})
    return dict(preview.rows)


def test_a_reaction_is_shown_in_the_terms_of_its_file():
    text = """[[reaction]]
        name = "Stagger"
        trigger = "big-hit 35% or stage 6"
        chance = "1 in 4"
        effect = "hurt-player 2d4 or take-item"
        limit = 2
        line = "It totters."
    """
    assert rows(find_game("troll"), "reactions", "r.toml", text) == {
        "Stagger": "On big-hit 35% or stage 6: hurt-player 2d4 or take-item. Chance 25%, limit 2. It totters."
    }


def test_lore_shows_its_passages():
    assert rows(find_game("troll"), "lore", "l.toml", 'items = "Take one."')["Stage 2"] == "Take one."


class Suit(Enum):
    CUPS = "cups"


@dataclass(frozen=True)
class Card:
    name: str
    hit_points: int
    suit: Suit = Suit.CUPS
    wild: bool = False
    count: int = 1


@dataclass(frozen=True)
class Settings:
    deck: tuple[Card, ...] = card_list("The cards.", Card, [Card("Page", 1)])


def test_an_authors_cards_show_every_column():
    text = "name,hit points,suit,wild,count\nKing,0,cups,yes,2\nJack,3,cups,no,1\n"
    assert rows(SimpleNamespace(settings=Settings), "deck", "d.csv", text) == {
        "King": "×2. Hit points 0, Suit cups, Wild",
        "Jack": "Hit points 3, Suit cups",
    }
