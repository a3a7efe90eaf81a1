"""Effects that the GM puts on characters. They lie beside the sheets, since the party can read those."""

import re
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from tablewright.kit import InputError, Line, Number, Tone, counted, joined, line, listed, quoted, unknown
from tablewright.kit.extension import Audience, Member, Records, rebased
from tablewright.kit.names import name_key
from tablewright.rooms.storage.memory import has_passed, once
from tablewright.rooms.transaction import Transaction

MOST_EACH = 10
LONGEST_NAME = 40
MODIFIER, NIGHTS = Number(-100, 100), Number(1, 999)
HIDDEN = "hidden"  # what a check calls the secret ones, added up
ENDS = "scene, tonight, a number of nights, or a date as 2027-03-14"


@dataclass(frozen=True)
class Term:
    """How long an effect lasts. With nothing set, until the GM lifts it."""

    scene: bool = False
    nights: int | None = None  # counting this one
    time: float | None = None  # seconds since 1970

    @classmethod
    def parse(cls, text: str) -> "Term":
        """A date is by this machine's clock, and lasts to its end."""
        words = " ".join(text.casefold().split())
        if words in ("scene", "tonight", "night"):
            return cls(scene=True) if words == "scene" else cls(nights=1)
        if nights := re.fullmatch(r"([0-9]{1,4})(?: ?(?:game )?nights?)?", words):
            return cls(nights=NIGHTS.read(nights[1]))
        try:
            whole_day = len(words) <= len("2027-03-14")
            day = date.fromisoformat(words) + timedelta(1) if whole_day else None
            end = datetime.fromisoformat(day.isoformat() if day else words.upper()).timestamp()
        except (ValueError, OverflowError, OSError):
            raise InputError(f"{quoted(text)} is not {ENDS}.") from None
        if end <= time.time():
            raise InputError(f"{quoted(text)} is past already.")
        return cls(time=end)

    def __str__(self) -> str:
        if self.time is not None:
            with suppress(ValueError, OverflowError, OSError):
                end = datetime.fromtimestamp(self.time).astimezone()
                at_midnight = (end.hour, end.minute) == (0, 0)
                return (
                    f"to the end of {end - timedelta(hours=1):%Y-%m-%d}"
                    if at_midnight
                    else f"until {end:%Y-%m-%d %H:%M %Z}"
                )
        if self.nights:
            return "for tonight" if self.nights == 1 else f"for {counted(self.nights, 'night')}"
        return "for this scene" * self.scene


@dataclass(frozen=True)
class Effect:
    name: str
    modifier: int = 0
    secret: bool = False  # from other players
    term: Term = Term()

    @classmethod
    def parse(cls, text: str) -> "Effect":
        """
        >>> Effect.parse("Blood bound").modifier, Effect.parse("wounded: -2").modifier
        (0, -2)
        """
        name, colon, number = text.rpartition(":")
        name = " ".join((name if colon else text).split())
        if not 0 < len(name) <= LONGEST_NAME or not name.isprintable() or "," in name:
            raise InputError(
                f"{quoted(name)} will not do as a name. Use 1 to {LONGEST_NAME} characters, and no comma."
            )
        if not colon and re.search(r"[ =][+−-][0-9]+$", name):
            raise InputError(f"Put a colon before the number in {quoted(name)}, as in wounded:-2.")
        return cls(name, MODIFIER.read(number) if colon else 0)

    @property
    def words(self) -> Line:
        number = (
            (Tone.BAD if self.modifier < 0 else Tone.GOOD)(f" {self.modifier:+}") if self.modifier else ""
        )
        facts = ", ".join(filter(None, [str(self.term), "secret" * self.secret]))
        return line(Tone.STRONG(self.name), number, Tone.FAINT(f" ({facts})") if facts else "")


@dataclass(frozen=True)
class Effects:
    owner: int
    each: tuple[Effect, ...]

    @property
    def by_name(self) -> dict[str, Effect]:
        return {name_key(it.name): it for it in self.each}


def _shown_to(kept: Effects, member: Member) -> Effects | None:
    seen = tuple(it for it in kept.each if not it.secret or member.is_gm or member.id == kept.owner)
    return Effects(kept.owner, seen) if seen else None


def _rebase(old: Effects | None, new: Effects | None, now: Effects) -> Effects | None:
    found = rebased(old.by_name if old else {}, new.by_name if new else {}, now.by_name)
    return None if found is None else Effects(now.owner, tuple(found.values()))


EFFECTS = Records("effects", Effects, shown_to=_shown_to, rebase=_rebase)


def of(tx: Transaction, member: int) -> list[Effect]:
    return _in_force(tx, tx.get(EFFECTS, member))


def _in_force(tx: Transaction, kept: Effects | None) -> list[Effect]:
    each = kept.each if kept else ()
    return [it for it in each if it.term.time is None or not has_passed(tx.sql, it.term.time)]


def modifiers(tx: Transaction, member: int) -> list[tuple[str, int]]:
    """For a check, which others may see."""
    numbered = [it for it in of(tx, member) if it.modifier]
    hidden = min(max(sum(it.modifier for it in numbered if it.secret), MODIFIER.low), MODIFIER.high)
    return [*((it.name, it.modifier) for it in numbered if not it.secret), *[(HIDDEN, hidden)] * bool(hidden)]


def seen(tx: Transaction) -> dict[str, list[Effect]]:
    """By player: all that the member may know of."""
    every = once(tx.sql, (EFFECTS.name, tx.room.id), lambda: list(tx.items(EFFECTS)))
    found = [(tx.people.get(id), _in_force(tx, _shown_to(kept, tx.member))) for id, kept in every]
    return {owner.name: each for owner, each in found if each and owner and not owner.removed}


def in_words(each: Iterable[Effect]) -> Line:
    return joined((it.words for it in each), ", ")


def give(tx: Transaction, owners: Sequence[Member], effect: Effect) -> None:
    """It takes the place of one of the same name."""
    for owner in owners:
        kept = [*(it for it in of(tx, owner.id) if name_key(it.name) != name_key(effect.name)), effect]
        if len(kept) > MOST_EACH:
            raise InputError(f"{owner.name} is at the limit of {MOST_EACH} effects. Lift one first.")
        tx.put(EFFECTS, owner.id, Effects(owner.id, tuple(kept)))
    _tell(tx, {effect: owners}, " gains ", " gain ")


def lift(tx: Transaction, owners: Sequence[Member], name: str) -> None:
    if not _change(tx, owners, lambda it: None if name_key(it.name) == name_key(name) else it):
        raise unknown("effect called", name, sorted({it.name for owner in owners for it in of(tx, owner.id)}))


def end_scene(tx: Transaction) -> None:
    _change(tx, list(tx.people.all().values()), lambda it: None if it.term.scene else it)


def end_night(tx: Transaction) -> None:
    def aged(it: Effect) -> Effect | None:
        if it.term.scene or it.term.nights == 1:
            return None
        return replace(it, term=Term(nights=it.term.nights - 1)) if it.term.nights else it

    _change(tx, list(tx.people.all().values()), aged)


def _change(tx: Transaction, owners: Sequence[Member], change: Callable[[Effect], Effect | None]) -> bool:
    """Whether any effect ended."""
    ended: dict[Effect, list[Member]] = {}
    for owner in owners:
        after = tuple(filter(None, map(change, before := of(tx, owner.id))))
        if after != tuple(before):
            tx.put(EFFECTS, owner.id, Effects(owner.id, after) if after else None)
        for gone in (it for it in before if change(it) is None):
            ended.setdefault(replace(gone, term=Term()), []).append(owner)
    _tell(tx, ended, " no longer has ", " no longer have ")
    return bool(ended)


def _tell(tx: Transaction, changes: Mapping[Effect, Sequence[Member]], one: str, many: str) -> None:
    for effect, owners in changes.items():
        for told in [[each] for each in owners] if effect.secret else [list(owners)]:
            words = line(
                listed((Tone.NAME(each.name) for each in told), 30),
                many if told[1:] else one,
                effect.words,
                ".",
            )
            event = {
                "players": [each.name for each in told],
                "effect": effect.name,
                "modifier": effect.modifier,
            }
            tx.log("effect", words, event, *((Audience.GM, told[0].id) if effect.secret else ()))
