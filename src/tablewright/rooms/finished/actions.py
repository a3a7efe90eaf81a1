"""The declared actions on games that are over."""

from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Any

from tablewright.engine.replay import ALL, seat_called, story_lines
from tablewright.kit import (
    EVERYONE,
    Cast,
    InputError,
    Line,
    Tone,
    counted,
    line,
    listed,
    naming,
    number,
    switch,
)
from tablewright.kit.extension import (
    ANYONE,
    GM,
    ID,
    PLAYERS,
    Hint,
    NotAllowed,
    Report,
    action,
    reading,
    which_match,
    which_player,
    words,
)
from tablewright.rooms.extensions import RoomAccess
from tablewright.rooms.finished import opinions, replaying, results
from tablewright.rooms.finished.openness import AGREED, Finished
from tablewright.rooms.playing.matches import Match
from tablewright.rooms.transcript import when

if TYPE_CHECKING:
    from tablewright.engine.review import Review

ONLOOKER = "onlooker"
MOST_REVIEWS = 32

_reviews: dict[object, "Review"] = {}  # A whole table asks for the same one.


@dataclass(frozen=True)
class Listing:
    last: int = number("How many games, from the latest back.", 1, 10_000, 20)
    before: int | None = number("Only those before the game of this number.", 1, ID.high, None)


@reading("past games", who=ANYONE, route="results", aliases=["room games", "/replay list"])
def list_games(room: RoomAccess, order: Listing) -> Report:
    """List the games that are over, with their results."""
    found = list(islice(results.finished(room.tx, order.before), order.last + 1))
    games = [_about(room, match) for match in found[: order.last]]
    lines: list[Line | str | Hint] = [
        line(
            Tone.STRONG(f"Game {it['id']}: {it['title']}"),
            Tone.FAINT(f"  {when(it['ended'])[:16]}  "),
            it["words"],
        )
        for it in games
    ]
    if found[order.last :]:
        lines.append(Hint("Earlier games", list_games, {"before": games[-1]["id"]}))
    lines += [Hint("To step through one", replay, {"match": games[0]["id"], "move": 0})] if games else []
    return Report(
        {"games": games, "more": len(found) > order.last}, lines or ["No game has been finished yet."]
    )


def _about(room: RoomAccess, match: Match) -> dict[str, Any]:
    it = results.result_of(room.tx, match)
    won = [name for seat, name in enumerate(it.players) if seat in (it.winners or ())]
    names = [
        name + f" ({it.bots[seat]})" if seat in it.bots else name for seat, name in enumerate(it.players)
    ]
    ending = (
        "Everyone won." if won[1:] and len(won) == len(names) else f"{listed(won) if won else 'Nobody'} won."
    )
    said = [
        "A copy of an earlier game." * bool(match.copy_of),
        f"{listed(names)}." * bool(names),
        "Abandoned." if not match.measures else "" if it.winners is None else ending,
        f"{counted(it.moves, 'move')}." if it.moves is not None else "",
    ]
    return {
        "id": match.id, "game": match.game, "title": it.title, "began": it.began, "ended": it.ended,
        "seats": [{"name": name, "bot": it.bots.get(seat)} for seat, name in enumerate(it.players)],
        "winners": None if it.winners is None else won, "measures": match.measures, "moves": it.moves,
        "rules": it.rules or None, "settings": it.settings, "copy_of": match.copy_of or None,
        "words": " ".join(filter(None, said)),
    }  # fmt: skip


@dataclass(frozen=True)
class OfGame:
    match: int | None = which_match("Which game. By default, the last that ended.")

    def game(self, room: RoomAccess) -> Finished:
        return Finished.find(room.tx, self.match)


@dataclass(frozen=True)
class Stepping(OfGame):
    move: int | None = number("One move, and the board after it. 0 is the opening.", 0, 10**9, None)
    seat: str | None = words(f"As this seat saw it: a name, a number from 1, or '{ONLOOKER}'.", None)
    all: bool = switch("With every secret shown.")


@reading("replay", who=ANYONE, route="games/{match}/replay", aliases=["/replay show"], listed=False)
def replay(room: RoomAccess, order: Stepping) -> Report:
    """Replay a game that is over: as you saw it or, once its players agree, as anyone did."""
    game = order.game(room)
    about = _about(room, game.match)
    cast = Cast(tuple(each["name"] for each in about["seats"]))
    if order.all and order.seat:
        raise InputError(naming("Give {seat} or {all}, not both."))
    viewer = ALL if order.all else game.own_view
    if order.seat:
        looks_on = order.seat == ONLOOKER and ONLOOKER not in cast.names
        viewer = EVERYONE if looks_on else seat_called(order.seat, cast, len(cast.names))
    frames = replaying.frames(game, viewer, order.move)
    lines: list[Line | str | Hint] = [line(Tone.STRONG(f"{about['title']}. "), about["words"])]
    lines += ["It is told from its events, with no board."] * (game.replay is None)
    lines += [each for frame in frames for each in story_lines(frame)]
    here = {
        "match": game.match.id,
        **({"seat": order.seat} if order.seat else {"all": True} if order.all else {}),
    }
    if order.move is None or order.move < frames[0].moves:
        label = "To step through it" if order.move is None else "The next move"
        lines.append(Hint(label, replay, {**here, "move": 0 if order.move is None else order.move + 1}))
    closed = game.closed if game.holding_up else ""
    shown = replaying.Shown(
        game.match.id, about["title"], viewer, cast.names, replaying.allowed_viewers(game), closed,
        game.replay is None, frames,
    )  # fmt: skip
    data = {**about, "from_events": shown.from_events, "frames": [frame.to_json() for frame in frames]}
    return Report(data, [*lines, *_to_open(game)], shown={"replay": shown, "may_agree": _may_agree(game)})


def _may_agree(game: Finished) -> bool:
    return any(each.id == game.tx.member.id for each in game.awaited)


def _to_open(game: Finished) -> list[Line | Hint]:
    closed = [line(Tone.FAINT(game.closed))] if game.holding_up else []
    return [
        *closed,
        *[Hint("To agree", agree, {"match": game.match.id})] * (bool(closed) and _may_agree(game)),
    ]


@dataclass(frozen=True)
class Agreeing(OfGame):
    withdraw: bool = switch("Take your agreement back.")


@action(
    "game open", who=ANYONE, route="games/{match}/open", aliases=["room open", "/replay open"], listed=False
)
def agree(room: RoomAccess, order: Agreeing) -> None:
    """Agree to show the room a finished game's secrets. They open once all its players have."""
    game, tx = order.game(room), room.tx
    if room.member.id not in game.sitters and not room.member.is_gm:
        raise NotAllowed("You did not play in that game, so you are not asked.")
    tx.put(AGREED.of(str(game.match.id)), room.member.id, None if order.withdraw else game.match.version)
    room.describe(f"{room.member.name}'s agreement")
    awaited = [each.name for each in Finished(tx, game.match).awaited]
    verb = " no longer agrees" if order.withdraw else " agrees"
    state = f" Still to agree: {listed(awaited)}." if awaited else " They are now open."
    words = line(tx.name, f"{verb} to open the secrets of {game.match.title}.", state)
    tx.log("open", words, {"game": game.match.id, "awaited": awaited}, game.match.audience, game.match.roller)


@dataclass(frozen=True, kw_only=True)
class Branching(OfGame):
    move: int = number("The move to go on after. 0 is the opening.", 0, 10**9)
    bot: str | None = words("A bot for every seat but one player's.", None)
    player: str | None = which_player("With a bot: who keeps their seat. By default, you.")


@action("play on", who=PLAYERS, route="games/{match}/play-on", aliases=["room play-on", "/replay play-on"],
        listed=False)  # fmt: skip
def play_on(room: RoomAccess, order: Branching) -> None:
    """Play on from a move of a finished game, in a copy with fresh dice."""
    replaying.play_on(order.game(room), order.move, order.bot, room.subject(order.player))


@reading("review", who=ANYONE, route="games/{match}/review", slow=True, listed=False)
def review(room: RoomAccess, order: OfGame) -> Report:
    """Each seat's chances in a finished game, the decisions that mattered, and the luck."""
    from tablewright.engine.review import review as review_of  # slow to import
    from tablewright.engine.review import review_lines

    game = order.game(room)
    loaded, found = game.whole("reviewed")
    # The GM of a game by post has seen every choice already.
    whole = game.is_open or (game.own_view == GM and loaded.by_post)
    seat = None if whole else game.own_view
    if seat is not None and seat < 0:
        shown: dict[str, object] = {
            "review": None,
            "match": game.match.id,
            "closed": game.closed,
            "may_agree": _may_agree(game),
        }
        asking = Hint("Each player agrees with", agree, {"match": game.match.id})
        return Report(
            {"id": game.match.id, "closed": game.closed}, [game.closed, asking], ok=False, shown=shown
        )
    cast = loaded.cast(room.tx.people.all())
    if (key := (game.match.version, seat, cast.names)) not in _reviews:
        for old in list(_reviews)[:-MOST_REVIEWS]:
            _reviews.pop(old, None)
        _reviews[key] = review_of(found, cast, seat=seat)
    reviewed, id = _reviews[key], game.match.id
    closed = "" if whole else game.closed
    shown = {"review": reviewed, "match": id, "closed": closed, "may_agree": _may_agree(game)}
    shown |= {"open": game.is_open, "played": room.member.id in game.sitters}
    moves = [
        Hint(f"Before move {it.move}", replay, {"match": id, "move": it.move - 1})
        for it in reviewed.decisions
    ]
    lines = [*review_lines(reviewed), *([] if whole else _to_open(game)), *moves[:1]]
    return Report({"id": id, **reviewed.to_json()}, lines, shown=shown)


@dataclass(frozen=True)
class Rating(OfGame):
    rating: int | None = number(
        f"How much you enjoyed it, from 1 to {opinions.BEST}.", 1, opinions.BEST, None
    )
    remark: str | None = words("What you would tell its designer.", None)
    player: str | None = which_player("For the GM: whose opinion it is.")


@action("rate", who=PLAYERS, route="games/{match}/rating", aliases=["room rate [RATING]"], listed=False)
def rate(room: RoomAccess, order: Rating) -> None:
    """Leave a rating and a remark on a game that you played. Only the GM reads them."""
    opinions.leave(order.game(room), room.subject(order.player), order.rating, order.remark)


ACTIONS = (list_games, replay, agree, play_on, review, rate)
