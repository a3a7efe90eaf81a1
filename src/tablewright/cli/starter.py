"""starter: creep up on a number without going past it. Change anything, then run `tablewright check`."""

from collections.abc import Iterator
from dataclasses import dataclass

from tablewright.kit import (
    Cast,
    Dice,
    Event,
    Game,
    Line,
    RandomBot,
    Table,
    Tone,
    YesOrNo,
    line,
    measure,
    number,
)


# Each setting becomes a flag, a form field and an axis for sweeps.
@dataclass(frozen=True)
class Settings:
    limit: int = number("Go past this and you score nothing.", 1, 100, default=12)


# All that changes during a game.
@dataclass
class State:
    limit: int
    total: int = 0
    done: bool = False


# A question holds what its seat may know. A bot answers this one with `roll_again`.
@dataclass(frozen=True)
class RollAgain(YesOrNo):
    room: int

    @property
    def prompt(self) -> str:
        return f"You have room for {self.room} more. Roll again?"


@dataclass(frozen=True)
class Rolled(Event):
    seat: int
    face: int
    total: int


@dataclass(frozen=True)
class Outcome:
    score: int = measure("The total, or 0 past the limit.")
    bust: bool = measure("The total went past the limit.")


@dataclass(frozen=True)
class Cautious:
    """Rolls while it is more likely safe than not."""

    def roll_again(self, question: RollAgain, dice: Dice) -> bool:
        return question.room > 3


def setup(settings: Settings) -> State:
    return State(settings.limit)


# The rules. They reach the world only through `table`.
def step(state: State, table: Table) -> None:
    face = table.roll(6)
    state.total += face
    table.say(Rolled(seat=0, face=face, total=state.total))
    state.done = state.total >= state.limit or not table.ask(RollAgain(0, state.limit - state.total))


def outcome(state: State) -> Outcome:
    bust = state.total > state.limit
    return Outcome(score=0 if bust else state.total, bust=bust)


def narrate(event: Rolled, cast: Cast) -> Iterator[Line]:
    yield line(cast[event.seat], " rolls ", Tone.DIE(event.face), " for a total of ", event.total, ".")


GAME = Game(
    name="starter",
    summary="Creep up on a number without going past it.",
    settings=Settings,
    setup=setup,
    step=step,
    over=lambda state: state.done,
    outcome=outcome,
    bots={"cautious": Cautious(), "random": RandomBot()},
    narrate=narrate,
    finite=lambda settings: True,
)
