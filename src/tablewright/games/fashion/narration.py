"""The voyage, as it is told."""

from collections.abc import Iterator, Sequence

from tablewright.games.fashion import events
from tablewright.games.fashion.cards import Card
from tablewright.games.fashion.rounds import Judge
from tablewright.games.fashion.words import card_facts, score_words, signed
from tablewright.kit import Cast, Event, Line, Tone, counted, joined, line, listed

OPENING = (
    "The band strikes up, the ropes are cast off, and something expensive falls out of the engine. "
    "The Archduke declares the pageant open."
)
HELD = (
    "The rattle dies away. The band picks up where it left off.",
    "It holds, for reasons that no engineer would care to sign.",
    "The deck levels, and the champagne returns to its glasses.",
    "The chief mechanic removes his cap and has a little cry.",
    "The Archduke, who noticed nothing, asks what the delay was.",
)
FAILED = (
    "The ship drops like a bad review. The piano leaves by the window.",
    "Something tears overhead. The cows below are suddenly quite detailed.",
    "The floor tilts, and the buffet sets off for the stern.",
)
MENDED = "Work so fine that it cures the last disaster too. The ship climbs."
CRASHED = "The pride of the duchy settles into a turnip field. Nobody has ever looked good in a turnip field."
LANDED = "The ship bumps against her mooring mast, mostly in one piece, and the Archduke calls for the sash."


def narrate(event: Event, cast: Cast) -> Iterator[Line]:
    match event:
        case events.Boarded(players, rounds, failures):
            yield line(Tone.HEADING("High Fashion"))
            yield line(Tone.LORE(OPENING))
            yield line(
                listed(cast[seat] for seat in range(players)),
                f" have {counted(rounds, 'round')} to shine. ",
                f"After {counted(failures, 'failed repair')}, everyone loses.",
            )
        case events.Revealed():
            yield from _revealed(event, cast)
        case events.Played():
            yield _played(event, cast)
        case events.Passed(seat):
            yield line(cast[seat], " holds the pose, and passes.")
        case events.Redrew(seat, discarded):
            yield line(cast[seat], f" has nothing to wear, and redraws ({discarded} discarded).")
        case events.Drew(seat, count) if count:
            yield line(cast[seat], f" draws {counted(count, 'card')}.")
        case events.Received(seat, cards):
            yield line(Tone.FAINT(f"New in {cast.name(seat)}'s hand: {_names(cards)}."))
        case events.Reshuffled(cards):
            yield line(Tone.FAINT(f"The discards are shuffled into a new deck of {counted(cards, 'card')}."))
        case events.RanOut(seat):
            yield line(Tone.FAINT(f"There is nothing left for {cast.name(seat)} to draw."))
        case events.Exhausted(seat, moves):
            yield line(cast[seat], f" swoons after {moves} moves, the most that one turn may have.")
        case events.Judged():
            yield from _judged(event, cast)
        case events.Repaired():
            yield from _repaired(event, cast)
        case events.Ended():
            yield from _ended(event, cast)


def _revealed(event: events.Revealed, cast: Cast) -> Iterator[Line]:
    card = event.card
    if isinstance(card, Judge):
        kind, task = "pageant", f"Scoring: {score_words(card)}."
    else:
        kind, task = "repair", f"The ship needs {event.needed} Repair, and the tables show {event.repair}."
    yield line(Tone.HEADING(f"Round {event.round} of {event.rounds}, {kind}: {card.name}"))
    if card.text:
        yield line(Tone.LORE(card.text))
    order = line("Everyone chooses in secret.") if event.hidden else line(cast[event.first], " leads.")
    yield line(task, " ", order)


def _played(event: events.Played, cast: Cast) -> Line:
    lost = event.discarded[1:] if event.aside else event.discarded
    return line(
        cast[event.seat],
        " plays ",
        Tone.STRONG(event.card.name),
        " aside. " if event.aside else ". " if event.card.name[-1].isalnum() else " ",
        card_facts(event.card),
        Tone.FAINT(f" Off the table: {_names(lost)}.") if lost else "",
    )


def _judged(event: events.Judged, cast: Cast) -> Iterator[Line]:
    yield line("The marks go up.")
    for seat, (totals, score) in enumerate(zip(event.totals, event.scores, strict=True)):
        points = event.judge.points(totals)
        tone = Tone.GOOD if points > 0 else Tone.BAD if points < 0 else Tone.PLAIN
        facts = Tone.FAINT(f"(Style {totals.style}, Repair {totals.repair}, Grime {totals.grime})")
        yield line("  ", cast[seat], " ", tone(signed(points)), " ", facts, ", now ", Tone.STRONG(score))


def _repaired(event: events.Repaired, cast: Cast) -> Iterator[Line]:
    shares = joined((line(cast[seat], f": {given}") for seat, given in enumerate(event.given)), ", ")
    count = f"Failures: {event.failures} of {event.failures_to_crash}."
    if event.failures > event.failures_before:
        verdict, lore = Tone.BAD(f"The repair fails. {count}"), FAILED[event.round % len(FAILED)]
    elif event.failures < event.failures_before:
        verdict, lore = Tone.GOOD(f"The repair holds, and removes a failure. {count}"), MENDED
    else:
        verdict, lore = Tone.GOOD("The repair holds."), HELD[event.round % len(HELD)]
    yield line(Tone.STRONG(sum(event.given)), f" Repair against {event.needed} (", shares, "). ", verdict)
    yield line(Tone.LORE(lore))


def _ended(event: events.Ended, cast: Cast) -> Iterator[Line]:
    top = max(event.scores)
    leaders = [cast[seat] for seat, score in enumerate(event.scores) if score == top]
    yield line(Tone.HEADING("The ship crashes" if event.crashed else "The ship lands"))
    yield line(Tone.LORE(CRASHED if event.crashed else LANDED))
    if event.crashed:
        yield line(Tone.BAD("Everyone loses."), " Best dressed in the wreckage: ", listed(leaders), ".")
    else:
        verb = "wins" if len(leaders) == 1 else "share the win"
        yield line(listed(leaders), Tone.GOOD(f" {verb} with {counted(top, 'point')}."))
    ranking = sorted(enumerate(event.scores), key=lambda entry: -entry[1])
    yield line(
        "Final scores: ", joined((line(cast[seat], f" {score}") for seat, score in ranking), ", "), "."
    )


def _names(cards: Sequence[Card]) -> Line:
    return listed((card.name for card in cards), most=len(cards))
