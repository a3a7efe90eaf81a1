"""Refusals, which name the author's line."""

from pathlib import Path
from types import FunctionType

PACKAGE = Path(__file__).parents[2]
OURS = (PACKAGE / "engine", PACKAGE / "kit")


class CannotCompile(Exception):
    """The rules use something that does not compile. The reason says what to write instead."""

    def __init__(self, reason: str) -> None:
        self.reason, self.place = reason, ""
        self.within: list[FunctionType] = []  # the functions that it cut short

    def blame(self, file: str, line: int, text: str) -> None:
        """Keep the innermost line that the game's author wrote."""
        if not self.place and not any(map(Path(file).is_relative_to, OURS)) and text:
            self.place = f"{Path(file).name}, line {line}: {text.strip()}\n  "

    def __str__(self) -> str:
        return self.place + self.reason
