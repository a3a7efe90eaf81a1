"""The table of one live step. It logs every draw and answer, so that the step can be run again."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from tablewright.engine.bot_table import MOST_DRAWS, Endless, consult, offered
from tablewright.engine.copies import snapshot
from tablewright.engine.live.sources import Draws
from tablewright.kit import EVERYONE, Dice, Event, InputError, Question, RulesError, Table

T = TypeVar("T")


@dataclass(frozen=True)
class Told:
    event: Event
    audience: int  # a seat, EVERYONE or GM

    def reaches(self, seat: int) -> bool:
        return self.audience in (EVERYONE, seat)


class Paused(BaseException):
    """Unwinds the rules when people have yet to answer."""

    def __init__(self, questions: Sequence[Question[Any]], sealed: bool) -> None:
        self.questions, self.sealed = questions, sealed


@dataclass
class StepTable(Table):
    log: list[tuple[int, int]]  # for each draw or answer: how many were possible, and which it was
    dice: Dice
    bot_dice: Dice
    bots: Mapping[int, object]
    draws: Draws | None
    answers: Mapping[int, int] | None  # people's answers to the question that the log ends at, by seat

    told: list[Told] = field(default_factory=list)
    rolled: list[tuple[int, int]] = field(default_factory=list)  # new dice: sides, face
    reveals: int = 0
    _seen: list[Any] = field(default_factory=list)
    _replayed: int = 0

    @property
    def caught_up(self) -> bool:
        """Whether all that was logged has been replayed."""
        return self._replayed == len(self.log)

    def below(self, count: int) -> int:
        return self._chance(count, lambda: self.dice.below(count))

    def roll(self, sides: int) -> int:
        def fresh() -> int:
            if self.draws:
                return self.draws.face(sides) - 1
            self.rolled.append((sides, self.dice.roll(sides)))
            return self.rolled[-1][1] - 1

        face = self._chance(sides, fresh) + 1
        self._seen.append(face)
        return face

    def cut(self, pile: Sequence[T]) -> int:
        draws = self.draws if pile else None
        position = self._chance(len(pile), lambda: draws.position(pile) if draws else self.dice.cut(pile))
        self._seen.append(pile[position])
        return position

    def heard(self) -> bool:
        return True

    def shown(self, count: int) -> tuple[Any, ...]:
        return tuple(self._seen[-count:]) if count > 0 else ()

    def say(self, event: Event) -> None:
        self.tell(EVERYONE, event)

    def tell(self, seat: int, event: Event) -> None:
        self.told.append(Told(snapshot(event), seat))

    def ask(self, question: Question[T]) -> T:
        return self._put([question], sealed=False)[0]

    def ask_all(self, questions: Sequence[Question[T]]) -> list[T]:
        return self._put(questions, sealed=True) if questions else []

    def _put(self, questions: Sequence[Question[T]], sealed: bool) -> list[T]:
        if self.caught_up:
            self.log += self._collect(questions, sealed)
            self.reveals += sealed or questions[0].seat in self.bots  # a bot's move may show its hand
        return [question.options[self._replay(len(question.options))] for question in questions]

    def _collect(self, questions: Sequence[Question[T]], sealed: bool) -> list[tuple[int, int]]:
        if len({question.seat for question in questions}) < len(questions):
            raise RulesError("ask_all takes one question a seat.")
        answers = self.answers or {}
        people = [question for question in questions if question.seat not in self.bots]
        if any(question.seat not in answers for question in people):
            raise Paused([snapshot(question) for question in people], sealed)
        self.answers = None
        return [(len(q.options), answers[q.seat] if q.seat in answers else self._bot(q)) for q in questions]

    def _bot(self, question: Question[T]) -> int:
        answer = consult(self.bots[question.seat], question, self.bot_dice)
        return question.options.index(offered(question, answer))

    def _chance(self, count: int, fresh: Callable[[], int]) -> int:
        if self.caught_up:
            self.log.append((count, fresh()))
            self.reveals += 1
        return self._replay(count)

    def _replay(self, count: int) -> int:
        if self._replayed > MOST_DRAWS:
            raise Endless
        logged, result = self.log[self._replayed] if self._replayed < len(self.log) else (0, 0)
        if logged != count or not 0 <= result < count:
            raise InputError(
                "The saved game does not fit these rules: its draws and answers were for others."
            )
        self._replayed += 1
        return result
