"""One game in progress."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar, get_type_hints

from tablewright.engine.bot_table import MOST_STEPS, Endless, consult, offered
from tablewright.engine.codec import decode, encode
from tablewright.engine.copies import duplicate, snapshot
from tablewright.engine.live.sources import Draws, SystemDice
from tablewright.engine.live.table import Paused, StepTable, Told
from tablewright.engine.stream import SEEDS, Stream
from tablewright.kit import Dice, Game, InputError, Question, RulesError, Table, quoted
from tablewright.kit.measures import read_outcome

State = TypeVar("State")
FORMAT = 1


@dataclass
class _Place(Generic[State]):
    """All that it takes to carry on: the state as this step began, and what the step has met so far."""

    start: State
    log: list[tuple[int, int]] = field(default_factory=list)
    told: int = 0  # how many of this step's events are out
    answers: dict[int, int] = field(default_factory=dict)  # sealed, by seat: a position in the options
    dice: Stream | None = None  # None without a seed
    bot_dice: Stream | None = None
    reveals: int = 0
    ended: bool = False  # whether the epilogue has been played


class Live(Generic[State]):
    """A game that runs until it is over or needs a person. Seats that have no bot belong to people.

    A step that needs an answer is unwound, and later run again from its start with its logged draws.
    A call that raises leaves the game as it was.
    """

    state: State
    questions: dict[int, Question[Any]]  # what each person is being asked, by seat
    sealed: bool  # whether these are `ask_all` questions, whose answers can change until `close`

    def __init__(
        self, game: Game[Any, State], place: _Place[State], bots: Mapping[int, object], draws: Draws | None
    ) -> None:
        self.game, self.bots, self._draws = game, dict(bots), draws
        self.events: list[Told] = []  # since this object was made
        self.rolled: list[tuple[int, int]] = []  # likewise, each die that it rolled: sides, face
        self._run(place)

    @classmethod
    def start(
        cls,
        game: Game[Any, State],
        settings: object,
        bots: Mapping[int, object] | None = None,
        *,
        seed: int | None = None,
        draws: Sequence[object] | None = None,
        vacant: bool = False,
    ) -> "Live[State]":
        """With a seed, this is the first game of the simulation with that seed.

        With `vacant`, a game that people can join seats only those whom its settings name. While it has
        nobody it waits, with no questions: `join` each person as they first choose, then `answer` for them.
        """
        place = _Place((game.vacant if vacant and game.vacant else game.setup)(settings))
        if seed is not None:
            place.dice, place.bot_dice = Stream(), Stream()
            place.dice.start(SEEDS.read(seed), 0)
            place.bot_dice.start(SEEDS.read(seed), 1)
        return cls(game, place, bots or {}, None if draws is None else Draws(draws))

    @classmethod
    def restore(
        cls, game: Game[Any, State], saved: Mapping[str, Any], bots: Mapping[int, object] | None = None
    ) -> "Live[State]":
        if saved.get("format") != FORMAT:
            raise InputError(
                f"This game was saved in format {quoted(saved.get('format'))}. Upgrade Tablewright."
            )
        return cls(game, decode(saved, _place_hint(game)), bots or {}, None)

    def save(self) -> dict[str, Any]:
        """JSON data for `restore`. It holds every secret, so it is for no player's eyes."""
        return {"format": FORMAT, **encode(self._place, _place_hint(self.game))}

    def fork(
        self, *, bots: Mapping[int, object] | None = None, draws: Sequence[object] | None = None
    ) -> "Live[State]":
        """A game that goes on from here and leaves this one as it is. `bots` take more seats at once."""
        twin = copy(self)
        twin._place, twin._draws = self._fork(self._place), None if draws is None else Draws(draws)
        twin.events, twin.rolled, twin.bots = [], [], {**self.bots, **(bots or {})}
        if bots:
            twin._run(twin._place)
        return twin

    @property
    def unused_draws(self) -> list[str] | None:
        """What is left of `draws`, which `save` does not hold. None if the game rolls for itself."""
        return self._draws.words[self._draws.used :] if self._draws else None

    @property
    def over(self) -> bool:
        return not self.questions and not self._is_vacant(self.state)

    @property
    def measures(self) -> dict[str, int]:
        """The result, once the game is over."""
        found = read_outcome(self.game.outcome(self.state)) if self.over else []
        return {measure.name: value for measure, value in found}

    @property
    def waiting(self) -> list[int]:
        """The seats that have yet to answer."""
        return [seat for seat in self.questions if seat not in self._place.answers]

    @property
    def reveals(self) -> int:
        """Grows whenever something random or sealed comes out. Until it does, a choice can be undone."""
        return self._place.reveals

    def view(self, seat: int) -> Any:
        """What a seat, `EVERYONE` or the `GM` may know."""
        return snapshot(self.game.view(self.state, seat)) if self.game.view else None

    def chosen(self, seat: int) -> Any:
        """A seat's sealed answer, or None."""
        position = self._place.answers.get(seat)
        return None if position is None else self.questions[seat].options[position]

    def hint(self, seat: int) -> Any:
        """The option that the game's adviser would take. It sees only the question, and has its own dice."""
        if not self.game.adviser:
            raise InputError(f"{self.game.name} gives no hints.")
        question, dice = self._question(seat), Stream()
        dice.start(0, 0)
        return offered(question, consult(self.game.bots[self.game.adviser], question, dice))

    def answer(self, seat: int, option: object) -> None:
        """Take a person's answer. A sealed one is only kept, until `close`."""
        options = self._question(seat).options
        if option not in options:
            raise InputError(f"{quoted(option)} is not on offer.")
        if self.sealed:
            self._place.answers[seat] = options.index(option)
        else:
            self._run(self._place, {seat: options.index(option)})

    def close(self) -> None:
        """Call time on the open questions. A seat that has not answered is a no-show."""
        if not self.questions:
            raise InputError("The game is over." if self.over else "Nobody has joined yet.")
        place = self._fork(self._place)
        answers = dict(place.answers)
        for seat in self.waiting:
            question = self.questions[seat]
            option = question.no_show
            if option is None:
                stand_in = next(iter(self.game.bots.values()))
                option = offered(question, consult(stand_in, question, place.bot_dice or SystemDice()))
            answers[seat] = question.options.index(option)
        self._run(place, answers)

    def join(self, count: int = 1) -> list[int]:
        """Seat newcomers, who are asked the open sealed question too."""
        join, seats = self.game.join, []
        if join is None:
            raise InputError(f"Nobody can join {self.game.name} once it has begun.")
        self.amend(lambda state: seats.extend([join(state) for _ in range(count)]))
        return seats

    def amend(self, ruling: Callable[[State], object]) -> None:
        """Change the state between steps. Sealed answers that are still on offer are kept."""
        if self.over or self._place.log:
            raise InputError("The game is over." if self.over else "Wait until this turn is over.")
        kept = {seat: self.chosen(seat) for seat in self._place.answers}
        asked = {type(question) for question in self.questions.values()}
        start = duplicate(self._place.start)
        ruling(start)
        self._run(replace(self._place, start=start, answers={}))
        for seat, option in kept.items():
            question = self.questions.get(seat)
            if question and self.sealed and type(question) in asked and option in question.options:
                self.answer(seat, option)

    def _question(self, seat: int) -> Question[Any]:
        if seat not in self.questions:
            raise InputError(
                "The game is over." if self.over else "That seat has nothing to answer just now."
            )
        return self.questions[seat]

    def _is_vacant(self, state: State) -> bool:
        return self.game.vacant is not None and self.game.seats(state) == 0

    def _next_step(self, place: _Place[State]) -> Callable[[State, Table], None] | None:
        if place.ended or self._is_vacant(place.start):
            return None
        return self.game.epilogue if self.game.over(place.start) else self.game.step

    def _fork(self, place: _Place[State]) -> _Place[State]:
        dice, bot_dice = duplicate((place.dice, place.bot_dice))
        return replace(place, log=list(place.log), answers=dict(place.answers), dice=dice, bot_dice=bot_dice)

    def _run(self, place: _Place[State], answers: Mapping[int, int] | None = None) -> None:
        place, events, rolled = self._fork(place), [], []
        dice: list[Dice] = [stream or SystemDice() for stream in (place.dice, place.bot_dice)]
        state, pause = place.start, Paused((), sealed=False)
        for _ in range(MOST_STEPS):
            if pause.questions or not (step := self._next_step(place)):
                break
            state, logged = duplicate(place.start), len(place.log)
            table = StepTable(place.log, dice[0], dice[1], self.bots, self._draws, answers)
            try:
                step(state, table)
            except Paused as paused:
                pause = paused.with_traceback(None)  # which would hold this frame, and its states, in a cycle
            events += table.told[place.told :]
            rolled += table.rolled
            place.reveals += table.reveals
            if len(place.log) > logged:
                place.answers = {}
            if pause.questions:
                place.told = len(table.told)
            else:
                place.start, place.log, place.told, answers = state, [], 0, None
                place.ended = step is self.game.epilogue
        else:
            raise Endless
        questions = {question.seat: question for question in pause.questions}
        if self._draws and not questions:
            self._draws.finish()
        place.answers = {
            seat: position
            for seat, position in place.answers.items()
            if seat in questions and 0 <= position < len(questions[seat].options)
        }
        self._place, self.state, self.questions, self.sealed = place, state, questions, pause.sealed
        self.events += events
        self.rolled += rolled


def _place_hint(game: Game[Any, Any]) -> Any:
    hints = get_type_hints(game.setup)
    state = game.setup if isinstance(game.setup, type) else hints.get("return")
    if state is None:
        raise RulesError(f"To be saved, {game.name}'s setup function must be annotated with what it returns.")
    place: Any = _Place
    return place[state]
