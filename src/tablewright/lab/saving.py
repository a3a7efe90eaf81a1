"""Settings as the TOML that `--settings` reads."""

import json
import re
from collections.abc import Iterable, Mapping

from tablewright.kit import Upload
from tablewright.kit.kinds import File, Number, Switch
from tablewright.kit.settings import declared, spelled
from tablewright.lab.axes import BOT
from tablewright.lab.tables import goal_rows
from tablewright.lab.tune import Tuning


def tuned_file(
    settings: type, given: Mapping[str, object], tuning: Tuning, bots: Iterable[object] = ()
) -> str:
    """`given`, which holds what was found, under a note of how well it did. A file goes by its name."""
    found = dict(given)
    bot = found.pop(BOT, ",".join(map(str, bots)))
    notes = [f"For {tuning.run.game}{f', with --bot {bot}' if bot else ''}. {tuning.verdict}"]
    notes += [f"{row.text}: {row.mean} (95% interval {row.between})" for row in goal_rows(tuning)]
    notes.append(tuning.footnote)
    rows = [
        f"{_key(name)} = {_value(settings, name, value)}" for name, value in spelled(settings, found).items()
    ]
    return "".join(f"{row}\n" for row in [*(f"# {_text(note)[1:-1]}" for note in notes), *rows])


def _key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9-]+", name) else _text(name)


def _value(settings: type, name: str, given: object) -> str:
    if "." in name:
        return str(int(str(given)))
    kind = declared(settings)[name].kind
    if isinstance(kind, File):
        return _text(given.name if isinstance(given, Upload) else str(given))
    value = kind.read(given)
    return json.dumps(value) if isinstance(kind, Number | Switch) else _text(kind.spell(value))


def _text(text: str) -> str:
    """JSON's strings are TOML's, but for the one control character that JSON lets through."""
    return json.dumps(text, ensure_ascii=False).replace("\x7f", r"\u007f")
