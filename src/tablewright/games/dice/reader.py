"""Turns a parse tree into what it means, or refuses it."""

from dataclasses import dataclass, replace
from typing import Any

from tablewright.games.dice.bounds import bounds, joined, values
from tablewright.games.dice.grammar import Place, printable, syntax
from tablewright.games.dice.limits import LARGEST, MOST_DICE, MOST_ROLLS, MOST_SIDES
from tablewright.games.dice.modifiers import Modifier, compared, modify
from tablewright.games.dice.tree import (
    Arithmetic,
    Band,
    Check,
    Constant,
    Expression,
    Group,
    Handful,
    Labelled,
    Operator,
    Pool,
    Roll,
    Term,
    pools,
)
from tablewright.games.dice.words import reading
from tablewright.kit import InputError, quoted

Node = Any  # one of Lark's trees or tokens


def parse(text: str) -> Expression:
    """What `text` means. Raises `InputError`, with any rewrites, unless that is beyond doubt.

    >>> parse("4D6 d1 # Strength").rolls[0].reading
    'the sum of 4 six-sided dice, dropping the lowest'
    """
    text = printable(text)
    reader = _Reader(text)
    *nodes, comment = syntax(text).children
    rolls = tuple(map(reader.roll, nodes))
    if sum(roll.times for roll in rolls) > MOST_ROLLS:
        raise InputError(f"That is past the limit of {MOST_ROLLS} rolls at once.")
    if sum(roll.times * _fewest_dice(roll) for roll in rolls) > MOST_DICE:
        raise InputError(f"That is past the limit of {MOST_DICE:,} dice at once.")
    return Expression(text, rolls, str(reader.place(comment))[1:].strip() if comment else "")


def _fewest_dice(roll: Roll) -> int:
    return sum(bounds(pool.source.count).low for pool in pools(roll) if isinstance(pool.source, Handful))


@dataclass(frozen=True)
class _Reader:
    """Has a method for each rule of the grammar."""

    text: str

    def place(self, node: Node) -> Place:
        at: Node = getattr(node, "meta", node)
        return Place(self.text, at.start_pos, at.end_pos)

    def read(self, node: Node) -> Term:
        term: Term = getattr(self, node.data)(node, *node.children)
        self.limit(node, bounds(term))
        return term

    def limit(self, node: Node, reach: Band) -> None:
        if max(-reach.low, reach.high) > LARGEST:
            raise self.place(node).refuse(f"That could pass the limit of {LARGEST:,} for a number.")

    def roll(self, node: Node) -> Roll:
        repeat, total, versus, sign, target = node.children
        check = None if versus else self.closing_test(total)
        term = self.read(total)
        if versus:
            check = Check(self.read(target), compared(sign or ">=", 0))
        text = str(self.place(total).to(self.place(node)))
        return Roll(text, reading(term, check), term, check, self.times(repeat, term) if repeat else 1)

    def times(self, repeat: Node, term: Term) -> int:
        place, times = self.place(repeat), int(repeat.rstrip(" x"))
        if " x" in repeat or not any(pools(term)):
            rewrites = {f"{times}x": "roll it that many times"} if any(pools(term)) else {}
            raise place.refuse("That could repeat or multiply.", rewrites | {f"{times}*": "multiply"})
        if times == 0:
            raise place.refuse(f"A roll can be made 1 to {MOST_ROLLS} times.")
        return times

    def closing_test(self, total: Node) -> Check | None:
        """Takes a comparison off the end of `total`, if it tests the sum rather than counting dice."""
        last = total
        while last.data != "term":
            last = last.children[-1]
        if len(last.children) == 1 or last.children[-1].type != "MODIFIER":
            return None
        closing = Modifier.at(self.place(last.children[-1]))
        if closing.word or closing.number is None:
            return None
        token = last.children.pop()
        if self.counts_dice(closing, total, last):
            last.children.append(token)
            return None
        return Check(Constant(closing.number), compared(closing.sign, 0))

    def counts_dice(self, closing: Modifier, total: Node, last: Node) -> bool:
        if any(each.type == "MODIFIER" and each.startswith("f") for each in last.children[1:]):
            return True
        pool = self.read(last)
        if not isinstance(pool, Pool) or (pool.counts and len(last.children) == 1):
            return False
        if last is total:
            return True
        if pool.counts or not values(pool).has(closing.number or 0):
            return False
        if any(each.counts for each in pools(self.read(total))):
            return True
        rewrites = closing.as_test() | {f" cs{closing.place}": "count the last dice"}
        raise closing.place.refuse("That could test the total, or count the last dice.", rewrites)

    def arithmetic(self, node: Node, *_: Node) -> Term:
        """A whole chain, such as `a + b - c`, with its bounds carried along rather than found afresh."""
        links = [node]
        while (first := links[-1].children[0]).data == "arithmetic":
            links.append(first)
        reach = bounds(term := self.read(first))
        for link in reversed(links):
            operator, right = link.children[1:]
            term = Arithmetic(term, Operator(str(operator)), self.read(right))
            if term.operator == Operator.OVER and bounds(term.right) == Band(0, 0):
                raise self.place(right).refuse("Nothing can be divided by zero.")
            self.limit(link, reach := joined(term, reach))
        return term

    def sign(self, node: Node, sign: Node, signed: Node) -> Term:
        term = self.read(signed)
        if sign == "+":
            return term
        if isinstance(term, Constant):
            return Constant(-term.value)
        return Arithmetic(Constant(0), Operator.MINUS, term)

    def number(self, node: Node, digits: Node) -> Term:
        return Constant(int(digits))

    def brackets(self, node: Node, inside: Node) -> Term:
        return self.read(inside)

    def group(self, node: Node, *members: Node) -> Term:
        return Pool(str(self.place(node)), Group(tuple(map(self.read, members))))

    def term(self, node: Node, atom: Node, *suffixes: Node) -> Term:
        term = self.read(atom)
        labels = [str(self.place(each))[1:-1].strip() for each in suffixes if each.type == "LABEL"]
        modifiers = [Modifier.at(self.place(each)) for each in suffixes if each.type == "MODIFIER"]
        if not isinstance(term, Pool):
            if modifiers:
                raise _needs_dice(modifiers[0])
            return Labelled(term, ", ".join(labels)) if any(labels) else term
        if modifiers:
            if isinstance(term.source, Group) and len(term.source.members) == 1:
                raise self.place(atom).refuse(
                    "A group of one could mean its dice or its total. Put modifiers straight after the dice, "
                    "and test a total with vs."
                )
            term = modify(term, self.place(atom), modifiers)
            term = replace(term, text=str(self.place(atom).to(modifiers[-1].place)))
        return replace(term, label=", ".join(filter(None, [term.label, *labels])))

    def dice(self, node: Node, how_many: Node, die: Node) -> Term:
        place = self.place(node)
        count = self.read(how_many) if how_many else Constant(1)
        if how_many and how_many.data == "number" and self.text[self.place(how_many).end] == " ":
            number, rest = str(place).split(maxsplit=1)
            rewrites = {number + rest: "one roll of that many dice"}
            if self.text[: place.start].rstrip()[-1:] in ("", ";"):
                rewrites[f"{number}x {rest}"] = "that many separate rolls"
            raise place.refuse("A space between a number and its dice is unclear.", rewrites)
        if die == "d1" and isinstance(count, Pool):
            rewrites = {"dl1": "drop the lowest", "d(1)": "roll that many one-sided dice"}
            raise self.place(die).refuse("After dice in brackets, 'd1' could be a drop or a die.", rewrites)
        if die in ("d66", "d666"):
            raise _digit_dice(place, str(self.place(how_many)) if how_many else "", die[1:])
        low, high = (-1, 1) if die == "df" else (1, self.sides(die))
        if bounds(count).low < 0:
            raise self.place(how_many).refuse(
                "That could be fewer than no dice. To stop at none, write {COUNT,0}kh1 inside the brackets."
            )
        if bounds(count).low > MOST_DICE:
            raise self.place(how_many).refuse(f"That is past the limit of {MOST_DICE:,} dice at once.")
        return Pool(str(place), Handful(count, low, high))

    def sides(self, die: Node) -> int:
        place = self.place(die)
        if isinstance(die, str):
            sides = 100 if die == "d%" else int(die[1:])
        elif any(pools(term := self.read(die))):
            raise place.refuse("A die's sides cannot be rolled. Roll them first, then use the number.")
        else:
            sides = bounds(term).low
        if not 1 <= sides <= MOST_SIDES:
            raise place.refuse(f"A die has from 1 side to the limit of {MOST_SIDES:,}.")
        return sides


def _needs_dice(modifier: Modifier) -> InputError:
    if not modifier.word:
        return modifier.place.refuse("A test comes last, outside any brackets. For a longer target, use vs.")
    times = {f"*{modifier.number}": "multiply"} if modifier.word == "x" and modifier.number else {}
    return modifier.place.refuse(f"{quoted(modifier.place)} must come straight after dice.", times)


def _digit_dice(place: Place, count: str, sides: str) -> InputError:
    digits = "(d6*10+d6)" if sides == "66" else "(d6*100+d6*10+d6)"
    rewrites = {digits: "a six-sided die for each digit"} if count in ("", "1") else {}
    rewrites[f"{count}d({sides})"] = f"{sides} sides"
    return place.refuse(f"'d{sides}' may mean {digits} or a die of {sides} sides.", rewrites)
