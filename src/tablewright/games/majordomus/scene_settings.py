"""What the caller of a scene decides."""

from dataclasses import dataclass

from tablewright.games.majordomus.traits import SCORE, Track, Trait
from tablewright.kit import Choice, InputError, Number, choice, counted, many, naming, number, setting, text
from tablewright.kit.unicode import one_line

MOST_SEATS = 7
LONGEST_CONFLICT = 200

# Brains has no track of its own, so a battle of wits frays the nerves.
USUAL_TRACKS = {
    Trait.MUSCLE: Track.WOUNDS,
    Trait.HEART: Track.STRESS,
    Trait.BALANCE: Track.FATIGUE,
    Trait.BRAINS: Track.STRESS,
}


@dataclass(frozen=True)
class Stakes:
    conflict: str
    trait: Trait
    track: Track
    steps: int


def _conflict(words: str) -> str:
    if len(words) > LONGEST_CONFLICT:
        raise InputError(f"That is past the limit of {LONGEST_CONFLICT} characters. Name it in one line.")
    return one_line(words)


@dataclass(frozen=True)
class Settings:
    traits: tuple[int, ...] = many("Each seat's trait score. The GM is a seat.", SCORE, 2, MOST_SEATS, "0,0")
    sides: tuple[int, ...] | None = many(
        "Each seat's team. A team shares its best hand's result.", Number(1, MOST_SEATS), 2, MOST_SEATS, None
    )
    conflict: str | None = text("What the scene is about.", _conflict, "text", None)
    trait: Trait = choice("The trait that the scene tests.", Trait.MUSCLE)
    state: Track | None = setting(Choice(Track), "The state at stake. Left out, it follows the trait.", None)
    consequence: int = number("Steps by which each loser's state worsens.", 0, 6, default=1)

    def __post_init__(self) -> None:
        if self.sides is None:
            return
        if len(self.sides) != len(self.traits):
            seats = counted(len(self.traits), "seat")
            raise InputError(
                naming("{traits} has {} and {sides} has {}. Give one side a seat.", seats, len(self.sides))
            )
        if len(set(self.sides)) < 2:
            raise InputError(naming("{sides} puts every seat on one side. A scene needs two, as in 1,1,2."))

    @property
    def stakes(self) -> Stakes:
        track = self.state or USUAL_TRACKS[self.trait]
        return Stakes(self.conflict or "", self.trait, track, self.consequence)
