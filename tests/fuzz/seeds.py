"""What the fuzzer starts from: the manual's examples, the demo's cases, the stand-ins' screens."""

import json
import re
from pathlib import Path
from xml.sax.saxutils import quoteattr

from planner_svc.model.actions import OFFERED
from tests.support.endpoint import do, split
from tests.support.standins import android_dump, ios_dump
from tests.support.standins.android_phone import AndroidPhone
from tests.support.standins.ios_phone import IosPhone
from trodden_core.cases.checks import CHECK_KINDS

ROOT = Path(__file__).parents[2]
_WRAPPED = '<think>{"a"</think> Here:\n```json\n{"steps": [{"intent": "save"}]}\n```'
_FLOW = """appId: ${APP || 'a.b'}
env: {NAME: Fern.*}
---
- runFlow: {file: part.yaml, when: {true: "${NAME == 'x' && maestro.platform != 'ios'}"}}
- tapOn: {text: "${NAME}", index: 1, below: {id: a}, point: "50%,50%", label: Pick it}
- repeat: {while: {notVisible: End}, commands: [scroll, {evalScript: "${output.n = 1}"}]}
"""


def seeds_of(parser):
    cases = [*_read("trodden/demo/cases/*/*.yaml"), *_in_the_manual(r"```yaml\n(.*?)```")]
    scripts = [*_read("tests/fuzz/*.script.yaml"), *(text for text in cases if "digest:" in text)]
    spans = _in_the_manual(r"(?<!`)`([^`\n]+)`")
    written = "\n".join([*cases, *scripts])
    sentences = re.findall(r"(?:assert|goal|if|until): ([^{\n].*)", written)
    labelled = re.findall("(?m)^(.*) =>", "".join(_read("tests/planner_svc/sentences/*.txt")))
    sources = [ios_dump.source(phone) for phone in _phones("ios")]
    texts = {
        "case": [text for text in cases if re.search("^case:", text, re.M)],
        "script": scripts,
        "selector": re.findall(r"\w+\[\w+=.*\]", "\n".join([written, *spans])),
        "sentence": [*sentences, *labelled, *_in_the_manual(r"`([^`\n]+)`", "assertions.md")],
        "intent": re.findall("intent: (.*)", written) + _in_the_manual("`([^`\n]+)`", "intents.md"),
        "android": [android_dump.dump(phone) for phone in _phones("android")],
        "ios": [write(source) for source in sources for write in (json.dumps, _as_xml)],
        "rows": ["term,found\nlamp,Desk Lamp\n", 'Plants\n\nTerm;user.name\n"a;b";安\nc;"d""e"\n'],
        "pattern": [r"Total: \$([\d.]+)", r"(?x) (?P<n>\d{1,3} | [^a-z]){2} ${n} (?!件)\b"],
        "requirements": ["# Loans P0\n\n1. Lend\n   - twice\n\n| a | b |\n|---|---|\n| c | d |\n"],
        "maestro": [*_read("tests/trodden/maestro/flows/**/*.yaml"), _FLOW],
        "arithmetic": [
            "round(${price} * 1.2 / (3 - ${n}), 2)",
            "-min(1, 7 // 2) % abs(max(1e3, .5))",
        ],
        "values": [
            "-$1,200.50|1.234,5 €|(12)|1.5万|900 KB|2 hours|30 min|1e3",
            "Mar 4, 2024, 3:05 p.m.|03/04/2024|2024年3月4日 下午 3:05|3 days ago|DD/MM/YYYY",
            "It could not be saved|Saved: No|部分保存成功|will be saved|0 errors|saved",
        ],
        "cell": ['#,##0.00 "kg";[Red](0.0%);-', "yyyy-mm-dd h:mm:ss AM/PM", "[$€-407]0.00E+00_);@"],
        "reply": [json.dumps(each, ensure_ascii=False) for each in _answers()] + [_WRAPPED],
    }[parser]
    return [text.encode() for text in dict.fromkeys(texts)]


def _answers():
    for row in OFFERED:
        for verb in row.verbs.choices if row.verbs else [row.name]:
            yield {"reason": "so", "actions": [do(verb, 1, "${data.name}")], "then": "done"}
    for kind in CHECK_KINDS:
        check = {"type": kind, "target": "rows", "value": ["3"], "mode": "", "negated": False}
        yield {"checks": [check, {"type": "text", "value": ["Fern"], "alternative": True}]}
    yield {"parts": ["1", "r2"], "more": False}
    yield split(['save "Fern" as ${data.name}', "it has 3 rows"], name="Save")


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
