"""Majordomus in a room: narration by the seat that earned it, and the GM's pass or fail."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

from tablewright.games.majordomus import task
from tablewright.games.majordomus.scene_moments import Beat
from tablewright.games.majordomus.traits import TRAITS, Character, Track
from tablewright.kit import InputError, Tone, line, listed, poker, setting
from tablewright.kit.cards import Card, Suit
from tablewright.kit.extension import (
    ANYONE,
    GM,
    PLAYERS,
    Audience,
    Extension,
    FrontEnd,
    Match,
    Member,
    NotAllowed,
    Records,
    Report,
    Room,
    Screen,
    Seats,
    Tool,
    action,
    reading,
    which_match,
    which_player,
    words,
)
from tablewright.kit.kinds import Switch
from tablewright.kit.names import clean_text
from tablewright.kit.settings import declared

HERE = Path(__file__).parent
RECENT = 5  # how many games back a narration can still be given


@dataclass(frozen=True)
class Earned:
    seats: tuple[int, ...] = ()  # once for each narration that has yet to be given


EARNED = Records("narration", Earned, by_match=True)


@dataclass(frozen=True)
class Owed:
    match: int
    seat: int
    name: str
    mine: bool  # whether the reader can give it; the GM speaks for vacant seats
    about: str


def owed(room: Room, member: Member | None = None) -> Iterator[Owed]:
    """The narrations that have been earned and not given, from the latest game back."""
    member = member or room.member
    for id, earned, known in room.in_common(_latest):
        for each, teller in _owed_for(room, id, earned) if known is None else known:
            yield replace(each, mine=True) if teller == member.id or (member.is_gm and teller == GM) else each


def _latest(room: Room) -> list[tuple[int, Earned, list[tuple[Owed, int | None]] | None]]:
    """None stands for a match that is hidden from the room at large."""
    recent = islice(room.items(EARNED, newest_first=True), RECENT)
    return [(id, it, room.in_common(_owed_for, id, it) if room.match(id) else None) for id, it in recent]


def _owed_for(room: Room, id: int, earned: Earned) -> list[tuple[Owed, int | None]]:
    """Each with the member who can give it, or else the GM."""
    found: list[tuple[Owed, int | None]] = []
    if match := room.match(id):
        with suppress(InputError):  # a game that cannot be run here owes nothing
            tellers = {match.seat_of(member): member.id for member in room.members()}
            for seat in dict.fromkeys(earned.seats):
                vacant = match.seats[seat] is None and seat not in match.bots
                teller = GM if vacant or match.audience is Audience.BLIND else tellers.get(seat)
                found.append((Owed(id, seat, match.cast.name(seat), False, _about(match)), teller))
    return found


def _about(match: Match) -> str:
    note = getattr(match.settings, "conflict", "") or "".join(
        it.event["note"] for it in match.entries("start")
    )
    return f"the {match.game}{f' “{note}”' if note else ''}"


@reading("narrations", who=ANYONE, route="narration", only=[FrontEnd.WEB])
def show_owed(room: Room) -> Report:
    """The narrations that have been earned and not given."""
    due = list(owed(room))
    return Report(due, [line(Tone.NAME(each.name), f" may narrate {each.about}.") for each in due])


@dataclass(frozen=True)
class Narration:
    text: str = words("What happens.")
    match: int | None = which_match("Which game, if you have earned several.")
    player: str | None = which_player()


@action("narrate", who=PLAYERS, route="narration", aliases=["room narrate TEXT..."])
def narrate(room: Room, order: Narration) -> None:
    """Tell what happens, once you have earned the narration in a scene or task."""
    member = room.subject(order.player)
    if not (text := clean_text(order.text, "narration")):
        raise InputError("The narration is empty. Say what happens.")
    due = [each for each in owed(room, member) if order.match in (None, each.match)]
    turn = next((each for each in due if each.mine), None)
    if turn is None or (match := room.match(turn.match)) is None:
        others = f" It belongs to {listed(dict.fromkeys(each.name for each in due))}." if due else ""
        raise NotAllowed(f"{member.name} has not earned the narration.{others} A note in the log is free.")
    seats = list((room.get(EARNED, match.id) or Earned()).seats)
    seats.remove(turn.seat)
    room.put(EARNED, match.id, Earned(tuple(seats)) if seats else None)
    room.describe(f"{member.name}'s narration")
    lines = [line(Tone.NAME(member.name), " narrates:"), *(line(Tone.LORE(it)) for it in text.splitlines())]
    match.announce("narration", lines, {"text": text, "narrator": member.name})


@dataclass(frozen=True)
class Ruling:
    passed: bool = setting(Switch(), "Whether it succeeds.")
    player: str | None = which_player()
    note: str = words("What it is about, for the log.", "")


@action("ruling", who=GM, only=[FrontEnd.WEB])  # elsewhere, `task` has the setting `ruling`
def rule(room: Room, order: Ruling) -> None:
    """Pass or fail a task with no draw."""
    ruling = task.Ruling.PASS if order.passed else task.Ruling.FAIL
    room.start("task", {"ruling": ruling}, players=[order.player] if order.player else [], note=order.note)


class Majordomus(Extension):
    def prepare(
        self, room: Room, given: Mapping[str, object], players: Sequence[Member]
    ) -> Mapping[str, object]:
        ruling = declared(task.Settings)["ruling"].read(given.get("ruling"))
        if ruling is not task.Ruling.DRAW and not room.member.is_gm:
            raise NotAllowed("Only the GM can pass or fail a task with no draw.")
        return given

    def seat(self, room: Room, seats: Seats, bots: Mapping[int, str]) -> Seats:
        """A lone character faces the GM."""
        alone = len(seats) == 2 and seats[0] not in (None, room.member.id) and seats[1] is None
        return (seats[0], room.member.id) if alone and not bots else seats

    def begin(self, room: Room, match: Match) -> None:
        if room.get(EARNED, match.id):  # in a deal that this one replaces
            room.put(EARNED, match.id, None)

    def follow(self, room: Room, match: Match) -> None:
        narrators = [getattr(event, "narrator", None) for event in match.events(secret=True)]
        if seats := [seat for seat in narrators if seat is not None and seat not in match.bots]:
            room.put(EARNED, match.id, Earned((*(room.get(EARNED, match.id) or Earned()).seats, *seats)))

    def try_out(self, room: Room) -> None:
        list(owed(room))

    def overview(self, room: Room) -> Mapping[str, Report]:
        return {"narrations": show_owed(room)}


def cards_turned(events: Sequence[tuple[str, Mapping[str, Any]]]) -> list[Card]:
    cards = [event["card"] for kind, event in events if kind == task.CardTurned.__name__]
    return [Card(card["rank"], Suit(card["suit"])) for card in cards]


EXTENSION = Majordomus(
    name="majordomus",
    pitch="One card settles a task. Three beats of poker settle a quarrel.",
    help=(HERE / "help.md").read_text(encoding="utf-8"),
    rank=2,
    gm_sees_hands=True,
    tools={
        "task": Tool("Card task", "Draw", {"target": 8}),
        "scene": Tool("Scene", "Deal", foremost=("conflict", "trait", "traits")),
    },
    screen=Screen(
        HERE / "screen",
        accent=("#14654a", "#6fdab0"),
        onlookers_alike=True,
        data=lambda room, match, view, question: {"owed": list(owed(room))},
        panel=lambda room: {each.match: each.about for each in owed(room) if each.mine},
        helpers={
            "cards_turned": cards_turned,
            "hand_name": lambda hand: poker.hand_name(poker.strength(hand)),
            "BEATS": list(Beat),
            "TASK": declared(task.Settings),
            "TRACKS": {track: list(type(Character().state(track))) for track in Track},
            "TRAITS": TRAITS,
        },
    ),
    records=(EARNED,),
    actions=(show_owed, narrate, rule),
)
