"""TOML as people type, paste and save it."""

import tomllib
from contextlib import suppress
from typing import Any

from tablewright.kit.errors import InputError


def parse_toml(text: str) -> dict[str, Any]:
    r"""The file's keys. A code fence and no-break spaces, which come with a paste, are forgiven.

    >>> parse_toml("```toml\npool\xa0= 7\n```")
    {'pool': 7}
    """
    with suppress(ValueError, RecursionError):
        return tomllib.loads(text)
    lines = text.replace("\N{NO-BREAK SPACE}", " ").split("\n")
    try:
        return tomllib.loads("\n".join("" if line.startswith("```") else line for line in lines))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(
            f'It is not TOML: {error}. Write lines like key = "text", with straight quotes.'
        ) from None
    except ValueError:
        raise InputError("It holds a number that is far too large.") from None
