"""Stepping through a finished game, and playing on from one of its moves."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from tablewright.engine.catalog import game_bot
from tablewright.engine.replay import ALL, Frame, frame_of
from tablewright.kit import EVERYONE, GM, InputError, counted, line
from tablewright.kit.extension import Audience, Entry, Member, NotAllowed
from tablewright.rooms import extensions
from tablewright.rooms.finished import results
from tablewright.rooms.finished.openness import Finished
from tablewright.rooms.playing import play, seating
from tablewright.rooms.playing.matches import SETUPS, Loaded, Match
from tablewright.rooms.playing.progress import advance, announce
from tablewright.rooms.storage.entries import read_entries

TOLD_OF_A_GAME = ("choice", "time", "verdict", "abandon")  # the room's own entries that a replay tells


@dataclass(frozen=True)
class Shown:
    """What the page of a replay needs."""

    match: int
    title: str
    viewer: int
    players: Sequence[str]
    allowed: Sequence[int]  # the viewers that the member may choose
    closed: str  # why there are no more
    from_events: bool
    frames: Sequence[Frame]


def frames(game: Finished, viewer: int, move: int | None) -> list[Frame]:
    """One move with its board, or all of them with the last board."""
    game.require(viewer)
    loaded, replay = game.loaded, game.replay
    if loaded is None or replay is None:
        told = _from_events(game, viewer)
        if move is not None and move >= len(told):
            raise InputError(f"That game has {counted(len(told) - 1, 'move')}. Give 0 to {len(told) - 1}.")
        return told if move is None else [told[move]]
    numbers = range(replay.last + 1) if move is None else [replay.check(move)]
    return [
        frame_of(replay, n, viewer, results.cast_at(game.tx, loaded, replay.moves[n]), board=n == numbers[-1])
        for n in numbers
    ]


def _from_events(game: Finished, viewer: int) -> list[Frame]:
    """A move is then one action in the room, whoever heard of it."""
    tx, match = game.tx, game.match
    sitter = game.seats[viewer] if 0 <= viewer < len(game.seats) else None

    def reaches(entry: Entry) -> bool:
        if entry.audience is match.audience:
            return True
        if entry.audience is Audience.SEAT:
            return viewer == ALL or (sitter is not None and entry.reader == sitter)
        return entry.audience is Audience.GM and entry.reader is None and viewer in (GM, ALL)

    entries = read_entries(tx.sql, tx.room.id, None, match=match.id, undone=0)
    story = [it for it in entries if it.from_rules or it.kind in TOLD_OF_A_GAME]
    moves = [list(group) for _, group in groupby(story, lambda entry: entry.action)] or [[]]
    return [
        Frame(number, len(moves) - 1, lines=[each for it in told if reaches(it) for each in it.lines])
        for number, told in enumerate(moves)
    ]


def allowed_viewers(game: Finished) -> list[int]:
    every = [ALL, EVERYONE, *range(len(game.seats))] if game.is_open else [EVERYONE]
    return list(dict.fromkeys([*every, game.own_view]))


def play_on(game: Finished, move: int, bot: str | None, kept: Member) -> None:
    """Start a copy. With a `bot`, it takes every person's seat but that of `kept`."""
    tx, match = game.tx, game.match
    if not tx.member.is_gm and (bot or game.seats != (tx.member.id,)):
        raise NotAllowed("Only the GM can start a copy of a game. Ask the GM.")
    old, replay = game.whole("played on")
    if match.audience is not Audience.PUBLIC:
        game.require()
    if game.holding_up:  # A copy deals everyone the same hands again.
        raise NotAllowed(game.closed)
    count = len(replay.after(move).questions) and old.game.seats(replay.after(move).state)
    sitters = [tx.people.get(id or 0) for id in old.seats[:count]]
    seats = tuple(it.id if it and it.plays and (not bot or it == kept) else None for it in sitters)
    bots = {seat: name for seat, name in old.bots.items() if seat < count and seats[seat] is None}
    bots |= {seat: bot for seat, id in enumerate(seats) if bot and id is None and seat not in bots}
    seating.limit_bots(tx, old.game, bots.values())
    live = replay.branch(move, {seat: game_bot(old.game, name) for seat, name in bots.items()})
    copy = Match(
        play.next_number(tx, live),
        match.game,
        tx.member.id,
        Audience.PUBLIC,
        match.is_check,
        copy_of=match.id,
    )
    setup = replace(old.setup, characters=(), from_sheets=(), seed=None)  # so that no sheet is changed
    loaded = Loaded(copy, setup, old.game, live, seats, bots)
    tx.put(SETUPS, copy.id, setup)
    tx.summary, tx.revealed = f"the copy of {old.game.title}", True
    words = line(
        tx.name, f" plays on from move {move} of {old.game.title}, in a copy. It changes no sheet or record."
    )
    shown = setup.shown(old.game, secrets=False)
    event = {"game": match.game, "for": tx.member.name, "settings": shown, "note": "", "copy_of": match.id}
    announce(tx, loaded, "start", words, event)
    old.game.extension.begin(extensions.room_for(tx, copy), extensions.MatchAccess(tx, loaded))
    advance(tx, loaded, live)
