"""A view, in words."""

from collections.abc import Iterator

from tablewright.games.fashion.rounds import Judge
from tablewright.games.fashion.view import Contestant, View
from tablewright.games.fashion.words import score_words, signed
from tablewright.kit import Cast, Line, Tone, counted, joined, line


def board(view: View, cast: Cast) -> Iterator[Line]:
    yield line(Tone.HEADING(f"Round {view.round} of {view.rounds}"), "  ", _ship(view))
    if view.round_card and not view.over:
        yield line(Tone.STRONG(view.round_card.name), "  ", _task(view))
    for contestant in view.contestants:
        yield from _contestant(contestant, view, cast)
    judges = sum(isinstance(card, Judge) for card in view.seen)
    seen = f"Seen: {judges} of {counted(view.each, 'judge')}, {view.round - judges} of {view.each} repairs."
    yield line(Tone.FAINT(f"{seen} Deck {view.deck}, discards {view.discards}."))


def _ship(view: View) -> Line:
    if view.crashed:
        return line(Tone.BAD("The ship has crashed."))
    tone = Tone.BAD if view.failures else Tone.GOOD
    return line(tone(f"Failures: {view.failures} of {view.failures_to_crash}"))


def _task(view: View) -> Line:
    if isinstance(view.round_card, Judge):
        return line(f"Pageant: {score_words(view.round_card)}")
    assert view.repair
    repair = view.repair
    state = Tone.BAD(f"{repair.shortfall} short") if repair.shortfall else Tone.GOOD("holding")
    mend = f" ({repair.mends_at} removes a failure)" if view.failures else ""
    return line(f"Repair: {repair.total} of {repair.needed}, ", state, mend)


def _contestant(contestant: Contestant, view: View, cast: Cast) -> Iterator[Line]:
    totals, crew = contestant.totals, contestant.repair - contestant.totals.repair
    repair = f"{totals.repair} (crew {signed(crew)})" if crew else totals.repair
    yield line(
        "▸ " if contestant.seat == view.to_play else "  ",
        cast[contestant.seat],
        ": ",
        Tone.STRONG(counted(contestant.score, "point")),
        Tone.GOOD(", a winner") if contestant.won else "",
        f". Style {totals.style}, Repair {repair}, Grime {totals.grime}. ",
        Tone.FAINT(f"{counted(contestant.cards_held, 'card')} in hand."),
    )
    if contestant.table:
        yield line(Tone.FAINT("    Table: "), joined((card.name for card in contestant.table), " → "))
    if contestant.hand:
        yield line(Tone.FAINT("    Hand: "), joined((card.name for card in contestant.hand), " · "))
