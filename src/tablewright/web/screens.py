"""Games' own templates, styles and art, found through their extensions."""

import logging
from functools import cache

from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PackageLoader, Template
from markupsafe import Markup

from tablewright.kit.extension import Extension
from tablewright.web.templating import TEMPLATES

ADDRESS = "/static/games"

logger = logging.getLogger("tablewright")


@cache
def _own_files(extension: Extension) -> frozenset[str]:
    return frozenset(FileSystemLoader(extension.screen.folder).list_templates() if extension.screen else ())


def has_template(extension: Extension, name: str) -> bool:
    return name in _own_files(extension)


@cache
def own_template(extension: Extension, *names: str) -> Template | None:
    """The first of these that the extension has. It can extend and import ours."""
    name = next((each for each in names if each in _own_files(extension)), None)
    return _templates(extension).get_template(name) if name else None


@cache
def _templates(extension: Extension) -> Environment:
    assert extension.screen
    helpers = extension.screen.helpers
    own = TEMPLATES.overlay(
        loader=ChoiceLoader([FileSystemLoader(extension.screen.folder), PackageLoader("tablewright.web")])
    )
    filters = {name: it for name, it in helpers.items() if callable(it) and not isinstance(it, type)}
    own.filters = {**TEMPLATES.filters, **filters}
    own.globals = {**TEMPLATES.globals, **{name: it for name, it in helpers.items() if name not in filters}}
    return own


def draw(extension: Extension, name: str, /, **facts: object) -> Markup:
    """One of its templates, or nothing. A fault in one must not cost everyone the rest of the page."""
    try:
        template = own_template(extension, name)
        return Markup(template.render(facts).strip() if template else "")
    except Exception:
        logger.exception("The template %s of %s could not be drawn.", name, extension.title)
        return Markup()


def art(extension: Extension) -> str:
    own = "art.svg" in _own_files(extension)
    return f"{ADDRESS}/{extension.name}/art.svg" if own else "/static/art/guest.svg"


def stylesheet(extension: Extension) -> Markup:
    link = Markup('<link rel="stylesheet" href="{}/{}/style.css">').format(ADDRESS, extension.name)
    return link if "style.css" in _own_files(extension) else Markup()


TEMPLATES.globals.update(draw=draw)
TEMPLATES.filters.update(art=art, stylesheet=stylesheet)
