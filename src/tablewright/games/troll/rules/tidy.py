"""Forgets what can no longer matter, so that exact odds find more battles to be the same."""

from operator import attrgetter

from tablewright.games.troll.battle import Battle, Phase, Record
from tablewright.games.troll.party import Action

_ORDER = attrgetter("health", "full_health", "attribute", "item", "fine_weapons", "action")


def tidy(battle: Battle) -> None:
    battle.villagers_eaten = 0
    battle.used.sort()
    if battle.phase is Phase.ACTIONS:
        for player in battle.players:
            player.action = Action.PASS
    if not battle.rules.reactions and not battle.conditions.snack:
        _forget_the_past(battle)
    battle.players.sort(key=_ORDER)


def _forget_the_past(battle: Battle) -> None:
    """A troll with no reactions cares neither what happened, nor who has fallen."""
    battle.record = Record()
    battle.players = [player for player in battle.players if player.standing]
    if battle.phase in (Phase.AFTERMATH, Phase.ACTIONS):
        battle.party_first = False
