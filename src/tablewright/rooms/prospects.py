"""The party's chances in a Troll Battle, for its GM. They follow from hidden health, so no player is told."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from tablewright.engine.simulate import Estimate, simulate
from tablewright.games.troll import TROLL
from tablewright.games.troll.battle import Battle, Phase
from tablewright.games.troll.names import Party
from tablewright.games.troll.party import Build
from tablewright.games.troll.settings import Settings
from tablewright.kit import Line, Tone, counted, line
from tablewright.rooms import battle
from tablewright.rooms.store import Actor
from tablewright.rooms.visit import GM_ONLY, Visit, reading

LIKELY_SIZES = (6, 10, 20)  # to try while nobody has joined
MOST_INTERPRETED = 40  # players: a larger party is worth the wait for the compiler
EVEN = (0.4, 0.9)


@dataclass(frozen=True)
class Prospect:
    players: int
    own_builds: bool  # or random ones, while the builds are still to be chosen
    won: Estimate

    @property
    def line(self) -> Line:
        builds = "their own builds" if self.own_builds else "random builds"
        low, high = self.won.ci95
        return line(
            f"{counted(self.players, 'player')} with {builds}: ", Tone.STRONG(f"{self.won.mean:.0%}"),
            Tone.FAINT(f" (95% interval {low:.0%} to {high:.0%}, from {self.won.games:,} battles)"),
        )  # fmt: skip


@dataclass(frozen=True)
class Prospects:
    parties: tuple[Prospect, ...]
    could_be_fairer: bool  # it is lopsided, and `battle.make_fair` is still in time

    @property
    def lines(self) -> Iterator[Line]:
        yield line("For the GM: how often bots win this battle, from its first blow.")
        yield from (line("  ", each.line) for each in self.parties)


def estimate(gm: Actor, match: int | None = None) -> Prospects:
    """For the party as it stands, or for a few sizes if there is none yet. It takes about a second."""
    settings, state = _set_up(gm, match)
    parties = tuple(_prospect(each) for each in _parties(settings, state))
    lopsided = any(not EVEN[0] <= each.won.mean <= EVEN[1] for each in parties)
    return Prospects(parties, lopsided and not settings.fair and not state.stages)


@reading(GM_ONLY)
def _set_up(visit: Visit, match: int | None) -> tuple[Settings, Battle]:
    loaded = battle.loaded_battle(visit, match)
    return loaded.settings, loaded.live.state


def _parties(settings: Settings, state: Battle) -> list[Settings]:
    if state.phase in (Phase.ATTRIBUTES, Phase.ITEMS):
        sizes = (len(state.players),) if state.players else LIKELY_SIZES
        return [replace(settings, players=size) for size in sizes]
    party = Party(tuple(Build(player.attribute, player.item) for player in state.players))
    return [replace(settings, players=len(party.builds), party=party, roster=None)]


def _prospect(settings: Settings) -> Prospect:
    compiled = settings.players > MOST_INTERPRETED
    games = max(20, min(400, (100_000 if compiled else 2000) // settings.players))
    run = simulate(TROLL, settings, games=games, seed=1, compiled=compiled)
    return Prospect(settings.players, bool(settings.builds), run.measures["won"])
