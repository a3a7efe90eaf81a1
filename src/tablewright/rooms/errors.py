"""Why a room said no. Each is an `InputError`, so its message is fit to show."""

from tablewright.kit import InputError


class NotFound(InputError):
    """There is no such room, member, invitation or game."""


class NotAllowed(InputError):
    """This member's role or seat does not allow that."""


class Stale(InputError):
    """The game has moved on since the question was shown."""


class StorageError(InputError):
    """The database could not be read or written. The action did not happen."""
