"""Shares a run's games among threads, and counts them as they end."""

import os
import time
from collections import Counter, deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from tablewright.engine.catalog import AnyGame, seat_bots
from tablewright.engine.simulate.interpreted import Counts, Ending, Interpreter
from tablewright.engine.simulate.results import Estimate, Simulation
from tablewright.engine.stream import SEEDS, fresh_seed
from tablewright.kit import InputError, Number

if TYPE_CHECKING:
    from tablewright.engine.native import Runner

GAMES = Number(1, 10**12)
THREADS = Number(1, 256)

BATCH_SECONDS = 0.05  # short enough for Ctrl-C to feel immediate
SAMPLE_SECONDS, MOST_SAMPLES = 0.01, 20
WORTH_COMPILING = 0.25  # seconds of interpreted play

Batch = Callable[[int, int], Counts]


class Watcher:
    """Follows a run. Subclass it to show progress, or to cancel."""

    def compiling(self) -> None:
        """The rules are not in the cache, and will take a few seconds to compile."""

    def played(self, games: int) -> None:
        """That many games are done."""

    def cancelled(self) -> bool:
        return False


def simulate(
    game: AnyGame,
    settings: object,
    bots: Sequence[object] = (),
    *,
    games: int = 1_000_000,
    seed: int | None = None,
    threads: int | None = None,
    compiled: bool | None = None,
    first: int = 0,
    watcher: Watcher | None = None,
) -> Simulation:
    """Play the games numbered from `first`. Each depends on the seed and its number, and nothing else.

    By default the rules are compiled unless the run is quicker without. Cancelled or interrupted, it
    returns the games so far: the same seed and that many games repeat them.
    """
    game.before_measuring(settings)
    games = _read("games", GAMES, games)
    seed = fresh_seed() if seed is None else _read("seed", SEEDS, seed)
    threads = _cores() if threads is None else _read("threads", THREADS, threads)
    watcher, start = watcher or Watcher(), game.setup(settings)
    interpreter = Interpreter(game, start, seat_bots(game, game.seats(start), bots), seed)

    sample, each = _sample(interpreter, first, games)
    wanted = compiled or (compiled is None and each * games > WORTH_COMPILING)
    built = _compile(interpreter, sample, watcher) if wanted else ""
    runner = None if isinstance(built, str) else built

    tally = _Tally(first, first + games, watcher)
    began = time.perf_counter()
    tally.fill((runner or interpreter).count, threads if runner else 1)
    seconds = time.perf_counter() - began
    notice = built if isinstance(built, str) else _replays(built.replayed, tally.done)

    columns: list[dict[int, int]] = [{} for _ in interpreter.declared]
    for (column, value), count in sorted(tally.counts.items()):
        columns[column][value] = count
    declared = {measure.name: measure for measure in interpreter.declared}
    measures = {m.name: Estimate(c, m.yes_or_no) for m, c in zip(declared.values(), columns, strict=True)}
    stopped = tally.done < games
    return Simulation(game.name, tally.done, seed, bool(runner), seconds, measures, declared, stopped, notice)


def _read(name: str, limits: Number, given: int) -> int:
    try:
        return limits.read(given)
    except InputError as error:
        raise InputError(f"--{name}: {error}") from None


def _cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, THREADS.high)


def _sample(interpreter: Interpreter, first: int, games: int) -> tuple[dict[int, Ending], float]:
    """A few interpreted games to hold compiled ones to, and the seconds that each took."""
    sample, began = {}, time.perf_counter()
    for number in range(first, first + min(games, MOST_SAMPLES)):
        sample[number] = interpreter.play(number)
        if time.perf_counter() - began > SAMPLE_SECONDS:
            break
    return sample, (time.perf_counter() - began) / len(sample)


def _compile(interpreter: Interpreter, sample: dict[int, Ending], watcher: Watcher) -> "Runner | str":
    """Compiled rules that agree with the sample, or a notice of why there are none."""
    from tablewright.engine.native import CannotCompile, Runner

    try:
        runner = Runner(interpreter, watcher.compiling)
        for number, ending in sample.items():
            if runner.play(number) not in (ending, None):
                raise CannotCompile(
                    f"Game {number + 1} came out differently compiled and interpreted. "
                    "Do the rules change something while making an event, or keep state outside the game?"
                )
    except CannotCompile as refusal:
        return f"Running interpreted, which is far slower. {refusal}"
    return runner


def _replays(replayed: int, games: int) -> str:
    if replayed * 1000 <= games:
        return ""
    return (
        f"{replayed:,} games ran interpreted, which is far slower: they needed numbers past 64 bits, "
        "deep recursion or very long lists."
    )


@dataclass
class _Tally:
    """Hands out batches in order and counts them in order, so the games done are always the first ones."""

    next: int
    end: int
    watcher: Watcher
    counts: Counts = field(default_factory=Counter)
    done: int = 0
    size: int = 1

    def fill(self, batch: Batch, threads: int) -> None:
        def timed(first: int, last: int) -> tuple[Counts, int, float]:
            began = time.perf_counter()
            return batch(first, last), last - first, time.perf_counter() - began

        running: deque[Future[tuple[Counts, int, float]]] = deque()
        pool = ThreadPoolExecutor(threads)
        try:
            while running or self.next < self.end:
                while self.next < self.end and len(running) < 2 * threads:
                    # Smaller batches near the end, so that the threads finish together.
                    left = self.end - self.next
                    size = min(self.size, left, max(left // (2 * threads), self.size // 8, 1))
                    running.append(pool.submit(timed, self.next, self.next + size))
                    self.next += size
                counts, games, seconds = running.popleft().result()
                self.counts, self.done = self.counts + counts, self.done + games
                self.size = max(1, min(16 * games, int(games * BATCH_SECONDS / max(seconds, 1e-6))))
                self.watcher.played(self.done)
                if self.watcher.cancelled():
                    return
        except KeyboardInterrupt:
            if not self.done:
                raise
        finally:
            pool.shutdown(cancel_futures=True)
