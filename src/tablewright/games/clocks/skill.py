"""A skill check: two skills' dice, with a hit for each 6."""

from collections.abc import Sequence
from dataclasses import dataclass

from tablewright.games.clocks.effects import Boon, Detriment, Effects
from tablewright.games.clocks.settings import CheckSettings, Skill
from tablewright.kit import Event, Table, measure, merged

SIDES = 6
PHYSICAL = (Skill.AGILITY, Skill.BRAWN)
MENTAL = (Skill.MIND, Skill.SPIRIT)
HINDERED = {Detriment.ILL_OMEN: (Skill.SPIRIT,), Detriment.LEADEN_LIMBS: PHYSICAL}


@dataclass(frozen=True)
class Share:
    """What one of the two skills brings to a roll."""

    skill: Skill
    dice: int
    explodes: bool


@dataclass(frozen=True)
class Pool:
    shares: tuple[Share, ...]
    guaranteed: int
    threshold: int
    effects: Effects  # those that bear on this roll

    @property
    def exploding(self) -> int:
        return sum(share.dice for share in self.shares if share.explodes)


@dataclass
class Check:
    pool: Pool
    hits: int = 0
    done: bool = False

    @property
    def success(self) -> bool:
        return self.hits >= self.pool.threshold


@dataclass(frozen=True)
class PoolGathered(Event):
    pool: Pool


@dataclass(frozen=True)
class Rolled(Event):
    pool: Pool
    faces: Sequence[int]  # the first skill's dice, the second's, then those that explosions added
    hits: int
    success: bool


@dataclass(frozen=True)
class Outcome:
    hits: int = measure("The 6s rolled, plus the guaranteed hits.")
    success: bool = measure("The hits reached the threshold.")


def gather(rules: CheckSettings) -> Pool:
    skills = rules.skills
    dice = [
        rules.ratings.dice(skill) + rules.boons.count(Boon.CLEAR_HEAD) * (skill in MENTAL) for skill in skills
    ]
    for detriment, hindered in HINDERED.items():
        matching = [place for place, skill in enumerate(skills) if skill in hindered]
        for place in matching if rules.detriments_per_skill else matching[:1]:
            dice[place] = max(dice[place] - rules.detriments.count(detriment), 0)
    shares = tuple(
        Share(skill, count, explodes=Boon.IN_FINE_FORM in rules.boons and skill in PHYSICAL)
        for skill, count in zip(skills, dice, strict=True)
    )
    return Pool(shares, sum(map(rules.ratings.hits, skills)), rules.threshold, _bearing(rules))


def _bearing(rules: CheckSettings) -> Effects:
    helped = {Boon.CLEAR_HEAD: MENTAL, Boon.IN_FINE_FORM: PHYSICAL}
    used = set(rules.skills)
    return Effects(
        tuple(row for row in rules.boons if used.intersection(helped.get(Boon(row), ()))),
        tuple(row for row in rules.detriments if used.intersection(HINDERED.get(Detriment(row), ()))),
    )


@merged
def roll_pool(table: Table, pool: Pool) -> int:
    """The hits of one roll."""
    hits, rolled, extra = pool.guaranteed, 0, 0
    for share in pool.shares:
        sixes = table.hits(share.dice, SIDES, SIDES)
        hits += sixes
        rolled += share.dice
        if share.explodes:
            extra += sixes
    while extra:
        rolled += extra
        extra = table.hits(extra, SIDES, SIDES)
        hits += extra
    table.say(Rolled(pool, table.shown(rolled), hits, hits >= pool.threshold))
    return hits


def setup(rules: CheckSettings) -> Check:
    return Check(gather(rules))


def make_check(check: Check, table: Table) -> None:
    table.say(PoolGathered(check.pool))
    check.hits = roll_pool(table, check.pool)
    check.done = True


def outcome(check: Check) -> Outcome:
    return Outcome(check.hits, check.success)
