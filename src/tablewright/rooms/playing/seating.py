"""Who sits where."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from tablewright.engine.catalog import PERSON, AnyGame, game_bot
from tablewright.engine.lineups import limit_thinkers
from tablewright.engine.live import Live
from tablewright.kit import EVERYONE, GM, Cast, InputError, Tone, counted, line, listed, quoted
from tablewright.kit.extension import Audience, Member, Role
from tablewright.kit.settings import spelled
from tablewright.rooms import extensions
from tablewright.rooms.finished import results
from tablewright.rooms.membership import sheets
from tablewright.rooms.playing import matches
from tablewright.rooms.playing.matches import SETUPS, Loaded, Setup
from tablewright.rooms.playing.progress import advance, announce, fork, mark_absent, stop
from tablewright.rooms.storage.entries import read_entries
from tablewright.rooms.transaction import Transaction


def name_bots(game: AnyGame, seats: int, people: int, bots: Sequence[str]) -> dict[int, str]:
    """Bots by seat: one name for every seat that people leave, or a name or `person` for each seat."""
    if len(bots) == 1:
        bots = ["person"] * people + [bots[0]] * (seats - people)
    if bots and len(bots) != seats:
        raise InputError(f"There are {counted(seats, 'seat')} and {len(bots)} bots. Name one, or one a seat.")
    named = {seat: name for seat, name in enumerate(bots) if name not in PERSON}
    for name in set(named.values()):
        game_bot(game, name)
    return named


def limit_bots(tx: Transaction, game: AnyGame, names: Collection[str]) -> None:
    most = tx.room.store.most_bots
    if most is not None and len(names) > most:
        raise InputError(f"That is past the limit of {most} bots in a game here. Simulate it instead.")
    if tx.room.store.remote:
        limit_thinkers(game_bot(game, name) for name in names)


def first_seats(
    tx: Transaction, game: AnyGame, seats: int, players: Sequence[Member], cast: Cast, bots: Mapping[int, str]
) -> tuple[int | None, ...]:
    """Those whom the settings name have their seats; then `players` take the free ones in order."""

    def called(name: str) -> Member:
        return (game.absent and tx.people.find(name)) or tx.people.find_or_add(name)

    taken = {seat: called(name).id for seat, name in enumerate(cast.names[:seats]) if name}
    named = set(taken.values())
    waiting = [member.id for member in players if member.id not in named]
    free = [seat for seat in range(seats) if seat not in taken and seat not in bots]
    if len(waiting) > len(free):
        raise InputError(
            f"There are {counted(len(free), 'free seat')} for {counted(len(waiting), 'player')}. "
            "Name fewer, or give the game more seats."
        )
    taken.update(zip(free, waiting, strict=False))
    if len(set(taken.values())) < len(taken):
        raise InputError("Someone is named for two seats. Give each seat a name of its own.")
    return tuple(taken.get(seat) for seat in range(seats))


def open_empty(live: Live[Any], players: Sequence[Member]) -> tuple[int | None, ...]:
    """The seats of a game that starts with nobody. Its first stage is announced even so."""
    if players:
        live.join(len(players))
    else:
        trial = live.fork()
        trial.join()
        live.events += trial.events
    return tuple(member.id for member in players)


def take_seat(tx: Transaction, loaded: Loaded, member: Member, seat: int | None = None) -> Loaded:
    """Seat a member. Without a `seat`, one that is being asked is preferred."""
    if member.id in loaded.seat_of:
        raise InputError(f"{quoted(member.name)} already has seat {loaded.seat_of[member.id] + 1}.")
    if not loaded.vacant or (seat is not None and seat not in loaded.vacant):
        free = f"Take seat {loaded.vacant[0] + 1}." if loaded.vacant else "Wait for the next game."
        raise InputError(f"There is no such free seat for {quoted(member.name)}. {free}")
    if seat is None:
        seat = min(loaded.vacant, key=lambda each: each not in loaded.live.questions)
    seats = (*loaded.seats[:seat], member.id, *loaded.seats[seat + 1 :])
    informed = _has_been_gm(tx, loaded, member) and loaded.view(GM) != loaded.view(EVERYONE)
    seen = "have seen every hand and secret so far" if member.is_gm else "could see every hand and secret"
    warning = Tone.BAD(f" As GM, they {seen}.") if informed else ""
    announce(tx, loaded, "seat", line(Tone.NAME(member.name), f" takes seat {seat + 1}.", warning))
    tx.revealed = True  # they can now see that seat's hand
    loaded = replace(loaded, seats=seats)
    as_dealt = member.is_gm or loaded.setup.characters[seat : seat + 1] == (member.id,)
    if loaded.game.characters and not (loaded.match.is_check or loaded.match.copy_of or as_dealt):
        return _bring_sheet(tx, loaded, member)
    return advance(tx, loaded, fork(loaded), same_question=True)


def _has_been_gm(tx: Transaction, loaded: Loaded, member: Member) -> bool:
    """At any time in this game. A change of role that was undone counts, as what was seen stays seen."""
    entries = partial(read_entries, tx.sql, tx.room.id, tx.member)
    began = min((entry.id for entry in entries(match=loaded.match.id, kind="start")), default=0)
    return member.is_gm or any(
        entry.id > began and entry.event == {"name": member.name, "gm": True}
        for entry in entries(kind="member")
    )


def _bring_sheet(tx: Transaction, loaded: Loaded, member: Member) -> Loaded:
    """A seat is played from its sitter's sheet, or else its result is not written there."""
    game, old, name = loaded.game, loaded.setup, Tone.NAME(member.name)
    owners = tuple(id if id and id in (*old.characters, member.id) else 0 for id in loaded.seats)
    typed = {each: text for each, text in old.given.items() if each not in old.from_sheets}
    filled = Setup.of(spelled(game.settings, sheets.fill(tx, game, owners, typed)), owners, "").given
    given = old.given | {each: filled[each] for each in old.from_sheets if each in filled}
    setup = replace(old, given=given, characters=owners)
    if setup.settings(game) == loaded.settings:
        tx.put(SETUPS, loaded.match.id, setup)
        return advance(tx, replace(loaded, setup=setup), fork(loaded), same_question=True)
    # Cards from a real table cannot be dealt again, and a game past its first round of turns should not be.
    if loaded.draws is not None or loaded.match.stage > len(loaded.seats):
        words = line(name, " plays the hand as it was dealt, so the result stays off their sheet.")
        announce(tx, loaded, "seat", words)
        return advance(tx, loaded, fork(loaded), same_question=True)
    tx.put(SETUPS, loaded.match.id, setup)
    announce(tx, loaded, "seat", line("The game is dealt again, from ", name, "'s sheet."))
    live = Live.start(game, setup.settings(game), loaded.live.bots, seed=setup.seed)
    loaded = replace(loaded, match=replace(loaded.match, stage=0), setup=setup, live=live, recorded=0)
    game.extension.begin(extensions.RoomAccess(tx), extensions.MatchAccess(tx, loaded))
    return advance(tx, loaded, live)


def excuse_absent(tx: Transaction, seated: Sequence[int | None]) -> None:
    """A roster may still name people who have gone."""
    members = tx.people.all()
    if gone := [members[id] for id in seated if id and not members[id].plays]:
        follow_member(tx, gone[0], plays=False)  # which tells the rules of them all
        tx.notices.append(f"Left out until they play here again: {listed(it.name for it in gone)}.")


def follow_member(tx: Transaction, member: Member, plays: bool) -> None:
    """One who no longer plays frees their seat at a table, and has it back if it is still free when they
    return. In a game by post, it waits for them.
    """
    if plays and not member.removed and member.role is not Role.SPECTATOR:
        return
    for match in matches.running(tx):
        save, answers = tx.get(matches.SAVES, match.id), matches.ANSWERS.of(match.token)
        if not plays and tx.get(answers, member.id) is not None:
            tx.put(answers, member.id, None)
        if save is None:
            continue
        if member.id not in save.seats:
            held = [seat for seat, id, _, _ in results.departures(tx, match) if id == member.id]
            if plays and held and save.seats[held[-1]] is None and held[-1] not in save.bots:
                take_seat(tx, matches.load(tx, match), member, held[-1])
        elif match.is_check:
            if not plays and match.audience is not Audience.BLIND:  # which is the GM's to answer
                stop(tx, match)
        elif not (loaded := matches.load(tx, match)).by_post and not plays:
            results.note_departure(tx, loaded, member.id)
            seats = tuple(None if id == member.id else id for id in loaded.seats)
            advance(tx, replace(loaded, seats=seats), fork(loaded), same_question=True)
        elif mark_absent(replace(loaded, live=(live := fork(loaded))), tx.people.all()):
            advance(tx, loaded, live, same_question=True)
