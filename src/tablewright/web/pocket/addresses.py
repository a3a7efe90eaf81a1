"""A server's addresses as a folder's, so that the app works under any path of any host."""

import re

_ADDRESS = re.compile(
    r'(href="|src="|from "|import "|url\("?)/(?:(static/)|(tools|systems)/([^"/]+)(?=")|(?="))'
)


def relative(text: str, depth: int = 0) -> str:
    """`text`, for a file that lies `depth` folders down. Forms keep their addresses, which `page.js` answers.

    >>> relative('<a href="/tools/wod"><img src="/static/mark.svg">')
    '<a href="./tools-wod.html"><img src="./static/mark.svg">'
    """

    def moved(found: re.Match[str]) -> str:
        lead, static, kind, name = found.groups()
        return lead + ("../" * depth or "./") + (static or (page_name(kind, name) if kind else "home.html"))

    return _ADDRESS.sub(moved, text)


def page_name(kind: str, name: str) -> str:
    return f"{kind}-{name}.html"
