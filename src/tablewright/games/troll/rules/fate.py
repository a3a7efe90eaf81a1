"""The roll for fate: who acts first, and the events on a natural 1 or 20."""

from tablewright.games.troll import events
from tablewright.games.troll.battle import Battle
from tablewright.games.troll.party import D4, Attribute, Item
from tablewright.games.troll.rules.effects import available, happen
from tablewright.games.troll.twists import CERTAIN, When
from tablewright.kit import Table, merged

D20 = 20
ORDINARY = 10  # stands for every face that brings no event


def roll_for_fate(battle: Battle, table: Table) -> None:
    fortunes = charms = 0
    for player in battle.players:
        if player.standing:
            fortunes += battle.attribute_of(player) is Attribute.FORTUNE
            charms += player.item is Item.CHARM
    battle.party_first, party, troll = fate_dice(table, fortunes, charms, len(battle.rules.fate_events) > 0)
    if table.heard() and battle.party_first and fortunes + charms:
        lucky = [seat for seat in battle.standing() if has_fate(battle, seat)]
        table.say(events.Favoured(lucky, battle.stages))
    if party == D20:
        fate_event(battle, table, When.PARTY_BLESSED)
    if party == 1 or troll == D20:
        fate_event(battle, table, When.PARTY_CURSED)
    if troll == 1:
        fate_event(battle, table, When.TROLL_FUMBLES)


def has_fate(battle: Battle, seat: int) -> bool:
    player = battle.players[seat]
    return battle.attribute_of(player) is Attribute.FORTUNE or player.item is Item.CHARM


@merged
def fate_dice(table: Table, fortunes: int, charms: int, eventful: bool) -> tuple[bool, int, int]:
    """Whether the party acts first, and the two d20s as far as events care."""
    party = table.roll(D20)
    fate = table.total(fortunes, D4) + charms
    troll = table.roll(D20)
    party_first = party + fate > troll
    table.say(events.FateRolled(party, fate, troll, party_first))
    return party_first, natural(party, eventful), natural(troll, eventful)


def natural(face: int, eventful: bool) -> int:
    return face if eventful and face in (1, D20) else ORDINARY


def fate_event(battle: Battle, table: Table, row: When) -> None:
    """One of the row's events, by their chances. One that is past its limit leaves a blank."""
    if battle.decided:
        return
    left = CERTAIN
    for twist in battle.rules.fate_events:
        if any(trigger.when is row for trigger in twist.triggers):
            if table.chance(twist.chance, left):
                if available(battle, twist):
                    happen(battle, table, twist, reaction=False)
                return
            left -= twist.chance
