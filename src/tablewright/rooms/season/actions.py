"""The declared actions of a season."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from tablewright.kit import (
    CharacterRules,
    InputError,
    Text,
    Tone,
    Upload,
    counted,
    file,
    line,
    listed,
    many,
    number,
    setting,
    switch,
    text,
)
from tablewright.kit.extension import (
    ANYONE,
    GM,
    FrontEnd,
    Hint,
    Member,
    Report,
    Role,
    action,
    notice,
    reading,
    words,
)
from tablewright.kit.kinds import Pairs
from tablewright.kit.settings import written
from tablewright.kit.uploads import as_it_is
from tablewright.rooms import extensions, transcript
from tablewright.rooms.extensions import RoomAccess
from tablewright.rooms.membership import adjustments, sheets
from tablewright.rooms.season import effects, ledger, nights, spreadsheets
from tablewright.rooms.season.effects import Effect, Term
from tablewright.rooms.storage.entries import entry_to_json

TERMINAL, DISCORD, WEB = FrontEnd


def _which_system(help: str = "Which sheets, such as wod, if the room has several kinds.") -> Any:
    return words(help, None)


def _rules(room: RoomAccess, system: str | None) -> CharacterRules[Any]:
    in_use = sorted({each.system for each in sheets.views(room.tx)})
    if not system and len(in_use) != 1:
        raise InputError(f"Say which system's sheets. There are {listed(in_use or sheets.systems())}.")
    return sheets.rules_of(system or in_use[0])


@dataclass(frozen=True)
class Spreadsheet:
    file: Upload | None = file("A spreadsheet with a row for each player.", as_it_is)
    system: str | None = _which_system("Which sheets, such as wod. By default, those that its columns fit.")

    def __post_init__(self) -> None:
        self.table  # noqa: B018  # now, while the database is not locked

    @property
    def table(self) -> spreadsheets.Table:
        if self.file is None:
            raise InputError("Choose a file.")
        return spreadsheets.read(self.file, self.system)


def _as_read(order: Spreadsheet) -> tuple[str, list[tuple[str, str]]]:
    table = order.table
    rows = [(it.player, spreadsheets.cells_in_words(it)) for it in table.lines]
    return f"{sheets.extension_of(table.rules.system).title} sheets", rows


@action("sheets import", who=GM, title="Import sheets", route="sheets/import file=FILE", preview=_as_read,
        aliases=["room sheets-import FILE", "/sheets import file:FILE"])  # fmt: skip
def import_sheets(room: RoomAccess, order: Spreadsheet) -> None:
    """Make or change everyone's sheets from a spreadsheet. A new name becomes a player."""
    tx, table = room.tx, order.table
    found = spreadsheets.changes(tx, table)
    for player, _, character in found:
        if character is not None:
            sheets.keep(tx, table.rules, tx.subject(player, may_be_new=True), character)
    if same := sum(character is None for _, _, character in found):
        notice(f"No change to {counted(same, 'sheet')}.")
    room.describe("the import of sheets")


@reading("sheets preview", who=GM, title="Preview an import", route="sheets/preview file=FILE",
         aliases=["room sheets-import FILE --preview", "/sheets preview file:FILE"])  # fmt: skip
def preview_sheets(room: RoomAccess, order: Spreadsheet) -> Report:
    """Show what a spreadsheet of sheets would change, and change nothing."""
    found = spreadsheets.changes(room.tx, order.table)
    data = [{"player": name, "change": said, "fields": it and written(it)} for name, said, it in found]
    lines = [line(Tone.NAME(name), f": {said}.") for name, said, _ in found]
    return Report({"system": order.table.rules.system, "sheets": data}, [*lines, "Nothing has changed yet."])


@dataclass(frozen=True)
class OfSystem:
    system: str | None = _which_system()


@reading(
    "sheets export",
    who=ANYONE,
    title="Export sheets",
    route="sheets-export",
    aliases=["room sheets-export [SYSTEM]"],
)
def export_sheets(room: RoomAccess, order: OfSystem) -> Report:
    """The sheets as a spreadsheet, with a row for each player."""
    rules = _rules(room, order.system)
    views = [each for each in sheets.views(room.tx) if each.system == rules.system]
    return Report.of_file(Upload(f"{rules.system}-sheets.csv", spreadsheets.write(rules, views)))


@dataclass(frozen=True)
class OfPlayers:
    players: tuple[str, ...] = many("Who. By default, every player.", Text(str, "a name"), 0, 1000, ())

    def members(self, room: RoomAccess, among: Sequence[Member] | None = None) -> list[Member]:
        party = [each for each in room.members() if each.role is Role.PLAYER and each in (among or [each])]
        if found := list(dict.fromkeys(map(room.subject, self.players))) or party:
            return found
        raise InputError("There are no players here yet.")


@dataclass(frozen=True, kw_only=True)
class Change(OfPlayers):
    set: dict[str, str] = setting(
        Pairs(Text(str, "FIELD=VALUE, as willpower=full, willpower=+1 or effects=blessed:+1"), 1, 100),
        "What to change.",
    )
    system: str | None = _which_system()


@action("sheets change", who=GM, title="Change many sheets", route="sheets/change")
def change_sheets(room: RoomAccess, order: Change) -> None:
    """Change several sheets at once: restore willpower, say."""
    rules = _rules(room, order.system)
    holders = [it for id, _ in room.items(sheets.SHEETS.of(rules.system)) if (it := room.tx.people.get(id))]
    if not holders and not order.players:
        raise InputError(f"Nobody has a {rules.system} sheet yet.")
    adjustments.adjust_all(room.tx, rules, order.members(room, holders), list(order.set.items()))
    room.describe("a change to several sheets")


@dataclass(frozen=True, kw_only=True)
class Giving(OfPlayers):
    effect: Effect = text("Its name, and any number, as in wounded:-2.", Effect.parse, "cursed or wounded:-2")
    secret: bool = switch("Only the GM and each of them know of it.")
    until: Term | None = text("When it ends. By default, when you lift it.", Term.parse, effects.ENDS, None)


@action(
    "sheets effect",
    who=GM,
    title="Give an effect",
    route="effects/give",
    aliases=["room affect EFFECT...", "/sheets effect [hidden:SECRET]"],
)
def give_effect(room: RoomAccess, order: Giving) -> None:
    """Put an effect on some characters or all, openly or in secret, for as long as you say."""
    effect = replace(order.effect, secret=order.secret, term=order.until or Term())
    effects.give(room.tx, order.members(room), effect)
    room.describe("an effect")


@dataclass(frozen=True, kw_only=True)
class Lifting(OfPlayers):
    effect: str = words("Its name.")


def _names(room: RoomAccess) -> list[str]:
    return sorted({it.name for each in effects.seen(room.tx).values() for it in each})


@action(
    "sheets lift",
    who=GM,
    title="Lift an effect",
    route="effects/lift",
    aliases=["room lift EFFECT..."],
    suggest={"effect": _names},
)
def lift_effect(room: RoomAccess, order: Lifting) -> None:
    """End an effect that you gave."""
    effects.lift(room.tx, order.members(room) if order.players else room.members(), order.effect)
    room.describe("the end of an effect")


@reading("sheets effects", who=ANYONE, route="effects", aliases=["room effects"], listed=False)
def list_effects(room: RoomAccess) -> Report:
    """The effects that the GM has put on characters."""
    found = in_force(room)
    return replace(found, lines=found.lines or ["No effect is in force."])


def in_force(room: RoomAccess) -> Report:
    found, bearers = effects.seen(room.tx), dict[Effect, list[str]]()
    for player, each in found.items():
        for it in each:
            bearers.setdefault(it, []).append(player)
    mine = room.member.name
    lines = [
        line(it.words, ": ", listed(map(Tone.NAME, sorted(names, key=lambda name: name != mine)), 30))
        for it, names in bearers.items()
    ]
    data = [
        {"player": player, **vars(it), "term": vars(it.term)} for player, each in found.items() for it in each
    ]
    return Report(data, [line(Tone.HEADING("Effects")), *lines] if lines else [])


@action("end scene", who=GM, title="End the scene", route="scenes/end")
def end_scene(room: RoomAccess) -> None:
    """End the scene, and the effects that last for one."""
    room.put(effects.EFFECTS, 0, None)  # so that it can be undone, even if no effect ends
    room.describe("the end of a scene")
    room.log("scene", line(Tone.HEADING("The scene ends")))
    effects.end_scene(room.tx)


@action(
    "end night",
    who=GM,
    title="End the game night",
    route="nights/end",
    confirm="End the game night? Some effects may expire.",
)
def end_night(room: RoomAccess) -> None:
    """End the game night, in every system."""
    room.put(effects.EFFECTS, 0, None)
    room.describe("the end of the game night")
    for each in extensions.installed():
        each.end_night(room)
    if room.action not in nights.endings(room.tx):
        room.log(nights.KIND, line(Tone.HEADING(f"Game night {room.night} ends")), {"night": room.night})
    room.end_night()


@dataclass(frozen=True)
class Search(ledger.Filter):
    last: int = number("How many entries, from the end.", 1, 10_000, 200)
    csv: bool = switch("All of them, as a spreadsheet.")


@reading(
    "log search",
    who=ANYONE,
    title="Search the log",
    route="log/search",
    aliases=["/log-search"],
    only=[WEB, DISCORD],
)
def search_log(room: RoomAccess, order: Search) -> Report:
    """Look through the log by player, night or game."""
    found = room.read(ledger.rows, order, numbers=order.csv)
    if order.csv:
        return Report.of_file(Upload("log.csv", transcript.csv_of(found)))
    shown = found[-order.last :]
    lines = [line(Tone.DROPPED(each)) if it.entry.undone else each for it in shown for each in it.entry.lines]
    data = [{**entry_to_json(it.entry), "night": it.night, "by": it.by} for it in shown]
    given = {name: it for name in ("player", "night", "game") if (it := getattr(order, name))}
    saving = Hint("These as a spreadsheet", search_log, {**given, "csv": True})
    return Report({"entries": data}, [*lines, saving] if lines else ["Nothing in the log fits."])


ACTIONS = (
    import_sheets, preview_sheets, export_sheets, change_sheets, give_effect, lift_effect, list_effects,
    end_scene, end_night, search_log,
)  # fmt: skip
