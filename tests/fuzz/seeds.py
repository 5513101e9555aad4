"""What the fuzzer starts from: the manual's examples, the demo's cases, the stand-ins' screens."""

import json
import re
from pathlib import Path
from xml.sax.saxutils import quoteattr

from tests.support.standins import android_dump, ios_dump
from tests.support.standins.android_phone import AndroidPhone
from tests.support.standins.ios_phone import IosPhone

ROOT = Path(__file__).parents[2]


def seeds_of(parser):
    cases = [*_read("trodden/demo/cases/*/*.yaml"), *_in_the_manual(r"```yaml\n(.*?)```")]
    scripts = [*_read("tests/fuzz/*.script.yaml"), *(text for text in cases if "digest:" in text)]
    spans = _in_the_manual(r"(?<!`)`([^`\n]+)`")
    written = "\n".join([*cases, *scripts])
    sentences = re.findall(r"(?:assert|goal|if|until): ([^{\n].*)", written)
    sources = [ios_dump.source(phone) for phone in _phones("ios")]
    texts = {
        "case": [text for text in cases if re.search("^case:", text, re.M)],
        "script": scripts,
        "selector": re.findall(r"\w+\[\w+=.*\]", "\n".join([written, *spans])),
        "sentence": [*sentences, *_in_the_manual(r"`([^`\n]+)`", "assertions.md")],
        "intent": re.findall("intent: (.*)", written) + _in_the_manual("`([^`\n]+)`", "intents.md"),
        "android": [android_dump.dump(phone) for phone in _phones("android")],
        "ios": [write(source) for source in sources for write in (json.dumps, _as_xml)],
        "rows": ["term,found\nlamp,Desk Lamp\n", 'Plants\n\nTerm;user.name\n"a;b";安\nc;"d""e"\n'],
        "pattern": [r"Total: \$([\d.]+)", r"(?x) (?P<n>\d{1,3} | [^a-z]){2} ${n} (?!件)\b"],
        "requirements": ["# Loans P0\n\n1. Lend\n   - twice\n\n| a | b |\n|---|---|\n| c | d |\n"],
    }[parser]
    return [text.encode() for text in dict.fromkeys(texts)]


def _read(pattern):
    return [path.read_text(encoding="utf-8") for path in sorted(ROOT.glob(pattern))]


def _in_the_manual(pattern, pages="*.md"):
    return [found for page in _read(f"docs/{pages}") for found in re.findall(pattern, page, re.S)]


def _phones(platform):
    for screen in ("home", "login", "lab"):
        (phone := AndroidPhone() if platform == "android" else IosPhone()).launch(screen)
        if screen == "login":
            phone.ask_permission("camera")
        yield phone


def _as_xml(node):
    plain = {key: value for key, value in node.items() if isinstance(value, str)} | node["rect"]
    written = " ".join(f"{key}={quoteattr(str(value))}" for key, value in plain.items())
    return f"<Node {written}>{''.join(map(_as_xml, node.get('children') or []))}</Node>"
