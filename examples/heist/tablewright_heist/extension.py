"""The game's life in a room: a sheet, a campaign record, two commands and a screen."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from tablewright.kit import CharacterRules, InputError, line, number
from tablewright.kit.extension import (
    ANYONE,
    GM,
    Extension,
    Match,
    Member,
    Records,
    Report,
    Room,
    Screen,
    action,
    everyone,
    reading,
)
from tablewright_heist.rules import MOST_HEAT, MOST_SKILL, Job, Settings

MOST_COINS = 9999


@dataclass(frozen=True)
class Thief:
    skill: int = number("Added to each roll.", 0, MOST_SKILL, default=0)
    coins: int = number("The loot of every job so far.", 0, MOST_COINS, default=0)


def fill(thieves: Sequence[Thief], given: Mapping[str, object]) -> dict[str, object]:
    skills = [thief.skill for thief in thieves] + [0] * (2 - len(thieves))
    return {"skills": ",".join(map(str, skills)), **given}


def pay(thieves: Sequence[Thief], settings: Settings, job: Job) -> list[Thief]:
    paid = zip(thieves, job.loot, strict=False)
    return [replace(thief, coins=min(thief.coins + loot, MOST_COINS)) for thief, loot in paid]


THIEVES = CharacterRules(
    system="heist",
    sheet=Thief,
    show=lambda thief: [line(f"Skill {thief.skill}, coins {thief.coins}")],
    fill=fill,
    apply=pay,
)


@dataclass(frozen=True)
class Town:
    heat: int = 0
    jobs: int = 0


TOWN = Records("heist-town", Town, shown_to=everyone)


def town_of(room: Room) -> Town:
    return room.get(TOWN) or Town()


@reading("town show", who=ANYONE)
def show_town(room: Room) -> Report:
    """Heist: show how watchful the town is."""
    town = town_of(room)
    return Report(town, [f"The heat is {town.heat}. Jobs so far: {town.jobs}."])


@dataclass(frozen=True)
class LyingLow:
    weeks: int = number("Each takes 1 off the heat.", 1, MOST_HEAT, default=1)


@action("town cool", who=GM)
def cool(room: Room, order: LyingLow) -> None:
    """Heist: the crew lies low, and the heat falls."""
    town = town_of(room)
    if not town.heat:
        raise InputError("There is no heat to lose.")
    town = replace(town, heat=max(town.heat - order.weeks, 0))
    room.put(TOWN, 0, town)
    room.describe("lying low")
    room.log("heat", line(f"The crew lies low. The heat falls to {town.heat}."), town)


class Heists(Extension):
    def prepare(
        self, room: Room, given: Mapping[str, object], players: Sequence[Member]
    ) -> Mapping[str, object]:
        return {"heat": town_of(room).heat, **given}

    def follow(self, room: Room, match: Match) -> None:
        if match.over and not match.copy_of:
            town = town_of(room)
            town = Town(min(town.heat + (match.measures["alarms"] > 0), MOST_HEAT), town.jobs + 1)
            room.put(TOWN, 0, town)
            match.announce("heat", line(f"The heat is now {town.heat}."), town)

    def overview(self, room: Room) -> Mapping[str, Report]:
        return {"town": show_town(room)} if room.get(TOWN) else {}


EXTENSION = Heists(
    name="heist",
    pitch="One more safe, and then we go.",
    help="Crack safes until your nerve fails. An alarm costs you all that you hold.",
    gm_sees_hands=True,
    records=[TOWN],
    actions=[show_town, cool],
    screen=Screen(Path(__file__).with_name("screen"), accent=("#0b6b5d", "#5fd4bf")),
)
