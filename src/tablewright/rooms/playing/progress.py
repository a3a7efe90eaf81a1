"""What follows when a match moves: its events are logged, it is saved, and at its end the sheets change."""

import json
import secrets
import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from tablewright.engine.boards import Boards
from tablewright.engine.codec import encode
from tablewright.engine.copies import duplicate
from tablewright.engine.live import By, Live, Told
from tablewright.engine.runaway import Watch
from tablewright.kit import EVERYONE, GM, Cast, InputError, Line, RulesError, Tone, line, listed
from tablewright.kit.extension import Audience, Member
from tablewright.kit.messages import naming
from tablewright.rooms import extensions
from tablewright.rooms.dice_audit import tally
from tablewright.rooms.finished import results
from tablewright.rooms.membership import sheets
from tablewright.rooms.playing.matches import (
    DEADLINES,
    HISTORIES,
    MATCHES,
    RUNNING,
    SAVES,
    Answer,
    Loaded,
    Match,
    Save,
    remember,
)
from tablewright.rooms.transaction import Transaction


def fork(loaded: Loaded, draws: Sequence[object] | None = None) -> Live[Any]:
    """A game to move. One that began with dice from a real table goes on with them."""
    if draws is not None and loaded.draws is None:
        raise InputError(naming("This game rolls its own dice. Leave out {draws}."))
    return loaded.live.fork(draws=None if loaded.draws is None else [*loaded.draws, *(draws or ())])


def advance(tx: Transaction, before: Loaded, live: Live[Any], *, same_question: bool = False) -> Loaded:
    """Keep `live` as what became of `before`."""
    cast = cast_of(tx, before)
    with Watch(before.game.narrate):  # all at once, since each spell of rules makes the action write again
        measures, saved = live.measures, live.save(since=before.recorded)
        history, saved["history"] = saved["history"], None
        story = [
            (told, encode(told.event), list(before.game.narrate(told.event, cast))) for told in live.events
        ]
        verdict = _verdict(live, cast)
    match = replace(
        before.match,
        version=secrets.token_hex(8),
        over=live.over,
        measures=measures,
        dice=tally(live.rolled, before.match.dice),
    )
    if not same_question:
        token = f"{match.id}-{secrets.token_hex(4)}"
        match = replace(match, token=token, stage=match.stage + 1, opened=time.time())
    draws = None if live.unused_draws is None else tuple(live.unused_draws)
    loaded = replace(before, match=match, live=live, draws=draws, recorded=live.recorded)
    tx.match = match.id
    tx.revealed |= live.reveals > before.live.reveals
    if live.edited:
        live.edited = False
        words = f"The rules of {match.title} have been edited. All that was played before comes out the same."
        announce(tx, loaded, "rules", line(Tone.FAINT(words)))
    for told, event, lines in story:
        _log_event(tx, loaded, told, event, lines)
    if verdict:
        announce(tx, loaded, "verdict", verdict)

    tx.put(MATCHES, match.id, match)
    tx.put(SAVES, match.id, Save(json.dumps(saved), loaded.seats, dict(loaded.bots), draws, live.recorded))
    histories = HISTORIES.of(str(match.id))
    if before.match.version and not before.recorded:  # it has been dealt again, or has lost its history
        tx.put_all(histories, {first: None for first, _ in tx.items(histories)})
    if history:
        tx.put(histories, before.recorded, json.dumps(history, separators=(",", ":")))
    tx.put(RUNNING, match.id, None if live.over else True)
    if live.over:
        sheets.apply(tx, loaded)
        results.keep(tx, loaded)
    if not same_question:
        renew_deadline(tx, loaded.match)
        loaded.game.extension.follow(extensions.room_for(tx, match), extensions.MatchAccess(tx, loaded))
    remember(tx, loaded)
    return loaded


def _verdict(live: Live[Any], cast: Cast) -> Line | None:
    """A game with a screen of its own also tells its own ending."""
    with suppress(RulesError):  # which the game's page will show; the last move must still count
        return None if live.game.extension.screen else Boards(live).verdict(cast)
    return None


def close_stage(
    tx: Transaction, loaded: Loaded, draws: Sequence[object] | None = None, by: By = By.GM
) -> None:
    """Seat the newcomers, unseal the answers, and let whoever has not chosen pass."""
    members = tx.people.all()
    answers = sealed_answers(tx, loaded, members)
    joining = newcomers(loaded, answers, members)
    seated = loaded.with_newcomers(fork(loaded, draws), joining)
    live = seated.live
    mark_absent(seated, members)
    with Watch():
        for id, answer in answers.items():
            seat = seated.seat_for(members[id])
            if seat is not None and seat in live.questions:
                _unseal(live, seat, answer)
    if left_out := [member.name for member in joining if member.id not in seated.seat_of]:
        tx.notices.append(f"The game is full, so there was no seat for {listed(left_out)}.")
    if live.waiting and not loaded.by_post:  # a game by post tells of its own no-shows
        late = listed(Tone.NAME(cast_of(tx, seated).name(seat)) for seat in live.waiting)
        announce(tx, loaded, "time", line("Time is called on ", late, ", so the game moves for them."))
    live.close(by)
    advance(tx, replace(loaded, seats=seated.seats), live)


def stop(tx: Transaction, match: Match) -> None:
    """Abandon a match, without running its rules."""
    id = tx.match = match.id
    tx.put(MATCHES, id, replace(match, over=True, version=f"{match.version}!", token=""))
    tx.put(RUNNING, id, None)
    tx.summary = f"the abandoning of {match.title}"
    tx.log("abandon", line(tx.name, f" abandons {match.title}."), None, match.audience, match.roller)


def mark_absent(loaded: Loaded, members: Mapping[int, Member]) -> bool:
    """Tell the rules, in a fork, whose people are gone. Returns whether that changed anything."""
    mark, live = loaded.game.absent, loaded.live
    if mark is None:
        return False
    gone = {seat for id, seat in loaded.seat_of.items() if id in members and not members[id].plays}
    with Watch():
        mark(trial := duplicate(live.state), gone)
    if trial == live.state:
        return False
    try:
        live.amend(lambda state: mark(state, gone))
    except InputError:  # in the middle of a step, so it waits for the next
        return False
    live.events.clear()  # they only repeat the opening of the stage
    return True


def sealed_answers(tx: Transaction, loaded: Loaded, members: Mapping[int, Member]) -> dict[int, Answer]:
    """The answers to the open stage, by member. One who has been removed no longer has a say."""
    return {id: it for id, it in tx.items(loaded.answers) if id in members and not members[id].removed}


def newcomers(loaded: Loaded, answers: Mapping[int, Answer], members: Mapping[int, Member]) -> list[Member]:
    """Those who have answered the open stage without a seat."""
    return [members[id] for id in answers if loaded.seat_for(members[id]) is None]


def cast_of(tx: Transaction, loaded: Loaded) -> Cast:
    if loaded.by_post:
        return loaded.cast(tx.people.all())
    members = [tx.people.get(id) for id in loaded.seat_of]
    cast = loaded.cast({member.id: member for member in members if member})
    opponents = [tx.people.get(id) for id in loaded.setup.characters[len(cast.names) :]]
    return replace(cast, names=(*cast.names, *(member.name for member in opponents if member)))


def announce(
    tx: Transaction,
    loaded: Loaded,
    kind: str,
    lines: Line | Iterable[Line],
    event: dict[str, Any] | None = None,
) -> None:
    """Log something to all who may see this match."""
    tx.match = loaded.match.id
    tx.log(kind, lines, event, loaded.match.audience, loaded.match.roller)


def _unseal(live: Live[Any], seat: int, answer: Answer) -> None:
    question = live.questions[seat]
    options = question.options
    # A newcomer answered a stand-in for this question, whose options may have been in another order.
    likely = [options[answer.position]] if 0 <= answer.position < len(options) else []
    for option in (*likely, *options):
        if question.label(option) == answer.label:
            live.answer(seat, option)
            return


def _log_event(tx: Transaction, loaded: Loaded, told: Told, event: dict[str, Any], lines: list[Line]) -> None:
    kind = type(told.event).__name__
    if told.audience == GM:
        tx.log(kind, lines, event, Audience.GM)
    elif told.audience == EVERYONE or loaded.match.audience in (Audience.BLIND, Audience.PRIVATE):
        announce(tx, loaded, kind, lines, event)
    elif (reader := loaded.seats[told.audience]) is not None:
        tx.log(kind, lines, event, Audience.SEAT, reader)


def renew_deadline(tx: Transaction, match: Match) -> None:
    """Give a newly opened or reopened stage a repeating deadline's full time, and lift any other."""
    if (old := tx.get(DEADLINES, match.id)) and (old.token != match.token or match.over):
        renewed = replace(old, token=match.token, time=time.time() + old.every) if old.every else None
        tx.put(DEADLINES, match.id, None if match.over else renewed)
