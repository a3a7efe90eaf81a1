"""Fuzz our readers with atheris: `python -m fuzz TARGET... [libFuzzer's flags]`.

Anything but a result or an `InputError` in good time is a fault. Each distinct one is printed and saved,
and the run goes on.
"""

import logging
import os
import signal
import sys
import tempfile
import traceback
from importlib import import_module
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["tablewright"]):
    from fuzz import parsers, saves
    from tablewright.kit import InputError

    for lazy in ("api", "games.troll.post.sandbox", "kit.spreadsheet.survey"):
        import_module(f"tablewright.{lazy}")

TARGETS = parsers.TARGETS | saves.TARGETS
SECONDS = 10  # of the processor, for one input; instrumented code is several times slower


class TooSlow(BaseException):
    """Not an `Exception`, so that the code under test cannot take it for its own."""


def too_slow(*_: object) -> None:
    raise TooSlow


def fuzz(name: str, flags: list[str]) -> None:
    target, samples = TARGETS[name]
    corpus, seen = Path(tempfile.mkdtemp(prefix=f"fuzz-{name}-")), set()
    for number, sample in enumerate(samples):
        (corpus / f"sample-{number}").write_bytes(sample)

    def attempt(data: bytes) -> None:
        signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS)
        try:
            try:
                target(data)
            except InputError as error:
                str(error).encode()  # a refusal must be fit to print
        except (Exception, TooSlow) as error:
            frames = traceback.extract_tb(error.__traceback__)
            if (fault := (type(error), frames[-1].filename, frames[-1].lineno)) not in seen:
                seen.add(fault)
                (saved := corpus / f"fault-{len(seen)}").write_bytes(data)
                print(f"FAULT {saved}: {error!a:.200}", *traceback.format_list(frames[-3:]), flush=True)

    logging.disable()
    signal.signal(signal.SIGVTALRM, too_slow)
    atheris.Setup([name, str(corpus), "-max_total_time=60", f"-artifact_prefix={corpus}/", *flags], attempt)
    atheris.Fuzz()


if __name__ == "__main__":
    names = [word for word in sys.argv[1:] if not word.startswith("-")]
    if not names or not set(names) <= set(TARGETS):
        sys.exit(f"Name targets from: {', '.join(TARGETS)}.")
    for name in names:
        print(f"Fuzzing {name}", flush=True)
        if not os.fork():  # libFuzzer ends its process, and instrumenting afresh would be slow
            fuzz(name, [word for word in sys.argv[1:] if word.startswith("-")])
        os.wait()
