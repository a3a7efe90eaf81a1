"""What fate events and reactions do."""

from dataclasses import replace

from tablewright.games.troll import events
from tablewright.games.troll.battle import Battle, Conditions
from tablewright.games.troll.party import Item
from tablewright.games.troll.rules.combat import announce_fallen, strike, wound
from tablewright.games.troll.twists import Does, Effect, Twist
from tablewright.kit import Table


def available(battle: Battle, twist: Twist) -> bool:
    return twist.limit == 0 or battle.used.count(twist.name) < twist.limit


def happen(battle: Battle, table: Table, twist: Twist, *, reaction: bool) -> None:
    if twist.limit:
        battle.used.append(twist.name)
    table.say(events.Twisted(twist.name, twist.line, reaction))
    apply(battle, table, table.pick(twist.effects))


def apply(battle: Battle, table: Table, effect: Effect) -> None:
    does = effect.does
    amount = table.total(effect.amount, effect.sides) if effect.sides else effect.amount
    match does:
        case Does.HURT_TROLL:
            battle.troll_wounds += amount
            table.say(events.Affected(does, amount))
        case Does.WEAKEN_TROLL:
            battle.troll_attack = max(battle.troll_attack - amount, 0)
            table.say(events.Affected(does, amount))
        case Does.SWARM:
            battle.swarms += amount
            battle.troll_wounds += amount
            table.say(events.Affected(does, amount))
        case Does.GUARD:
            battle.guard = min(battle.guard + amount, 100)
            table.say(events.Affected(does))
        case Does.STRIKE:
            strike(battle, table, (battle.troll_attack * amount + 99) // 100, False)
        case Does.HURT_PLAYER:
            seat = table.pick(battle.standing())
            lost = wound(battle.players[seat], amount)
            table.say(events.Affected(does, lost, seat))
            announce_fallen(battle, table, [seat])
        case Does.TAKE_ITEM:
            take_item(battle, table)
        case Does.FINE_WEAPON:
            seat = table.pick(battle.standing())
            battle.players[seat].fine_weapons += amount
            table.say(events.Affected(does, amount, seat))
        case Does.HEAL_PARTY:
            for player in battle.players:
                if player.standing:
                    player.health = min(player.health + amount, player.full_health)
            table.say(events.Affected(does, amount))
        case _:
            battle.conditions = changed(battle.conditions, does, amount)
            table.say(events.Affected(does, amount if does is Does.SICKEN else 0))


def take_item(battle: Battle, table: Table) -> None:
    if holders := [seat for seat in battle.standing() if battle.players[seat].item is not Item.NONE]:
        seat = table.pick(holders)
        battle.equip(battle.players[seat], Item.NONE)
        table.say(events.Affected(Does.TAKE_ITEM, 0, seat))


def changed(conditions: Conditions, does: Does, amount: int) -> Conditions:
    """The conditions with one more. Of two of a kind, the stronger holds."""
    match does:
        case Does.HAMPER:
            return replace(conditions, hampered=max(conditions.hampered, amount))
        case Does.BLIND:
            return replace(conditions, blinded=max(conditions.blinded, amount))
        case Does.SECOND_HIT:
            return replace(conditions, second_hit=max(conditions.second_hit, amount))
        case Does.DISARM:
            return replace(conditions, disarmed=True)
        case Does.SICKEN:
            return replace(conditions, sickness=max(conditions.sickness, amount))
        case Does.HOSTAGE:
            return replace(conditions, hostage=max(conditions.hostage, 100 - amount))
        case Does.SWAP_ATTRIBUTES:
            return replace(conditions, swapped=True)
        case _:
            return replace(conditions, snack=max(conditions.snack, amount))
