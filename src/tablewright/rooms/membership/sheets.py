"""Character sheets: one a member for each system. A game declares what they hold, as it does its settings."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any

from tablewright.engine.catalog import AnyGame, game_names, installed_game, installed_games
from tablewright.kit import CharacterRules, InputError, Line, Tone, line, unknown
from tablewright.kit.extension import Audience, Extension, Member, Records, rebased
from tablewright.kit.settings import declared, read_settings, spelled, written
from tablewright.rooms import extensions
from tablewright.rooms.playing.matches import Loaded, Match
from tablewright.rooms.season import effects
from tablewright.rooms.transaction import PLAYERS, Transaction, action, reading


@dataclass(frozen=True)
class Written:
    fields: dict[str, str]


def _rebase(old: Written | None, new: Written | None, now: Written) -> Written | None:
    if old and new and (fields := rebased(old.fields, new.fields, now.fields)) is not None:
        for rules in systems().values():
            with suppress(InputError):  # such as more willpower than the new maximum
                read_settings(rules.sheet, fields)
                return Written(fields)
    return None


SHEETS = Records("sheet", Written, rebase=_rebase)


@dataclass(frozen=True)
class SheetView:
    owner: str
    system: str
    fields: Mapping[str, str]  # as `edit` takes them; `declared(type(character))` describes each
    character: Any  # the game's own dataclass
    lines: tuple[Line, ...]


@cache
def systems() -> Mapping[str, CharacterRules[Any]]:
    """The installed systems that have sheets, by name."""
    found = [game.characters for game in installed_games().values()]
    return {rules.system: rules for rules in found if rules}


@cache
def extension_of(system: str) -> Extension:
    games = installed_games().values()
    return next(it.extension for it in games if it.characters and it.characters.system == system)


def rules_of(system: str) -> CharacterRules[Any]:
    """A system's sheet, by the system's name or any of its games'."""
    if system in game_names() and (rules := installed_game(system).characters):
        return rules
    if system not in systems():
        raise unknown("system with sheets called", system, systems())
    return systems()[system]


@action(PLAYERS)
def edit(tx: Transaction, system: str, changes: Mapping[str, object], *, player: str | None = None) -> None:
    """Make or change a sheet: one's own, or for the GM anyone's. None puts a field back to its default.

    This is also how a state track is moved by hand, an effect switched off, or willpower regained.
    """
    rules = rules_of(system)
    owner = tx.subject(player, may_be_new=True)
    named = spelled(rules.sheet, dict.fromkeys(changes, True))
    fields = {**written(character(tx, rules, owner.id)), **dict(zip(named, changes.values(), strict=True))}
    tx.summary = f"a change to {owner.name}'s sheet"
    keep(tx, rules, owner, read_settings(rules.sheet, fields))


@action(PLAYERS)
def erase(tx: Transaction, system: str, *, player: str | None = None) -> None:
    rules, owner = rules_of(system), tx.subject(player)
    if tx.get(SHEETS.of(rules.system), owner.id) is None:
        raise InputError(f"{owner.name} has no {rules.system} sheet.")
    tx.put(SHEETS.of(rules.system), owner.id, None)
    tx.summary = f"the erasing of {owner.name}'s sheet"
    words = line(tx.name, " erases ", Tone.NAME(owner.name), f"'s {extension_of(rules.system).title} sheet.")
    tx.log("sheet", words, {"owner": owner.name, "system": rules.system}, _audience(owner))


@reading()
def read(tx: Transaction, system: str | None = None, *, player: str | None = None) -> list[SheetView]:
    """The sheets that the reader may see. The party's are open to the room; a GM's own is not."""
    wanted = rules_of(system).system if system else None
    owner = tx.people.named(player).name if player else None
    found = [each for each in views(tx) if wanted in (None, each.system) and owner in (None, each.owner)]
    given = {name: line("From the GM: ", effects.in_words(each)) for name, each in effects.seen(tx).items()}
    return [replace(it, lines=(*it.lines, given[it.owner])) if it.owner in given else it for it in found]


def views(tx: Transaction) -> list[SheetView]:
    rows = tx.sql.execute(
        "SELECT shelf, key FROM records WHERE room = ? AND shelf > 'sheet/' AND shelf < 'sheet0'",
        (tx.room.id,),
    )
    found = []
    for shelf, id in rows.fetchall():
        owner, rules = tx.people.get(id), systems().get(shelf.removeprefix("sheet/"))
        if rules and owner and not owner.removed and _audience(owner).reaches(tx.member, None):
            sheet = character(tx, rules, id)
            lines = tuple(extension_of(rules.system).show(extensions.RoomAccess(tx), rules, sheet, owner))
            found.append(SheetView(owner.name, rules.system, written(sheet), sheet, lines))
    return found


def character(tx: Transaction, rules: CharacterRules[Any], id: int | None) -> Any:
    """A member's character, or a blank one."""
    kept = tx.get(SHEETS.of(rules.system), id or 0)
    sheet: type = rules.sheet
    return _read(sheet, tuple(kept.fields.items()) if kept else ())


def in_effect(tx: Transaction, rules: CharacterRules[Any], id: int) -> Any:
    sheet, modifiers = character(tx, rules, id), effects.modifiers(tx, id)
    return rules.affected(sheet, modifiers) if modifiers else sheet


@lru_cache(1024)
def _read(sheet: type, fields: tuple[tuple[str, str], ...]) -> Any:
    return read_settings(sheet, dict(fields))


def in_play(tx: Transaction, game: AnyGame, players: Sequence[int]) -> tuple[int, ...]:
    """Whose sheets fill a game. Someone who rolls alone and has no sheet is not held to a blank one."""
    rules, alone = game.characters, game.headline and len(players) == 1
    if rules is None or (
        alone and not tx.get(SHEETS.of(rules.system), players[0]) and not _affected(tx, rules, players[0])
    ):
        return ()
    return tuple(players)


def _affected(tx: Transaction, rules: CharacterRules[Any], id: int) -> bool:
    return bool(effects.modifiers(tx, id)) and in_effect(tx, rules, id) != character(tx, rules, id)


def fill(
    tx: Transaction, game: AnyGame, owners: Sequence[int], given: Mapping[str, object]
) -> Mapping[str, object]:
    """`given`, completed from these members' sheets. 0 stands for a seat with no character."""
    if game.characters is None or not owners:
        return given
    return game.characters.fill([in_effect(tx, game.characters, id) for id in owners], given)


@cache
def supplied(game: AnyGame) -> frozenset[str]:
    """The settings that are taken from a sheet unless they are given."""
    if game.characters is None:
        return frozenset()
    settings: type = game.settings
    example, known = spelled(settings, game.examples[0]), declared(settings)
    blank, found = read_settings(game.characters.sheet, {}), set()
    for name in (name for name, setting in known.items() if not setting.required):
        others = {each: value for each, value in example.items() if each != name}
        with suppress(InputError):
            found |= {name} & spelled(game.settings, game.characters.fill([blank], others)).keys()
    return frozenset(found)


def apply(tx: Transaction, loaded: Loaded) -> None:
    """Write a finished match's result on its characters' sheets."""
    rules, match = loaded.game.characters, loaded.match
    dealt = loaded.setup.characters  # a seat that was not played from its sitter's sheet leaves that alone
    owners = dealt if match.is_check else [id if id in dealt else 0 for id in loaded.seats]
    if rules is None or not owners:
        return
    before = [character(tx, rules, id) for id in owners]
    after = rules.apply(before, loaded.settings, loaded.live.state)
    for id, old, new in zip(owners, before, after, strict=True):
        if new != old and (owner := tx.people.get(id or 0)):
            keep(tx, rules, owner, new, match)


def keep(
    tx: Transaction, rules: CharacterRules[Any], owner: Member, sheet: Any, cause: Match | None = None
) -> None:
    """Store a sheet, and log each field that changed, as secretly as the check that changed it."""
    changed = differences(character(tx, rules, owner.id), sheet)
    is_new = tx.get(SHEETS.of(rules.system), owner.id) is None
    tx.put(SHEETS.of(rules.system), owner.id, Written(written(sheet)))
    news = "made" if is_new and not changed else in_words(changed)
    words = line(Tone.NAME(owner.name), f"'s {extension_of(rules.system).title} sheet: {news}.")
    event = {"owner": owner.name, "system": rules.system, "changed": changed}
    audience = cause.audience if cause and cause.audience is not Audience.PUBLIC else _audience(owner)
    reader = cause.roller if cause and audience is Audience.PRIVATE else owner.id
    tx.log("sheet", words, event, audience, reader)


def differences(before: Any, after: Any) -> dict[str, list[str]]:
    old, new = written(before), written(after)
    changed = {name: [old.get(name, ""), new.get(name, "")] for name in old | new}
    return {name: pair for name, pair in changed.items() if pair[0] != pair[1]}


def in_words(changed: Mapping[str, Sequence[str]]) -> str:
    facts = [f"{name} {was + ' → ' if was else ''}{now or 'cleared'}" for name, (was, now) in changed.items()]
    return "; ".join(facts) or "no change"


def _audience(owner: Member) -> Audience:
    return Audience.GM if owner.is_gm else Audience.PUBLIC
