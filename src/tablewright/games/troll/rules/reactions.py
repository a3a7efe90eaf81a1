"""What sets the troll off. It reacts as a stage ends, so the players know before they next choose."""

from tablewright.games.troll.battle import Battle
from tablewright.games.troll.rules.effects import available, happen
from tablewright.games.troll.twists import CERTAIN, Trigger, When
from tablewright.kit import Table


def react(battle: Battle, table: Table) -> None:
    for twist in battle.rules.reactions:
        provoked = any(holds(battle, trigger) for trigger in twist.triggers)
        if provoked and available(battle, twist) and table.chance(twist.chance, CERTAIN):
            happen(battle, table, twist, reaction=True)
            if battle.decided:
                return


def holds(battle: Battle, trigger: Trigger) -> bool:
    record, threshold, full = battle.record, trigger.threshold, battle.troll_full_health
    match trigger.when:
        case When.LOW_HEALTH:
            return 100 * battle.troll_health <= threshold * full
        case When.BEHIND:
            return troll_lead(battle) <= -threshold
        case When.AHEAD:
            return troll_lead(battle) >= threshold
        case When.PARTY_FIRST:
            return battle.party_first
        case When.HEALING:
            return record.healed >= threshold
        case When.BIG_HIT:
            return 100 * record.hit >= threshold * full
        case When.SMALL_HIT:
            return 100 * record.hit <= threshold * full
        case When.HEAVY_BLOW:
            return 100 * record.dealt >= threshold * party_stamina(battle)[1]
        case When.NO_SHOWS:
            return 100 * record.no_shows >= threshold * record.asked
        case When.NEWCOMERS:
            return record.newcomers >= threshold
        case When.STAGE:
            return battle.stages >= threshold
        case _:
            return False


def party_stamina(battle: Battle) -> tuple[int, int]:
    """The damage that the party can still take, and could take when fresh."""
    left = fresh = 0
    for player in battle.players:
        left, fresh = left + player.health - 1, fresh + player.full_health - 1
    return left, fresh


def troll_lead(battle: Battle) -> int:
    """The whole percentage of its health that the troll has left, less the party's of its stamina."""
    left, fresh = party_stamina(battle)
    return 100 * battle.troll_health // battle.troll_full_health - 100 * left // fresh
