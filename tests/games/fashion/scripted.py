"""A game in which the test names every card and makes every move."""

from tablewright.engine.copies import snapshot
from tablewright.games.fashion import FASHION
from tablewright.games.fashion.cards import Card
from tablewright.games.fashion.notation import parse_effect
from tablewright.games.fashion.state import Phase
from tablewright.kit import Table, Upload
from tablewright.kit.settings import read_settings

# Eight kinds, for which a separate program has worked out the odds.
TEST_DECK = """\
name,count,style,repair,grime,effect,text
Freshen Up,4,1,0,0,clear; again,
Quick Thinking,4,0,1,0,again if grime >= 2,
Curtsy,10,2,0,0,,
Grand Entrance,5,3,-1,0,,"Mind the cables, darling"
Hairpin Fix,9,1,1,1,,
Café Crème,6,1,0,0,,
Stoke the Boiler,6,-1,2,2,,
Patch the Envelope,8,0,1,1,,
"""


def upload(text, encoding="utf-8"):
    return Upload("cards.csv", text.encode(encoding))


def settings(**given):
    return read_settings(FASHION.settings, given)


def card(name, style=0, repair=0, grime=0, effect=""):
    return Card(name, style, repair, grime, parse_effect(effect))


def names(cards):
    return [each.name for each in cards]


class Script(Table):
    """Draws the first card of a pile, and answers with the labels that it was given."""

    def __init__(self, moves):
        self.moves, self.questions, self.events = list(moves), [], []

    def below(self, count):
        return 0

    def draw(self, pile):
        return pile.pop(0)

    def ask(self, question):
        self.questions.append(snapshot(question))
        return question.read(self.moves.pop(0))

    def say(self, event):
        self.events.append(event)

    def menu(self, asked):
        question = self.questions[asked]
        return [question.label(option) for option in question.menu()]


def voyage(hands=((), ()), tables=None, deck=(), **given):
    """A game just after the deal."""
    game = FASHION.setup(settings(players=len(hands), **given))
    game.hands = [list(hand) for hand in hands]
    game.tables = [list(shown) for shown in tables or [()] * len(hands)]
    game.deck.cards, game.phase = list(deck), Phase.REVEAL
    return game


def play_round(game, name, *moves):
    """Play a round under the round card of that name, with exactly those moves, or with passes."""
    deck = game.rules.round_deck
    game.judges = [judge for judge in deck.judges if judge.name == name]
    game.breakdowns = [breakdown for breakdown in deck.breakdowns if breakdown.name == name]
    game.kinds = [kind for kind in set(game.kinds) if (kind == "pageant") == bool(game.judges)] + game.kinds
    script = Script(moves or ["pass"] * game.rules.players)
    FASHION.step(game, script)
    while game.phase is not Phase.REVEAL:
        FASHION.step(game, script)
    assert not script.moves
    return script
