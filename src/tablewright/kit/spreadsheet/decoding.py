"""Bytes as text, in whichever encoding they were saved."""

import codecs
import re
import unicodedata

from tablewright.kit.errors import InputError, quoted
from tablewright.kit.notices import notice
from tablewright.kit.uploads import Upload

SAMPLE = 2**16
MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
NOT_TEXT = {
    b"%PDF-": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a compressed file",
    b"PK\x03\x04": "a workbook or an archive",
    b"{\\rtf": "rich text",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
}
WESTERN = {"cp1252": "Windows-1252", "mac_roman": "Mac Roman", "cp850": "DOS 850"}
OTHERS = ["cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp932", "gb18030", "big5", "cp949"]

_CONTROLS = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_WORD_WITH_ACCENTS = re.compile("[A-Za-z]?[^\x00-\x7f]+[A-Za-z]?")


def read_text(upload: Upload) -> str:
    """Any text file's content, with no byte-order mark and with `\\n` ending its lines."""
    for start, kind in NOT_TEXT.items():
        if upload.data.startswith(start):
            raise InputError(
                f"{quoted(upload.name)} is {kind}, which cannot be read here. "
                "Save it as plain text, or a table as CSV, XLSX or ODS."
            )
    text = _decoded(upload).lstrip("\ufeff").rstrip("\x00\x1a")
    if "\x00" in text or len(_CONTROLS.findall(text, 0, SAMPLE)) > 2 + min(len(text), SAMPLE) // 50:
        raise InputError(f"{quoted(upload.name)} is not text, or is damaged. Save it again as UTF-8.")
    return re.sub("\r+\n|\r" if "\r\r\r" not in text else "\r\n?", "\n", text)


def _decoded(upload: Upload) -> str:
    data = upload.data
    try:
        return data.decode(_wide_encoding(data) or "utf-8")
    except UnicodeDecodeError as error:
        if error.encoding != "utf-8":
            raise InputError(f"{quoted(upload.name)} is cut short or damaged. Save it again.") from None
        readable = data.decode("utf-8", "ignore")
        if len(readable.encode()) - len(readable) >= len(data) - len(readable.encode()):
            line = data.count(b"\n", 0, error.start) + 1
            raise InputError(
                f"{quoted(upload.name)} is UTF-8, but line {line} is in another encoding or cut short. "
                "Retype its accented letters and save it as UTF-8."
            ) from None
    encoding = _legacy_encoding(data[:SAMPLE])
    if encoding != "cp1252":
        name = WESTERN.get(encoding, encoding)
        notice(f"{quoted(upload.name)} was read as {name}. If letters look wrong, save it as UTF-8.")
    return data.decode(encoding, "replace")


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[:SAMPLE:2].count(0), data[1:SAMPLE:2].count(0)
    if abs(even - odd) > min(len(data), SAMPLE) // 8:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _legacy_encoding(sample: bytes) -> str:
    """Western encodings go first: on a short file with a few accents, statistics guess wildly."""
    oddness = {encoding: _oddness(sample.decode(encoding, "replace")) for encoding in WESTERN}
    best = min(oddness, key=oddness.__getitem__)
    if oddness[best] <= 0.25:
        return best
    from charset_normalizer import from_bytes

    guess = from_bytes(sample, cp_isolation=[*WESTERN, *OTHERS]).best()
    return guess.encoding if guess else best


def _oddness(text: str) -> float:
    """The share of accented runs that no Western language would write."""
    runs = _WORD_WITH_ACCENTS.findall(text)
    return sum(map(_is_odd, runs)) / max(len(runs), 1)


def _is_odd(run: str) -> bool:
    if sum(not letter.isascii() for letter in run) > 3 or any(letter in "\ufffdƒˆ˜" for letter in run):
        return True
    inside = run[1:-1] if run[0].isascii() and run[-1].isascii() else ""
    if any(unicodedata.category(letter)[0] != "L" and letter not in "’´–—…·\xa0" for letter in inside):
        return True
    return run[0].islower() and run[1:2].isupper()
