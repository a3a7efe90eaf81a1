"""The table: the only way that rules reach the world."""

from collections.abc import Callable, Hashable, Sequence
from functools import wraps
from typing import Any, TypeVar, cast

from tablewright.kit.dice import Dice
from tablewright.kit.questions import Question

T = TypeVar("T")
Rule = TypeVar("Rule", bound=Callable[..., Hashable])

# Seats count from 0. These two stand for the audiences that have none.
EVERYONE = -1
GM = -2


class Event:
    """Something that happened. Subclass it with a frozen dataclass."""


class Table(Dice):
    """Chance, questions and announcements."""

    def ask(self, question: Question[T]) -> T:
        """The answer of the question's seat: one of its options."""
        raise NotImplementedError

    def ask_all(self, questions: Sequence[Question[T]]) -> list[T]:
        """Sealed answers, one question a seat: nobody learns another's before all are in."""
        return [self.ask(question) for question in questions]

    def say(self, event: Event) -> None:
        """Announce `event` to everyone."""

    def tell(self, seat: int, event: Event) -> None:
        """Announce `event` to one seat, or to the `GM`."""

    def heard(self) -> bool:
        """Whether announcements reach anyone. It guards those that would read a tally, and nothing else."""
        return False

    def shown(self, count: int) -> tuple[Any, ...]:
        """The last `count` faces rolled or cards drawn. For events only: just live play keeps them."""
        return ()

    def merge(self, rule: Callable[..., T], facts: tuple[Hashable, ...]) -> T:
        """Run a `merged` rule."""
        return rule(self, *facts)


def merged(rule: Rule) -> Rule:
    """Make a wide verb of your own from `rule(table, *facts)`.

    Exact odds solve it once for each set of facts, and then branch only on what it returns. So its facts
    and result must be immutable, and it must change nothing.
    """

    @wraps(rule)
    def wide(table: Table, *facts: Hashable) -> Hashable:
        return table.merge(rule, facts)

    vars(wide)["merges"] = rule
    return cast(Rule, wide)
