import html

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from trodden.reports.markdown import literal, render_markdown

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def structure(run):
    tokens = MARKDOWN.parse(render_markdown(run.to_dict()))
    return [each.type for token in tokens for each in (token, *(token.children or ()))]


def test_what_needs_attention_comes_first_and_says_why(runs):
    text = render_markdown(runs.mixed().to_dict())
    in_order = [
        "Trodden: failed",
        "Reserve it (cases/reserve.yaml:9)",
        "its label is the intent",
        "**Expected:** the message Reserved",
        "**Actual:** Out of order",
        "**The app is at fault:** It showed an error",
        "start the app",
        "+  - tap: button[name=Extend]",
        "trodden accept 'my cases/renew.yaml'",
        "The receipt did not come",
        "| ✅ passed | 借一本书 | 1.0 s | 2 |",
    ]
    places = [text.index(part) for part in in_order]
    assert places == sorted(places)


def test_markup_from_outside_changes_nothing_of_the_structure(runs):
    markup = "a | b\n```\n# <img src=x> [a](b) ![c](d) **e** `f` ~~g~~ &amp; \\"
    assert structure(runs.saying(markup)) == structure(runs.saying("plain"))


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text(st.sampled_from("\\`*_[]()<>&#!|~$@:/;-+=.1aw登")))
def test_a_literal_renders_as_itself(text):
    rendered = MARKDOWN.renderInline(literal(text))
    assert "<" not in rendered
    assert html.unescape(rendered).replace("\u2060", "") == text


@pytest.mark.parametrize("text", ["@team", "#12", "http://a.test", "www.a.test", ":tada:"])
def test_a_forge_finds_nothing_to_link_or_notify(text):
    assert text not in MARKDOWN.renderInline(literal(text))


def test_a_huge_red_suite_still_fits_in_a_comment(runs):
    text = render_markdown(runs.of(*[runs.failed()] * 600).to_dict())
    assert len(text) < 65_536
    assert text.count("See report.html for") == 2


def test_an_error_that_the_triage_repeats_is_given_once(runs):
    text = render_markdown(runs.of(runs.failed(error="HTTP 500")).to_dict())
    assert text.count("HTTP 500") == 1
