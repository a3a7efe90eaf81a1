"""What each modifier means, and the rewrites for those that mean different things in different tools."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from tablewright.games.dice.bounds import sizes, spared, values
from tablewright.games.dice.grammar import PLAIN, Place
from tablewright.games.dice.limits import LARGEST
from tablewright.games.dice.tree import OPEN, Band, Blast, Explode, Faces, Handful, Keep, Pool, Reroll
from tablewright.kit import InputError, quoted

BLASTS = {
    "!": Blast.AGAIN, "x": Blast.AGAIN, "ie": Blast.AGAIN,
    "xo": Blast.ONCE, "!!": Blast.COMPOUND, "!p": Blast.PENETRATE,
}  # fmt: skip
REROLLS = ("ro", "rr", "ir")
KEEPS = ("k", "kh", "kl", "d", "dh", "dl")
COUNTS = ("", "cs", "t", "f")
IMPLIED = {"ie": ">=", "t": ">=", "ir": "<="}  # what a bare number means, where it is not that face alone
SPELLINGS = {"≥": ">=", "≤": "<=", "==": "="}


def compared(sign: str, number: int) -> Band:
    """The numbers that pass a comparison."""
    sign = SPELLINGS.get(sign, sign)
    low = {">=": number, ">": number + 1, "=": number}.get(sign, -OPEN)
    high = {"<=": number, "<": number - 1, "=": number}.get(sign, OPEN)
    return Band(low, high)


@dataclass(frozen=True)
class Modifier:
    """A modifier as it was typed: a word, a comparison sign and a number, any of which may be missing."""

    place: Place
    word: str
    gap: str
    sign: str
    number: int | None

    @classmethod
    def at(cls, place: Place) -> "Modifier":
        parts = re.fullmatch(r"([a-z!]*)( *)([<>=≤≥]*) *(.*)", str(place).translate(PLAIN))
        assert parts
        word, gap, sign, digits = parts.groups()
        if digits and abs(int(digits)) > LARGEST:
            raise place.refuse(f"That is past the limit of {LARGEST:,} for a number.")
        return cls(place, word, gap, sign, int(digits) if digits else None)

    def faces(self, usual: int = 0) -> Faces:
        """The faces that it names, or the `usual` one if it names none."""
        number = usual if self.number is None else self.number
        return Faces((compared(self.sign or IMPLIED.get(self.word, "="), number),))

    def as_test(self) -> dict[str, str]:
        """The rewrite for someone who meant to test the total."""
        sign = "" if self.sign in ("", ">=", "≥") else self.sign
        space = "" if self.place.whole[self.place.start - 1] == " " else " "
        kept = self.word if self.word in BLASTS else ""
        last = self.place.whole[self.place.end :].lstrip()[:1] in ("", ";", "#")
        return {f"{kept}{' ' if kept else space}vs {sign}{self.number}": "test the total"} if last else {}


def modify(pool: Pool, dice: Place, modifiers: Sequence[Modifier]) -> Pool:
    """`pool`, which was typed at `dice`, with the modifiers that follow it."""
    for modifier in modifiers:
        _refuse_dialects(modifier)
    steps = [modifier for modifier in modifiers if modifier.word not in COUNTS]
    _refuse_unclear_order(dice, modifiers, steps)
    for position, modifier in enumerate(steps):
        if modifier.word in KEEPS:
            pool = _keep(pool, modifier)
        else:
            pool = _roll_on(pool, modifier, widens=position > 0)
    counts = [modifier for modifier in modifiers if modifier.word in COUNTS]
    for modifier in sorted(counts, key=lambda each: each.word == "f"):
        pool = _count(pool, modifier)
    return pool


def _refuse_dialects(modifier: Modifier) -> None:
    word, sign, number = modifier.word, modifier.sign, modifier.number
    typed = sign + ("" if number is None else str(number))
    if word in KEEPS:
        return
    if word == "r":
        rewrites = {f"ro{typed}": "reroll once", f"rr{typed}": "reroll until clear"}
        if not sign and number and number > 1:
            rewrites[f"ro<={number}"] = f"reroll {number} or less, once"
    elif word == "e":
        faces = f">={typed}" if typed and not sign else typed
        rewrites = {f"!{faces}": "explode again and again", f"xo{faces}": "explode once"}
    elif number is None:
        return
    elif sign in ("<", ">"):
        beyond, way = (number + 1, "more") if sign == ">" else (number - 1, "less")
        rewrites = {f"{word}{sign}={face}": f"{face} or {way}" for face in (number, beyond)}
        rewrites |= {} if word else modifier.as_test()
    elif word == "x" and not sign:
        rewrites = {f"*{number}": f"times {number}", f"x={number}": f"explode on {number}"}
    elif word == "f" and not sign and number != 1:
        rewrites = {f"f={number}": f"subtract each {number}", f"f<={number}": f"subtract {number} or less"}
    elif word in BLASTS and modifier.gap and sign:
        rewrites = {word + typed: "explode on those faces", f"{word}cs{typed}": "explode, then count those"}
    else:
        return
    reason = f"{quoted(modifier.place)} means different things in different dice rollers."
    raise modifier.place.refuse(reason, rewrites)


def _refuse_unclear_order(dice: Place, modifiers: Sequence[Modifier], steps: Sequence[Modifier]) -> None:
    """Some tools apply modifiers as typed, and others in an order of their own."""
    for first, second in pairwise(steps):
        if second.word in KEEPS or _kind(first) == _kind(second):
            continue

        def typed(chosen: Sequence[Modifier]) -> str:
            return "".join(str(each.place) for each in chosen)

        before = steps[: steps.index(second)]
        after = [each for each in modifiers if each is not second and each not in before]
        # A bare comparison would join an explosion that it came to follow.
        rest = "".join(("" if each.word else "cs") + str(each.place) for each in after)
        rewrites = {f"({dice}{typed(before)}){second.place}{rest}": f"{_verb(first)}, then {_verb(second)}"}
        if BLASTS.get(second.word) not in (Blast.COMPOUND, Blast.PENETRATE) or first.word in KEEPS:
            inner = f"{dice}{second.place}"
            inner = inner if before[0].word in KEEPS else f"({inner})"
            rewrites[f"{inner}{typed(before)}{rest}"] = f"{_verb(second)}, then {_verb(first)}"
        if BLASTS.get(first.word) in (Blast.COMPOUND, Blast.PENETRATE):
            del rewrites[next(iter(rewrites))]
        reason = f"Dice rollers differ on whether {quoted(first.place)} or {quoted(second.place)} is first."
        raise dice.to(modifiers[-1].place).refuse(reason, rewrites)


def _kind(modifier: Modifier) -> object:
    return BLASTS.get(modifier.word) or modifier.word.replace("ir", "rr")


def _verb(modifier: Modifier) -> str:
    if modifier.word in KEEPS:
        return "keep" if modifier.word[0] == "k" else "drop"
    return "reroll" if modifier.word in REROLLS else "explode"


def _keep(pool: Pool, modifier: Modifier) -> Pool:
    word, count = modifier.word, 1 if modifier.number is None else modifier.number
    if modifier.sign:
        rewrites = {f"{word}1{modifier.sign}{count}": f"{_verb(modifier)} one die, then count"}
        raise modifier.place.refuse(f"{quoted(word)} takes a number of dice, not a comparison.", rewrites)
    if word[0] == "d" and count > sizes(pool).high:
        rewrites = {f"+d{count}": "add another die"} if word == "d" else {}
        raise modifier.place.refuse(f"There are not {count:,} dice here to drop.", rewrites)
    keep = Keep(count, highest=word in ("k", "kh", "dh"), keeps=word[0] == "k")
    return replace(pool, steps=(*pool.steps, keep))


def _roll_on(pool: Pool, modifier: Modifier, widens: bool) -> Pool:
    """Add a reroll or an explosion. One that `widens` adds its faces to the last, as in `rr1rr2`."""
    if not isinstance(pool.source, Handful):
        raise modifier.place.refuse(f"A group cannot {_verb(modifier)}. Put this on the dice inside it.")
    die, steps = Band(pool.source.low, pool.source.high), list(pool.steps)
    faces = modifier.faces(usual=die.low if modifier.word in REROLLS else die.high)
    if not _overlap(faces.bands[0], die):
        raise _unreachable(modifier, die)
    if widens and not isinstance(last := steps.pop(), Keep):
        faces = Faces(last.faces.bands + faces.bands)
    if any(isinstance(step, Explode) and step.blast in (Blast.COMPOUND, Blast.PENETRATE) for step in steps):
        raise modifier.place.refuse(
            f"Compounded or penetrating dice no longer show their faces, so cannot {_verb(modifier)}."
        )
    once = modifier.word in ("ro", "xo")
    if not once and not spared(faces, die):
        raise modifier.place.refuse(
            f"That would never end: every face would {_verb(modifier)}. Leave a face out, or use ro or xo."
        )
    steps.append(Reroll(faces, once) if modifier.word in REROLLS else Explode(faces, BLASTS[modifier.word]))
    return replace(pool, steps=tuple(steps))


def _count(pool: Pool, modifier: Modifier) -> Pool:
    faces, shown = modifier.faces(), values(pool)
    # `3d6<=10` would count every die, and is surely meant as a test.
    if not _overlap(faces.bands[0], shown) or not (modifier.word or shown.has(modifier.number or 0)):
        raise _unreachable(modifier, shown)
    if modifier.word == "f":
        if not pool.counts:
            raise modifier.place.refuse("There is no count to subtract from. Give one, as in 5d10>=8f1.")
        return replace(pool, botches=Faces(pool.botches.bands + faces.bands))
    if pool.counts:
        raise modifier.place.refuse("These dice are already being counted.", modifier.as_test())
    return replace(pool, hits=faces)


def _overlap(one: Band, other: Band) -> bool:
    return one.low <= other.high and other.low <= one.high


def _unreachable(modifier: Modifier, shown: Band) -> InputError:
    reason = f"{quoted(modifier.place)} looks at each die, but these show only {shown.low} to {shown.high}."
    return modifier.place.refuse(reason, {} if modifier.word in (*REROLLS, "f") else modifier.as_test())
