"""The live driver: one game, which stops for people and can be saved wherever it stops."""

from tablewright.engine.live.game import Live
from tablewright.engine.live.table import Told

__all__ = ["Live", "Told"]
