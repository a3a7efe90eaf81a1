"""The little languages of a deck file: effects, scores and thresholds."""

import re
from collections import Counter
from enum import Enum
from typing import TypeVar

from tablewright.games.fashion.cards import AMOUNT, Clause, Condition, Stat, Stats, Verb
from tablewright.games.fashion.rounds import Bonus
from tablewright.kit import InputError, Number, quoted, unknown

E = TypeVar("E", bound=Enum)

DRAWS = Number(1, 20)
MOST_CLAUSES = 8
# What word processors make of the signs that people type.
SIGNS = str.maketrans({"−": "-", "–": "-", "—": "-", "≥": ">=", "×": "*"})


def parse_effect(text: str) -> tuple[Clause, ...]:
    """
    >>> [str(clause) for clause in parse_effect("Clear;  style+2 IF grime ≥ 3")]
    ['clear', 'style +2 if grime >= 3']
    """
    return tuple(_clause(action, condition) for action, condition in _clauses(text))


def parse_score(text: str) -> tuple[Stats, tuple[Bonus, ...]]:
    """A judge's points for each stat, and bonuses, from the likes of `style - 2 grime; +2 if repair >= 3`."""
    names = [stat.value for stat in Stat]
    weights: Counter[str] = Counter()
    bonuses = []
    for action, condition in _clauses(text):
        terms = _terms(action, names, "style - 2 * grime")
        if points := terms.pop("", 0):
            bonuses.append(Bonus(points, condition))
        if terms and condition:
            raise InputError("Only a number can have an 'if'. Write, say: style - grime; +2 if repair >= 3.")
        weights.update(terms)
    return Stats(*(weights[name] for name in names)), tuple(bonuses)


def parse_threshold(text: str) -> tuple[int, int]:
    """
    >>> parse_threshold("2N - 1")
    (2, -1)
    """
    terms = _terms(_plain(text), ["n"], "2N + 1")
    return terms["n"], terms[""]


def _plain(text: str) -> str:
    return " ".join(text.translate(SIGNS).casefold().split()).removesuffix(".")


def _clauses(text: str) -> list[tuple[str, Condition | None]]:
    parts = [part for each in text.split(";") if (part := _plain(each))]
    if len(parts) > MOST_CLAUSES:
        raise InputError(f"It has {len(parts)} clauses, and the limit is {MOST_CLAUSES}.")
    split = [re.split(r"\bif\b", part, maxsplit=1) for part in parts]
    return [(action.strip(), _condition(rest[0].strip()) if rest else None) for action, *rest in split]


def _clause(action: str, condition: Condition | None) -> Clause:
    word = re.split(r"[^a-z]", action, maxsplit=1)[0]
    verb, rest = _member(Verb, "effect", word or action), action.removeprefix(word).strip()
    if verb in (Verb.CLEAR, Verb.AGAIN):
        if rest:
            raise InputError(f"{quoted(rest)} cannot follow '{word}'. Put ';' between clauses.")
        return Clause(verb, 0, condition)
    if not rest:
        raise InputError(f"'{word}' needs a number, as in '{Clause(verb, 1)}'.")
    amount = re.sub(r"^([+-]) ", r"\1", rest)
    return Clause(verb, (DRAWS if verb is Verb.DRAW else AMOUNT).read(amount), condition)


def _condition(text: str) -> Condition:
    found = re.fullmatch(r"(\w+) ?>= ?(\S+)", text)
    if not found:
        raise InputError(f"{quoted(text)} is not a condition. Write one like 'if grime >= 2'.")
    return Condition(_member(Stat, "stat", found[1]), AMOUNT.read(found[2]))


def _member(members: type[E], what: str, word: str) -> E:
    known = [member.value for member in members]
    if word not in known:
        raise unknown(what, word, known)
    return members(word)


def _terms(text: str, names: list[str], example: str) -> Counter[str]:
    """How many of each name a sum holds. Its plain numbers are under the empty name."""
    terms: Counter[str] = Counter()
    for term in re.split(r"(?<=.)(?=[+-])", text):
        found = re.fullmatch(r"([+-]?) ?(?:([0-9]+)(?: ?[*x](?= ?[a-z]))?)? ?([a-z]*)", term.strip())
        if not found or not (found[2] or found[3]):
            raise InputError(f"{quoted(text)} is not a sum like '{example}'.")
        sign, number, name = found.groups()
        if name and name not in names:
            raise unknown("term", name, names)
        terms[name] += AMOUNT.read(sign + (number or "1"))
    return terms
