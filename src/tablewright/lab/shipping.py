"""A set-up packed for another machine, with the files of its rules and bots, and played there."""

import pickle
import threading
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

from tablewright.engine.catalog import find_game, installed_game, run_file
from tablewright.engine.simulate import Simulator
from tablewright.engine.simulate.interpreted import Counts
from tablewright.engine.simulate.run import Trial
from tablewright.kit import InputError, Upload

_unpacking = threading.Lock()


@dataclass(frozen=True)
class Shipment:
    game: str | Upload  # an installed game's name, or its file
    files: tuple[Upload, ...]  # which must be run before `case` can be read
    case: bytes
    seed: int
    compiled: bool
    witness: tuple[int, tuple[int, ...]]  # a game's number, and the measures that the sender found for it

    def count(self, first: int, last: int) -> Counts:
        return self._trial().batch(first, last)

    def ready(self) -> tuple[bool, str]:
        """Compile. It gives whether that worked, and if not, why."""
        trial = self._trial()
        return trial.compiled, trial.notice

    def _trial(self) -> Trial:
        with _unpacking:
            return _unpack(self)


@lru_cache(maxsize=8)
def _unpack(shipment: Shipment) -> Trial:
    for file in shipment.files:
        run_file(_landed(file)[0])
    sent = shipment.game
    game = installed_game(sent) if isinstance(sent, str) else find_game(_landed(sent)[0])
    number, measures = shipment.witness
    simulator = Simulator(game, compiled=shipment.compiled)
    trial = simulator.prepare(pickle.loads(shipment.case), range(number, number + 1), shipment.seed)
    if trial.interpreter.play(number).row != measures:
        raise InputError(f"--cluster: a worker plays {game.name} differently. Install this version there.")
    return trial


@cache
def _landed(file: Upload) -> tuple[str, TemporaryDirectory[str]]:
    """The file on this disk, where the compiler can read it, and the folder that lasts while it is held."""
    folder = TemporaryDirectory(prefix="tablewright-")
    path = Path(folder.name, file.name)
    path.write_bytes(file.data)
    return str(path), folder
