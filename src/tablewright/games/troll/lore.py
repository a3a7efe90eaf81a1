"""The story around the fight: what opens each stage, and how it can end."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Ending:
    name: str
    text: str
    rewards: tuple[str, ...]


@dataclass(frozen=True)
class Lore:
    title: str
    attributes: str
    items: str
    first_combat: str
    combat: tuple[str, ...]  # for the later stages, in turn
    collapse: str
    victory: Ending
    defeat: Ending
    choices: tuple[Ending, ...]  # what the players vote on after a collapse

    def opening(self, stage: int) -> str:
        """The lore of a stage, counting the attribute stage as 1."""
        first = (self.attributes, self.items, self.first_combat)
        return first[stage - 1] if stage <= len(first) else self.combat[(stage - 4) % len(self.combat)]
