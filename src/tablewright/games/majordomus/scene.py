"""A scene: three beats of face-up draw poker."""

from collections.abc import Sequence
from dataclasses import dataclass

from tablewright.games.majordomus.scene_moments import (
    Beat,
    BeatBegan,
    BeatEnded,
    Cut,
    Discard,
    Discarded,
    Drew,
    Reshuffled,
    SceneCalled,
    SceneWon,
    View,
)
from tablewright.games.majordomus.scene_settings import Settings, Stakes
from tablewright.kit import Deck, Table, measure
from tablewright.kit.cards import PACK, Card
from tablewright.kit.poker import CATEGORY_NAMES, best_five, category, strength

FULL_HAND = 5


@dataclass
class Scene:
    stakes: Stakes
    traits: tuple[int, ...]
    sides: tuple[int, ...]  # empty when each seat is on its own
    deck: Deck[Card]
    hands: list[list[Card]]
    strengths: list[int]
    waiting: list[int]  # the seats that have yet to redraw in this beat
    beat: Beat = Beat.CONFLICT
    advantage: int | None = None
    winner: int | None = None


@dataclass(frozen=True)
class Outcome:
    winner: int = measure("The seat with the winning hand, from 1.")
    category: int = measure("The winning hand.", CATEGORY_NAMES)
    won_by_side: Sequence[bool] = measure("That side won.")


def setup(rules: Settings) -> Scene:
    hands: list[list[Card]] = [[] for _ in rules.traits]
    return Scene(rules.stakes, rules.traits, rules.sides or (), Deck(list(PACK)), hands, [0] * len(hands), [])


def step(scene: Scene, table: Table) -> None:
    if scene.beat is Beat.CONFLICT:
        open_conflict(scene, table)
    else:
        redraw(scene, scene.waiting.pop(0), table)
    if not scene.waiting:
        end_beat(scene, table)


def open_conflict(scene: Scene, table: Table) -> None:
    table.say(SceneCalled(scene.stakes, scene.traits, scene.sides))
    table.say(BeatBegan(Beat.CONFLICT))
    for seat, trait in enumerate(scene.traits):
        draw_up_to(scene, seat, FULL_HAND + trait, table)


def redraw(scene: Scene, seat: int, table: Table) -> None:
    hand = scene.hands[seat]
    size = 4 if scene.traits[seat] == -2 and scene.beat is Beat.CLIMAX else FULL_HAND
    if seat == scene.advantage:
        size += 1
    picked = table.ask(
        Discard(
            seat,
            hand,
            size,
            scene.beat,
            scene.hands,
            scene.deck.discards,
            scene.waiting,
            scene.advantage,
            scene.sides,
        )
    )
    table.say(Discarded(seat, [card for place, card in enumerate(hand) if picked >> place & 1]))
    for place in reversed(range(len(hand))):
        if picked >> place & 1:
            scene.deck.discard(hand.pop(place))
    draw_up_to(scene, seat, size, table)


def draw_up_to(scene: Scene, seat: int, size: int, table: Table) -> None:
    """Fill a seat's hand to `size` cards, and keep the best five."""
    cards, deck = scene.hands[seat], scene.deck
    held = len(cards)
    while len(cards) < size:
        if not deck.cards:
            table.say(Reshuffled(len(deck.discards)))
        cards.append(deck.deal(table))
    hand = best_five(cards)
    scene.hands[seat], scene.strengths[seat] = hand, strength(hand)
    spare = [card for card in cards if size > FULL_HAND and card not in hand]
    table.say(Drew(seat, scene.beat, cards[held:], spare, hand, scene.strengths[seat]))
    deck.discard_all(spare)


def end_beat(scene: Scene, table: Table) -> None:
    strongest = max(scene.strengths)
    best = [seat for seat, each in enumerate(scene.strengths) if each == strongest]
    scene.advantage = best[0] if len(best) == 1 else None
    last = scene.beat is Beat.RESOLUTION
    table.say(BeatEnded(scene.beat, scene.hands, best, None if last else scene.advantage))
    if last:
        win(scene, cut(best, table), table)
        return
    scene.beat = Beat.CLIMAX if scene.beat is Beat.CONFLICT else Beat.RESOLUTION
    scene.waiting = [seat for seat in range(len(scene.hands)) if seat != scene.advantage]
    if len(best) == 1:
        scene.waiting.append(best[0])
    table.say(BeatBegan(scene.beat))


def cut(tied: list[int], table: Table) -> int:
    """The one of `tied` that cuts the highest rank. Those still level cut again."""
    while len(tied) > 1:
        deck = list(PACK)
        cards = [table.draw(deck) for _ in tied]
        table.say(Cut(tied, cards))
        highest = max(card.rank for card in cards)
        tied = [seat for place, seat in enumerate(tied) if cards[place].rank == highest]
    return tied[0]


def win(scene: Scene, seat: int, table: Table) -> None:
    scene.winner = seat
    table.say(SceneWon(seat, scene.hands[seat], winners(scene), losers(scene), scene.stakes))


def winners(scene: Scene) -> list[int]:
    return [seat for seat in range(len(scene.hands)) if has_won(scene, seat)]


def losers(scene: Scene) -> list[int]:
    return [seat for seat in range(len(scene.hands)) if not has_won(scene, seat)]


def has_won(scene: Scene, seat: int) -> bool:
    winner = scene.winner
    if winner is None or not scene.sides:
        return seat == winner
    return scene.sides[seat] == scene.sides[winner]


def outcome(scene: Scene) -> Outcome:
    winner = scene.winner or 0
    sides = max(scene.sides) if scene.sides else 0
    won_by_side = [side == scene.sides[winner] for side in range(1, sides + 1)]
    return Outcome(winner + 1, category(scene.strengths[winner]), won_by_side)


def view(scene: Scene, seat: int) -> View:
    return View(
        scene.stakes,
        scene.beat,
        scene.hands,
        scene.sides,
        scene.advantage,
        scene.winner,
        narrator=scene.advantage if scene.winner is None else scene.winner,
        deck=len(scene.deck.cards),
        discards=len(scene.deck.discards),
    )
