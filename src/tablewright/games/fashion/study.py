"""What a balance report asks of High Fashion."""

from collections.abc import Iterator
from dataclasses import replace

from tablewright.games.fashion.cards import Card
from tablewright.games.fashion.rounds import Breakdown, Judge
from tablewright.games.fashion.settings import Settings
from tablewright.games.fashion.state import Voyage, setup
from tablewright.kit.study import NOBODY, Part, Parts, Study, sole_best

COPIES = 3  # one card among all that a player draws would be lost in the noise


def leader(game: Voyage) -> int:
    return NOBODY if game.crashed else sole_best(game.scores)


def parts(rules: Settings) -> Iterator[Parts[Voyage]]:
    yield Parts(
        "Manoeuvres",
        [Part(card.name, without_card(rules, card), holding(rules, card)) for card in rules.deck],
        holding=f"The first seat starts with {COPIES} extra copies in hand.",
        rivals=True,
    )
    round_cards: list[Judge | Breakdown] = [*rules.round_deck.judges, *rules.round_deck.breakdowns]
    yield Parts("Round cards", [Part(card.name, without_round_card(rules, card)) for card in round_cards])


def holding(rules: Settings, card: Card) -> Voyage:
    game = setup(rules)
    game.hands[0] += [card] * COPIES
    return game


def without_card(rules: Settings, card: Card) -> Voyage | None:
    others = tuple(other for other in rules.deck if other != card)
    return setup(replace(rules, deck=others)) if others else None


def without_round_card(rules: Settings, card: Judge | Breakdown) -> Voyage | None:
    """The others of its kind are doubled until they can fill the round deck."""
    game = setup(rules)
    game.judges = [judge for judge in game.judges if judge != card]
    game.breakdowns = [breakdown for breakdown in game.breakdowns if breakdown != card]
    if not (game.judges and game.breakdowns):
        return None
    game.judges *= -(-rules.each // len(game.judges))
    game.breakdowns *= -(-rules.each // len(game.breakdowns))
    return game


STUDY = Study(result="crashed", more_is_better=False, length="rounds", leader=leader, parts=parts)
