"""A scene, in words."""

from collections.abc import Iterator, Sequence

from tablewright.games.majordomus.scene_moments import (
    Beat,
    BeatBegan,
    BeatEnded,
    Cut,
    Discarded,
    Drew,
    Reshuffled,
    SceneCalled,
    SceneWon,
    View,
)
from tablewright.games.majordomus.traits import SUITS
from tablewright.kit import Cast, Event, Line, Tone, counted, joined, line, listed
from tablewright.kit.cards import Card, spread
from tablewright.kit.poker import hand_name, strength

TELLING = {Beat.CONFLICT: "how the trouble starts", Beat.CLIMAX: "how it comes to a head"}


def narrate(event: Event, cast: Cast) -> Iterator[Line]:
    match event:
        case SceneCalled():
            yield from _called(event, cast)
        case BeatBegan(beat):
            yield line(Tone.HEADING(f"The {beat}"))
        case Discarded(seat, cards):
            yield line(cast[seat], line(" discards ", spread(cards), ".") if cards else " discards nothing.")
        case Reshuffled(cards):
            yield line(Tone.FAINT(f"The deck runs out. Its {counted(cards, 'discard')} are shuffled."))
        case Drew(drawn=drawn) if drawn:
            yield _drew(event, cast)
        case BeatEnded(beat, hands, best) if len(best) > 1:
            sequel = "They cut for it." if beat is Beat.RESOLUTION else "Nobody has the advantage."
            yield line(_names(best, cast), " are level, with ", _named(hands[best[0]]), f". {sequel}")
        case BeatEnded(beat, hands, _, int(seat)):
            advantage = line(" has the ", Tone.GOOD("advantage"), " with ", _named(hands[seat]))
            yield line(cast[seat], advantage, f", and tells {TELLING[beat]}.")
        case Cut(seats, cards):
            cuts = [line(cast[seat], " cuts ", card.span) for seat, card in zip(seats, cards, strict=True)]
            yield line(listed(cuts), ".")
        case SceneWon():
            yield from _won(event, cast)


def board(view: View, cast: Cast) -> Iterator[Line]:
    piles = f"{view.deck} in the deck, {view.discards} discarded"
    yield line(Tone.STRONG("The table"), Tone.FAINT(f" ({view.beat}: {piles})"))
    for seat, hand in enumerate(view.hands):
        side = Tone.FAINT(f" (side {view.sides[seat]})") if view.sides else ""
        mark = Tone.GOOD(" ★ advantage" if view.winner is None else " ★ wins")
        held = line(spread(hand), ", ", hand_name(strength(hand))) if hand else "no cards yet"
        yield line(cast[seat], side, ": ", held, mark if seat == view.narrator else "")


def _called(event: SceneCalled, cast: Cast) -> Iterator[Line]:
    stakes = event.stakes
    at_stake = f", with {stakes.track.title()} at stake" if stakes.steps else ""
    yield line(Tone.HEADING(f"A scene of {stakes.trait.title()} {SUITS[stakes.trait].symbol}{at_stake}"))
    if stakes.conflict:
        yield line(Tone.LORE(stakes.conflict))
    sides: dict[int, list[Line]] = {}
    for seat, trait in enumerate(event.traits):
        side = sides.setdefault(event.sides[seat] if event.sides else seat, [])
        side.append(line(cast[seat], f" ({trait:+})" if trait else ""))
    yield line(joined(map(listed, sides.values()), " against "), ".")


def _drew(event: Drew, cast: Cast) -> Line:
    hand = line(spread(event.hand), ", ", _named(event.hand), ".")
    spare = line(" Set aside: ", joined(map(Tone.DROPPED, event.spare)), ".") if event.spare else ""
    if event.beat is Beat.CONFLICT:
        return line(cast[event.seat], " draws ", hand, spare)
    return line(cast[event.seat], " draws ", spread(event.drawn), " and holds ", hand, spare)


def _won(event: SceneWon, cast: Cast) -> Iterator[Line]:
    wins = line(" ", Tone.GOOD("wins the scene"), " with ", _named(event.hand))
    yield line(cast[event.narrator], wins, ", and tells how it ends.")
    if allies := [seat for seat in event.winners if seat != event.narrator]:
        yield line(_names(allies, cast), " shares" if len(allies) == 1 else " share", " the victory.")
    if steps := event.stakes.steps:
        harm = Tone.BAD(f"{counted(steps, 'step')} of {event.stakes.track.title()}")
        verb = " takes " if len(event.losers) == 1 else " each take "
        yield line(_names(event.losers, cast), verb, harm, ".")


def _named(hand: Sequence[Card]) -> Line:
    return line(Tone.STRONG(hand_name(strength(hand))))


def _names(seats: Sequence[int], cast: Cast) -> Line:
    return listed(cast[seat] for seat in seats)
