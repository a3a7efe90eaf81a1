"""Small games whose faults, or lack of them, are known from their rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from tablewright.kit import Dice, Game, Question, RandomBot, Table, measure, number, switch


@dataclass(frozen=True)
class RaceSettings:
    goal: int = number("The heads that win.", 1, 50, default=1)
    toss_to_start: bool = switch("A toss decides who goes first.")
    edge: int = number(
        "The percentage of games where the coin lands on its edge for good.", 0, 100, default=0
    )


@dataclass
class Race:
    rules: RaceSettings
    scores: list[int]
    seat: int = -1
    stuck: bool = False
    turns: int = 0


@dataclass(frozen=True)
class RaceOutcome:
    winner: int = measure("The seat that won.")
    turns: int = measure("Tosses <made>.")


def toss(race: Race, table: Table) -> None:
    if race.seat < 0:
        race.seat = table.below(2) if race.rules.toss_to_start else 0
        race.stuck = table.chance(race.rules.edge, 100)
    if not race.stuck:
        race.scores[race.seat] += table.below(2)
        race.seat, race.turns = 1 - race.seat, race.turns + 1


# Players toss in turn. To one head, the first wins 1/2 + 1/8 + ... = 2/3, in a mean of two tosses.
RACE = Game(
    name="race",
    summary="First to a number of heads.",
    settings=RaceSettings,
    setup=lambda rules: Race(rules, [0, 0]),
    step=toss,
    over=lambda race: max(race.scores) >= race.rules.goal,
    outcome=lambda race: RaceOutcome(race.scores.index(max(race.scores)) + 1, race.turns),
    seats=lambda race: 2,
)


class Weapon(Enum):
    SPOON = 0
    SWORD = 1
    AXE = 2


@dataclass(frozen=True)
class WhichWeapon(Question[Weapon]):
    @property
    def options(self) -> Sequence[Weapon]:
        return (Weapon.SPOON, Weapon.SWORD, Weapon.AXE)


@dataclass(frozen=True)
class DuelSettings:
    spoon: int = number("What a spoon adds to a d6.", -9, 9, default=0)
    axe: int = number("What an axe adds to a d6.", -9, 9, default=0)


@dataclass
class Duel:
    bonuses: tuple[int, ...]
    blows: list[int]


@dataclass(frozen=True)
class DuelOutcome:
    win: Sequence[bool] = measure("The seat struck harder.")


@dataclass(frozen=True)
class Woodcutter:
    """Always takes the axe."""

    def which_weapon(self, question: WhichWeapon, dice: Dice) -> Weapon:
        return Weapon.AXE


def strike(duel: Duel, table: Table) -> None:
    weapon = table.ask(WhichWeapon(len(duel.blows)))
    duel.blows.append(table.roll(6) + duel.bonuses[weapon.value])


DUEL = Game(
    name="duel",
    summary="Pick a weapon and roll.",
    settings=DuelSettings,
    setup=lambda rules: Duel((rules.spoon, 0, rules.axe), []),
    step=strike,
    over=lambda duel: len(duel.blows) == 2,
    outcome=lambda duel: DuelOutcome([duel.blows[0] > duel.blows[1], duel.blows[1] > duel.blows[0]]),
    seats=lambda duel: 2,
    bots={"random": RandomBot(), "woodcutter": Woodcutter()},
)
