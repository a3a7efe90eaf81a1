"""Starting games and checks, answering their questions, and closing stages.

`match` is a game's number in the room. `token` comes with every question in a view: send it back, and an
answer to a question that has passed is refused as `Stale`. With neither, the game in progress is meant.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from enum import StrEnum
from typing import Any

from tablewright.engine.catalog import PERSON, AnyGame, game_bot, game_names
from tablewright.engine.live import Hint, Live, RulesChanged
from tablewright.engine.runaway import Watch
from tablewright.kit import InputError, Question, Tone, line, listed, quoted
from tablewright.kit.extension import Audience, Member, NotAllowed
from tablewright.kit.messages import naming
from tablewright.kit.names import clean_text
from tablewright.kit.settings import declared, in_words, spelled
from tablewright.kit.unicode import LONGEST_NAME
from tablewright.rooms import extensions
from tablewright.rooms.errors import Stale
from tablewright.rooms.membership import sheets
from tablewright.rooms.playing import matches, seating
from tablewright.rooms.playing.matches import MATCHES, RUNNING, SETUPS, Answer, Loaded, Match, Setup
from tablewright.rooms.playing.progress import advance, announce, close_stage, fork, stop
from tablewright.rooms.storage.entries import read_entries
from tablewright.rooms.transaction import ANYONE, GM_ONLY, PLAYERS, Transaction, action, check_role, reading

MOST_RUNNING = 100
A_CHOICE = "a choice by "  # how the summary of an answer begins


class Others(StrEnum):
    KEEP = "keep"
    REFUSE = "refuse"
    ABANDON = "abandon"


@action(PLAYERS, read_ahead=matches.read_files)
def start(
    tx: Transaction,
    game: str,
    given: Mapping[str, object] | None = None,
    *,
    players: Sequence[str] = (),
    bots: Sequence[str] = (),
    audience: Audience = Audience.PUBLIC,
    note: str = "",
    seed: int | None = None,
    draws: Sequence[object] | None = None,
    by_player: bool = False,
    others: Others = Others.KEEP,
) -> None:
    """Make a check, or as the GM start a game. A check is what has one seat and no way to join.

    `given` holds the settings as a user gives them, with an `Upload` for a file; sheets fill in the rest.
    `players` are whom a check is for, one each (the actor by default), or who sit down; the GM may name
    people who are not yet members. Other seats go to `bots`, or stay vacant for whoever acts first.
    A game that can be joined starts with only those named, unless `given` has a number of players.
    `note` says what it is about, such as a scene's conflict. Only a check can have a secret `audience`.
    A private one is the actor's, whoever's sheet it uses, unless the GM only types in a roll `by_player`.
    `others` says what becomes of games in progress.
    """
    rules = tx.room.store.resolver(game)
    if not tx.member.is_gm and (seed is not None or bots):
        raise NotAllowed("Only the GM can give a seed or bots.")
    typed, room = spelled(rules.settings, given or {}), extensions.RoomAccess(tx)
    if rules.extension.hold(
        room, rules.name, typed, players, audience, clean_text(note, "note", 4 * LONGEST_NAME)
    ):
        if seed is not None or draws is not None:
            raise InputError(naming("That roll waits for another player, so leave out {seed} and {draws}."))
        return
    named = [tx.subject(name, may_be_new=True) for name in players]
    if len({member.id for member in named}) < len(named):
        raise InputError("Someone is named twice. Name each player once.")
    if others is Others.REFUSE:
        refuse_second(tx)
    elif others is Others.ABANDON:
        check_role(tx.member, GM_ONLY)
        for other in matches.running(tx):
            if not other.is_check:
                stop(tx, other)
    parties = [[member] for member in named] if _one_each(tx, rules, typed, named) else [named]
    if len(parties) > 1 and draws is not None:
        raise InputError(naming("{draws} are one player's dice. Make each player's check on its own."))
    for place, party in enumerate(parties):
        own_seed = (seed + place) % 2**63 if place and seed is not None else seed
        _start(tx, game, rules, typed, party, bots, audience, note, own_seed, draws, by_player)
    if len(parties) > 1:
        tx.summary = f"the rolls of {rules.title} by {listed(member.name for member in named)}"


@action(GM_ONLY)
def again(tx: Transaction, *, match: int | None = None) -> None:
    """Start a game as an earlier one was set up: its settings, files, seats and bots, but not its seed."""
    played = (it for _, it in tx.items(MATCHES, newest_first=True) if not it.is_check)
    old = next(played, None) if match is None else matches.visible(tx, match)
    setup, save = (tx.get(SETUPS, old.id), tx.get(matches.SAVES, old.id)) if old else (None, None)
    if old is None or old.is_check or setup is None or save is None:
        raise InputError("There is no game to play again. Start one.")
    refuse_second(tx)
    rules = tx.room.store.resolver(name := setup.source or old.game)
    began = next(iter(read_entries(tx.sql, tx.room.id, tx.member, match=old.id, kind="start", most=1)), None)
    typed, note = (began.event["settings"], began.event["note"]) if began else ({}, "")
    given = {key: it for key, it in setup.given.items() if key in typed or key not in sheets.supplied(rules)}
    people = [it.name for id in save.seats if (it := tx.people.get(id or 0)) and it.plays]
    bots = [save.bots.get(seat, "person") for seat in range(len(save.seats))] if save.bots else []
    if rules.join:  # its people join by choosing
        people, bots = [], list(save.bots.values())[:1] * (len(save.bots) == len(save.seats))
    elif len(save.seats) > len(people):  # its sheets alone would make too few seats
        given |= {key: setup.given[key] for key in sheets.supplied(rules) & setup.given.keys() if not bots}
    _start(tx, name, rules, {**given, **setup.uploads}, [tx.subject(it) for it in people], bots,
           Audience.PUBLIC, note, None, None, False)  # fmt: skip


def check_for(
    tx: Transaction, game: str, given: Mapping[str, object], sides: Sequence[Member], audience: Audience,
    note: str, draws: Sequence[object] | None,
) -> Match:  # fmt: skip
    rules = tx.room.store.resolver(game)
    _start(
        tx, game, rules, spelled(rules.settings, given), list(sides), (), audience, note, None, draws, True
    )
    match = tx.get(MATCHES, tx.match or 0)
    assert match
    return match


def refuse_second(tx: Transaction) -> None:
    if games := [match.title for match in matches.running(tx) if not match.is_check]:
        raise Stale(f"{listed(games)} is still in progress, so nothing was started.")


def _one_each(tx: Transaction, rules: AnyGame, typed: Mapping[str, object], named: Sequence[Member]) -> bool:
    """Whether several are named for a check that one makes alone."""
    if len(named) < 2 or not rules.headline or rules.join or _sheets_read(rules) > 1:
        return False
    setup = _set_up(tx, rules, "", typed, named[:1], ())
    with Watch():
        return rules.seats(rules.setup(setup.settings(rules))) == 1


def _sheets_read(rules: AnyGame) -> int:
    return rules.characters.in_a_check if rules.characters else 1


def _start(
    tx: Transaction, game: str, rules: AnyGame, typed: Mapping[str, object], named: list[Member],
    bots: Sequence[str], audience: Audience, note: str, seed: int | None, draws: Sequence[object] | None,
    by_player: bool,
) -> None:  # fmt: skip
    setup = _set_up(tx, rules, "" if game in game_names() else game, typed, named, bots)
    vacant = bool(rules.vacant) and not bots and "players" not in typed
    with Watch():
        settings = setup.settings(rules)
        setup = replace(setup, cast=rules.cast(settings))
        seats = rules.seats((rules.vacant if vacant and rules.vacant else rules.setup)(settings))
    is_check = rules.join is None and (seats == 1 or bool(rules.headline))
    if not is_check and not tx.member.is_gm:
        raise NotAllowed(f"Only the GM can start {rules.title}. Ask the GM.")
    if is_check and len(named) > (most := max(seats, _sheets_read(rules))):
        raise InputError(f"{rules.name} cannot be played by {len(named)} at once. Name {most} at most.")
    if audience is Audience.SEAT or (audience is not Audience.PUBLIC and not is_check):
        raise InputError("Only a check can be secret: to the GM, blind or private.")

    bot_names = seating.name_bots(rules, seats, 0 if is_check else len(named), bots)
    seating.limit_bots(tx, rules, bot_names.values())
    seat_bots = {seat: game_bot(rules, name) for seat, name in bot_names.items()}
    live = Live.start(rules, settings, seat_bots, seed=seed, draws=draws, vacant=vacant)
    roller = named[0] if is_check and named else tx.member
    if is_check:
        seated = (roller.id, *[member.id for member in named[1:]], *[None] * seats)[:seats]
    elif seats:
        seated = seating.first_seats(tx, rules, seats, named, setup.cast, bot_names)
        seated = rules.extension.seat(extensions.RoomAccess(tx), seated, bot_names)
        if rules.characters and None in seated:
            setup = replace(setup, from_sheets=tuple(sorted(sheets.supplied(rules) - {*typed})), seed=seed)
    else:
        seated = seating.open_empty(live, named)
    reader = roller
    if audience is Audience.PRIVATE:
        reader = tx.owner = roller if by_player else tx.member
    match = Match(next_number(tx, live), rules.name, reader.id, audience, is_check)
    loaded = Loaded(match, setup, rules, live, seated, bot_names)

    tx.put(SETUPS, match.id, setup)
    tx.summary = f"{roller.name}'s roll of {rules.title}" if is_check else f"the start of {rules.title}"
    tx.revealed = live.reveals > 0
    source = "dice from the table" if draws is not None else "seeded" if seed is not None else ""
    shown = Setup.of(typed, (), "").shown(rules, secrets=False)
    _log_start(tx, loaded, roller, shown, clean_text(note, "note", 4 * LONGEST_NAME), source)
    rules.extension.begin(extensions.RoomAccess(tx), extensions.MatchAccess(tx, loaded))
    advance(tx, loaded, live)
    if setup.cast.names:
        seating.excuse_absent(tx, seated)


@reading(ANYONE)
def filled(
    tx: Transaction,
    game: str,
    given: Mapping[str, object],
    *,
    players: Sequence[str] = (),
    bots: Sequence[str] = (),
) -> dict[str, object]:
    """The settings that `start` would play with now, sheets and effects included, for working out odds."""
    rules = tx.room.store.resolver(game)
    named = [tx.subject(name) for name in players]
    setup = _set_up(tx, rules, "", spelled(rules.settings, given), named, bots)
    return {**setup.given, **setup.uploads}


@action(PLAYERS)
def answer(
    tx: Transaction,
    choice: str | int,
    *,
    token: str | None = None,
    match: int | None = None,
    player: str | None = None,
    draws: Sequence[object] | None = None,
) -> None:
    """Answer one's question with typed text or an option's `id`. The GM may answer for a `player`.

    Someone with no seat takes a vacant one, or in a game that can be joined becomes a newcomer.
    A sealed answer can be changed until its stage closes: in a game that can be joined that is when the GM
    or a deadline says, and in any other when the last seat has chosen.
    """
    member = tx.subject(player, may_be_new=True)
    loaded = find(tx, token, match, asked=member)
    tx.match, tx.owner, tx.summary = loaded.match.id, member, A_CHOICE + member.name
    if loaded.seat_for(member) is None and loaded.vacant and not loaded.by_post:
        seen = loaded.match.token
        loaded = seating.take_seat(tx, loaded, member, loaded.seat_called(member.name))
        if loaded.match.token != seen:
            tx.notices.append("That choice was for the old deal, so it was not played. Choose again.")
            return
    question = loaded.question_for(member)
    if question is None and loaded.by_post and member.id in loaded.seat_of:
        tx.notices.append(f"{member.name} is out of this stage, so the choice is ignored.")
    elif question is None:
        raise _not_asked(tx, loaded, member)
    elif loaded.live.sealed or loaded.seat_for(member) is None:
        _seal(tx, loaded, member, question, _option(question, choice), draws)
    else:
        live = fork(loaded, draws)
        live.answer(question.seat, _option(question, choice))
        advance(tx, loaded, live)


@reading(PLAYERS)
def hint(tx: Transaction, *, token: str | None = None, match: int | None = None) -> Hint:
    """What the game's adviser, or else `search`, would answer to one's own question. Nothing is logged."""
    loaded = find(tx, token, match, asked=tx.member)
    seat = loaded.seat_for(tx.member)
    if seat is None or seat not in loaded.live.questions:
        raise _not_asked(tx, loaded, tx.member)
    with tx.room.store.thinking():
        return loaded.live.advice(seat).in_words(loaded.live.questions[seat])


@action(GM_ONLY)
def close(
    tx: Transaction,
    *,
    token: str | None = None,
    match: int | None = None,
    draws: Sequence[object] | None = None,
) -> None:
    """Close the stage, or call time on the open question. Whoever has not chosen passes."""
    loaded = find(tx, token, match)
    tx.summary = f"the close of a stage of {loaded.game.title}"
    close_stage(tx, loaded, draws)


@action(PLAYERS)
def sit(
    tx: Transaction, seat: int | None = None, *, match: int | None = None, player: str | None = None
) -> None:
    """Take a vacant seat, counted from 0, and so see its hand. The GM may seat a `player`."""
    member = tx.subject(player, may_be_new=True)
    tx.summary = f"the seating of {member.name}"
    seating.take_seat(tx, find(tx, None, match), member, seat)


@action(GM_ONLY)
def add_bots(tx: Transaction, bot: str | None = None, *, match: int | None = None) -> None:
    """Give every vacant seat to a bot: the game's first, unless one is named."""
    loaded = find(tx, None, match)
    if not loaded.vacant:
        raise InputError("No seat is vacant. Remove a player to free theirs.")
    bot = bot or next(iter(loaded.game.bots))
    seating.limit_bots(tx, loaded.game, [*loaded.bots.values(), *[bot] * len(loaded.vacant)])
    tx.summary = "the seating of bots"
    announce(tx, loaded, "seat", line(f"The {bot} bot takes the vacant seats."))
    live = fork(loaded).fork(
        bots=dict.fromkeys(loaded.vacant, game_bot(loaded.game, bot)), draws=loaded.draws
    )
    waits = live.reveals == loaded.live.reveals and not live.over
    seated = replace(loaded, bots={**loaded.bots, **dict.fromkeys(loaded.vacant, bot)})
    close_if_all_chose(tx, advance(tx, seated, live, same_question=waits))


@action(GM_ONLY)
def abandon(tx: Transaction, *, match: int | None = None) -> None:
    """Stop a game with no result, even one whose rules cannot be run here."""
    stop(tx, _in_progress(tx, None, match)[0])


@action(GM_ONLY)
def accept_rules(tx: Transaction, *, match: int | None = None) -> None:
    """Go on with a game whose rules have changed. Finished turns stand, and the open one is told again."""
    for found in _in_progress(tx, None, match):
        with suppress(RulesChanged):
            matches.load(tx, found)
            continue
        loaded = matches.restore(tx, found, accept=True)
        tx.summary, tx.revealed = f"the new rules of {found.title}", True
        words = line(tx.name, f" accepts new rules for {found.title}. The open turn is told again.")
        announce(tx, loaded, "rules", words)
        advance(tx, loaded, loaded.live)
        return
    raise InputError("The rules still fit the game as it was played, so there is nothing to accept.")


def find(tx: Transaction, token: str | None, id: int | None, asked: Member | None = None) -> Loaded:
    """The match in progress that an action means. One that waits for `asked` comes first."""
    running = _in_progress(tx, token, id)
    if asked and len(running) > 1:
        for match in sorted(running, key=lambda each: -each.id):
            with suppress(InputError):  # a game that cannot be run here must not hold up the others
                loaded = matches.load(tx, match)
                if loaded.seat_for(asked) in loaded.live.questions:
                    return loaded
    return matches.load(tx, running[0])


def _in_progress(tx: Transaction, token: str | None, id: int | None) -> list[Match]:
    """The match with this token or number, or else all that are running."""
    if token and id is None:
        number = token.partition("-")[0]
        id = int(number) if number.isdecimal() and len(number) < 19 else 0
    if id is None:
        running = matches.running(tx)
        if not running:
            raise InputError("No game is in progress in this room. Start one first.")
        return running
    if token and tx.get(MATCHES, id) is None:
        raise Stale("That game is no longer in this room, so nothing was done.")
    match = matches.visible(tx, id)
    if match.over:
        raise Stale(f"{match.title} is over, so nothing was done.")
    if token and token != match.token:
        raise Stale("That question has closed and the game has moved on, so nothing was done. Look again.")
    return [match]


def _set_up(
    tx: Transaction,
    game: AnyGame,
    source: str,
    given: Mapping[str, object],
    named: Sequence[Member],
    bots: Sequence[str],
) -> Setup:
    lineup = [member.id for member in named or [tx.member] * bool(game.headline)]
    if len(bots) > 1 and not game.headline:  # a bot may sit before a person
        people = iter(lineup)
        lineup = [*(next(people, 0) if name in PERSON else 0 for name in bots), *people]
    characters = sheets.in_play(tx, game, lineup)
    filled = sheets.fill(tx, game, characters, given)
    filled = spelled(game.settings, game.extension.prepare(extensions.RoomAccess(tx), filled, named))
    settings: type = game.settings
    if len(named) > 1 and game.vacant is None and "players" in declared(settings):
        filled = {"players": len(named), **filled}
    return Setup.of(filled, characters, source)


def next_number(tx: Transaction, live: Live[Any]) -> int:
    if not live.over and len(list(tx.items(RUNNING))) >= MOST_RUNNING:
        raise InputError(
            f"This room is at its limit of {MOST_RUNNING} games in progress. Finish or abandon one."
        )
    number: int = tx.sql.execute("SELECT matches + 1 FROM rooms WHERE id = ?", (tx.room.id,)).fetchone()[0]
    tx.sql.execute("UPDATE rooms SET matches = ? WHERE id = ?", (number, tx.room.id))
    return number


def _log_start(
    tx: Transaction, loaded: Loaded, roller: Member, settings: Mapping[str, str], note: str, source: str
) -> None:
    match, title = loaded.match, loaded.game.title
    facts = in_words(loaded.game.settings, settings)
    facts += [source] * bool(source)
    verb = f" rolls {title}" if match.is_check else f" starts {title}"
    words = line(
        Tone.NAME(roller.name), verb, f": {note}" if note else "",
        Tone.FAINT(f" ({', '.join(facts)})") if facts else "",
    )  # fmt: skip
    event = {"game": match.game, "for": roller.name, "settings": settings, "note": note}
    announce(tx, loaded, "start", words, event)
    if match.audience is Audience.BLIND and not roller.is_gm:
        told = line("A blind roll for ", Tone.NAME(roller.name), f" ({title}) goes to the GM.")
        tx.log("blind", told, {}, Audience.PRIVATE, roller.id)


def _option(question: Question[Any], choice: str | int) -> Any:
    if isinstance(choice, str):
        with Watch():
            return question.read(clean_text(choice, "choice"))
    if not 0 <= choice < len(question.options):
        raise InputError(f"Option {quoted(choice)} is not on offer.")
    return question.options[choice]


def _seal(
    tx: Transaction,
    loaded: Loaded,
    member: Member,
    question: Question[Any],
    option: Any,
    draws: Sequence[object] | None,
) -> None:
    with Watch():
        label = question.label(option)
    changed = tx.get(loaded.answers, member.id) is not None
    tx.put(loaded.answers, member.id, Answer(label, question.options.index(option)))
    tx.token = loaded.match.token
    words = line(Tone.NAME(member.name), " changes to " if changed else " chooses ", Tone.STRONG(label), ".")
    tx.log("choice", words, {"choice": label}, Audience.SEAT, member.id)
    if member != tx.member:
        tx.notices.append(str(words))
    close_if_all_chose(tx, loaded, draws)


def close_if_all_chose(tx: Transaction, loaded: Loaded, draws: Sequence[object] | None = None) -> None:
    if loaded.live.sealed and not loaded.by_post:
        chosen = {id for id, _ in tx.items(loaded.answers)}
        if all(loaded.seats[seat] in chosen for seat in loaded.live.questions):
            tx.token = None
            close_stage(tx, loaded, draws)


def _not_asked(tx: Transaction, loaded: Loaded, member: Member) -> InputError:
    if loaded.seat_for(member) is None:
        return NotAllowed(f"{quoted(member.name)} has no seat in {loaded.game.title}, and none is free.")
    cast = loaded.cast(tx.people.all())
    waiting = listed(cast.name(seat) for seat in loaded.live.questions)
    return Stale(f"It is not {member.name}'s turn: the game is waiting for {waiting}.")
