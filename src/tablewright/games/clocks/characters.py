"""A character sheet, and what the effects in force do to its numbers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields

from tablewright.games.clocks.effects import Boon, Detriment, Effects
from tablewright.games.clocks.settings import CheckSettings, Ratings, Skill
from tablewright.kit import CharacterRules, Line, Span, Tone, counted, joined, line, number
from tablewright.kit.settings import declared

NO_EFFECTS = Effects()


@dataclass(frozen=True)
class Character(Ratings):
    """The numbers as the GM enters them. Effects never change these: see `in_effect`."""

    action_points: int = number("Action points in each turn of combat.", 0, 99, default=0)
    max_hit_points: int = number("Maximum hit points.", 0, 9999, default=0)
    health_dice: int = number("Health dice.", 0, 99, default=0)
    mana_dice: int = number("Mana dice.", 0, 99, default=0)
    stamina_dice: int = number("Stamina dice.", 0, 99, default=0)


@dataclass(frozen=True)
class Numbers:
    action_points: int
    opening_action_points: int  # in the first turn of each combat
    max_hit_points: int
    health_dice: int
    mana_dice: int
    stamina_dice: int


LABELS = {
    "action_points": "Action points",
    "opening_action_points": "In a combat's first turn",
    "max_hit_points": "Maximum hit points",
    "health_dice": "Health dice",
    "mana_dice": "Mana dice",
    "stamina_dice": "Stamina dice",
}


def in_effect(character: Character, effects: Effects) -> Numbers:
    """A sheet's numbers under boons 1, 2 and 4 and detriments 1, 2 and 6. None falls below 0."""
    boons, detriments = effects.boons.count, effects.detriments.count
    opening = boons(Boon.FIRST_OFF_THE_MARK) - detriments(Detriment.CAUGHT_NAPPING)
    reserves = boons(Boon.DEEP_RESERVES) - detriments(Detriment.RUNNING_ON_EMPTY)
    return Numbers(
        character.action_points,
        opening_action_points=max(character.action_points + opening, 0),
        max_hit_points=character.max_hit_points + 20 * boons(Boon.HALE_AND_HEARTY),
        health_dice=max(character.health_dice - detriments(Detriment.SLOW_TO_MEND), 0),
        mana_dice=max(character.mana_dice + reserves, 0),
        stamina_dice=max(character.stamina_dice + reserves, 0),
    )


def show(character: Character, effects: Effects = NO_EFFECTS) -> Iterator[Line]:
    """A sheet, with what the effects add or take away beside each number that they change."""
    yield joined((_rating(character, skill) for skill in Skill), "  ")
    usual, now = in_effect(character, NO_EFFECTS), in_effect(character, effects)
    numbers = [
        line(f"{label} ", Tone.STRONG(getattr(now, name)), _change(getattr(now, name) - getattr(usual, name)))
        for name, label in LABELS.items()
    ]
    yield joined(numbers[:3], "  ")
    yield joined(numbers[3:], "  ")


def _rating(character: Character, skill: Skill) -> Line:
    hits = f" + {counted(character.hits(skill), 'hit')}" if character.hits(skill) else ""
    return line(f"{skill.title()} ", Tone.STRONG(f"{character.dice(skill)}d6{hits}"))


def _change(by: int) -> Span:
    return (Tone.GOOD if by > 0 else Tone.BAD)(f" ({by:+})" if by else "")


def fill(characters: Sequence[Character], given: Mapping[str, object]) -> dict[str, object]:
    ratings = {each.name.replace("_", "-"): getattr(characters[0], each.name) for each in fields(Ratings)}
    return ratings | {name.replace("_", "-"): value for name, value in given.items() if value is not None}


def with_effects(given: Mapping[str, object], effects: Effects) -> dict[str, object]:
    """A check's settings, with the rows in force added to any that the user gave."""
    added = dict(given)
    for name, rows in (("boons", effects.boons), ("detriments", effects.detriments)):
        stated = declared(CheckSettings)[name].read(given.get(name))
        added[name] = ",".join(map(str, (*rows, *stated)))
    return added


CHARACTERS = CharacterRules(
    system="clocks", sheet=Character, show=show, fill=fill, apply=lambda characters, rules, state: characters
)
