"""A fair fight: one that the party wins about 7 times in 10, in 4 to 8 stages."""

from typing import TYPE_CHECKING

from tablewright.games.troll.battle import Scaling, Size
from tablewright.kit import Fairness, Preset

if TYPE_CHECKING:
    from tablewright.games.troll.settings import Settings

# No one rate suits every party: a small one has less luck to average, and its troll's attack is rounded.
# Each rate, in hundredths, is from: tune troll --players N --attack-per-player 1.49
#                                        --vary health-per-attack=1.80..5.00 --goal won=0.7
HEALTH_PER_ATTACK = {
    1: 407, 2: 249, 3: 258, 4: 219, 5: 230, 6: 206, 7: 215, 8: 197, 9: 210, 10: 202, 11: 210, 12: 201,
    13: 211, 14: 204, 15: 211, 16: 206, 17: 213, 23: 217, 29: 220, 39: 222, 51: 224, 200: 225,
}  # fmt: skip
FAIR = Scaling(0, 0, attack_per_player=149, sizes=tuple(Size(*row) for row in HEALTH_PER_ATTACK.items()))

SIZING = ("troll-health", "troll-attack", "health-per-player", "attack-per-player", "health-per-attack")


def ranges(settings: "Settings") -> list[str]:
    players = len(settings.builds) or settings.players
    blow = min(players * (settings.player_health + 2), 1_000_000)  # enough to fell the party at once
    return [f"troll-health=1..{30 * players}", f"troll-attack=1..{blow}"]


PRESETS = {
    "fair": Preset(
        "A troll that grows with whoever turns up: about 70% wins, in 4 to 8 stages.",
        {"fair": True, **dict.fromkeys(SIZING)},
    )
}
FAIRNESS = Fairness(
    "Make this a fair fight for my party",
    goals=("won=70%", "stages=4..8"),
    vary=ranges,
    overrules=("fair", *SIZING),
    win="won",
    switch="fair",
)
