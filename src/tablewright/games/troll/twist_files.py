"""Reads files of fate events and of reactions, which share one form."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from tablewright.games.troll.toml_files import at, entry, field, read_toml, several
from tablewright.games.troll.twists import CERTAIN, ROWS, TAKES, Does, Effect, Trigger, Twist, When
from tablewright.kit import InputError, Number, Upload, quoted, unknown

Word = TypeVar("Word", When, Does)

MOST_TWISTS = 50
MOST_ALTERNATIVES = 10
KEYS = ("name", "trigger", "chance", "effect", "limit", "line")


def read_reactions(upload: Upload) -> tuple[Twist, ...]:
    with at(quoted(upload.name)):
        return _read_twists(upload, "reaction", [when for when in When if when not in ROWS])


def read_fate_events(upload: Upload) -> tuple[Twist, ...]:
    with at(quoted(upload.name)):
        twists = _read_twists(upload, "event", ROWS)
        for row in ROWS:
            if sum(twist.chance for twist in twists if Trigger(row) in twist.triggers) > CERTAIN:
                raise InputError(f"The chances of the {row} events add up to over 100%. Lower some of them.")
        return twists


def _read_twists(upload: Upload, kind: str, whens: Sequence[When]) -> tuple[Twist, ...]:
    twists: dict[str, Twist] = {}
    for place, given in enumerate(several(read_toml(upload, [kind]).get(kind, []), MOST_TWISTS), 1):
        with at(f"{kind} {place}"):
            twist = _read_twist(entry(given, KEYS), whens)
            if twists.setdefault(twist.name, twist) is not twist:
                raise InputError(f"Another is already called {quoted(twist.name)}. Rename one of them.")
    return tuple(twists.values())


def _read_twist(given: Mapping[str, Any], whens: Sequence[When]) -> Twist:
    triggers = [Trigger(when, number) for when, number, _ in _alternatives(given, "trigger", whens)]
    effects = [Effect(*parts) for parts in _alternatives(given, "effect", list(Does))]
    with at("chance"):
        chance = _read_chance(given.get("chance", "100%"))
    with at("limit"):
        limit = Number(1, 1000).read(given["limit"]) if "limit" in given else 0
    name, line = field(given, "name", 60), field(given, "line", 500)
    return Twist(name, tuple(triggers), chance, tuple(effects), limit, line)


def _alternatives(given: Mapping[str, Any], key: str, known: Sequence[Word]) -> list[tuple[Word, int, int]]:
    """Each part of `a 1 or b 2d4`, as its word, its number and the sides of its dice."""
    parts = field(given, key, 300).casefold().replace("_", "-").split(" or ")
    found = []
    for part in several(parts, MOST_ALTERNATIVES):
        spelled, _, rest = part.partition(" ")
        word = next((each for each in known if each == spelled), None)
        if word is None:
            raise unknown(key, spelled, map(str, known))
        pattern, wanted = TAKES[word].value
        if not (match := re.fullmatch(pattern, rest)) or match[1] == "0":
            raise InputError(f"The {key} {word} takes {wanted}, but it is written {quoted(part)}.")
        found.append((word, int(match[1] or bool(match[2])), int(match[2] or 0)))
    return found


def _read_chance(given: object) -> int:
    match = re.fullmatch(r"([0-9]{1,3}) *(?:%|(?:in|/) *([1-9][0-9]{0,2}))", str(given).strip())
    if match and int(match[1]) <= (out_of := int(match[2] or 100)) and CERTAIN % out_of == 0:
        return CERTAIN // out_of * int(match[1])
    raise InputError(
        f'{quoted(given)} is not a chance. Give a whole percentage like "25%", or odds like "1 in 3" '
        "(out of 20, or any number up to 16)."
    )
