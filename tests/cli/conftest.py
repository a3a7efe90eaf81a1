import io
import json
import sys
from dataclasses import dataclass

import pytest

from tablewright.cli import main


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def run(capsys, monkeypatch, request):
    """The real command, in this process, from the root of the checkout."""
    monkeypatch.chdir(request.config.rootpath)
    monkeypatch.delenv("FORCE_COLOR", raising=False)

    def run(words, *more, typed=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        with pytest.raises(SystemExit) as stop:
            main([*words.split(), *map(str, more)])
        return Ran(stop.value.code, *capsys.readouterr())

    return run
