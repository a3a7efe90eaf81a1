"""Unicode's awkward corners: long runs of accents, and halves of characters."""

import re
import unicodedata
from typing import Literal

# A lone surrogate, as JSON's "\ud800" or a command line in another encoding gives. No file can hold one.
HALF = re.compile("[\ud800-\udfff]")
_PIECE = re.compile(r".{1,200}(?:[^\w\s]|[\u1160-\u11ff]){0,30}", re.DOTALL)  # with its last letter's accents


def composed(text: str, form: Literal["NFC", "NFKC"] = "NFC") -> str:
    r"""`text` normalised a piece at a time, since a run of accents costs the square of its length.

    >>> composed("xe\u0301" * 500) == "xé" * 500
    True
    """
    return "".join(unicodedata.normalize(form, piece) for piece in _PIECE.findall(text))
