"""A table as its file words it, before it is checked. A fault in one draft leaves the others usable."""

import html
import re
from dataclasses import dataclass, field
from typing import NamedTuple

from tablewright.kit.roll_tables.model import DIE
from tablewright.kit.spreadsheet.cells import tidy


class Item(NamedTuple):
    where: str  # such as "line 7"
    text: str
    span: str | None = None
    weight: str = ""


@dataclass
class Draft:
    place: str
    name: str
    die: str = ""
    items: list[Item] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


def die_in(text: str) -> str:
    """The die that a header or title names. A sum of unlike dice is kept whole, to be refused whole."""
    found = re.search(rf"{DIE.pattern}(?: ?\+ ?[0-9]*d[0-9]+)*", text, re.IGNORECASE)
    return found[0] if found else ""


def without_die(title: str) -> str:
    """
    >>> without_die("Omens (d100)"), without_die("2d6: Weather")
    ('Omens', 'Weather')
    """
    return tidy(re.sub(r"[(\[] ?[)\]]", "", DIE.sub("", title))).strip(" :-–—,") or title


def without_html(text: str) -> str:
    spaced = re.sub(r"</?(?:p|br|div|li|ul|ol|h[1-6]|tr|td)\b[^<>]*>", " ", text)
    return html.unescape(re.sub(r"</?(?:a|b|i|u|em|strong|span|img|sup|sub)\b[^<>]*>", "", spaced))
