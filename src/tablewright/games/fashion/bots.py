"""Contestants who play themselves."""

from dataclasses import dataclass

from tablewright.games.fashion.cards import Backdrop, Card, Totals, add_up, backdrop_of, gains_from
from tablewright.games.fashion.questions import PASS, REDRAW, Action, Move, WhichMove
from tablewright.games.fashion.rounds import Judge
from tablewright.kit import Dice

POINT = 10  # what a bot gives for one point of score, so that it can think in tenths
DRAWN_CARD = 4
ABOVE_ALL = 1_000_000_000  # more than looks and draws are worth, even in a designer's deck
GUESSES = (Card("A little Style", style=1), Card("A little Repair", repair=1))


@dataclass(frozen=True)
class Eager:
    """Plays a random card whenever it may play one, and never redraws."""

    def which_move(self, question: WhichMove, dice: Dice) -> Move:
        if question.may_play and len(question.hand) > 0:
            return Move(Action.PLAY, dice.pick(question.hand))
        if question.may_play_aside and any(card.pure for card in question.hand):
            return Move(Action.ASIDE, dice.pick([card for card in question.hand if card.pure]))
        return PASS


@dataclass(frozen=True)
class Vain:
    """Plays for its own score, and leaves the ship to others."""

    def which_move(self, question: WhichMove, dice: Dice) -> Move:
        return best_move(question, Priorities(score=POINT))


@dataclass(frozen=True)
class Dutiful:
    """Plays for the ship, and minds its looks only when that costs no Repair."""

    def which_move(self, question: WhichMove, dice: Dice) -> Move:
        return best_move(question, Priorities(score=1, repair=ABOVE_ALL))


@dataclass(frozen=True)
class Careful:
    """Plays for its score until the ship needs it, and then does its share of the repair."""

    duty: int = POINT  # what it would give for each point of its share
    duty_on_the_brink: int = 10 * POINT  # and when one more failure is a crash

    def which_move(self, question: WhichMove, dice: Dice) -> Move:
        if isinstance(question.round_card, Judge):
            return best_move(question, Priorities(score=POINT))
        # The shortfall is split with those yet to play. They may hold nothing useful, so it rounds up.
        extra = -(-question.shortfall // (question.yet_to_play + 1))
        share = question.crew.repair_from(add_up(question.shown)) + extra
        duty = self.duty_on_the_brink if question.failures_left == 1 else self.duty
        return best_move(question, Priorities(score=POINT, share=share, duty=duty))


@dataclass(frozen=True)
class Priorities:
    """What a bot would give for a point of score, for any point of Repair, and for one up to its `share`."""

    score: int
    repair: int = 0
    share: int = 0
    duty: int = 0

    def worth(self, totals: Totals, question: WhichMove) -> int:
        card = question.round_card
        # A table lasts for about one more pageant, and most judges take Grime from Style.
        points = totals.style - totals.grime if question.rounds_left > 0 else 0
        if isinstance(card, Judge):
            points += card.points(totals)
        repair = question.crew.repair_from(totals)
        return self.score * points + self.repair * repair + self.duty * min(repair, self.share)


def best_move(question: WhichMove, wants: Priorities) -> Move:
    backdrop = backdrop_of(question.shown, question.table_size)
    best, most = PASS, wants.worth(add_up(question.shown), question)
    first = question.must_play
    for move in question.options:
        if move.card is not None:
            worth = worth_of(move, move.card, backdrop, question, wants)
            if first or worth > most:
                best, most, first = move, worth, False
    return REDRAW if question.may_redraw and most < hope_of_redraw(backdrop, question, wants) else best


def hope_of_redraw(backdrop: Backdrop, question: WhichMove, wants: Priorities) -> int:
    """Bots do not count cards. They trust a new hand to bring one Style, or else one Repair."""
    return max(wants.worth(backdrop.totals_with(guess), question) for guess in GUESSES)


def worth_of(move: Move, card: Card, backdrop: Backdrop, question: WhichMove, wants: Priorities) -> int:
    gains = gains_from(card, backdrop.printed.plus(card))
    if move.action is Action.ASIDE or gains.plays > 0:
        return worth_looking_ahead(move, card, question, wants)
    return wants.worth(backdrop.totals_with(card), question) + DRAWN_CARD * gains.draws


def worth_looking_ahead(move: Move, played: Card, question: WhichMove, wants: Priorities) -> int:
    """The worth of the table after a move, and after the best card to follow it, if one may."""
    shown = list(question.shown)
    discards: list[Card] = []
    gains = question.rehearse(move, shown, discards)
    most = wants.worth(add_up(shown), question)
    if gains.plays > 0 or question.may_play:
        backdrop, spent = backdrop_of(shown, question.table_size), question.hand.index(played)
        for place, card in enumerate(question.hand):
            if place != spent:
                most = max(most, wants.worth(backdrop.totals_with(card), question))
    return most + DRAWN_CARD * gains.draws
