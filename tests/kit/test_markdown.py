import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tablewright.kit.markdown import escape

PIECES = [*"\\`*_~|[]()<>&#$!-+=.:\n\t a1", "12.", "    ", "&amp;", "<b>", "https://a.example", "---"]


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_a_parser_finds_only_the_words(words):
    tokens = MarkdownIt().enable(["strikethrough", "table"]).parse(escape(words))
    assert {token.type for token in tokens} <= {"paragraph_open", "inline", "paragraph_close"}
    inline = [child for token in tokens for child in token.children or ()]
    assert {child.type for child in inline} <= {"text"}
    assert "".join(child.content for child in inline).split() == words.split()


@pytest.mark.parametrize("live", ["@everyone", "https://a.example", "WWW.a.example"])
def test_nothing_is_left_for_a_site_to_link(live):
    assert live not in escape(f"see {live}")
