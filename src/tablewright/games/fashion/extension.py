"""High Fashion on the web."""

from pathlib import Path

from tablewright.games.fashion import card_art, words
from tablewright.games.fashion.cards import Stat
from tablewright.games.fashion.events import Judged
from tablewright.games.fashion.rounds import Judge
from tablewright.kit import Line, Tone, joined, line
from tablewright.kit.extension import Extension, Room, Screen, Tool

HERE = Path(__file__).parent


def last_round(room: Room, id: int) -> list[Line]:
    """How the last round came out: in a line, and then in full."""
    found = [it for kind in ("Judged", "Repaired") for it in room.entries(match=id, kind=kind, last=1)]
    if not found:
        return []
    last = max(found, key=lambda entry: entry.id)
    if last.kind == "Repaired":
        first = last.lines[0].spans
        return [line(first[-1]), Line(first[:-1]), *last.lines[1:]]
    judged = room.decode(last.event, Judged)
    names = [span for each in last.lines for span in each.spans if span.tone is Tone.NAME]
    points = (words.signed(judged.judge.points(each)) for each in judged.totals)
    return [
        joined((line(name, " ", it) for name, it in zip(names, points, strict=False)), ", "),
        *last.lines[1:],
    ]


EXTENSION = Extension(
    name="fashion",
    title="High Fashion",
    pitch="Win the pageant. Somebody else will surely mend the airship.",
    help=(HERE / "help.md").read_text(encoding="utf-8"),
    rank=4,
    safe_to_undo=True,
    gm_sees_hands=True,
    tools={"fashion": Tool("Play the bots", "Deal", foremost=("players", "rounds", "reveal", "deck"))},
    screen=Screen(
        HERE / "screen",
        accent=("#7d3093", "#e0a6f5"),
        onlookers_alike=True,
        data=lambda room, match, view, question: {"result": room.in_common(last_round, match.id)},
        helpers={
            "look": card_art.look,
            "effect_words": words.effect_words,
            "score_words": words.score_words,
            "Judge": Judge,
            "STATS": [stat.value for stat in Stat],
        },
        drawn=card_art.DRAWN,
    ),
)
