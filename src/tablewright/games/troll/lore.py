"""The story around the fight, and the reader of its file. Whatever a file leaves out stays as shipped."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from tablewright.games.troll.names import words_in
from tablewright.games.troll.toml_files import at, entry, field, read_toml, several, shipped, words
from tablewright.kit import InputError, Upload, quoted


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

    def previewed(self) -> list[tuple[str, str]]:
        stages = [(f"Stage {stage}", self.opening(stage)) for stage in range(1, 4 + len(self.combat))]
        endings = [
            (it.name, f"{it.text} Rewards: {'; '.join(it.rewards) or 'none'}.")
            for it in (self.victory, self.defeat, *self.choices)
        ]
        return [("Title", self.title), *stages, ("The collapse", self.collapse), *endings]


KEYS = ("title", "attributes", "items", "first-combat", "combat", "collapse", "victory", "defeat", "choice")
LONGEST_PASSAGE = 4000


def read_lore(upload: Upload) -> Lore:
    with at(quoted(upload.name)):
        ours = read_toml(shipped("lore.toml"), KEYS)
        given = ours | read_toml(upload, KEYS)
        passages = {}
        for key in ("attributes", "items", "first-combat", "collapse"):
            with at(key):
                passages[key.replace("-", "_")] = _passage(given[key])
        with at("combat"):
            combat = tuple(map(_passage, several(given["combat"] or "", 100)))
        return Lore(
            title=field(given, "title", 100),
            combat=combat,
            victory=_ending("victory", given["victory"], ours["victory"]),
            defeat=_ending("defeat", given["defeat"], ours["defeat"]),
            choices=_choices(given["choice"]),
            **passages,
        )


def _passage(given: object) -> str:
    """Paragraphs, one to a line."""
    words(given, LONGEST_PASSAGE)
    return "\n".join(words(part, LONGEST_PASSAGE) for part in re.split(r"\n\s*\n", str(given).strip()))


def _ending(place: str, given: object, defaults: Mapping[str, Any]) -> Ending:
    with at(place):
        parts = {**defaults, **entry(given, ("name", "text", "rewards"))}
        with at("text"):
            text = _passage(parts.get("text"))
        with at("rewards"):
            rewards = tuple(words(reward, 200) for reward in several(parts.get("rewards", []), 20))
        return Ending(field(parts, "name", 60), text, rewards)


def _choices(given: object) -> tuple[Ending, ...]:
    choices = tuple(_ending(f"choice {n}", each, {}) for n, each in enumerate(several(given, 10), 1))
    spellings = {" ".join(words_in(choice.name)) for choice in choices} - {"", "pass"}
    if not choices or len(spellings) < len(choices):
        raise InputError("Give 1 to 10 choices, each with a name of its own other than 'pass'.")
    return choices
