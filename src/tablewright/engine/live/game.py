"""One game in progress."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from functools import partial
from typing import Any, Generic, TypeVar

from tablewright.engine.bot_table import consult, offered, position_of
from tablewright.engine.codec import encode
from tablewright.engine.copies import duplicate, own_copy, snapshot
from tablewright.engine.digests import spelling
from tablewright.engine.live import edits, saves
from tablewright.engine.live.advice import Advice
from tablewright.engine.live.history import Amended, By, Change, History, Joined, Step
from tablewright.engine.live.memory import Bots
from tablewright.engine.live.saves import Place
from tablewright.engine.live.sources import Draws, SystemDice
from tablewright.engine.live.table import Paused, StepTable, Told
from tablewright.engine.live.thinking import decide, get_ready, taken_by
from tablewright.engine.payoff import payoff_of
from tablewright.engine.pitfalls import vet
from tablewright.engine.rehearsal import only_reading, opening, public_opening, unchanged_outside
from tablewright.engine.runaway import Watch
from tablewright.engine.stream import SEEDS, Stream, fresh_seed
from tablewright.engine.thinkers import STRENGTHS, Search, guide_of
from tablewright.kit import Dice, Game, InputError, Question, Table, quoted
from tablewright.kit.measures import read_outcome
from tablewright.kit.settings import secret_values

State = TypeVar("State")


class Live(Generic[State]):
    """A game that runs until it is over or needs a person. Seats that have no bot belong to people.

    A step that needs an answer is unwound, and later run again from its start with its logged draws.
    A call that raises leaves the game as it was, and so does one whose rules loop and are stopped.
    """

    state: State
    questions: dict[int, Question[Any]]  # what each person is being asked, by seat
    sealed: bool  # whether these are `ask_all` questions, whose answers can change until `close`
    edited = False  # whether it was restored under an edited file of rules, which played the same so far

    def __init__(
        self, game: Game[Any, State], place: Place[State], bots: Mapping[int, object], draws: Draws | None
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
        state = opening(game, settings, game.vacant if vacant else None)
        place = Place(state, past=[Amended(state)], seed=fresh_seed() if seed is None else SEEDS.read(seed))
        if secret_values(settings):
            public = public_opening(game, settings, game.vacant if vacant else None)
            place.public = None if spelling(public) == spelling(state) else public
        if seed is not None:
            place.dice, place.bot_dice = Stream(), Stream()
            place.dice.start(SEEDS.read(seed), 0)
            place.bot_dice.start(SEEDS.read(seed), 1)
        get_ready(game, place, bots or {})
        return cls(game, place, bots or {}, None if draws is None else Draws(draws))

    @classmethod
    def restore(
        cls,
        game: Game[Any, State],
        saved: Mapping[str, Any],
        bots: Mapping[int, object] | None = None,
        *,
        accept: bool = False,
    ) -> "Live[State]":
        """Raises `RulesChanged` if edited rules would not bring the game back as people saw it.

        With `accept` it goes on under them, with no history: finished steps stand, and the open one is told
        again, with its draws and answers if they still fit.
        """
        vet(game)
        with Watch(game.step):
            place = saves.read(game, saved, bots or {}, accept)
        live = cls(game, place, bots or {}, None)
        live.edited = not accept and (edition := edits.edition(game)) != saved.get("edition", edition)
        return live

    def save(self, since: int = 0) -> dict[str, Any]:
        """JSON data for `restore`. It holds every secret, so it is for no player's eyes.

        Its "history" is a list that only grows, or None. Whoever keeps that apart can ask for just the items
        `since` an earlier `recorded`, and put the list together again for `restore`.
        """
        with Watch(self.game.setup):
            saved = saves.write(self.game, self._place, self.bots, since)
            if edition := edits.edition(self.game):
                seen = {"seats": list(self.questions), "digest": edits.digest(self._told, self.questions)}
                state = encode(self.state, saves.state_hint(self.game))
                saved["edition"] = edition
                saved["seen"] = seen if state == saved["start"] else {**seen, "state": state}
        return saved

    def history(self) -> History[State] | None:
        """All that has happened. None if the game was saved in format 1, or has gone on under other rules."""
        return self._place.history(self.game)

    @property
    def recorded(self) -> int:
        """The length of the whole "history" in `save`."""
        return len(self._place.saved_past) + len(self._place.past or ())

    def fork(
        self, *, bots: Mapping[int, object] | None = None, draws: Sequence[object] | None = None
    ) -> "Live[State]":
        """A game that goes on from here and leaves this one as it is. `bots` take more seats at once."""
        twin = copy(self)
        twin._place, twin._draws = self._place.fork(), None if draws is None else Draws(draws)
        twin.events, twin.rolled, twin.bots = [], [], dict(self.bots)
        if bots:
            twin.seat(bots)
        return twin

    def seat(self, bots: Mapping[int, object]) -> None:
        """Give these seats to bots, which answer whatever is open."""
        get_ready(self.game, self._place, bots)
        before, self.bots = self.bots, {**self.bots, **bots}
        try:
            self._run(self._place)
        except BaseException:
            self.bots = before
            raise

    @property
    def unused_draws(self) -> list[str] | None:
        """What is left of `draws`, which `save` does not hold. None if the game rolls for itself."""
        return self._draws.words[self._draws.used :] if self._draws else None

    @property
    def over(self) -> bool:
        return not self.questions and not self._vacant

    @property
    def measures(self) -> dict[str, int]:
        """The result, once the game is over."""
        if not self.over:
            return {}
        with Watch(self.game.outcome):
            outcome = only_reading(self.game.outcome, self.state)
            return {measure.name: value for measure, value in read_outcome(outcome)}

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
        with Watch(self.game.view):
            return snapshot(only_reading(self.game.view, self.state, seat)) if self.game.view else None

    def chosen(self, seat: int) -> Any:
        """A seat's sealed answer, or None."""
        position = self._place.answers.get(seat)
        return None if position is None else self.questions[seat].options[position]

    def hint(self, seat: int) -> Any:
        """The option that the game's adviser would take, or `search` if it has none."""
        return self.advice(seat).option

    def advice(self, seat: int, search: Search | None = None) -> Advice:
        """A hint, from what the seat knows. If it is by `search`, it says what each option is worth."""
        question, dice = self._question(seat), Stream()
        if self.game.adviser and not search:
            dice.start(0, 0)
            with Watch():
                adviser = own_copy(self.game.bots[self.game.adviser])
                return Advice(offered(question, consult(adviser, question, dice)), self.game.adviser)
        if len(question.options) == 1:
            return Advice(question.options[0], "search")
        found = decide(self.game, self._place, search or STRENGTHS["medium"], self._place.log, seat)
        if found is None or not found.worths:
            raise InputError("There is no hint here: `search` cannot work out how the game came to this.")
        worths = [(question.options[each.option], each) for each in found.worths]
        worths.sort(key=lambda pair: (pair[1].option != found.taken, -pair[1].mean))
        with Watch():
            chances = payoff_of(self.game, self._place.start).yes_or_no
        return Advice(question.options[found.taken], "search", worths, chances)

    def answer(self, seat: int, option: object, by: By = By.PERSON) -> None:
        """Take a person's answer. A sealed one is only kept, until `close`."""
        options = self._question(seat).options
        if option not in options:
            raise InputError(f"{quoted(option)} is not on offer.")
        if self.sealed:
            self._place.answers[seat], self._place.answered_by[seat] = position_of(options, option), by
        else:
            self._run(self._place, {seat: (position_of(options, option), by)})

    def close(self, by: By = By.GM) -> None:
        """Call time on the open questions. A seat that has not answered is a no-show."""
        if not self.questions:
            raise InputError("The game is over." if self.over else "Nobody has joined yet.")
        place = self._place.fork()
        answers = {seat: (it, place.answered_by.get(seat, By.PERSON)) for seat, it in place.answers.items()}
        with Watch():
            for seat in self.waiting:
                question = self.questions[seat]
                option = question.no_show
                if option is None:
                    stand_in = own_copy(next(iter(self.game.bots.values())))
                    option = offered(question, consult(stand_in, question, place.bot_dice or SystemDice()))
                answers[seat] = position_of(question.options, option), by
        self._run(place, answers)

    def join(self, count: int = 1) -> list[int]:
        """Seat newcomers, who are asked the open sealed question too."""
        join, seats = self.game.join, []
        if join is None:
            raise InputError(f"Nobody can join {self.game.name} once it has begun.")
        self._amend(lambda state: seats.extend([join(state) for _ in range(count)]), Joined(count))
        return seats

    def amend(self, ruling: Callable[[State], object]) -> None:
        """Change the state between steps. Sealed answers that are still on offer are kept."""
        self._amend(ruling)

    def _amend(self, ruling: Callable[[State], object], change: Change | None = None) -> None:
        if self.over or self._place.log:
            raise InputError("The game is over." if self.over else "Wait until this turn is over.")
        kept = {seat: self.chosen(seat) for seat in self._place.answers}
        asked = {type(question) for question in self.questions.values()}
        place, by = self._place.fork(), self._place.answered_by
        place.start, place.answers = duplicate(place.start), {}
        with Watch():
            ruling(place.start)
        place.record(change or Amended(place.start))
        self._run(place)
        for seat, option in kept.items():
            question = self.questions.get(seat)
            if question and self.sealed and type(question) in asked and option in question.options:
                self.answer(seat, option, by.get(seat, By.PERSON))

    def _question(self, seat: int) -> Question[Any]:
        if seat not in self.questions:
            raise InputError(
                "The game is over." if self.over else "That seat has nothing to answer just now."
            )
        return self.questions[seat]

    def _is_vacant(self, state: State) -> bool:
        return self.game.vacant is not None and self.game.seats(state) == 0

    def _next_step(self, place: Place[State]) -> Callable[[State, Table], None] | None:
        if place.ended or self._is_vacant(place.start):
            return None
        return self.game.epilogue if only_reading(self.game.over, place.start) else self.game.step

    def _run(self, place: Place[State], answers: Mapping[int, tuple[int, By]] | None = None) -> None:
        place, events, rolled, told = place.fork(), [], [], []
        dice: list[Dice] = [stream or SystemDice() for stream in (place.dice, place.bot_dice)]
        state, pause, bots = place.start, Paused((), sealed=False), Bots(self.bots, place.memory)
        think, guide = partial(taken_by, self.game, place), guide_of(self.game)
        with Watch(self.game.step) as watch, unchanged_outside(self.game, *self.bots.values()):
            for _ in watch.steps(self.game.over):
                if pause.questions or not (step := self._next_step(place)):
                    break
                state, logged = duplicate(place.start), len(place.log)
                table = StepTable(place.log, dice[0], dice[1], bots, self._draws, answers, think, guide)
                try:
                    step(state, table)
                except Paused as paused:
                    pause = paused.with_traceback(None)  # which would hold this frame's states in a cycle
                events += table.told[place.told :]
                rolled += table.rolled
                place.reveals += table.reveals
                if len(place.log) > logged:
                    place.answers = {}
                if pause.questions:
                    told, place.told = table.told, len(table.told)
                else:
                    place.record(Step(tuple(place.log)))
                    place.start, place.log, place.told, answers = state, [], 0, None
                    place.ended = step is self.game.epilogue
            if vet(self.game):
                duplicate(place.start)  # which refuses a state that could not be saved
            questions = {question.seat: question for question in pause.questions}
            counts = {seat: len(question.options) for seat, question in questions.items()}
            vacant = self._is_vacant(state)
        if self._draws and not questions:
            self._draws.finish()
        place.answers = {seat: it for seat, it in place.answers.items() if 0 <= it < counts.get(seat, 0)}
        place.answered_by = {seat: by for seat, by in place.answered_by.items() if seat in place.answers}
        place.memory = bots.after
        self._place, self.state, self.questions, self.sealed = place, state, questions, pause.sealed
        self._told, self._vacant = told, vacant
        self.events += events
        self.rolled += rolled
