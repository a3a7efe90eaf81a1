"""What a macro drew is recalled only for the very same arguments."""

from dataclasses import dataclass, field

from jinja2 import DictLoader
from markupsafe import Markup

from tablewright.web.macros import Templates


@dataclass(frozen=True)
class Sealed:
    secret: str = field(compare=False)


def page(macro):
    sources = {
        "part": "{% macro show(it) %}" + macro + "{% endmacro %}",
        "page": '{% from "part" import show %}{{ show(it) }}',
    }
    return Templates(loader=DictLoader(sources), autoescape=True).get_template("page")


def test_the_same_arguments_are_drawn_once():
    drawn, template = [], page("{{ it | tally }}")
    template.environment.filters["tally"] = drawn.append
    for _ in range(3):
        template.render(it=[1, 2])
    assert drawn == [[1, 2]]


def test_records_that_are_equal_but_differ_are_told_apart():
    template = page("{{ it.secret }}")
    assert [template.render(it=Sealed(each)) for each in ("mine", "yours")] == ["mine", "yours"]


def test_text_is_not_mistaken_for_markup_that_reads_the_same():
    template = page("{{ it }}")
    assert [template.render(it=each) for each in (Markup("<b>"), "<b>")] == ["<b>", "&lt;b&gt;"]


def test_what_cannot_be_a_key_is_drawn_all_the_same():
    assert page("{{ it() }}").render(it=lambda: "fresh") == "fresh"
