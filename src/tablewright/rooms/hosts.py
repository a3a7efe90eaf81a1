"""What a room adds to a particular game. Most games need nothing."""

from collections.abc import Mapping, Sequence
from importlib import import_module

from tablewright.kit import Cast
from tablewright.rooms.matches import Loaded
from tablewright.rooms.people import Member
from tablewright.rooms.visit import Visit

HOSTS: dict[str, str] = {}  # by game: the module, whose HOST is imported when that game is played


class Host:
    def prepare(
        self, visit: Visit, given: Mapping[str, object], players: Sequence[Member]
    ) -> Mapping[str, object]:
        """The settings, completed from what the room holds."""
        return given

    def begin(self, visit: Visit, loaded: Loaded) -> None:
        """The match has been set up, and its first events are about to be logged."""

    def follow(self, visit: Visit, loaded: Loaded, cast: Cast) -> None:
        """The match has moved, and `loaded.live.events` have been logged."""


def host_of(game: str) -> Host:
    host: Host = import_module(f"tablewright.rooms.{HOSTS[game]}").HOST if game in HOSTS else Host()
    return host
