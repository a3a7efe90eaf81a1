"""What a balance report asks of a scene."""

from collections.abc import Iterator
from dataclasses import replace

from tablewright.games.majordomus.scene import Scene, setup
from tablewright.games.majordomus.scene_settings import Settings
from tablewright.games.majordomus.traits import SCORE
from tablewright.kit.study import NOBODY, Part, Parts, Study


def leader(scene: Scene) -> int:
    """The seat with the advantage, or its side."""
    seat = scene.advantage if scene.winner is None else scene.winner
    if seat is None:
        return NOBODY
    return scene.sides[seat] if scene.sides else seat


def parts(rules: Settings) -> Iterator[Parts[Scene]]:
    scores = [
        Part(f"Trait {score}", held=setup(replace(rules, traits=(score, *rules.traits[1:]))))
        for score in range(SCORE.low, SCORE.high + 1)
        if score != rules.traits[0]
    ]
    yield Parts("Trait scores", scores, f"The first seat has this score in place of its {rules.traits[0]}.")


STUDY = Study(leader=leader, parts=parts)
