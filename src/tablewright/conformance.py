"""The conformance suite, for a game's own tests. `docs/tutorial.md` shows how to use it."""

from tablewright.engine.conformance import CHECKS, Nonconforming, NothingToCheck

__all__ = ["CHECKS", "Nonconforming", "NothingToCheck"]
