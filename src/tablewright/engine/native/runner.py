"""Runs compiled games, and hands Python any game that faults."""

import mmap
import sys
import threading
from array import array
from collections.abc import Callable
from ctypes import addressof, c_char
from dataclasses import is_dataclass
from typing import TYPE_CHECKING, Any

from tablewright.engine.bot_table import Endless
from tablewright.engine.native import kernel
from tablewright.engine.native.errors import CannotCompile
from tablewright.engine.native.frame import static
from tablewright.engine.native.heap import PADDING, Heap, Image, address_of, words_at
from tablewright.engine.native.program import translate
from tablewright.engine.native.types import Object, Type, fields_of, one_of
from tablewright.engine.native.words import (
    ARENA,
    DEPTH,
    ENDLESS,
    FAULT,
    IMAGE,
    IMAGE_BYTES,
    LIMIT,
    STATE,
)
from tablewright.engine.simulate.interpreted import Counts, Ending, Interpreter

if TYPE_CHECKING:
    from tablewright.engine.native.machine import Entry

ARENA_BYTES = 1 << 28  # reserved, but only the part that a game touches is ever real memory
JOB = Object(kernel.Job)

_entries: dict[tuple[Any, ...], tuple["Entry", list[Callable[[], bool]]]] = {}
_compiling = threading.Lock()


class Runner:
    """The compiled twin of an `Interpreter`. Any number of threads may use it at once."""

    def __init__(self, interpreter: Interpreter, compiling: Callable[[], None] = lambda: None) -> None:
        self.interpreter, self.replayed = interpreter, 0
        game = interpreter.game
        # All of the game's own bots are compiled in, so that reseating them never compiles again.
        bots = {type(bot) for bot in (*game.bots.values(), *interpreter.bots)}
        for cls in (type(interpreter.start), *bots):
            if not is_dataclass(cls):
                raise CannotCompile(f"{cls.__name__} is not a dataclass. Make it one.")
        state = Object(type(interpreter.start))
        self.match = Object(kernel.Match, (state, one_of([Object(bot) for bot in bots])))
        self.image = Image(kernel.Match(interpreter.start, interpreter.table()), self.match)
        self.entry = _entry(self.match, (game.step, game.over, game.outcome), compiling)
        self.measures = len(interpreter.declared or interpreter.play(0).row)
        if self.measures > kernel.MOST_MEASURES:
            raise CannotCompile(f"There are more than {kernel.MOST_MEASURES:,} measures. Report fewer.")
        self._threads = threading.local()

    def count(self, first: int, last: int) -> Counts:
        space, counts = self._space(), Counts()
        while first < last:
            first, faulted = space.run(first, last, counts)
            if faulted:
                self.replayed += 1
                counts += self.interpreter.count(first, first + 1)
                first += 1
        return counts

    def play(self, number: int) -> Ending | None:
        """One game as the compiled code left it, or None if it faulted."""
        space, counts = self._space(), Counts()
        if space.run(number, number + 1, counts)[1]:
            return None
        match = space.heap.read(space.heap.root, self.match)
        draws = (match.table.dice.state, match.table.bot_dice.state)
        return Ending(match.state, draws, tuple(value for _, value in sorted(counts)))

    def _space(self) -> "_Space":
        if not hasattr(self._threads, "space"):
            self._threads.space = _Space(self)
        space: _Space = self._threads.space
        return space


class _Space:
    """One thread's memory."""

    def __init__(self, runner: Runner) -> None:
        self.entry, self.heap = runner.entry, Heap(runner.image)
        self.arena = mmap.mmap(-1, ARENA_BYTES)
        self.context = array("q", [0] * 2 * PADDING)
        self.context[ARENA] = addressof(c_char.from_buffer(self.arena))
        self.context[LIMIT] = self.context[ARENA] + ARENA_BYTES
        self.context[STATE], self.context[IMAGE_BYTES] = self.heap.start, self.heap.size
        self.context[IMAGE] = address_of(self.heap.pristine)
        self.job = _Job(runner.measures, runner.interpreter.seed)

    def run(self, first: int, last: int, counts: Counts) -> tuple[int, bool]:
        """Add games to `counts`. Gives the first game that was not played, and whether it faulted."""
        self.job["next"], self.job["last"] = first, last
        self.context[FAULT] = self.context[DEPTH] = 0
        faulted = self.entry(address_of(self.context), self.heap.root, self.job.address)
        if self.context[FAULT] == ENDLESS:
            raise Endless
        entries = self.job.entries[: 3 * self.job["size"]]
        counts.update(dict(zip(zip(entries[::3], entries[1::3], strict=True), entries[2::3], strict=True)))
        return self.job["next"], bool(faulted)


class _Job:
    """A `kernel.Job` in memory. Its long lists are laid out directly, which is far quicker than an image."""

    def __init__(self, measures: int, seed: int) -> None:
        self._heap = Heap(Image(kernel.Job(measures, seed), JOB))
        self.address, self._fields = self._heap.root, list(fields_of(JOB))
        self._words = words_at(self.address + 8, len(self._fields))
        self.slots, self.entries = (array("q", bytes(8 * size)) for size in (kernel.SLOTS, 3 * kernel.SLOTS))
        for name, items in (("slots", self.slots), ("entries", self.entries)):
            words_at(self[name], 3)[:] = [len(items), len(items), address_of(items)]

    def __getitem__(self, name: str) -> int:
        return int(self._words[self._fields.index(name)])

    def __setitem__(self, name: str, word: int) -> None:
        self._words[self._fields.index(name)] = word


def _entry(match: Type, rules: tuple[Any, ...], compiling: Callable[[], None]) -> "Entry":
    with _compiling:
        key = (match, *rules)
        if key not in _entries or not all(holds() for holds in _entries[key][1]):
            limit = sys.getrecursionlimit()
            sys.setrecursionlimit(max(limit, 10_000))  # each call in the rules is dozens in the compiler
            try:
                from tablewright.engine.native.machine import load

                program = translate(kernel.run, [match, JOB, *(static(rule).type for rule in rules)])
                _entries[key] = load(str(program.module), compiling), list(program.assumptions.values())
            except CannotCompile:
                raise
            except Exception as error:  # a broken LLVM, or a bug here: neither should stop a simulation
                raise CannotCompile(f"The compiler failed: {type(error).__name__}: {error}") from error
            finally:
                sys.setrecursionlimit(limit)
        return _entries[key][0]
