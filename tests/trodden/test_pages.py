import json
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest

import trodden
from trodden.pages import chinese

PACKAGE = Path(trodden.__file__).parent
TRANSLATED = sorted(path.parent for path in PACKAGE.rglob("zh.toml"))
QUOTED = r'"(?:[^"\\]|\\.)*"'


class MarkedWords(HTMLParser):
    """The texts and labels of the elements that have a bare `data-t`."""

    def __init__(self, html):
        super().__init__()
        self.words, self._marked = set(), []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        marked = ("data-t", None) in attributes
        labels = ("aria-label", "placeholder", "title")
        self.words |= {value for name, value in attributes if marked and name in labels}
        if tag not in ("input", "img", "br"):
            self._marked.append(marked)

    def handle_endtag(self, tag):
        self._marked[-1:] = []

    def handle_data(self, data):
        if self._marked[-1:] == [True] and re.search("[a-z]", data) and "{{" not in data:
            self.words.add(data.strip())


def words_of(path):
    text = path.read_text(encoding="utf-8")
    text = re.sub(r"^ *//.*", "", text, flags=re.MULTILINE)
    said = set(map(json.loads, re.findall(rf"\bt\(({QUOTED})", text)))
    counted = {f"{{0}} {noun}s" for noun in re.findall(r'\bplural\([^"]*"([\w ]+)"\)', text)}
    return said | counted | (MarkedWords(text).words if path.suffix == ".html" else set())


@pytest.mark.parametrize("folder", TRANSLATED, ids=lambda each: str(each.relative_to(PACKAGE)))
def test_all_that_a_page_says_has_its_chinese_with_the_same_values(folder):
    known = chinese(PACKAGE / "pages") | chinese(folder)
    sources = [*folder.glob("*.js"), *folder.glob("*.html")]

    assert {words for path in sources for words in words_of(path)} - known.keys() == set()
    for english, words in known.items():
        assert set(re.findall(r"\{\d\}", english)) == set(re.findall(r"\{\d\}", words)), english
