"""TOML as people type, paste and save it."""

import re
import tomllib
from contextlib import suppress
from typing import Any

from tablewright.kit.errors import InputError

LONGEST_TOML = 2**18  # characters
DEEPEST = 50  # lists and tables inside one another
# Refused unread, since a dotted key costs `tomllib` the square of its length.
_DEEP_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{DEEPEST}}}""")
_TOO_DEEP = f"It is past the limit of {DEEPEST} lists or tables inside one another."
_TOO_LARGE = "It holds a number that is far too large."


def parse_toml(text: str) -> dict[str, Any]:
    r"""The file's keys. A code fence and no-break spaces, which come with a paste, are forgiven.

    >>> parse_toml("```toml\npool\xa0= 7\n```")
    {'pool': 7}
    """
    if len(text) > LONGEST_TOML:
        raise InputError(f"It is past the limit of {LONGEST_TOML:,} characters.")
    respaced = text.replace("\N{NO-BREAK SPACE}", " ")
    if _DEEP_KEY.search(respaced):
        raise InputError(_TOO_DEEP)
    _vet(keys := _load(text, respaced), DEEPEST)
    return keys


def _load(text: str, respaced: str) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        return tomllib.loads(text)
    lines = respaced.split("\n")
    try:
        return tomllib.loads("\n".join("" if line.startswith("```") else line for line in lines))
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(
            f'It is not TOML: {error}. Write lines like key = "text", with straight quotes.'
        ) from None
    except ValueError:
        raise InputError(_TOO_LARGE) from None


def _vet(value: object, depth: int) -> None:
    if isinstance(value, int) and value.bit_length() > 64:
        raise InputError(_TOO_LARGE)
    if isinstance(value, dict | list):
        if not depth:
            raise InputError(_TOO_DEEP)
        for each in value.values() if isinstance(value, dict) else value:
            _vet(each, depth - 1)
