"""What the JSON API takes and gives. These become its OpenAPI description."""

from typing import Annotated, Any

from pydantic import Base64Bytes, BaseModel, ConfigDict, Field, StrictBool, StrictInt

from tablewright.engine.stream import SEEDS
from tablewright.kit import Upload
from tablewright.web.tools.orders import Order

MOST_GAMES = 10_000_000
MOST_LISTED = 10_000

Seed = Annotated[StrictInt | None, Field(ge=SEEDS.low, le=SEEDS.high, description="Repeats a run exactly.")]
Draws = Annotated[
    list[StrictInt | str] | None,
    Field(max_length=MOST_LISTED, description="Physical dice or cards, in order."),
]


class Asking(BaseModel):
    model_config = ConfigDict(extra="forbid")


class FileContent(Asking):
    """A file for a setting that takes one. Its name is only a label: the server opens no path."""

    name: str = Field(max_length=255, examples=["deck.csv"])
    base64: Base64Bytes


class SetUp(Asking):
    settings: dict[str, StrictBool | StrictInt | float | str | list[StrictInt | str] | FileContent | None] = (
        Field(
            {}, max_length=200, description="By their declared names.", examples=[{"pool": 5, "again": "9"}]
        )
    )
    bots: list[str] = Field(
        [], max_length=MOST_LISTED, description="One of the game's for all seats, or one each."
    )

    def order(self, game: str) -> Order:
        given = {
            name: Upload(value.name, value.base64) if isinstance(value, FileContent) else value
            for name, value in self.settings.items()
        }
        return Order(game, given, self.bots)


class Play(SetUp):
    seed: Seed = None
    draws: Draws = None


class Roll(Asking):
    expression: str = Field(examples=["4d6kh3"])
    seed: Seed = None
    draws: Draws = None


class Simulate(SetUp):
    games: StrictInt = Field(100_000, ge=1, le=MOST_GAMES)
    seed: Seed = None


class Refusal(BaseModel):
    error: str = Field(description="The cause, and the way out.")


class GameSummary(BaseModel):
    name: str
    summary: str


class Games(BaseModel):
    games: list[GameSummary]


class Declaration(BaseModel):
    name: str
    kind: str = Field(description="number, switch, choice, text, many or file")
    allowed: str = Field(description="What may be given, in words.")
    required: bool
    default: str | None = Field(description="As it would be typed.")
    help: str
    low: int | None
    high: int | None
    choices: list[str] | None


class Rules(GameSummary):
    rulebook: str = Field(description="Markdown.")
    settings: list[Declaration]
    bots: dict[str, str] = Field(description="What each does. The first is the default.")
    measures: dict[str, str] = Field(description="What each means. `_N` stands for a seat's number.")


class Happening(BaseModel):
    type: str
    fields: dict[str, Any]
    audience: int | str = Field(description="`everyone`, `gm`, or a seat from 0.")
    text: str


class Played(BaseModel):
    game: str
    measures: dict[str, int]
    events: list[Happening]


class Chances(BaseModel):
    mean: float
    distribution: dict[str, str] = Field(description="Each value's probability, as a fraction.")
    rest: str = Field(description="The probability of the endless runs that were not followed.")


class Odds(BaseModel):
    game: str
    seconds: float
    measures: dict[str, Chances]


class Estimate(BaseModel):
    mean: float
    ci95: tuple[float, float]
    counts: dict[str, int]


class Simulation(BaseModel):
    game: str
    games: int = Field(description="Those that were played.")
    stopped: bool = Field(description="Time ran out, so fewer games were played than were asked for.")
    seed: int
    compiled: bool
    seconds: float
    measures: dict[str, Estimate]
