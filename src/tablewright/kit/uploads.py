"""A user's file, held in memory, so that nothing that reads one needs a path."""

from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from tablewright.kit.errors import InputError, quoted, unknown
from tablewright.kit.letters import HALF

LARGEST_FILE = 16 * 2**20


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", HALF.sub("\N{REPLACEMENT CHARACTER}", self.name))
        if len(self.data) > LARGEST_FILE:
            raise InputError(f"{quoted(self.name)} is past the limit of {LARGEST_FILE >> 20} MB for a file.")

    @classmethod
    def open(cls, path: str | PathLike[str], shipped: Iterable[str] = ()) -> "Upload":
        """The file at `path`. A misspelling is held against its neighbours and the `shipped` names."""
        path = Path(path)
        try:
            with path.expanduser().open("rb") as file:
                data = file.read(LARGEST_FILE + 1)
        except FileNotFoundError:
            alike = path.parent.glob("*.*") if path.parent.is_dir() else ()
            near = [str(other) for other in alike if other.name[:1].lower() == path.name[:1].lower()]
            raise unknown("file", path, [*shipped, *near]) from None
        except (OSError, RuntimeError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise InputError(f"Cannot read {quoted(path)}: {cause}.") from None
        return cls(path.name, data)
