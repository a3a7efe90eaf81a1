"""What a game offers to those who want it balanced for them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

Settings = TypeVar("Settings")


@dataclass(frozen=True)
class Preset:
    """Settings under a name, as users give them: `--settings NAME`. None is a setting's default."""

    help: str
    settings: Mapping[str, object]


@dataclass(frozen=True)
class Fairness(Generic[Settings]):
    """What a fair game is, and which settings to tune to make one, as `--goal` and `--vary` spell them."""

    invitation: str  # the words on the button
    goals: Sequence[str]
    vary: Callable[[Settings], Sequence[str]]
    overrules: Sequence[str] = ()  # settings that are cleared, since they would override the tuned ones
