"""Stops an author's Python that never returns, and names the author's line when it loops or raises.

    with Watch():
        game.step(state, table)

A background thread looks at the stack of each watched thread ten times a second, so the rules run at full
speed. The limit is on one call into the author's code, however long the block that makes the calls. A block
inside another stops the outer one's clock: open one around long work of ours that the rules ask for.

Python can be interrupted only between its own instructions, so one long call into C is waited for.
"""

import ctypes
import gc
import os
import sys
import threading
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from types import FrameType, TracebackType
from typing import Any, Self, TypeVar

from tablewright.engine.bot_table import MOST_STEPS, Endless
from tablewright.engine.hints import defined_at
from tablewright.kit import InputError, Number, RulesError

T = TypeVar("T")

SECONDS, SECONDS_VARIABLE = 4.0, "TABLEWRIGHT_RULES_SECONDS"
MOST_GROWTH = 500 * 2**20  # bytes of memory, during one call
MANY_STEPS = 1000  # fewer may take as long as they like, for the sake of bots that think
TICK = 0.1  # seconds
IN_BROWSER = sys.platform == "emscripten"  # which has no threads. There, the page stops rules that loop.

# Called as each block opens, by whoever has a lock to let go of first.
before_rules: ContextVar[Callable[[], None] | None] = ContextVar("before_rules", default=None)


class Fault(RulesError):
    """The author's code failed. `discreet` leaves out the exception's own words, which may quote a secret."""

    def __init__(self, discreet: str, words: str = "") -> None:
        super().__init__(f"{discreet}: {words}" if words else discreet)
        self.discreet = discreet


class _Stop(BaseException):
    """Raised in a thread from outside it. An author's `except Exception` does not catch it."""


class Watch:
    """A block in which an author's code may run. It turns a loop or an exception there into a `Fault`.

    `blame` is the author's function to name if our code fails on what it returned.
    `seconds` are allowed on top of the usual limit.
    """

    _ticks = 0
    _verdict = ""
    _calls: Counter[FrameType] | None = None  # the author's, each with the ticks at which it was running
    _memory = 0

    def __init__(self, blame: object = None, seconds: float = 0) -> None:
        self._blame, self._extra = blame, seconds

    def __enter__(self) -> Self:
        if prepare := before_rules.get():
            prepare()
        self._frame, self._thread = sys._getframe(1), threading.get_ident()
        self._outer = _innermost.get(self._thread)
        if not _watchdog.seconds:
            _watchdog.start()
        _innermost[self._thread] = self
        if not _watchdog.awake.is_set():
            _watchdog.awake.set()
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        if self._outer:
            _innermost[self._thread] = self._outer
        else:
            del _innermost[self._thread]
        del self._frame
        self._calls = None
        if self._verdict:
            # One may be on its way still, so take it here. Withdrawing it would hang Python 3.11's profiler.
            with _watchdog.firing, suppress(_Stop):
                _raise_in(self._thread, _Stop)
                while True:
                    time.sleep(0)
            traceback.clear_frames(trace)  # they hold all that the loop piled up
            raise Fault(self._verdict) from None
        if isinstance(error, Exception | SystemExit):
            self._explain(error, trace)

    def steps(self, over: Callable[[Any], bool]) -> Iterator[int]:
        """Counts a game's steps, and raises `Endless` if `over` seems never to come true."""
        for step in range(MOST_STEPS):
            if step > MANY_STEPS and self._ticks * TICK > _watchdog.seconds and is_authors(over):
                raise Endless(
                    f"{defined_at(over)}: The game was stopped, as it was still not over after {step:,} "
                    f"steps and {_limit(_watchdog.seconds)}"
                )
            yield step
        raise Endless(f"{defined_at(over)}: {Endless()}") if is_authors(over) else Endless()

    def _explain(self, error: BaseException, trace: TracebackType | None) -> None:
        called = list(traceback.walk_tb(trace))[1:]
        theirs = [_place(frame, line) for frame, line in called if _is_authors_frame(frame)]
        if isinstance(error, RulesError) and theirs and not isinstance(error, Fault):
            if not str(error).startswith(theirs[-1].partition(",")[0]):
                error.args = (f"{theirs[-1]}: {error}",)
        elif not isinstance(error, InputError) and (theirs or is_authors(self._blame)):
            place = theirs[-1] if theirs else defined_at(self._blame)
            raise Fault(f"{place}: {type(error).__name__}", str(error)) from error

    def _look(self, top: FrameType) -> None:
        """One tick, in the watchdog's thread."""
        stack = [frame for frame, _ in traceback.walk_stack(top)][::-1]
        if (opener := getattr(self, "_frame", None)) not in stack:
            return
        stack = stack[stack.index(opener) + 1 :]
        if any(frame.f_globals.get("__name__") == "bdb" for frame in stack):  # at a breakpoint
            return
        self._ticks += 1
        theirs = [frame for frame in stack if _is_authors_frame(frame)]
        if not theirs or theirs[0].f_code.co_name == "<module>":  # an import may well be slow
            return
        calls = self._calls or Counter()
        self._calls = calls = Counter({frame: calls[frame] + 1 for frame in theirs})
        ticks = calls[theirs[0]]
        if ticks == 1:
            self._memory = 0
            return
        memory = _memory_in_use()
        self._memory = self._memory or memory
        if ticks * TICK > (seconds := _watchdog.seconds + self._extra):
            cause = f"it was still running after {_limit(seconds)}"
        elif memory - self._memory > MOST_GROWTH:
            cause = f"it took more than {MOST_GROWTH >> 20} MB of memory. Look for a loop that never ends."
        else:
            return
        looping = [frame for frame in theirs if calls[frame] * 2 > ticks][-1]
        self._stop(theirs[0], f"{_place(looping, looping.f_lineno)}: This was stopped, as {cause}")

    def _stop(self, call: FrameType, verdict: str) -> None:
        with _watchdog.firing:
            top = sys._current_frames().get(self._thread)
            if top and any(frame is call for frame, _ in traceback.walk_stack(top)):
                self._verdict = self._verdict or verdict
                _raise_in(self._thread, _Stop)


def watched(work: Callable[[], T]) -> T:
    """`work` in a `Watch`, to hand to another thread or process."""
    with Watch():
        return work()


_innermost: dict[int, Watch] = {}  # by thread


@contextmanager
def _no_collection() -> Iterator[None]:
    """A collection lets other threads run on. Python 3.11 crashes if it was reading a frame of theirs."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


class _Watchdog:
    """The background thread. It sleeps for good while no block is open."""

    def __init__(self) -> None:
        self.seconds = 0.0  # until it is started
        self.awake, self.firing = threading.Event(), threading.Lock()

    def start(self) -> None:
        given = os.environ.get(SECONDS_VARIABLE)
        try:
            seconds = Number(1, 10**6).read(given) if given else SECONDS
        except InputError as error:
            raise InputError(f"{SECONDS_VARIABLE}: {error}") from None
        with self.firing:
            if not self.seconds:
                if not IN_BROWSER:
                    threading.Thread(target=self._run, name="tablewright-watchdog", daemon=True).start()
                self.seconds = seconds

    def _run(self) -> None:
        while True:
            self.awake.clear()
            if not _innermost:
                self.awake.wait()
            self.awake.set()
            time.sleep(TICK)  # counted, not timed: a suspended program has not been running
            self._look_round()

    @_no_collection()
    def _look_round(self) -> None:
        tops = sys._current_frames()
        for thread, watch in _innermost.copy().items():
            if thread in tops:
                with suppress(Exception):  # the thread has run on meanwhile, and the next tick will do
                    watch._look(tops[thread])


_watchdog = _Watchdog()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=lambda: _Watchdog.__init__(_watchdog))


def authors_line() -> str:
    """The innermost of the author's lines that this thread is running, if any."""
    frames = traceback.walk_stack(sys._getframe())
    return next((_place(frame, line) for frame, line in frames if _is_authors_frame(frame)), "")


def is_authors(function: object) -> bool:
    """Whether a function comes from a game's file, a plug-in or a script, and not from us or a library."""
    return is_authors_module(getattr(function, "__globals__", {}))


def _is_authors_frame(frame: FrameType) -> bool:
    code = frame.f_code
    made_by_dataclass = code.co_filename == "<string>" and code.co_name.startswith("__")
    return not made_by_dataclass and is_authors_module(frame.f_globals)


def is_authors_module(names: Mapping[str, Any]) -> bool:
    package = str(names.get("__name__") or "tablewright").partition(".")[0]
    if package == "tablewright" or package in sys.stdlib_module_names:
        return False
    installed = any(folder in str(names.get("__file__")) for folder in ("site-packages", "dist-packages"))
    return not installed or package in _plug_ins()


@cache
def _plug_ins() -> frozenset[str]:
    return frozenset(entry.module.partition(".")[0] for entry in entry_points(group="tablewright.games"))


def _place(frame: FrameType, line: int | None) -> str:
    return f"{Path(frame.f_code.co_filename).name}, line {line or frame.f_code.co_firstlineno}"


def _limit(seconds: float) -> str:
    return (
        f"{seconds:g} s. Look for a loop that never ends. "
        f"If the rules are only slow, set {SECONDS_VARIABLE} to more."
    )


def _memory_in_use() -> int:
    import psutil

    return int(psutil.Process().memory_info().rss)


def _raise_in(thread: int, kind: type[BaseException]) -> None:
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(kind))
