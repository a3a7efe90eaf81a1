"""World of Darkness in a room and on the web: rolls that wait, its quick tools, and its sheet."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from tablewright.games.wod import requests, undertakings
from tablewright.games.wod.characters import Sheet
from tablewright.games.wod.notation import Effect
from tablewright.kit.extension import Audience, Entry, Extension, Hint, Report, Room, Screen, Tool

HERE = Path(__file__).parent
CYCLES = {"cycles": ("source", "cards"), "against-cycles": ("against-source", "cards")}


def off_after(sheet: Sheet, toggled: Effect) -> str:
    """The effects that are off once one has been switched."""
    return ",".join(each.name for each in sheet.effects if sheet.is_on(each) == (each == toggled))


class Darkness(Extension):
    def hold(
        self,
        room: Room,
        game: str,
        given: Mapping[str, object],
        players: Sequence[str],
        audience: Audience,
        note: str,
    ) -> bool:
        return requests.ask(room, game, given, players, audience, note)

    def advise(self, room: Room, entries: Sequence[Entry]) -> Iterator[Hint]:
        asked = [entry.event["request"] for entry in entries if entry.kind == "request"]
        if any(room.get(requests.REQUESTS, id) is not None for id in asked):
            yield Hint("The roll waits until they agree, with", requests.accept)

    def try_out(self, room: Room) -> None:
        self.overview(room)

    def overview(self, room: Room) -> Mapping[str, Report]:
        return {"requests": requests.waiting(room), "extended": undertakings.under_way(room)}


EXTENSION = Darkness(
    name="wod",
    title="World of Darkness",
    pitch="Gather your pool, count the eights, and hope that the tens keep coming.",
    help=(HERE / "help.md").read_text(encoding="utf-8"),
    rank=1,
    tools={
        "wod": Tool("Check", "Roll", {"pool": 5}, ("pool", "willpower"), needs=CYCLES),
        "wod-extended": Tool(
            "Extended", "Roll", {"pool": 5, "target": 10}, ("pool", "target", "rolls"), needs=CYCLES
        ),
        "wod-contest": Tool("Contest", "Roll", {"pool": 5, "against": 4}, ("pool", "against"), needs=CYCLES),
        "wod-live": Tool("Live", "Draw", foremost=("pool", "willpower")),
    },
    screen=Screen(
        HERE / "screen",
        accent=("#9c1f38", "#ff8a9b"),
        panel=lambda room: {"calls": requests.calls(room), "extended": undertakings.under_way(room)},
        helpers={"off_after": off_after},
    ),
    records=(requests.REQUESTS, undertakings.UNDERTAKINGS),
    actions=(
        requests.challenge,
        requests.teamwork,
        requests.accept,
        requests.decline,
        undertakings.begin,
        requests.roll_on,
        undertakings.drop,
        undertakings.list_open,
    ),
)
