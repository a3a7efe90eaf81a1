"""An extended action that stays open in a room, and is rolled one check at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import MISSING, dataclass, field, make_dataclass, replace
from typing import Any

from tablewright.games.wod import extended
from tablewright.games.wod.characters import IN_CHECK, fill_side
from tablewright.games.wod.extended import Action, ExtendedSettings, Progress
from tablewright.games.wod.narration import narrate
from tablewright.games.wod.settings import CheckSettings
from tablewright.kit import (
    Cast,
    Event,
    InputError,
    Line,
    Table,
    Tone,
    counted,
    line,
    quoted,
    setting,
    switch,
    unknown,
)
from tablewright.kit.extension import (
    ANYONE,
    PLAYERS,
    Audience,
    Hint,
    Member,
    Records,
    Report,
    Room,
    action,
    reading,
    which_player,
    words,
)
from tablewright.kit.names import clean_name, name_key
from tablewright.kit.settings import declared, read_settings

MOST_OPEN = 10  # for one player
OF_ONE_ROLL = ("willpower", "effect", "helper")


@dataclass(frozen=True)
class Undertaking:
    owner: int
    name: str
    given: dict[str, str]  # of each check, with its pool still by name
    terms: extended.Terms
    progress: Progress
    tally: int = 0
    audience: Audience = Audience.PUBLIC


def _shown_to(work: Undertaking, member: Member) -> Undertaking | None:
    return work if work.audience.reaches(member, work.owner) else None


UNDERTAKINGS = Records("wod-undertaking", Undertaking, shown_to=_shown_to)


@dataclass
class _Telling(Table):
    said: list[Line] = field(default_factory=list)

    def say(self, event: Event) -> None:
        self.said += narrate(event, Cast())


def _beginning() -> type:
    """The settings of `wod-extended`, but that the pool may be named, and that some belong to one roll."""
    own = {
        "name": words("What the work is."),
        "pool": words("A name on the sheet, or a number."),
        "player": which_player(),
        "secret": switch("Only you and the GM know of it."),
    }
    known = {name: it for name, it in declared(ExtendedSettings).items() if name not in (*own, *OF_ONE_ROLL)}
    known = dict(sorted(known.items(), key=lambda pair: pair[0] in declared(CheckSettings)))
    fields = own | {
        name: setting(it.kind, it.help, MISSING if it.required else None) for name, it in known.items()
    }
    return make_dataclass(
        "Beginning", [(n.replace("-", "_"), Any, it) for n, it in fields.items()], kw_only=True
    )


Beginning: Any = _beginning()


@action(
    "extended begin",
    who=PLAYERS,
    route="wod/extended",
    title="Begin an extended action",
    aliases=["room extended-begin TASK=NAME...", "/extended begin [hidden:SECRET]"],
)
def begin(room: Room, order: Beginning) -> None:
    """World of Darkness: open an extended action, to roll a check at a time across nights."""
    owner, name, known = (
        room.subject(order.player),
        clean_name(order.name, "name of the work"),
        declared(ExtendedSettings),
    )
    typed = {each: it for each in known if (it := getattr(order, each.replace("-", "_"), None)) is not None}
    typed = {each: it for each, it in typed.items() if it != known[each].default}  # a form sends every switch
    given = {each: it if each == "pool" else known[each].kind.spell(it) for each, it in typed.items()}
    own = [it.name for _, it in room.items(UNDERTAKINGS) if it.owner == owner.id]
    if name_key(name) in map(name_key, own) or len(own) >= MOST_OPEN:
        raise InputError(
            f"{owner.name} has {quoted(name)} open already, or the limit of {MOST_OPEN}. Finish or drop one."
        )
    start = extended.setup(read_settings(ExtendedSettings, fill_side(room.sheet(IN_CHECK, owner), given)))
    if not start.terms.allows_roll(start.progress):
        raise InputError("There is no time for even one roll. Lengthen the time limit.")
    checks = {each: text for each, text in given.items() if each in declared(CheckSettings)}
    audience = Audience.GM if order.secret else Audience.PUBLIC
    work = Undertaking(owner.id, name, checks, start.terms, start.progress, audience=audience)
    room.put(UNDERTAKINGS, room.action, work)
    room.describe("the start of an extended action")
    terms = narrate(extended.Undertaken(start.progress.target, start.terms), Cast())
    lines = [line(Tone.NAME(owner.name), " begins ", Tone.STRONG(name), "."), *terms]
    room.log("extended", lines, {"owner": owner.name, "name": name}, audience, reader=owner)


def roll(room: Room, id: int, given: Mapping[str, object], draws: Sequence[object] | None = None) -> None:
    work = room.get(UNDERTAKINGS, id)
    owner = next((each for each in room.members() if work and each.id == work.owner), None)
    if work is None or owner is None:
        raise InputError("That extended action is over. Decline the request.")
    note = f"{work.name}, roll {work.progress.rolls + 1} of {work.terms.rolls}"
    check = room.check("wod", given, [owner], note=note, audience=work.audience, draws=draws)
    table, state = _Telling(), Action(work.terms, check.state, work.progress, work.tally)
    extended.end_roll(state, table)
    if state.ending is None and not state.terms.allows_roll(state.progress):
        extended.begin_roll(state, table)  # which ends it
    room.put(
        UNDERTAKINGS, id, None if state.ending else replace(work, progress=state.progress, tally=state.tally)
    )
    facts = {"name": work.name, "tally": state.tally, "target": state.progress.target}
    check.announce("extended", table.said, {**facts, "ending": state.ending and state.ending.value})


def _seen(room: Room) -> list[tuple[int, Undertaking, Member]]:
    found = [(id, it) for id, it in room.items(UNDERTAKINGS) if _shown_to(it, room.member)]
    members = {each.id: each for each in room.members()} if found else {}
    return [(id, it, members[it.owner]) for id, it in found if it.owner in members]


def names(room: Room) -> list[str]:
    return [it.name for _, it, owner in _seen(room) if owner == room.member or room.member.is_gm]


@dataclass(frozen=True)
class Which:
    name: str | None = words("Which work, if several are open.", None)
    player: str | None = which_player()

    def find(self, room: Room) -> tuple[int, Undertaking, Member]:
        member = room.subject(self.player)
        own = [it for it in _seen(room) if it[2] == member or (member.is_gm and not self.player)]
        fitting = [it for it in own if not self.name or name_key(it[1].name) == name_key(self.name)]
        if len(fitting) == 1:
            return fitting[0]
        if self.name and not fitting:
            raise unknown("open extended action called", self.name, [it.name for _, it, _ in own])
        several = ", ".join(f"{it.name} ({owner.name})" for _, it, owner in fitting)
        raise InputError(
            f"Say which, and whose: {several}." if fitting else f"{member.name} has no extended action open."
        )


@action(
    "extended drop",
    who=PLAYERS,
    route="wod/extended/drop",
    title="Give up an extended action",
    aliases=["room extended-drop [TASK=NAME...]"],
    suggest={"name": names},
    confirm="Give it up, and lose its successes?",
)
def drop(room: Room, order: Which) -> None:
    """World of Darkness: give up an open extended action."""
    id, work, owner = order.find(room)
    room.put(UNDERTAKINGS, id, None)
    room.describe("the end of an extended action")
    words = line(Tone.NAME(owner.name), " gives up ", Tone.STRONG(work.name), ".")
    room.log("extended", words, {"owner": owner.name, "name": work.name}, work.audience, reader=owner)


def under_way(room: Room) -> Report:
    lines, data = list[Line | Hint](), []
    for _, it, owner in _seen(room):
        left, tally = it.terms.rolls - it.progress.rolls, f"{it.tally} of {it.progress.target}"
        data.append(
            {
                "player": owner.name,
                "name": it.name,
                "tally": it.tally,
                **vars(it.progress),
                "rolls_left": left,
            }
        )
        lines.append(
            line(
                Tone.NAME(owner.name),
                f", {it.name}: ",
                Tone.STRONG(tally),
                f", with {counted(left, 'roll')} left.",
            )
        )
        if owner == room.member or room.member.is_gm:
            whose = {} if owner == room.member else {"player": owner.name}
            lines.append(Hint("Make the next roll", "extended roll", {"name": it.name, **whose}))
    return Report(data, lines)


@reading("extended list", who=ANYONE, route="wod/extended", aliases=["room extended"], listed=False)
def list_open(room: Room) -> Report:
    """World of Darkness: the extended actions that are open."""
    found = under_way(room)
    return replace(found, lines=found.lines or ["No extended action is open."])
