"""The roll tables that a room keeps, whatever game it plays."""

from dataclasses import dataclass, replace
from functools import partial

from tablewright.kit import (
    InputError,
    Line,
    Tone,
    Upload,
    counted,
    file,
    line,
    listed,
    naming,
    number,
    switch,
    unknown,
)
from tablewright.kit.extension import (
    ANYONE,
    GM,
    PLAYERS,
    Audience,
    Hint,
    Records,
    Report,
    Room,
    action,
    notice,
    reading,
    which_audience,
    which_draws,
    words,
)
from tablewright.kit.roll_tables import Drawn, RollTable, Spent, read_roll_table, read_roll_tables, roll_on
from tablewright.kit.uploads import as_it_is, parsed

MOST_KEPT = 200
MOST_TIMES = 20
MOST_NAMED = 12


@dataclass(frozen=True)
class Kept:
    """All of a table but its results, which are slow to read and are the GM's to see."""

    name: str
    die: str
    rows: int
    repeats: bool
    hidden: bool
    drawn: tuple[int, ...] = ()


KEPT = Records("kept-table", Kept)
TABLES = Records("roll-table", RollTable)  # under the same numbers


def known(room: Room) -> dict[int, Kept]:
    """The tables that this member may roll on. Only the GM is told what has been drawn."""
    if room.member.is_gm:
        return dict(room.items(KEPT))
    return {id: replace(kept, drawn=()) for id, kept in room.items(KEPT) if not kept.hidden}


def names(room: Room) -> list[str]:
    return [kept.name for kept in known(room).values()]


def _find(room: Room, name: str) -> tuple[int, Kept]:
    if not (tables := known(room)):
        raise InputError("This room has no roll tables yet. The GM can add some from a file.")
    for id, kept in tables.items():
        if kept.name.casefold() == name.strip().casefold():
            return id, kept
    raise unknown("table", name, names(room))


def _table(room: Room, id: int) -> RollTable:
    if (table := room.get(TABLES, id)) is None:
        raise InputError("That table's results are missing. Add it again.")
    return table


def try_out(room: Room) -> None:
    for id in known(room):
        table = _table(room, id)
        replace(table.die).results  # noqa: B018  # a saved die has not been through its checks
        if list(table.entries) != sorted(table.entries, key=lambda entry: entry.low):
            raise InputError("A roll table's results are out of order.")


@dataclass(frozen=True)
class Adding:
    file: Upload | None = file("A spreadsheet, Markdown or Foundry's JSON.", as_it_is)
    name: str | None = words("Only this table of the file, and those that it rolls on.", None)
    die: str | None = words("Roll this die, and not the file's.", None)
    no_repeats: bool = switch("Each result comes up once, until you reset the table.")
    hidden: bool = switch("Players neither see it nor roll on it.")
    reroll_gaps: bool = switch("Roll again on a number that no row covers.")

    def __post_init__(self) -> None:
        self.tables()  # now, while the database is not locked

    def tables(self) -> list[RollTable]:
        if self.file is None:
            raise InputError("Choose a file.")
        if self.name or self.die:
            chosen = parsed(read_roll_table, self.file, self.name, self.die, self.reroll_gaps)
            asked, linked = [replace(chosen, linked=())], chosen.linked
        else:
            asked, linked = parsed(read_roll_tables, self.file, self.reroll_gaps), ()
        return [*(replace(each, repeats=each.repeats and not self.no_repeats) for each in asked), *linked]

    def preview(self) -> tuple[str, list[tuple[str, str]]]:
        first, *others = tables = self.tables()
        if not others:
            return f"{first.name} ({first.die})", [(each.span, each.text) for each in first.entries]
        return counted(len(tables), "table"), [(str(each.die), each.name) for each in tables]


@action("table add", who=GM, title="Add roll tables", route="roll-tables file=FILE", preview=Adding.preview,
        aliases=["room table-add FILE", "/table add file:FILE"])  # fmt: skip
def add(room: Room, order: Adding) -> None:
    """Keep a file's roll tables in the room. One with the name of another replaces it."""
    tables, ids = order.tables(), {kept.name.casefold(): id for id, kept in known(room).items()}
    replaced = [table.name for table in tables if table.name.casefold() in ids]
    if len(ids) + len(tables) - len(replaced) > MOST_KEPT:
        raise InputError(
            naming("That is past the limit of {} tables in a room. Choose one with {name}.", MOST_KEPT)
        )
    for table in tables:
        id = ids.setdefault(table.name.casefold(), max(ids.values(), default=0) + 1)
        rows = len({entry.row for entry in table.entries})
        room.put(KEPT, id, Kept(table.name, str(table.die), rows, table.repeats, order.hidden))
        room.put(TABLES, id, table)
    if replaced:
        notice(f"The file replaces {listed(replaced, MOST_NAMED)}.")
    room.describe("a change of roll tables")
    added = listed([f"{table.name} ({table.die})" for table in tables], MOST_NAMED)
    room.log("table", line(f"The room can now roll on {added}."), None, _told(order.hidden))


def _told(hidden: bool) -> Audience | int:
    return GM if hidden else Audience.PUBLIC


@dataclass(frozen=True)
class Named:
    table: str = words("The table's name.")


@dataclass(frozen=True)
class Rolling(Named):
    times: int = number("How many rolls.", 1, MOST_TIMES, default=1)
    audience: Audience = which_audience()
    draws: tuple[str, ...] | None = which_draws()


@action("table roll", who=PLAYERS, title="Roll on a table", route="roll-tables/roll",
        suggest={"table": names}, aliases=["room table-roll TABLE..."])  # fmt: skip
def roll(room: Room, order: Rolling) -> None:
    """Roll on one of the room's tables."""
    table, tables = _table(room, _find(room, order.table)[0]), dict(room.items(KEPT))
    others = {kept.name.casefold(): partial(_table, room, id) for id, kept in tables.items()}
    drawn: Drawn = {kept.name.casefold(): set(kept.drawn) for kept in tables.values()}
    with room.dice(order.draws, secret=order.audience is not Audience.PUBLIC) as dice:
        try:
            rolls = [roll_on(table, dice, drawn, others) for _ in range(order.times)]
        except Spent as error:
            fewer = "Roll fewer times, or have the GM" if order.times > 1 else "The GM can"
            raise InputError(f"{error} {fewer} reset it.") from None
    for id, kept in tables.items():
        if (rows := tuple(sorted(drawn[kept.name.casefold()]))) != kept.drawn:
            room.put(KEPT, id, replace(kept, drawn=rows))
    room.describe("a roll on a table")
    heading = line(f"{room.member.name} rolls on ", Tone.STRONG(table.name), Tone.FAINT(f" ({table.die})"))
    results = [{"roll": each.rolls[-1], "text": each.text} for each in rolls]
    data = {"table": table.name, "rolls": results}
    room.log("table", [heading, *(each.line for each in rolls)], data, order.audience)
    if not order.audience.reaches(room.member, room.member.id):
        room.log("blind", line(f"A blind roll on {table.name} goes to the GM."), None, Audience.PRIVATE)


@action("table reset", who=GM, title="Reset a table", route="roll-tables/reset", suggest={"table": names},
        aliases=["room table-reset TABLE..."], confirm="Put back all that has been drawn?")  # fmt: skip
def reset(room: Room, order: Named) -> None:
    """Put back all that has been drawn from a table that does not repeat."""
    id, kept = _find(room, order.table)
    room.put(KEPT, id, replace(kept, drawn=()))
    room.describe("the resetting of a roll table")
    room.log("table", line(f"Every result of {kept.name} can come up again."), None, _told(kept.hidden))


@action("table remove", who=GM, title="Remove a table", route="roll-tables/remove", suggest={"table": names},
        aliases=["room table-remove TABLE..."], confirm="Remove this table from the room?")  # fmt: skip
def remove(room: Room, order: Named) -> None:
    """Take a roll table out of the room."""
    id, kept = _find(room, order.table)
    room.put(KEPT, id, None)
    room.put(TABLES, id, None)
    room.describe("the removal of a roll table")
    room.log("table", line(f"The table {kept.name} is removed."), None, _told(kept.hidden))


@reading("table list", who=ANYONE, title="List the tables", route="roll-tables", aliases=["room tables"])
def list_tables(room: Room) -> Report:
    """List the room's roll tables."""
    tables = summaries(room)
    lines: list[Line | str | Hint] = [
        line(Tone.STRONG(each.name), f" ({each.die}): {each.remarks}") for each in tables
    ]
    empty: list[Line | str | Hint] = ["This room has no roll tables."]
    return Report({"tables": tables}, lines or empty + [Hint("To add some:", add)] * room.member.is_gm)


@reading("table show", who=GM, title="Read a table", route="roll-tables/show", suggest={"table": names},
         aliases=["room table-show TABLE..."])  # fmt: skip
def show(room: Room, order: Named) -> Report:
    """Show a roll table's results, and which have been drawn."""
    id, kept = _find(room, order.table)
    entries, drawn = _table(room, id).entries, set(kept.drawn)
    return Report(
        {
            "entries": [
                {"low": e.low, "high": e.high, "text": e.text, "drawn": e.row in drawn} for e in entries
            ]
        },
        [line(Tone.STRONG(e.span), " ", e.text, Tone.FAINT(" (drawn)" * (e.row in drawn))) for e in entries],
    )


@dataclass(frozen=True)
class Summary:
    name: str
    die: str
    repeats: bool
    drawn: int
    remarks: str


def summaries(room: Room) -> list[Summary]:
    def remarks(kept: Kept) -> str:
        left = f", {kept.rows - len(kept.drawn):,} left" if room.member.is_gm else ", no repeats"
        return counted(kept.rows, "result") + left * (not kept.repeats) + ", hidden" * kept.hidden

    return [Summary(it.name, it.die, it.repeats, len(it.drawn), remarks(it)) for it in known(room).values()]


ACTIONS = (add, roll, reset, remove, list_tables, show)
