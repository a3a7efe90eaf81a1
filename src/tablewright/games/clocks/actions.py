"""The campaign in a room. The rules are in `campaign`; these actions keep and log what they do."""

from copy import deepcopy
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from tablewright.games.clocks import campaign as rules
from tablewright.games.clocks.campaign import Campaign, Change, Kind, Visibility
from tablewright.games.clocks.campaign.consequences import NIGHTS
from tablewright.games.clocks.campaign.undoing import rebase
from tablewright.games.clocks.campaign.view import as_known
from tablewright.games.clocks.settings import ROW, SEGMENTS
from tablewright.kit import (
    Choice,
    InputError,
    Line,
    Number,
    Upload,
    choice,
    counted,
    file,
    line,
    listed,
    naming,
    number,
    setting,
    switch,
)
from tablewright.kit.extension import (
    ANYONE,
    GM,
    ID,
    PLAYERS,
    Audience,
    FrontEnd,
    Member,
    Records,
    Report,
    Role,
    Room,
    action,
    notice,
    reading,
    which_audience,
    which_draws,
    words,
)
from tablewright.kit.roll_tables import Drawn, RollTable, Spent, read_roll_table, roll_on
from tablewright.kit.uploads import as_it_is, parsed

CAMPAIGN = Records(
    "campaign",
    Campaign,
    shown_to=lambda kept, member: kept if member.is_gm else as_known(kept),
    rebase=rebase,
)
TABLES = Records("table", RollTable)  # a set for each kind of clock


@dataclass(frozen=True)
class Used:
    rows: Drawn


USED = Records("table-drawn", Used)  # likewise, for a table that does not repeat

KIND = Choice(Kind, synonyms=tuple((each.brings, each) for each in Kind))


def campaign_of(room: Room) -> Campaign:
    return room.get(CAMPAIGN) or Campaign()


def keep(room: Room, change: Change) -> None:
    room.put(CAMPAIGN, 0, change.campaign)
    room.describe("a change to the clocks or effects")
    for news in change.news:
        audience = Audience.PUBLIC if news.public else GM
        room.log(type(news.event).__name__, rules.narrate(news.event), news.event, audience)


def in_party(member: Member | None) -> bool:
    """Boons and detriments are the party's, and the GM's characters are not of it."""
    return bool(member and member.role is Role.PLAYER and not member.removed)


@dataclass(frozen=True)
class Known:
    """The campaign as one member knows it."""

    begun: bool  # whether there is anything in it for them
    view: rules.View
    board: tuple[Line, ...]
    tables: dict[str, str]  # for the GM: the name of their own table, by "good" or "bad"


def known(room: Room) -> Known:
    gm = room.member.is_gm
    tables = {kind.value: table.name for kind in Kind if gm and (table := room.get(TABLES.of(kind)))}
    return Known(*_seen(campaign_of(room), gm), tables)


@lru_cache(256)
def _seen(campaign: Campaign, gm: bool) -> tuple[bool, rules.View, tuple[Line, ...]]:
    seen = rules.view(campaign, gm)
    return seen != rules.view(Campaign(), gm), seen, tuple(rules.board(seen))


@reading(
    "clock show", who=ANYONE, title="Show the clocks", route="clocks", aliases=["room clock", "room effect"]
)
def show_clocks(room: Room) -> Report:
    """Show the clocks, and the boons and detriments."""
    seen = known(room)
    return Report(seen.view, seen.board if seen.begun else ["There are no clocks yet."])


@reading("campaign", who=ANYONE, only=[FrontEnd.WEB])
def show_campaign(room: Room) -> Report:
    """The clocks and effects as data and in words, and the names of the GM's own tables."""
    seen = known(room)
    return Report({"view": seen.view, "board": list(map(str, seen.board)), "tables": seen.tables}, seen.board)


def _clock_names(room: Room) -> list[str]:
    return [clock.name for clock in known(room).view.clocks]


NAMED = {"name": _clock_names}


@dataclass(frozen=True)
class OfClock:
    name: str = words("The clock's name.")


@dataclass(frozen=True)
class NewClock(OfClock):
    kind: Kind = setting(KIND, "Successes fill a good clock, and failures a bad one.")
    segments: int = setting(SEGMENTS, "The ticks that fill it.", 8)
    visibility: Visibility = choice("What the players know of it.", Visibility.PUBLIC)


@action(
    "clock add", who=GM, title="Add a clock", route="clocks/add", aliases=["room clock CLOCK=NAME --add=KIND"]
)
def add_clock(room: Room, order: NewClock) -> None:
    """Start a clock."""
    keep(room, rules.add_clock(campaign_of(room), **vars(order)))


@dataclass(frozen=True)
class Reshaping(OfClock):
    segments: int | None = setting(SEGMENTS, "The ticks that fill it.", None)
    visibility: Visibility | None = setting(Choice(Visibility), "What the players know of it.", None)


@action("clock change", who=GM, title="Change a clock", route="clocks/change", suggest=NAMED,
        aliases=["room clock CLOCK=NAME", "/clock change clock:NAME"])  # fmt: skip
def change_clock(room: Room, order: Reshaping) -> None:
    """Resize, hide or reveal a clock."""
    if not (order.segments or order.visibility):
        raise InputError(naming("Say what to do with the clock, such as {segments} 6."))
    keep(room, rules.change_clock(campaign_of(room), **vars(order)))


@dataclass(frozen=True)
class Ticks(OfClock):
    by: int = number("How far to move it. Below 0 turns it back.", -SEGMENTS.high, SEGMENTS.high, 1)


@action("clock tick", who=GM, title="Tick a clock", route="clocks/tick", suggest=NAMED,
        aliases=["room clock CLOCK=NAME --tick=BY", "/clock tick clock:NAME"])  # fmt: skip
def tick(room: Room, order: Ticks) -> None:
    """Move a clock by hand."""
    keep(room, rules.tick(campaign_of(room), **vars(order)))


@dataclass(frozen=True)
class Hand(OfClock):
    filled: int = number("How many of its segments are to be filled.", 0, SEGMENTS.high)


@action("clock set", who=GM, title="Set a clock", route="clocks/set", suggest=NAMED,
        aliases=["room clock CLOCK=NAME --set=FILLED", "/clock set clock:NAME"])  # fmt: skip
def set_clock(room: Room, order: Hand) -> None:
    """Set how full a clock is."""
    keep(room, rules.set_clock(campaign_of(room), **vars(order)))


@action("clock remove", who=GM, title="Remove a clock", route="clocks/remove", suggest=NAMED,
        aliases=["room clock CLOCK=NAME --remove", "/clock remove clock:NAME"],
        confirm="Take this clock down?")  # fmt: skip
def remove_clock(room: Room, order: OfClock) -> None:
    """Take a clock down."""
    keep(room, rules.remove_clock(campaign_of(room), order.name))


@dataclass(frozen=True)
class Verdict:
    id: int | None = setting(ID, "The proposed tick's number. By default, the oldest.", None)
    note: str = words("A better or worse immediate outcome, for the log.", "")


@dataclass(frozen=True)
class Acceptance(Verdict):
    clock: str | None = words("Tick this clock instead.", None)


@action(
    "clock accept",
    who=GM,
    title="Make a proposed tick",
    listed=False,
    route="proposals/accept",
    suggest={"clock": _clock_names},
    aliases=["room tick [NUMBER=ID]", "/clock accept [number:ID]"],
)
def accept(room: Room, order: Acceptance) -> None:
    """Make the tick that a skill check proposed."""
    keep(room, rules.accept(_deciding(room, order), **vars(order)))


@action("clock dismiss", who=GM, listed=False, title="Dismiss a proposed tick", route="proposals/dismiss",
        aliases=["room tick [NUMBER=ID] --dismiss", "/clock dismiss [number:ID]"])  # fmt: skip
def dismiss(room: Room, order: Verdict) -> None:
    """Drop the tick that a skill check proposed."""
    keep(room, rules.dismiss(_deciding(room, order), **vars(order)))


def _deciding(room: Room, order: Verdict) -> Campaign:
    campaign = campaign_of(room)
    if order.id is None and len(campaign.proposals) > 1:
        notice(f"That was the oldest tick ({campaign.proposal().check}).")
    return campaign


@dataclass(frozen=True)
class Dawn:
    reset_clocks: bool = switch("Empty every clock, and not just the full ones.")


@action(
    "clock end-night",
    who=GM,
    title="End the game night",
    route="night/end",
    confirm="End the game night? Effects in force expire, and queued ones begin.",
    aliases=["room night", "/clock end-night [reset:RESET_CLOCKS]"],
)
def end_night(room: Room, order: Dawn) -> None:
    """End the game night: effects expire, and the queued ones start."""
    turn_night(room, order.reset_clocks)
    room.end_night()


def turn_night(room: Room, reset_clocks: bool = False) -> None:
    """The room may have had nights before this campaign began."""
    campaign = campaign_of(room)
    keep(room, rules.end_night(replace(campaign, night=max(campaign.night, room.night)), reset_clocks))


def undecided(campaign: Campaign) -> list[int]:
    return [each.id for each in campaign.queued if not each.decided]


@dataclass(frozen=True)
class OfEffect:
    id: int | None = setting(ID, "The boon's or detriment's number. By default, the one undecided.", None)

    def id_in(self, campaign: Campaign) -> int:
        if self.id is None and len(waiting := undecided(campaign)) != 1:
            which = f"{listed(waiting)} are undecided" if waiting else "None is undecided"
            raise InputError(f"Give the number of a boon or detriment, as shown with the clocks. {which}.")
        return waiting[0] if self.id is None else self.id


@dataclass(frozen=True)
class Roll(OfEffect):
    draws: tuple[str, ...] | None = which_draws()


@action("effect roll", who=GM, listed=False, title="Roll an effect", route="consequences/roll",
        aliases=["room effect [NUMBER=ID] --roll", "/effect decide [number:ID]"])  # fmt: skip
def roll(room: Room, order: Roll) -> None:
    """Roll what a full clock brings, on your own table or else the rulebook's."""
    campaign = campaign_of(room)
    consequence = campaign.consequence(order.id_in(campaign))
    table = room.get(TABLES.of(consequence.kind))
    with room.dice(order.draws, secret=consequence.secret) as dice:
        if table is None:
            keep(room, rules.roll_row(campaign, consequence.id, dice))
        else:
            drawn = deepcopy((room.get(USED.of(consequence.kind)) or Used({})).rows)
            try:
                result = roll_on(table, dice, drawn)
            except Spent as error:
                raise InputError(f"{error} To reset it, give the room that table again.") from None
            if drawn:
                room.put(USED.of(consequence.kind), 0, Used(drawn))
            audience = GM if consequence.secret else Audience.PUBLIC
            room.log("table", line(f"{table.name}, ", result.line), None, audience)
            keep(room, rules.write(campaign, consequence.id, result.text))


@dataclass(frozen=True)
class Wording:
    row: int | None = setting(ROW, "A row of the rulebook's table.", None)
    text: str = words("Or your own words.", "")

    def __post_init__(self) -> None:
        if (self.row is None) == (not self.text):
            raise InputError("Give either a row of the table, from 1 to 6, or words of your own.")


@dataclass(frozen=True)
class Decision(Wording, OfEffect):
    pass


@action(
    "effect decide",
    who=GM,
    title="Choose an effect",
    listed=False,
    route=["consequences/choose row=ROW", "consequences/write text=TEXT"],
    aliases=[
        "room effect [NUMBER=ID] --row=ROW [--write=TEXT]",
        "room effect [NUMBER=ID] --write=TEXT",
        "/effect decide [number:ID]",
    ],
)
def decide(room: Room, order: Decision) -> None:
    """Choose or write what a full clock brings."""
    campaign = campaign_of(room)
    id = order.id_in(campaign)
    keep(
        room,
        rules.choose_row(campaign, id, order.row) if order.row else rules.write(campaign, id, order.text),
    )


@dataclass(frozen=True)
class Grant(Wording):
    kind: Kind = setting(KIND, "Good for a boon, or bad for a detriment.")
    now: bool = switch("Start it at once, and not on the next game night.")


@action(
    "effect grant",
    who=GM,
    title="Give a boon or detriment",
    route="consequences/grant",
    aliases=["room effect --grant=KIND [--write=TEXT]"],
)
def grant(room: Room, order: Grant) -> None:
    """Give a boon or a detriment with no clock behind it."""
    keep(room, rules.grant(campaign_of(room), **vars(order)))


class _Nights(Number):
    def read(self, given: object) -> Any:
        return None if given == "open" else super().read(given)

    @property
    def allowed(self) -> str:
        return f"{super().allowed}, or open"


@dataclass(frozen=True)
class Lasting(OfEffect):
    nights: int | None = setting(
        _Nights(NIGHTS.low, NIGHTS.high), "How many game nights, or else until you end it.", None
    )


@action("effect prolong", who=GM, title="Prolong an effect", route="consequences/extend nights=NIGHTS",
        listed=False,
        aliases=["room effect [NUMBER=ID] --nights=NIGHTS", "/effect prolong number:ID"])  # fmt: skip
def prolong(room: Room, order: Lasting) -> None:
    """Make a boon or a detriment last."""
    campaign = campaign_of(room)
    keep(room, rules.make_last(campaign, order.id_in(campaign), order.nights))


@action("effect end", who=GM, listed=False, title="End an effect", route="consequences/end id=ID",
        aliases=["room effect [NUMBER=ID] --end", "/effect end number:ID"],
        confirm="End it now?")  # fmt: skip
def end_effect(room: Room, order: OfEffect) -> None:
    """End a boon or a detriment."""
    campaign = campaign_of(room)
    keep(room, rules.end_consequence(campaign, order.id_in(campaign)))


@dataclass(frozen=True)
class OwnTable:
    kind: Kind = setting(KIND, "Good for boons, or bad for detriments.")
    file: Upload | None = file("A spreadsheet, Markdown or Foundry's JSON.", as_it_is)
    name: str | None = words("Which table, in a file of several.", None)
    die: str | None = words("Roll this die, and not the file's.", None)
    reroll_gaps: bool = switch("Roll again on a number that no row covers.")

    def __post_init__(self) -> None:
        self.table()  # now, while the database is not locked

    def table(self) -> RollTable | None:
        return (
            parsed(read_roll_table, self.file, self.name, self.die, self.reroll_gaps) if self.file else None
        )

    def preview(self) -> tuple[str, list[tuple[str, str]]]:
        if (table := self.table()) is None:
            raise InputError("Choose a file.")
        return f"{table.name} ({table.die})", [(each.span, each.text) for each in table.entries]


@action(
    "effect table",
    who=GM,
    title="Use my own table",
    route="PUT tables/{kind} file=FILE",
    preview=OwnTable.preview,
    aliases=["room table KIND [FILE]"],
)
def set_table(room: Room, order: OwnTable) -> None:
    """Roll boons or detriments on your own table; with no file, on the rulebook's."""
    table, brings = order.table(), order.kind.brings
    room.put(TABLES.of(order.kind), 0, table)
    room.put(USED.of(order.kind), 0, None)
    room.describe(f"a change of {brings} table")
    source = f"{table.name} ({table.die}, {counted(len(table.entries), 'row')})" if table else "the rulebook"
    room.log("table", line(f"Each {brings} is now rolled from {source}."), None, GM)


@dataclass(frozen=True)
class Blow:
    expression: str = words("The dice, such as 2d6+1.")
    target: str = words("Who takes it: a player's name, or anything else.")
    type: str = words("The type of damage, such as fire.", "physical")
    dealer: str | None = words("Who deals it. By default, you.", None)
    audience: Audience = which_audience()
    draws: tuple[str, ...] | None = which_draws()


@action(
    "damage",
    who=PLAYERS,
    title="Roll damage",
    aliases=["room damage EXPRESSION...", "/damage dice:EXPRESSION"],
)
def damage(room: Room, order: Blow) -> None:
    """Skills and Clocks: roll damage, under the boons and detriments in force."""
    names = order.dealer or room.member.name, order.target
    sides = [room.find(name) for name in names]
    by_party, to_party = map(in_party, sides)
    dealer, target = (it.name if it else name for it, name in zip(sides, names, strict=True))
    with room.dice(order.draws, secret=order.audience is not Audience.PUBLIC) as dice:
        dealt = rules.roll_damage(
            order.expression, campaign_of(room).effects, dice,
            dealer=dealer, target=target, type=order.type, by_party=by_party, to_party=to_party,
        )  # fmt: skip
    if not (by_party or to_party):
        notice("Neither name is a player's in this room, so no boon or detriment counts.")
    room.describe("a damage roll")
    room.log("Damage", rules.narrate(dealt), dealt, order.audience)
    if not order.audience.reaches(room.member, room.member.id):
        room.log("blind", line("A blind roll of damage goes to the GM."), None, Audience.PRIVATE)


ACTIONS = (
    show_clocks, show_campaign, add_clock, change_clock, tick, set_clock, remove_clock, accept, dismiss,
    end_night, roll, decide, grant, prolong, end_effect, set_table, damage,
)  # fmt: skip
