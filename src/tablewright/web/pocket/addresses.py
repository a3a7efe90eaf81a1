"""A server's addresses as a folder's, so that the app works under any path of any host."""

import re

_ADDRESS = re.compile(
    r'(href="|src="|from "|import "|url\("?)/(?:(static/)|(tools|systems)/([^"/]+)(?=")|(?="))'
)


def relative(text: str, depth: int = 0) -> str:
    """`text`, for a file that lies `depth` folders down. `app.js` follows links and answers forms.

    >>> relative('<a href="/tools/wod"><img src="/static/mark.svg">')
    '<a target="_parent" href="./#tools-wod"><img src="./static/mark.svg">'
    """

    def moved(found: re.Match[str]) -> str:
        lead, static, kind, name = found.groups()
        if static:
            return lead + ("../" * depth or "./") + static
        return f'target="_parent" {lead}./#{page_name(kind, name) if kind else "home"}'

    return _ADDRESS.sub(moved, text)


def page_name(kind: str, name: str) -> str:
    return f"{kind}-{name}"
