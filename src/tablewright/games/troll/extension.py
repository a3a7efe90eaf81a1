"""Troll Battle by post: the announcement, each stage's post, and the reveal of the secret reactions.

Each is a public entry of the log, of kind "announcement", "post" or "reveal", with its text in
`event["text"]`. The first two are Markdown; the reveal is a file that `post.verify` checks.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from tablewright.games.troll import events, post, views, win_chance
from tablewright.games.troll.battle import Battle
from tablewright.games.troll.screen_data import FLAIR, SCREEN
from tablewright.games.troll.settings import PRESETS, Settings, vacant
from tablewright.kit import (
    EVERYONE,
    Event,
    InputError,
    Line,
    Tone,
    Upload,
    counted,
    file,
    line,
    naming,
    number,
    quoted,
    setting,
    switch,
)
from tablewright.kit.extension import (
    ANYONE,
    GM,
    Audience,
    Entry,
    Extension,
    FrontEnd,
    Hint,
    Match,
    NotFound,
    Records,
    Report,
    Room,
    Tool,
    action,
    notice,
    reading,
    which_match,
    words,
)
from tablewright.kit.kinds import Verbatim
from tablewright.kit.spreadsheet import read_text
from tablewright.kit.uploads import as_it_is

MOST_PAST = 5
SALTS = Records("salt", str, by_match=True)
TEMPLATE = Records("template", str)


@dataclass(frozen=True)
class OfBattle:
    match: int | None = which_match("Which game. By default, the latest battle.")

    def battle(self, room: Room) -> Match:
        if match := room.match(self.match, game="troll"):
            return match
        raise NotFound("There is no such Troll Battle in this room. Start one first.")


@dataclass(frozen=True)
class Posts:
    """All that there is to post of a battle. None of it is secret."""

    match: int
    announcement: str
    commitment: str
    stages: tuple[str, ...]  # the last is the one to post now
    reveal: str | None  # once the GM has made it

    @classmethod
    def of(cls, battle: Match) -> "Posts":
        opening, revealed = battle.entries("announcement")[-1].event, battle.entries("reveal")
        stages = {entry.event["of"]: entry.event["text"] for entry in battle.entries("post")}
        reveal = revealed[-1].event["text"] if revealed else None
        *past, last = stages.values()
        texts = (*past, post.with_deadline(last, battle.deadline))
        return cls(battle.id, opening["text"], opening["commitment"], texts, reveal)


@dataclass(frozen=True)
class WhichPost(OfBattle):
    announcement: bool = switch("The rules, stats and commitment to post first.")
    post: int | None = number("An earlier post, counted from 1.", 1, 10**6, None)


@reading(
    "report",
    who=ANYONE,
    route="games/{match}/posts",
    only=[FrontEnd.TERMINAL, FrontEnd.WEB],
    title="Reports to post",
)
def report(room: Room, order: WhichPost) -> Report:
    """Troll Battle: the Markdown to post, with the last stage's report and the next one's choices."""
    posts = Posts.of(order.battle(room))
    if order.post and order.post > len(posts.stages):
        raise InputError(naming("{post}: the battle has {} so far.", counted(len(posts.stages), "post")))
    return Report(
        posts, document=posts.announcement if order.announcement else posts.stages[(order.post or 0) - 1]
    )


@reading(
    "game party", who=ANYONE, route="games/{match}/party", aliases=["room party"], title="Who is out or hurt?"
)
def party(room: Room, order: OfBattle) -> Report:
    """Troll Battle: who is out, who is hurt and who is not."""
    battle = order.battle(room)
    state, cast = battle.state, battle.cast
    data = [{"name": cast.name(it.seat), **vars(it), "out": it.out} for it in views.fighters(state)]
    return Report({"party": data}, list(views.party(state, cast)))


@reading("battles", who=GM, only=[FrontEnd.WEB])
def past_battles(room: Room) -> Report:
    """The posts of the last five Troll Battles that are over, latest first."""
    ids = {entry.match for entry in room.entries(kind="announcement", last=2 * MOST_PAST) if entry.match}
    battles = (room.match(id, game="troll") for id in sorted(ids, reverse=True))
    return Report([*islice((Posts.of(each) for each in battles if each and each.over), MOST_PAST)])


@reading("game template", who=GM, route="template", aliases=["room template"], title="The report’s template")
def template(room: Room) -> Report:
    """Troll Battle: show the template of a stage's post."""
    text = room.get(TEMPLATE) or post.default_template()
    return Report({"text": text}, document=text)


@dataclass(frozen=True)
class NewTemplate:
    text: str | None = setting(Verbatim(), "The new template.", None)
    file: str | None = file("A file of the new template.", read_text)


@action("template set", who=GM, route="template text=TEXT",
        aliases=["room template FILE", "room template --reset", "/game template file:FILE",
                 "/game template reset:True"], listed=False)  # fmt: skip
def set_template(room: Room, order: NewTemplate) -> None:
    """Replace that template, or go back to the standard one. An open stage's post is written again."""
    if (text := order.text if order.file is None else order.file) is not None:
        if not text.strip():
            raise InputError("The template is empty. Start from the present one.")
        post.check_template(text)
    room.put(TEMPLATE, 0, text)
    room.describe("a change of template")
    room.log("template", line("The template for a stage's post is changed."), None, GM)
    for battle in room.matches(running=True):
        if battle.game == "troll":
            _post_again(room, battle)


@reading("game odds", who=GM, route="games/{match}/odds", aliases=["room odds"], slow=True, listed=False)
def odds(room: Room, order: OfBattle) -> Report:
    """The party's chances against the troll."""
    return win_chance.estimate(order.battle(room))


@dataclass(frozen=True)
class MakeFair(OfBattle):
    confers: bool = switch("The party plans its builds and actions together, so make the troll tougher.")


@action(
    "game fair",
    who=GM,
    route="games/{match}/fair",
    aliases=["room fair"],
    title="Size the troll to the party",
)
def make_fair(room: Room, order: MakeFair) -> None:
    """Swap in the tuned troll, which grows with the party. Builds and choices are kept."""
    battle = order.battle(room)
    if battle.over or battle.state.stages:
        raise InputError("The troll can be changed only until the first stage of combat closes.")
    room.describe("the change of troll")
    battle.announce(
        "troll", line(Tone.NAME(room.member.name), " sizes the troll to the party, for a fair fight.")
    )
    battle.amend(_swap_troll, {**PRESETS["fair"].settings, **({"confers": True} if order.confers else {})})
    notice("The announcement and this stage's post have changed. Post them again.")
    _announce_rules(room, battle)
    _post_again(room, battle)


def _swap_troll(battle: Battle, settings: Settings) -> None:
    tuned = vacant(settings)
    battle.rules, battle.bulk = tuned.rules, tuned.bulk
    battle.troll_full_health, battle.troll_attack = tuned.troll_full_health, tuned.troll_attack


@action("game reveal", who=GM, route="games/{match}/reveal", aliases=["room reveal"],
        title="Reveal the secret reactions",
        document=lambda room, order: Posts.of(order.battle(room)).reveal)  # fmt: skip
def reveal(room: Room, order: OfBattle) -> None:
    """Publish the troll's secret reactions, once the battle is over."""
    battle = order.battle(room)
    if not battle.over:
        raise InputError("The battle is still on. Reveal the reactions once it is over, or abandoned.")
    if not battle.entries("reveal"):
        text = post.reveal(*_sealed(room, battle))
        battle.pin()
        room.describe("the reveal", revealed=True)
        words = line(Tone.NAME(room.member.name), " reveals the troll's secret reactions.")
        battle.announce("reveal", words, {"text": text})


@dataclass(frozen=True)
class Proof:
    file: Upload | None = file("The revealed reactions.", as_it_is)
    text: str | None = setting(Verbatim(), "Or paste them here.", None)
    commitment: str = words("The 64 digits that were posted before the battle.")


@reading("game verify", who=ANYONE, aliases=["room verify FILE COMMITMENT", "/game verify file:FILE"],
         route="verify", title="Check a reveal")  # fmt: skip
def verify(order: Proof) -> Report:
    """Check the troll's revealed reactions against the commitment posted before the battle."""
    file = order.file or Upload("That text", (order.text or "").encode(errors="replace"))
    if not (order.file or order.text):
        raise InputError("Choose a file, or paste the reveal.")
    if post.verify(file, order.commitment):
        return Report({"matches": True}, ["It matches: these reactions were sealed before the battle."])
    denial = f"{quoted(file.name) if order.file else file.name} does not match: it is not what was sealed."
    return Report({"matches": False}, [denial], ok=False)


def _sealed(room: Room, battle: Match) -> tuple[Upload, str]:
    """The reactions and their salt."""
    reactions = battle.file("reactions")
    assert reactions
    return reactions, room.get(SALTS, battle.id) or ""


def _announce_rules(room: Room, battle: Match) -> None:
    commitment = post.commit(*_sealed(room, battle))
    words = line(Tone.FAINT(f"The troll's secret reactions are sealed under SHA-256 {commitment}"))
    text = post.announcement(battle.settings, commitment)
    battle.announce("announcement", words, {"text": text, "commitment": commitment})


def _post(room: Room, battle: Match, told: Sequence[Event], of: int) -> None:
    """`of` is the action that opened the stage."""
    template, cast = room.get(TEMPLATE), battle.cast
    with room.unlocked():  # a long report takes a while
        parts = (told, battle.view(EVERYONE), battle.question, cast)
        try:
            text = post.stage_post(*parts, template)
        except InputError as error:  # a template must not be able to stop the battle
            notice(f"{error} This stage's post uses the standard template.")
            text = post.stage_post(*parts)
    battle.announce("post", [], {"text": text, "of": of})


def _post_again(room: Room, battle: Match) -> None:
    of = battle.entries("post", last=1)[0].event["of"]
    told = [
        room.decode(entry.event, getattr(events, entry.kind))
        for entry in room.entries(action=of)
        if entry.audience is Audience.PUBLIC and entry.from_rules
    ]
    _post(room, battle, told, of)


class ByPost(Extension):
    def begin(self, room: Room, match: Match) -> None:
        room.put(SALTS, match.id, post.new_salt())
        _announce_rules(room, match)

    def follow(self, room: Room, match: Match) -> None:
        _post(room, match, match.events(), room.action)

    def try_out(self, room: Room) -> None:
        for posts in (Posts.of(each) for each in room.matches() if each.game == "troll"):
            room.decode(
                [posts.announcement, posts.commitment, posts.stages[-1], posts.reveal or ""], list[str]
            )

    def advise(self, room: Room, entries: Sequence[Entry]) -> Iterator[Line | Hint]:
        kinds = {entry.kind for entry in entries}
        if "post" in kinds:
            yield Hint("For this in Markdown, ready to post", report)
        if room.member.is_gm and kinds & {"announcement", events.ItemsChosen.__name__}:
            for each in win_chance.estimate(OfBattle(match=entries[-1].match).battle(room)).lines:
                yield each if isinstance(each, Hint) else line(each)


EXTENSION = ByPost(
    name="troll",
    title="Troll Battle",
    pitch="One troll, one village, and as many heroes as can hold a frying pan.",
    help=Path(__file__).with_name("help.md").read_text(encoding="utf-8"),
    rank=5,
    tools={
        "troll": Tool(
            "Fight beside bots", "Fight", foremost=("players", "troll-health", "troll-attack", "roster")
        )
    },
    screen=SCREEN,
    records=(SALTS, TEMPLATE),
    actions=(report, party, past_battles, template, set_template, odds, make_fair, reveal, verify),
    documents={"announcement": "rules.md", "reveal": "reveal.txt"},
    flair=tuple(FLAIR),
)
