"""What a seat may know."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from tablewright.games.fashion.cards import Card, Totals, add_up
from tablewright.games.fashion.rounds import Breakdown, Judge
from tablewright.games.fashion.rules import outcome, over
from tablewright.games.fashion.state import Phase, Voyage
from tablewright.kit import GM


@dataclass(frozen=True)
class Contestant:
    seat: int
    score: int
    table: Sequence[Card]  # oldest first
    totals: Totals
    repair: int  # what the table gives to a repair, with the crew's bonus
    points: int | None  # what this round's judge would give it
    cards_held: int
    hand: Sequence[Card] | None  # for its holder and the GM
    won: bool


@dataclass(frozen=True)
class Repair:
    """This round's repair, as the tables stand."""

    threshold: int
    needed: int  # the least that passes
    total: int
    shortfall: int
    mends_at: int  # the least that removes a failure


@dataclass(frozen=True)
class View:
    viewer: int  # a seat, EVERYONE or GM
    hand: Sequence[Card]  # the viewer's own
    contestants: Sequence[Contestant]
    table_size: int

    round: int
    rounds: int
    round_card: Judge | Breakdown | None
    repair: Repair | None
    hidden: bool  # this round's cards are chosen all at once
    marker: int
    to_play: int | None
    seen: Sequence[Judge | Breakdown]
    each: int  # how many judges, and how many repairs, the round deck began with

    failures: int
    failures_to_crash: int
    deck: int
    discards: int
    over: bool
    crashed: bool


def view(game: Voyage, viewer: int) -> View:
    rules, card = game.rules, game.seen[-1] if game.seen else None
    return View(
        viewer,
        hand=game.hands[viewer] if viewer >= 0 else (),
        contestants=[_contestant(game, seat, viewer, card) for seat in range(rules.players)],
        table_size=rules.table_size,
        round=game.round,
        rounds=rules.rounds,
        round_card=card,
        repair=_repair(game) if isinstance(card, Breakdown) else None,
        hidden=game.hidden,
        marker=game.from_marker(0),
        to_play=game.from_marker(game.turns_taken) if game.phase is Phase.PLAY else None,
        seen=game.seen,
        each=rules.each,
        failures=game.failures,
        failures_to_crash=rules.failures,
        deck=len(game.deck.cards),
        discards=len(game.deck.discards),
        over=over(game),
        crashed=game.crashed,
    )


def _contestant(game: Voyage, seat: int, viewer: int, card: Judge | Breakdown | None) -> Contestant:
    totals = add_up(game.tables[seat])
    return Contestant(
        seat,
        score=game.scores[seat],
        table=game.tables[seat],
        totals=totals,
        repair=game.rules.crew.repair_from(totals),
        points=card.points(totals) if isinstance(card, Judge) else None,
        cards_held=len(game.hands[seat]),
        hand=game.hands[seat] if viewer in (seat, GM) else None,
        won=over(game) and outcome(game).win[seat],
    )


def _repair(game: Voyage) -> Repair:
    mends_at = max(game.threshold + game.rules.spare_to_mend, game.needed)
    total = game.repair
    return Repair(game.threshold, game.needed, total, max(game.needed - total, 0), mends_at)


def disguise(game: Voyage, viewer: int, random: Random) -> None:
    """Shuffle the other hands, the deck and the discards together, and deal them back."""
    piles = [game.deck.cards, game.deck.discards]
    piles += [hand for seat, hand in enumerate(game.hands) if viewer not in (seat, GM)]
    unseen = [card for pile in piles for card in pile]
    random.shuffle(unseen)
    for pile in piles:
        pile[:] = [unseen.pop() for _ in pile]
