"""A contest or a helper that names another player. The roll waits until they agree, and uses their sheet."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from tablewright.games.wod import undertakings
from tablewright.games.wod.characters import IN_CHECK, Sheet, fill_side
from tablewright.games.wod.contest import ContestSettings
from tablewright.games.wod.extended import ExtendedSettings
from tablewright.games.wod.settings import CheckSettings, Pool
from tablewright.kit import InputError, Line, Text, Tone, line, many, naming, quoted, setting, switch, unknown
from tablewright.kit.extension import (
    ID,
    PLAYERS,
    Audience,
    FrontEnd,
    Hint,
    Member,
    NotAllowed,
    Records,
    Report,
    Room,
    action,
    everyone,
    which_draws,
    which_player,
    words,
)
from tablewright.kit.settings import as_text, read_settings

SETTINGS: Mapping[str, type] = {
    "wod": CheckSettings,
    "wod-extended": ExtendedSettings,
    "wod-contest": ContestSettings,
}
MOST_WAITING = 100


@dataclass(frozen=True)
class Part:
    member: int
    setting: str  # "against", "helper" or "against-helper"
    pool: str  # a name on their sheet, or a number
    agreed: bool = False


@dataclass(frozen=True)
class Request:
    game: str
    asker: int
    given: dict[str, str]  # without the parts
    parts: tuple[Part, ...]
    note: str = ""
    undertaking: int = 0  # that it is a roll of


REQUESTS = Records("wod-request", Request, shown_to=everyone)


def ask(
    room: Room, game: str, given: Mapping[str, object], players: Sequence[str], audience: Audience, note: str,
    undertaking: int = 0,
) -> bool:  # fmt: skip
    """Whether anyone else is named, and has now been asked."""
    if game not in SETTINGS:
        return False
    typed, parts = {name: as_text(it) for name, it in given.items() if it is not None}, list[Part]()
    for name in ("helper", "against-helper", *["against"] * (len(players) < 2)):
        items = [(it, _part(room, name, it, typed)) for it in typed.get(name, "").split(",")]
        if named := [part for _, part in items if part]:
            parts, typed[name] = parts + named, ",".join(it for it, part in items if not part)
    if game == "wod-contest" and len(players) == 2 and (parts or not room.member.is_gm):
        pool = typed.pop("against", typed.get("pool", ""))
        parts.append(Part(_member(room, players[1]).id, "against", pool, agreed=room.member.is_gm))
    elif parts and len(players) > 1:
        raise InputError("Ask for help with one player's check at a time.")
    if not parts:
        return False
    asker = room.subject(players[0] if players else None)
    request = Request(
        game, asker.id, {name: it for name, it in typed.items() if it}, tuple(parts), note, undertaking
    )
    _check(room, request, asker, audience)
    room.put(REQUESTS, room.action, request)
    room.describe(f"{asker.name}'s request")
    for part in (each for each in parts if not each.agreed):
        names = [asker.name, _by_id(room, part.member).name]
        room.log("request", _words(room, request, part), {"request": room.action, "players": names})
    return True


def _part(room: Room, name: str, item: str, typed: Mapping[str, str]) -> Part | None:
    """Of `Bo:stealth`, or of `Bo`, who is then asked for the same pool as the asker's."""
    if not item.strip() or item.strip().lstrip("+-−").isdigit():
        return None
    who, colon, pool = (item, "", "") if room.find(item) else item.rpartition(":")
    if not colon and not room.find(item):
        return None
    usual = typed.get("pool", "")
    return Part(_member(room, who).id, name, pool.strip() or ("" if usual.strip().isdigit() else usual))


def _member(room: Room, name: str) -> Member:
    if (found := room.find(name)) and found.plays:
        return found
    raise unknown("player called", name, [each.name for each in room.members() if each.plays])


def _by_id(room: Room, id: int) -> Member:
    if found := next((each for each in room.members() if each.id == id and each.plays), None):
        return found
    raise InputError("Someone in that roll no longer plays here. Decline it.")


def _check(room: Room, request: Request, asker: Member, audience: Audience) -> None:
    """So that a slip is found now, and not by whoever agrees."""
    ids = [asker.id, *(each.member for each in request.parts)]
    if len(set(ids)) < len(ids):
        raise InputError("Someone is named twice in that roll. Name each once.")
    if audience is not Audience.PUBLIC:
        raise InputError("A roll that names another player is made in the open.")
    opposed = any(each.setting == "against" for each in request.parts)
    if opposed and "against-willpower" in request.given and not room.member.is_gm:
        raise NotAllowed("Whether they spend willpower is theirs to say, as they agree.")
    if len(list(room.items(REQUESTS))) >= MOST_WAITING:
        raise InputError(f"This room is at its limit of {MOST_WAITING} rolls that wait. Decline some.")
    stand_ins = {each.setting: "1" for each in request.parts}
    sheet = room.sheet(IN_CHECK, asker, in_effect=True)
    read_settings(SETTINGS[request.game], fill_side(sheet, stand_ins | request.given))


def _words(room: Room, request: Request, part: Part) -> Line:
    names = {each.id: Tone.NAME(each.name) for each in room.members()}
    asker, asked = (names.get(id, Tone.NAME("Someone")) for id in (request.asker, part.member))
    verb = line(" challenges ", asked) if part.setting == "against" else line(" asks ", asked, " for help")
    facts = [name if it == "on" else f"{name} {it}" for name, it in request.given.items()]
    facts += [f"their pool {part.pool}"] * bool(part.pool)
    return line(asker, verb, f": {request.note}" * bool(request.note), Tone.FAINT(f" ({', '.join(facts)})"))


def _open(room: Room) -> list[tuple[int, Request]]:
    """One that names somebody who no longer plays is set aside until they do."""
    found = list(room.items(REQUESTS))
    playing = {each.id for each in room.members() if each.plays} if found else set()
    return [(id, it) for id, it in found if {it.asker, *(each.member for each in it.parts)} <= playing]


@dataclass(frozen=True)
class Call:
    """A part that is awaited, as one whom it concerns sees it."""

    number: int
    words: Line
    asked: str
    pool: str
    pools: tuple[str, ...]  # on their sheet
    may_agree: bool
    may_spend: bool


def calls(room: Room) -> list[Call]:
    me, found = room.member, []
    for id, request in _open(room):
        for part in request.parts:
            may_agree = me.is_gm or me.id == part.member
            if not part.agreed and (may_agree or me.id == request.asker):
                asked = _by_id(room, part.member)
                sheet = room.sheet(IN_CHECK, asked) if may_agree else Sheet()
                pools, spends = tuple(it.name for it in sheet.pools), sheet.willpower_left > 0
                said = _words(room, request, part)
                found.append(
                    Call(
                        id,
                        said,
                        asked.name,
                        part.pool,
                        pools,
                        may_agree,
                        spends and part.setting == "against",
                    )
                )
    return found


def waiting(room: Room) -> Report:
    lines, data = list[Line | Hint](), []
    for id, request in _open(room):
        data.append({"number": id, **vars(request)})
        for part in (each for each in request.parts if not each.agreed):
            lines.append(_words(room, request, part))
            lines += hints(room, id, request, part)
    return Report(data, lines)


def hints(room: Room, id: int, request: Request, part: Part) -> Iterator[Hint]:
    me, asked = room.member, next((each for each in room.members() if each.id == part.member), None)
    given: dict[str, object] = {"number": id}
    if asked and (asked == me or me.is_gm):
        given |= {} if asked == me else {"player": asked.name}
        yield Hint("Agree" if asked == me else f"Agree for {asked.name}", accept, given)
    if asked == me or me.is_gm or me.id == request.asker:
        yield Hint("Take it back" if me.id == request.asker else "Decline", decline, given)


@dataclass(frozen=True)
class Reply:
    number: int | None = setting(ID, "Which request. By default, the one that has waited longest.", None)
    player: str | None = which_player()

    def request(self, room: Room, *, or_own: bool = False) -> tuple[int, Request, Member]:
        member = room.subject(self.player)
        for id, request in room.items(REQUESTS) if self.number else _open(room):
            asked = any(each.member == member.id and not each.agreed for each in request.parts)
            own = or_own and (request.asker == member.id or member.is_gm)
            if self.number in (None, id) and (asked or own):
                return id, request, member
        raise InputError(f"No {'such ' * bool(self.number)}roll is waiting for {member.name}.")


@dataclass(frozen=True)
class Agreement(Reply):
    pool: str | None = words("Your pool, if not the one that was asked for.", None)
    willpower: bool = switch("In a contest, spend your willpower.")


@action("request accept", who=PLAYERS, route="wod/requests/accept", aliases=["room accept"], listed=False)
def accept(room: Room, order: Agreement) -> None:
    """World of Darkness: take up a contest, or give the help that you were asked for."""
    id, request, member = order.request(room)
    part = next(each for each in request.parts if each.member == member.id)
    if not (pool := order.pool or part.pool):
        raise InputError(naming("Give {pool}: a name on your sheet, or a number."))
    if order.willpower and part.setting != "against":
        raise InputError("A helper spends no willpower.")
    fill_side(room.sheet(IN_CHECK, member), {"pool": pool, "willpower": order.willpower})
    parts = tuple(replace(each, pool=pool, agreed=True) if each == part else each for each in request.parts)
    given = request.given | ({"against-willpower": "on"} if order.willpower else {})
    room.log(
        "request",
        line(Tone.NAME(member.name), f" agrees, with {pool}."),
        {"request": id, "players": [member.name]},
    )
    _go_on(room, id, replace(request, parts=parts, given=given))
    room.describe(f"{member.name}'s agreement")


@action("request decline", who=PLAYERS, route="wod/requests/decline", aliases=["room decline"], listed=False)
def decline(room: Room, order: Reply) -> None:
    """World of Darkness: turn down a contest or a call for help, or take back your own. Nothing is rolled."""
    id, _, member = order.request(room, or_own=True)
    room.put(REQUESTS, id, None)
    room.describe(f"{member.name}'s refusal")
    words = line(Tone.NAME(member.name), " calls off the roll that was waiting.")
    room.log("request", words, {"request": id, "players": [member.name]})


def _go_on(room: Room, id: int, request: Request) -> None:
    ready = all(each.agreed for each in request.parts)
    room.put(REQUESTS, id, None if ready else request)
    if not ready:
        return
    given, sides = dict(request.given), [_by_id(room, request.asker)]
    for part in request.parts:
        member = _by_id(room, part.member)
        if part.setting == "against":
            given["against"], sides = part.pool, [*sides, member]
        else:
            own = fill_side(room.sheet(IN_CHECK, member, in_effect=True), {"pool": part.pool})
            size = read_settings(Pool, own).size
            given[part.setting] = ",".join(filter(None, [given.get(part.setting), str(size)]))
    if request.undertaking:
        undertakings.roll(room, request.undertaking, given)
    else:
        room.check(request.game, given, sides, note=request.note)


@dataclass(frozen=True)
class Asking:
    pool: str = words("Your pool: a name on your sheet, or a number.")
    willpower: bool = switch("Spend willpower.")
    note: str = words("What it is about, for the log.", "")
    player: str | None = which_player()

    def send(self, room: Room, game: str, given: Mapping[str, object]) -> None:
        given = {"pool": self.pool, "willpower": self.willpower or None, **given}
        room.start(game, given, players=[self.player] if self.player else [], note=self.note)


def _pools(room: Room) -> list[str]:
    return [each.name for each in room.sheet(IN_CHECK, room.member).pools]


def _others(room: Room) -> list[str]:
    return [each.name for each in room.members() if each.plays and each != room.member]


@dataclass(frozen=True, kw_only=True)
class Challenge(Asking):
    against: str = words("Another player, as Bo or Bo:stealth.")


@action("challenge", who=PLAYERS, route="wod/challenge", only=[FrontEnd.WEB, FrontEnd.TERMINAL],
        title="Challenge a player", suggest={"pool": _pools, "against": _others})  # fmt: skip
def challenge(room: Room, order: Challenge) -> None:
    """World of Darkness: a contest with another player, who is asked first and rolls from their sheet."""
    order.send(room, "wod-contest", {"against": order.against})


@dataclass(frozen=True, kw_only=True)
class Teamwork(Asking):
    helper: str = words("Other players, as Bo or Bo:medicine, with commas between.")


@action("teamwork", who=PLAYERS, route="wod/teamwork", only=[FrontEnd.WEB, FrontEnd.TERMINAL],
        title="Ask for help", suggest={"pool": _pools, "helper": _others})  # fmt: skip
def teamwork(room: Room, order: Teamwork) -> None:
    """World of Darkness: a check with help from players, who are asked first and roll from their sheets."""
    order.send(room, "wod", {"helper": order.helper})


@dataclass(frozen=True)
class NextRoll(undertakings.Which):
    willpower: bool = switch("Spend willpower on this roll.")
    effect: tuple[str, ...] = many("Effects on this roll, such as tools:+2.", Text(str, "NAME:±N"), 0, 20, ())
    helper: tuple[str, ...] = many(
        "Pools, or players as Bo or Bo:medicine.", Text(str, "a helper"), 0, 10, ()
    )
    draws: tuple[str, ...] | None = which_draws()


@action(
    "extended roll",
    who=PLAYERS,
    route="wod/extended/roll",
    title="Make the next roll",
    aliases=["room extended-roll [TASK=NAME...]"],
    suggest={"name": undertakings.names},
    listed=False,
)
def roll_on(room: Room, order: NextRoll) -> None:
    """World of Darkness: make the next roll of an open extended action."""
    id, work, owner = order.find(room)
    more = {"willpower": order.willpower, "effect": order.effect, "helper": order.helper}
    given = work.given | {name: as_text(it) for name, it in more.items() if it}
    if not ask(room, "wod", given, [owner.name], work.audience, work.name, id):
        undertakings.roll(room, id, given, order.draws)
    elif order.draws:
        raise InputError(
            f"Real dice cannot wait for a helper. Give the helper's pool in {quoted(work.name)} as a number."
        )
