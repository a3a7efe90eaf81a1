"""The odds of a contest."""

from tablewright.games.wod.check import plan_check
from tablewright.games.wod.contest import ContestSettings, Ties, judge, successes
from tablewright.games.wod.odds.budget import Budget
from tablewright.games.wod.odds.chances import Chances
from tablewright.games.wod.odds.check import measures, totals
from tablewright.games.wod.settings import CheckSettings
from tablewright.kit import Distribution


def odds(settings: ContestSettings) -> dict[str, Distribution]:
    budget = Budget()
    margins = _side(settings.ours, budget) * -_side(settings.theirs, budget)
    budget.check(margins)
    margin = margins.distribution()
    if settings.ties is Ties.REROLL:  # a tie starts afresh, so the other margins share out its chance
        decided = {value: weight for value, weight in margin.weights.items() if value != 0}
        margin = Distribution(decided, margin.denominator - margin.weights.get(0, 0))
    return measures(margin, lambda value: judge(value, settings.ties))


def _side(settings: CheckSettings, budget: Budget) -> Chances:
    scored = totals(plan_check(settings), budget).distribution().map(successes)
    return Chances.of(scored.weights, scored.denominator)
