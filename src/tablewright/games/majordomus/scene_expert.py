"""A bot that weighs its discards against the cards on view."""

from collections.abc import Sequence
from dataclasses import dataclass

from tablewright.games.majordomus.scene_bots import plainly_kept
from tablewright.games.majordomus.scene_moments import Beat, Discard
from tablewright.games.majordomus.scene_prospects import (
    GRADES,
    MOST_DRAWN,
    Unseen,
    after_redraw,
    before_redraw,
    prospects,
)
from tablewright.kit import Dice
from tablewright.kit.cards import ACE, PACK, Card
from tablewright.kit.poker import LOW_ACE

AMBITION = 1e-6  # of two draws that are as sure to win or to lose, it takes the one with the better hand


@dataclass(frozen=True)
class Expert:
    """Counts the cards on view, and keeps those most likely to beat what its rivals hold or may draw."""

    def discard(self, question: Discard, dice: Dice) -> int:
        hand, unseen = question.hand, still_unseen(question)
        wins = chances_to_win(question, unseen)
        best, most = 0, -1.0
        for keep in worth_weighing(hand):
            kept = [card for place, card in enumerate(hand) if keep >> place & 1]
            worth = 0.0
            for each, chance in enumerate(prospects(kept, question.draw_to - len(kept), unseen)):
                worth += chance * (wins[each] + AMBITION * each)
            if worth > most:
                best, most = keep, worth
        return (1 << len(hand)) - 1 - best


def still_unseen(question: Discard) -> Unseen:
    unseen = Unseen(len(PACK), [4] * (ACE + 1), [13] * 4)
    for hand in question.hands:
        unseen.rule_out(hand)
    if unseen.count - len(question.discards) >= MOST_DRAWN:  # or else they are about to be shuffled back in
        unseen.rule_out(question.discards)
    return unseen


def chances_to_win(question: Discard, unseen: Unseen) -> list[float]:
    """For each grade that this draw might bring, the chance of ending the scene ahead of every rival."""
    wins, sides = [1.0] * GRADES, question.sides
    for seat in range(len(question.hands)):
        if sides[seat] != sides[question.seat] if sides else seat != question.seat:
            worse = 0.0
            for each, chance in enumerate(final_grades(seat, question, unseen)):
                wins[each] *= worse + chance / 2
                worse += chance
    return before_redraw(wins) if question.beat is Beat.CLIMAX else wins


def final_grades(rival: int, question: Discard, unseen: Unseen) -> list[float]:
    """How a rival will end, if it plays like `pairs`."""
    kept, draws = question.hands[rival], 0
    if rival in question.waiting:
        kept = kept[: plainly_kept(kept)]
        draws = 5 - len(kept) + (rival == question.advantage)
    chances = prospects(kept, draws, unseen)
    return after_redraw(chances) if question.beat is Beat.CLIMAX else chances


def worth_weighing(hand: Sequence[Card]) -> list[int]:
    """Sets of places to keep: the front of the hand, its second card, and draws to a flush or a straight."""
    keeps = [(1 << count) - 1 for count in reversed(range(len(hand) + 1))]
    keeps.append(0b10)
    for card in hand:
        suited = sum(1 << place for place, other in enumerate(hand) if other.suit is card.suit)
        for keep in (suited, run_from(LOW_ACE if card.rank == ACE else card.rank, hand)):
            if keep.bit_count() > 2 and keep not in keeps:
                keeps.append(keep)
    return keeps


def run_from(low: int, hand: Sequence[Card]) -> int:
    """The places of one card of each rank that belongs in the straight from `low`."""
    keep = ranks = 0
    for place, card in enumerate(hand):
        rank = LOW_ACE if card.rank == ACE and low == LOW_ACE else card.rank
        if low <= rank < low + 5 and not ranks >> rank & 1:
            keep |= 1 << place
            ranks |= 1 << rank
    return keep
