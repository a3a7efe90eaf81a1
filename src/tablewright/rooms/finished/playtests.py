"""The games of a room that people played, gathered by version for the playtest report."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

from tablewright.engine.replay import rules_version, version_of
from tablewright.engine.replay.choices import Tally
from tablewright.kit import GM, Upload, setting, unknown
from tablewright.kit.extension import Audience, Report, reading, words
from tablewright.kit.kinds import Choice
from tablewright.rooms.extensions import RoomAccess
from tablewright.rooms.finished import results
from tablewright.rooms.finished.openness import Finished
from tablewright.rooms.finished.opinions import OPINIONS
from tablewright.rooms.finished.results import Result
from tablewright.rooms.transaction import Transaction

if TYPE_CHECKING:
    from tablewright.lab.playtest import Played, Version


class Export(StrEnum):
    PAGE = "page"
    GAMES = "games"
    SEATS = "seats"
    DECISIONS = "decisions"
    CHOICES = "choices"
    RATINGS = "ratings"
    FIGURES = "figures"


@dataclass(frozen=True)
class Asking:
    game: str | None = words("Only this game, such as fashion.", None)
    export: Export | None = setting(Choice(Export), "A web page to share, or one table as CSV.", None)


@reading("playtest", who=GM, slow=True)
def report(room: RoomAccess, order: Asking) -> Report:
    """Report on the games that people played here, beside bots, by version of the rules and the deck."""
    from tablewright.lab import playtest as lab  # slow to import

    export, with_bots = order.export, order.export in (None, Export.PAGE, Export.FIGURES)
    versions = gather(room.tx, order.game, decisions=export is Export.DECISIONS)
    if not versions and not export:
        return Report(
            {"room": room.tx.room.name, "versions": []}, ["No game with people has ended here yet."]
        )
    found = lab.playtest(room.tx.room.name, versions, bots=with_bots)
    if export is None:
        return Report(
            found.to_json(), list(lab.as_lines(found)), shown={"playtest": found, "exports": list(Export)}
        )
    if export is Export.PAGE:
        return Report.of_file(Upload("playtest.html", lab.as_page(found).encode("utf-8", "replace")))
    return Report.of_file(Upload(f"playtest-{export}.csv", lab.as_csv(found, export)))


def gather(tx: Transaction, name: str | None, *, decisions: bool) -> list["Version"]:
    """Copies, secret games and games between bots are no part of it."""
    from tablewright.lab.playtest import Version

    ended = [it for it in results.finished(tx) if it.audience is Audience.PUBLIC and not it.copy_of][::-1]
    if name and not any(it.game == name for it in ended):
        raise unknown("game that has ended here called", name, sorted({it.game for it in ended}))
    found: dict[tuple[str, ...], Version] = {}
    for match in (it for it in ended if name in (None, it.game)):
        result, game = results.result_of(tx, match), Finished(tx, match)
        if not result.people:
            continue
        if (key := (match.game, result.rules, result.version)) not in found:
            found[key] = Version(
                match.game, result.title, version_of(key), result.rules, result.settings, (), None
            )
            if (loaded := game.loaded) and result.rules in ("", rules_version(loaded.game)):
                found[key].playable = loaded.game, loaded.settings
        found[key].yes_or_no = result.yes_or_no or found[key].yes_or_no
        found[key].games.append(_played(game, result, decisions))
    return list(found.values())


def _played(game: Finished, result: Result, decisions: bool) -> "Played":
    """Counts of options give hands away, so they wait for the game to open unless the GM saw those."""
    from tablewright.lab.playtest import Played

    tx, match, tally = game.tx, game.match, None
    choices = results.choices_of(tx, match)
    if result.moves is not None and (game.is_open or game.seen_from_above):
        tally = Tally(
            *(Counter({it[:2]: it[place] for it in choices.tally if it[place]}) for place in (2, 3))
        )
    said = [(tx.people.get(id), it) for id, it in tx.items(OPINIONS.of(str(match.id)))]
    made = choices.made if decisions else ()
    if made and not game.is_open:
        made = tuple((*it[:5], "") for it in made)
    return Played(
        match.measures, result.players, result.winners, result.payoffs, result.moves, tally, result.people,
        match.id, result.began, result.ended, result.bots,
        [(member.name, it.rating, it.remark) for member, it in said if member], made,
    )  # fmt: skip
