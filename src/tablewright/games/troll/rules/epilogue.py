"""After the fight: the vote on a collapsed troll's fate, and everyone's rewards."""

from collections import Counter

from tablewright.games.troll import events
from tablewright.games.troll.battle import Battle
from tablewright.games.troll.events import Result
from tablewright.games.troll.lore import Ending
from tablewright.games.troll.questions import WhichEnding
from tablewright.games.troll.rules.stages import take_stock
from tablewright.kit import Table


def epilogue(battle: Battle, table: Table) -> None:
    lore = battle.rules.lore
    if battle.decided:
        take_stock(battle, table)
        result, ending = (Result.VICTORY, lore.victory) if battle.troll_dead else (Result.DEFEAT, lore.defeat)
    else:
        result, ending = Result.COLLAPSE, vote(battle, table)
    table.say(events.Rewarded(result, ending, len(battle.players), battle.villagers_eaten))


def vote(battle: Battle, table: Table) -> Ending:
    """Everyone votes, the wounded too. Lots settle a tie."""
    endings = battle.rules.lore.choices
    names = tuple(ending.name for ending in endings)
    table.say(events.Collapsed(battle.rules.lore.collapse))
    ballots = Counter(table.ask_all([WhichEnding(seat, names) for seat in range(len(battle.players))]))
    votes = [ballots[place] for place in range(len(endings))]
    leaders = [ending for ending, count in zip(endings, votes, strict=True) if count == max(votes)]
    table.say(events.Voted(names, votes, tied=len(leaders) > 1))
    return table.pick(leaders)
