"""The four games' events, in words."""

from collections.abc import Iterator, Sequence
from functools import singledispatch

from tablewright.games.wod.check import Checked, Helped, HelperBegan, PoolBuilt, Tried
from tablewright.games.wod.contest import Compared, SideBegan, Ties
from tablewright.games.wod.extended import Ended, Ending, RollBegan, Tallied, Undertaken
from tablewright.games.wod.live import CardDrawn, DrawBegan, Scored
from tablewright.games.wod.method import AGAIN, BOTCH, DRAMATIC, EXCEPTIONAL, HIT, SIDES, Method, only
from tablewright.games.wod.roll import Drew, Reshuffled, Why
from tablewright.games.wod.settings import WILLPOWER_DICE, Pool
from tablewright.kit import Cast, Line, Span, Tone, counted, joined, line
from tablewright.kit.durations import Duration

MARGIN = 13  # the width of the label before a row of faces
ENDINGS = {
    Ending.REACHED: Tone.GOOD("The work is done"),
    Ending.DRAMATIC: Tone.BAD("The work is ruined, and every success is lost"),
    Ending.ABANDONED: Tone.BAD("The work is abandoned, and every success is lost"),
    Ending.OUT_OF_ROLLS: Tone.BAD("The rolls have run out"),
    Ending.OUT_OF_TIME: Tone.BAD("There is no time for another roll"),
}
TIES = {
    Ties.TIE: Tone.STRONG("A tie"),
    Ties.DEFENDER: Tone.BAD("The tie goes to the defender"),
    Ties.REROLL: Tone.STRONG("A tie, so both sides go again"),
}


def narrate(event: object, cast: Cast) -> Iterator[Line]:
    if isinstance(event, SideBegan | Compared):
        return _contest(event, cast.names if len(cast.names) == 2 and all(cast.names) else ())
    return _words(event)


@singledispatch
def _words(event: object) -> Iterator[Line]:
    raise TypeError(f"{type(event).__name__} is not an event of these games.")


# One check


@_words.register
def _helper_began(event: HelperBegan) -> Iterator[Line]:
    size = f"a pool of {event.pool}" if event.pool > 0 else "a chance draw"
    yield line(Tone.STRONG(f"Helper {event.number}"), f" lends a hand with {size}.")


@_words.register
def _helped(event: Helped) -> Iterator[Line]:
    yield _row("", _score(event.total), ": ", _signed(event.dice), " to the pool.")


@_words.register
def _pool_built(event: PoolBuilt) -> Iterator[Line]:
    method = event.method
    things = ("card", "cards") if method.cards else ("die", "dice")
    size = f"a chance {things[0]}" if method.chance else counted(event.size, *things)
    sums = _sums(event.pool, event.help)
    if method.chance:
        sums = line(sums, f" = {event.size}") if sums else line(event.size)
    built = line("Pool ", sums, ": " if method.chance else " = ") if sums else line("Pool of ")
    qualities = ", ".join(_qualities(method))
    yield line(built, Tone.STRONG(size), Tone.FAINT(f" ({qualities})") if qualities else "")


@_words.register
def _drew(event: Drew) -> Iterator[Line]:
    method, first = event.method, event.why is Why.FIRST
    one = len(event.faces) == 1
    label = {
        Why.FIRST: "First draw" if method.cards else "First roll",
        Why.ROTE: "Rote redraw" if method.cards else "Rote reroll",
        Why.AGAIN: "Again" if one else "Agains",
    }[event.why]
    yield _row(label, joined(_face(face, method, first) for face in event.faces))


@_words.register
def _reshuffled(event: Reshuffled) -> Iterator[Line]:
    words = "The deck is empty: all 40 cards go back." if event.ran_out else "All 40 cards go back."
    yield _row("Reshuffle", Tone.FAINT(words))


@_words.register
def _tried(event: Tried) -> Iterator[Line]:
    following = "Advanced: once more." if event.number == 1 else "The better try stands."
    yield _row("", _score(event.total), ". ", Tone.FAINT(following))


@_words.register
def _checked(event: Checked) -> Iterator[Line]:
    yield _verdict(event.total)


def _sums(pool: Pool, help: int | None = None) -> Line | None:
    """The dots and each modifier, if there are any."""
    modifiers = [(effect.dice, effect.name) for effect in pool.effect]
    if pool.willpower:
        modifiers.append((WILLPOWER_DICE, "willpower"))
    if pool.resist:
        modifiers.append((-pool.resist, "resisted"))
    if help is not None:
        modifiers.append((help, "teamwork"))
    terms = [line(_signed(dice), " ", name) for dice, name in modifiers]
    return joined([pool.pool, *terms], ", ") if terms else None


def _qualities(method: Method) -> Iterator[str]:
    if AGAIN in method.kinds:
        yield f"{method.kinds.index(AGAIN) + 1}-again"
    elif not method.chance:
        yield "no agains"
    if method.rote:
        yield "rote"
    if method.chance:
        yield "only a 10 succeeds"
    elif BOTCH in method.kinds:
        yield "1s subtract"


def _face(face: int, method: Method, first: bool) -> Span:
    kind = method.kinds[face - 1]
    if kind in (AGAIN, HIT):
        return Tone.HIT(face)
    gained, _ = method.read(only(kind), first)
    return Tone.BOTCH(face) if gained < 0 else Tone.DIE(face)


def _row(label: str, *parts: object) -> Line:
    return line("  ", Tone.FAINT(label.ljust(MARGIN)), *parts)


def _signed(dice: int) -> Span:
    return (Tone.GOOD if dice > 0 else Tone.BAD if dice < 0 else Tone.PLAIN)(f"{dice:+}")


def _successes(count: int) -> str:
    return counted(count, "success", "successes")


def _score(total: int) -> str:
    return "A dramatic failure" if total == DRAMATIC else _successes(total) if total else "No successes"


def _verdict(total: int) -> Line:
    if total >= EXCEPTIONAL:
        return line(Tone.GOOD("Exceptional success!"), f" {_score(total)}.")
    if total > 0:
        return line(Tone.GOOD(f"{_score(total)}."))
    return line(Tone.BAD("Dramatic failure!" if total == DRAMATIC else "Failure: no successes."))


# An extended action


@_words.register
def _undertaken(event: Undertaken) -> Iterator[Line]:
    terms = event.terms
    each = f", {Duration(terms.interval)} a roll" if terms.interval else ""
    limit = f", with {Duration(terms.time_limit)} to do it in" if terms.time_limit else ""
    goal = Tone.STRONG(_successes(event.target))
    yield line("The work needs ", goal, f" within {counted(terms.rolls, 'roll')}{each}{limit}.")


@_words.register
def _roll_began(event: RollBegan) -> Iterator[Line]:
    yield line(Tone.HEADING(f"Roll {event.number} of {event.most}"))


@_words.register
def _tallied(event: Tallied) -> Iterator[Line]:
    terms, before, after = event.terms, event.before, event.after
    if after.target < before.target:
        yield line("The target falls to ", Tone.GOOD(after.target), ".")
    if after.pace < before.pace:
        yield line("A roll now takes ", Tone.GOOD(f"{after.pace}/4"), " of the time.")
    time = f", after {Duration(terms.seconds(after.spent))}" if terms.interval else ""
    yield line("So far: ", Tone.STRONG(f"{event.tally} of {after.target}"), time, ".")


@_words.register
def _ended(event: Ended) -> Iterator[Line]:
    result = event.outcome
    time = f" and {Duration(result.seconds)}" if result.seconds else ""
    taken = f"{counted(result.rolls, 'roll')}{time}"
    yield line(ENDINGS[event.ending], f": {result.total} of {_successes(event.target)}, after {taken}.")


# A contest


def _contest(event: SideBegan | Compared, names: Sequence[str]) -> Iterator[Line]:
    """Where both sides are players, they go by their `names`."""
    if isinstance(event, SideBegan):
        yield line(Tone.HEADING((names or ("Challenger", "Defender"))[not event.ours]))
        return
    ours, theirs = event.ours, event.theirs
    if ours == theirs:
        yield line(TIES[event.ties], f": {_successes(ours)} each.")
    else:
        winner = (names or ("The challenger", "The defender"))[ours < theirs]
        tone = Tone.GOOD if ours > theirs else Tone.BAD
        yield line(tone(f"{winner} wins"), f", {max(ours, theirs)} to {min(ours, theirs)}.")


# The live draw


@_words.register
def _draw_began(event: DrawBegan) -> Iterator[Line]:
    settings = event.settings
    sums = _sums(settings.pool)
    scale = Tone.FAINT(f" (a success at {settings.base}, and another for every {settings.step} more)")
    yield line("Pool ", line(sums, " = ") if sums else "of ", Tone.STRONG(settings.pool.size), scale)


@_words.register
def _card_drawn(event: CardDrawn) -> Iterator[Line]:
    fails = event.first and event.face == 1
    tone = Tone.BOTCH if fails else Tone.HIT if event.face == SIDES else Tone.DIE
    yield _row("First draw" if event.first else "Again", tone(event.face))
    if fails:
        yield line(Tone.BAD("Failure: a first draw of 1 always fails."))


@_words.register
def _scored(event: Scored) -> Iterator[Line]:
    score = Tone.STRONG(event.cards + event.pool)
    yield _row("Score", f"{event.cards} drawn, {event.pool:+} pool = ", score)
    yield line((Tone.GOOD if event.total else Tone.BAD)(f"{_score(event.total)}."))
