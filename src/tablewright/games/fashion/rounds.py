"""The round deck: a judge calls a pageant, and a breakdown calls for a repair."""

from dataclasses import dataclass
from enum import StrEnum

from tablewright.games.fashion.cards import Amount, Condition, Copies, Stats, Totals, holds


class Kind(StrEnum):
    PAGEANT = "pageant"
    REPAIR = "repair"


@dataclass(frozen=True)
class Bonus:
    points: int
    condition: Condition | None


@dataclass(frozen=True)
class Judge:
    name: str
    weights: Stats  # the points for one of each
    bonuses: tuple[Bonus, ...] = ()
    text: str = ""
    count: Copies = 1

    def points(self, totals: Totals) -> int:
        weights = self.weights
        points = weights.style * totals.style + weights.repair * totals.repair + weights.grime * totals.grime
        return points + sum(bonus.points for bonus in self.bonuses if holds(bonus.condition, totals.printed))

    def previewed(self) -> list[tuple[str, str]]:
        weights = [
            f"{weight:+} for each {stat.title()}" for stat, weight in vars(self.weights).items() if weight
        ]
        bonuses = [f"{it.points:+}{f' if {it.condition}' if it.condition else ''}" for it in self.bonuses]
        return [(self.name, f"×{self.count}. Pageant: {', '.join([*weights, *bonuses]) or 0}")]

    def __str__(self) -> str:
        return self.name.replace(",", "")  # as `--draws` names it, between commas


@dataclass(frozen=True)
class Breakdown:
    """A repair card. With N players its threshold is `times` × N + `plus`."""

    name: str
    times: Amount
    plus: Amount
    text: str = ""
    count: Copies = 1

    def threshold(self, players: int, per_player: bool) -> int:
        return self.times * players + self.plus * (players if per_player else 1)

    def previewed(self) -> list[tuple[str, str]]:
        plus = f", {self.plus:+}" if self.plus else ""
        return [(self.name, f"×{self.count}. Emergency: needs {self.times} Repair a player{plus}")]

    def __str__(self) -> str:
        return self.name.replace(",", "")


@dataclass(frozen=True)
class RoundDeck:
    """Each kind of card once, with its `count`."""

    judges: tuple[Judge, ...]
    breakdowns: tuple[Breakdown, ...]


@dataclass(frozen=True)
class Crew:
    """The crew work harder for anyone who has got dirty."""

    grime_needed: int
    grime_bonus: int

    def repair_from(self, totals: Totals) -> int:
        """All that one table gives to a repair."""
        return totals.repair + (self.grime_bonus if totals.grime >= self.grime_needed else 0)
