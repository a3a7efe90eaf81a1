"""The party's chances in a room, for its GM. They follow from hidden health, so no player is told."""

from dataclasses import replace
from decimal import Decimal

from tablewright.games.troll.battle import Battle, Phase
from tablewright.games.troll.names import Party
from tablewright.games.troll.party import Build
from tablewright.games.troll.scaling import FAIR
from tablewright.games.troll.settings import FAIRNESS, Settings
from tablewright.kit import Line, counted, line
from tablewright.kit.extension import Hint, Match, Report

LIKELY_SIZES = (6, 10, 20)  # to try while nobody has joined


def estimate(battle: Match) -> Report:
    """For the party as it stands, or for a few sizes if there is none yet. It takes about a second."""
    lines: list[Line | Hint] = [line("For the GM: how often bots win this battle, from its first blow.")]
    parties, lopsided = [], False
    for party in _parties(battle.settings, battle.state):
        won = {bot: battle.chance(FAIRNESS.win, party, bot) for bot in FAIRNESS.styles.values()}
        builds = " with their own builds" * bool(party.builds)
        who = f"  {counted(party.players, 'player')}{builds}"
        lines += [line(f"{who}, {style}: ", won[bot].words) for style, bot in FAIRNESS.styles.items()]
        expected = won[FAIRNESS.bot(party)]
        by_bot = {bot: each.data for bot, each in won.items()}
        parties.append(
            {"players": party.players, "games": expected.games, "won": expected.data, "bots": by_bot}
        )
        lopsided |= FAIRNESS.worth_offering(battle.settings, expected.mean)
    if lopsided and not battle.state.stages:
        offer = "For an even fight, size the troll to the party before the first stage of combat closes"
        lines.append(Hint(offer, "game fair"))
    return Report({"parties": parties}, lines)


def _parties(settings: Settings, state: Battle) -> list[Settings]:
    if state.phase in (Phase.ATTRIBUTES, Phase.ITEMS):
        sizes = (len(state.present()),) if state.players else LIKELY_SIZES
        return [replace(settings, players=size) for size in sizes]
    if settings.draws_health:  # it has been drawn, and the GM knows it
        attack = Decimal(FAIR.attack_per_player) / 100 if settings.fair else settings.attack_per_player
        settings = replace(
            settings, fair=False, troll_health=state.troll_full_health, attack_per_player=attack
        )
    party = Party(tuple(Build(player.attribute, player.item) for player in state.present()))
    return [replace(settings, players=len(party.builds), party=party, roster=None)]
