import os
import subprocess
import sys
from pathlib import Path

import pytest

from tablewright.engine import runaway

LARGE_PROGRAM = 1_500_000  # characters of LLVM's text


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Compiled rules go to a folder that this run's workers share, not to the user's cache."""
    base = tmp_path_factory.getbasetemp()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TABLEWRIGHT_CACHE", str(base.parent if os.environ.get("PYTEST_XDIST_WORKER") else base))
        yield


@pytest.fixture
def short_limit(monkeypatch):
    """Rules that loop are stopped within half a second."""
    runaway._watchdog.start()
    monkeypatch.setattr(runaway._watchdog, "seconds", 0.3)


@pytest.fixture(scope="session")
def heist_site(tmp_path_factory):
    """A folder into which pip has installed the example plug-in."""
    site, source = tmp_path_factory.mktemp("site"), Path(__file__).parents[1] / "examples" / "heist"
    alone = ["--no-deps", "--no-index", "--no-build-isolation", "--target", site]
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", *alone, source], check=True)
    return site


@pytest.fixture(scope="session", autouse=True)
def quick_compiling():
    """Optimising a search takes longer than the few games that a test plays with it."""
    from tablewright.engine.native import machine

    thorough = machine._compile

    def compile_(text, target):
        with runaway.Watch():  # or this function would pass for an author's, and be stopped when slow
            return machine._compile_roughly(text) if len(text) > LARGE_PROGRAM else thorough(text, target)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(machine, "_compile", compile_)
        yield
