"""A room as one JSON file. Members' secrets, front ends' links and undo history stay behind."""

import json
import re
from collections.abc import Container, Iterator
from contextlib import suppress
from functools import cache
from typing import Any

from tablewright.engine.catalog import installed_game
from tablewright.engine.codec import decode, encode
from tablewright.kit import InputError, RulesError, listed
from tablewright.kit.extension import NotAllowed, Records
from tablewright.rooms import dice_audit, extensions
from tablewright.rooms.finished import openness, opinions, results
from tablewright.rooms.form_import import forms
from tablewright.rooms.membership import members, sheets
from tablewright.rooms.playing import matches
from tablewright.rooms.playing.matches import ANSWERS, DEADLINES, MATCHES, RUNNING, SAVES, SETUPS, Match
from tablewright.rooms.season import effects
from tablewright.rooms.storage.entries import lines_to_json, read_entries
from tablewright.rooms.transaction import ANYONE, Transaction, reading

KIND, FORMAT = "tablewright-room", 1
OPENING = re.compile(
    rb'.*?"name": ("(?:[^"\\]|\\.)*"),\s+"whole": (true|false)(?:,\s+"for": (\d+))?', re.DOTALL
)

Record = tuple[str, int, Any]  # shelf, key and data


@cache
def declared_records() -> dict[str, Records[Any]]:
    """All that a room can keep, by name."""
    own: tuple[Records[Any], ...] = (
        MATCHES, RUNNING, SETUPS, SAVES, ANSWERS, DEADLINES, matches.HISTORIES, sheets.SHEETS,
        dice_audit.ROLLS, forms.FORMS, forms.FORM, members.CLAIMS, members.GONE, results.RESULTS,
        results.CHOICES, results.DEPARTURES, openness.AGREED, opinions.OPINIONS, effects.EFFECTS,
    )  # fmt: skip
    found = {each.name: each for each in own}
    for extension in extensions.installed():
        for each in extension.records:
            if found.setdefault(each.name, each) is not each:
                raise RulesError(
                    f"{extension.title} keeps records called {each.name!r}, but that name is taken."
                )
    return found


@reading(ANYONE)
def export(tx: Transaction, *, whole: bool = False) -> bytes:
    """What the member may see. `whole` adds every secret, and is for whoever holds the database's file."""
    if whole and not tx.member.is_gm:
        raise NotAllowed("Only the GM's export can hold the whole room.")
    everyone = tx.people.all().values()
    ids = {member.name: member.id for member in everyone}
    log = read_entries(tx.sql, tx.room.id, None if whole else tx.member)
    read = _all_records if whole else _gms_records if tx.member.is_gm else _players_records
    records = list(read(tx))
    complete = whole or (tx.member.is_gm and len(log) + len(records) == _size(tx))
    data = {
        "kind": KIND,
        "format": FORMAT,
        "name": tx.room.name,
        "whole": whole,
        **({} if whole else {"for": tx.member.id, "leaves out": "" if complete else _left_out(tx)}),
        "members": [{**vars(member), "flair": dict(member.flair)} for member in everyone],
        "log": [
            {**vars(entry), "author": ids.get(entry.author, 0), "lines": lines_to_json(entry.lines)}
            for entry in log
        ],
        "records": [{"shelf": shelf, "key": key, "data": data} for shelf, key, data in records],
    }
    return json.dumps(data).encode("ascii")


@reading(ANYONE)
def left_out(tx: Transaction) -> str:
    """What this member's export lacks, if the room has any such thing."""
    return _left_out(tx)


def supersedes(new: bytes, old: bytes) -> bool:
    """Whether an export can stand in for an older one, by the start of each."""
    ours, theirs = OPENING.match(new), OPENING.match(old)
    if not (ours and theirs and ours[1] == theirs[1]):
        return False
    return ours[2] == b"true" or ours.groups() == theirs.groups()


def _left_out(tx: Transaction) -> str:
    if not tx.member.is_gm:
        return (
            "games in progress, clocks whose progress is hidden, the GM's secrets, "
            "and other people's hands, choices, private rolls and notes"
        )
    closed = [it.title for it in matches.running(tx) if _hides_from_gm(tx, it)]
    games = f"; and {listed(closed)}, in which the GM may not see every hand" * bool(closed)
    return f"other people's private rolls and notes, and choices that are hidden from the GM{games}"


def _size(tx: Transaction) -> int:
    counts = (f"SELECT count(*) FROM {table} WHERE room = ?" for table in ("entries", "records"))
    return sum(tx.sql.execute(query, (tx.room.id,)).fetchone()[0] for query in counts)


def _all_records(tx: Transaction, among: Container[str] | None = None) -> Iterator[Record]:
    rows = tx.sql.execute("SELECT shelf, key, data FROM records WHERE room = ?", (tx.room.id,))
    for shelf, key, text in rows.fetchall():
        if among is None or shelf.partition("/")[0] in among:
            data = json.loads(text)
            yield shelf, key, {**data, "source": ""} if shelf == SETUPS.name else data


def _gms_records(tx: Transaction) -> Iterator[Record]:
    seen = {id: match for id, match in tx.items(MATCHES) if matches.sees(tx.member, match)}
    refereed = {id for id, match in seen.items() if not _hides_from_gm(tx, match) or _opened(tx, match)}
    for shelf, key, data in _all_records(tx):
        name, _, token = shelf.partition("/")
        if name == MATCHES.name:
            known = key in refereed or (key in seen and seen[key].over)
        elif name == matches.HISTORIES.name:
            known = int(token) in refereed
        elif name == ANSWERS.name:
            known = (match := seen.get(int(token.partition("-")[0]))) is not None and _by_post(match)
        else:
            records = declared_records().get(name)
            if records and (not records.by_match or key in refereed):
                yield from _as_shown(tx, records, (shelf, key, data))
            continue
        if known:
            yield shelf, key, data


def _players_records(tx: Transaction) -> Iterator[Record]:
    ids = {member.name: member.id for member in tx.people.all().values()}
    for sheet in sheets.views(tx):
        written = sheets.Written(dict(sheet.fields))
        yield sheets.SHEETS.of(sheet.system).name, ids[sheet.owner], encode(written)
    for id, match in tx.items(MATCHES):
        if match.over and matches.sees(tx.member, match):
            yield MATCHES.name, id, encode(match)
    of_games = {it.name: it for each in extensions.installed() for it in each.records if not it.by_match}
    of_games[effects.EFFECTS.name] = effects.EFFECTS
    for record in _all_records(tx, of_games):
        yield from _as_shown(tx, of_games[record[0].partition("/")[0]], record)


def _as_shown(tx: Transaction, records: Records[Any], record: Record) -> Iterator[Record]:
    name, key, data = record
    if (shown := records.shown_to(decode(data, records.record_type), tx.member)) is not None:
        yield name, key, encode(shown, records.record_type)


def _hides_from_gm(tx: Transaction, match: Match) -> bool:
    """Whether the GM sees it only from their seat, or is not shown its secrets."""
    if match.is_check or _by_post(match):
        return False
    save = tx.get(SAVES, match.id)
    with suppress(InputError):  # a game from a file
        if installed_game(match.game).extension.gm_sees_hands:
            return save is not None and tx.member.id in save.seats
    with suppress(InputError):
        return matches.load(tx, match).has_secrets
    return True


def _opened(tx: Transaction, match: Match) -> bool:
    return match.over and openness.Finished(tx, match).is_open


def _by_post(match: Match) -> bool:
    with suppress(InputError):  # a game from a file
        return installed_game(match.game).join is not None
    return False
