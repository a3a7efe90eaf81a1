"""One check: the helpers roll, then the pool, and twice if the action is advanced."""

from dataclasses import dataclass, replace

from tablewright.games.wod.method import DRAMATIC, EXCEPTIONAL, Method, Methods, methods
from tablewright.games.wod.roll import Roll, begin_roll, draw_wave
from tablewright.games.wod.settings import Again, CheckSettings, Pool
from tablewright.kit import Event, Table, measure

HINDRANCE = -4  # the dice that a helper's dramatic failure costs


@dataclass(frozen=True)
class Plan:
    """A check's settings, worked out once for all its rolls."""

    pool: Pool
    size: int  # before the helpers
    helpers: tuple[int, ...]
    tries: int
    own: Methods
    helping: Methods


@dataclass
class Check:
    plan: Plan
    helpers_done: int = 0
    help: int = 0  # the dice that they gave
    tries_done: int = 0
    total: int = DRAMATIC  # the best so far
    roll: Roll | None = None

    @property
    def helping(self) -> bool:
        return self.helpers_done < len(self.plan.helpers)

    @property
    def done(self) -> bool:
        return self.tries_done >= self.plan.tries


@dataclass(frozen=True)
class Outcome:
    total: int = measure("Successes; -1 is a dramatic failure.")
    success: bool = measure("At least one success.")
    exceptional: bool = measure("Five or more successes.")
    dramatic: bool = measure("A dramatic failure.")


@dataclass(frozen=True)
class HelperBegan(Event):
    number: int
    pool: int


@dataclass(frozen=True)
class Helped(Event):
    total: int
    dice: int


@dataclass(frozen=True)
class PoolBuilt(Event):
    pool: Pool
    help: int | None  # None without helpers
    size: int
    method: Method


@dataclass(frozen=True)
class Tried(Event):
    """One of an advanced action's two totals."""

    number: int
    total: int


@dataclass(frozen=True)
class Checked(Event):
    total: int


def plan_check(settings: CheckSettings) -> Plan:
    plain = replace(settings, again=Again.TEN, rote=False, ones_subtract=False)
    tries = 2 if settings.advanced else 1
    return Plan(settings.pool, settings.pool.size, settings.helper, tries, methods(settings), methods(plain))


def setup(settings: CheckSettings) -> Check:
    return Check(plan_check(settings))


def advance(check: Check, table: Table) -> None:
    """Draw the check's next wave, whoever's it is."""
    roll = check.roll
    if roll is None:
        roll = begin_help(check, table) if check.helping else begin_try(check, table)
        check.roll = roll
    draw_wave(roll, table)
    if roll.done:
        check.roll = None
        if check.helping:
            take_help(check, roll.method.total(roll.count), table)
        else:
            keep_best(check, roll.method.total(roll.count), table)


def begin_help(check: Check, table: Table) -> Roll:
    pool = check.plan.helpers[check.helpers_done]
    table.say(HelperBegan(check.helpers_done + 1, pool))
    return begin_roll(check.plan.helping.for_pool(pool), pool)


def take_help(check: Check, total: int, table: Table) -> None:
    check.helpers_done += 1
    check.help += dice_from_helper(total)
    table.say(Helped(total, dice_from_helper(total)))


def dice_from_helper(total: int) -> int:
    return HINDRANCE if total == DRAMATIC else total


def begin_try(check: Check, table: Table) -> Roll:
    plan = check.plan
    size = plan.size + check.help
    method = plan.own.for_pool(size)
    if check.tries_done == 0:
        table.say(PoolBuilt(plan.pool, check.help if plan.helpers else None, size, method))
    return begin_roll(method, size)


def keep_best(check: Check, total: int, table: Table) -> None:
    check.tries_done += 1
    check.total = max(check.total, total)
    if check.plan.tries > 1:
        table.say(Tried(check.tries_done, total))
    if check.done:
        table.say(Checked(check.total))


def judge(total: int) -> Outcome:
    return Outcome(total, success=total > 0, exceptional=total >= EXCEPTIONAL, dramatic=total == DRAMATIC)


def over(check: Check) -> bool:
    return check.done


def outcome(check: Check) -> Outcome:
    return judge(check.total)


def finite(settings: CheckSettings) -> bool:
    plan = plan_check(settings)
    if any(plan.helping.for_pool(pool).endless for pool in plan.helpers):
        return False
    if plan.helpers:  # they may leave the pool on either side of zero
        return not (plan.own.ordinary.endless or plan.own.chance.endless)
    return not plan.own.for_pool(plan.size).endless
