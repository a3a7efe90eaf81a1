"""Checks and clocks, in words."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from tablewright.games.clocks.effects import BOONS, DETRIMENTS, Row
from tablewright.games.clocks.race import Standing
from tablewright.games.clocks.skill import SIDES, Pool, PoolGathered, Rolled
from tablewright.kit import Cast, Event, Line, Tone, counted, joined, line

MOST_SEGMENTS_DRAWN = 24


def narrate(event: Event, cast: Cast) -> Iterator[Line]:
    match event:
        case PoolGathered(pool):
            yield from _gathered(pool)
        case Rolled():
            yield _rolled(event, cast)
        case Standing():
            yield from board(event, cast)


def board(clocks: Standing, cast: Cast) -> Iterator[Line]:
    good = dial(clocks.good, clocks.good_segments, Tone.GOOD)
    yield line("  Good ", good, "   Bad ", dial(clocks.bad, clocks.bad_segments, Tone.BAD))
    checks = counted(clocks.good + clocks.bad, "check")
    if clocks.good == clocks.good_segments:
        yield line(Tone.GOOD("The good clock strikes"), f" after {checks}. The party has earned a boon.")
    elif clocks.bad == clocks.bad_segments:
        yield line(Tone.BAD("The bad clock strikes"), f" after {checks}. A detriment is on its way.")


def dial(filled: int, segments: int, tone: Tone) -> Line:
    """A clock's face, which is empty or full only when the clock is, and then its segments.

    >>> str(dial(3, 8, Tone.GOOD)), str(dial(99, 100, Tone.BAD))
    ('◑ ■■■□□□□□ 3/8', '◕ 99/100')
    """
    quarters = min(max(round(4 * filled / segments), 1), 3)
    face = "○" if filled == 0 else "●" if filled == segments else "◔◑◕"[quarters - 1]
    bar = line(tone("■" * filled), Tone.FAINT("□" * (segments - filled)), " ")
    return line(tone(face), " ", bar if segments <= MOST_SEGMENTS_DRAWN else "", f"{filled}/{segments}")


def _gathered(pool: Pool) -> Iterator[Line]:
    first, second = (share.skill.title() for share in pool.shares)
    skills = f"{first} twice over" if first == second else f"{first} and {second}"
    dice = counted(sum(share.dice for share in pool.shares), "die", "dice")
    yield line(Tone.HEADING(f"{skills}: {dice}, needing {counted(pool.threshold, 'hit')}"))
    yield from _in_force(pool.effects.boons, BOONS, Tone.GOOD)
    yield from _in_force(pool.effects.detriments, DETRIMENTS, Tone.BAD)


def _in_force(rows: Sequence[int], table: Mapping[int, Row], tone: Tone) -> Iterator[Line]:
    for row, copies in Counter(rows).items():
        yield line(tone(table[row].name), f" ×{copies}" if copies > 1 else "", f": {table[row].rule}.")


def _rolled(event: Rolled, cast: Cast) -> Line:
    pool, faces = event.pool, iter(event.faces)
    parts = [line(f"{each.skill.title()} ", _dice(list(islice(faces, each.dice)))) for each in pool.shares]
    if extra := list(faces):
        parts.append(line("exploding into ", _dice(extra)))
    if pool.guaranteed:
        parts.append(line("plus ", Tone.STRONG(pool.guaranteed), " guaranteed"))
    hits = Tone.STRONG(counted(event.hits, "hit") if event.hits else "no hits")
    verdict = Tone.GOOD("Success.") if event.success else Tone.BAD("Failure.")
    return line(cast[0], " rolls ", joined(parts, ", "), ": ", hits, ". ", verdict)


def _dice(faces: Sequence[int]) -> Line:
    dice = [(Tone.HIT if face == SIDES else Tone.DIE)(face) for face in faces]
    return joined(dice or [Tone.FAINT("(no dice)")])
