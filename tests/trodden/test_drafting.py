import json
import os
import signal
import sys
from pathlib import Path

import pytest

from tests.support.endpoint import Endpoint, Raw, pick, split
from trodden import InputError
from trodden.cli import main
from trodden.files.requirements import read_requirements

DOCUMENT = """# Harbour

## Berths (P1)

- A sailor logs in with the password "s3cret-tide".
  The page then shows "Ahoy".
- It should feel snappy.

| Id | Rule |
| -- | ---- |
| 7 | 潮汐页显示“满潮” |
"""


def answer(step, text="Ahoy"):
    return split((step, f'the page shows "{text}"'), name="Log in / out")


NO_IDEA = split("Wait")


@pytest.fixture
def draft(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("APP_PASSWORD", "set")
    monkeypatch.setenv("TRODDEN_MODEL_RETRIES", "0")
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    endpoint = Endpoint()

    def draft(document, *answers, flags=("--app", "http://h.test/", "--no-try")):
        Path("needs.md").write_text(document, encoding="utf-8")
        endpoint.script(*answers)
        words = ["draft", "needs.md", *flags, "--model-url", endpoint.url]
        monkeypatch.setattr(sys, "argv", ["trodden", *words])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, capsys.readouterr().out

    draft.endpoint = endpoint
    yield draft
    endpoint.close()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_document_is_cut_into_requirements_however_it_is_saved(tmp_path, encoding):
    (path := tmp_path / "needs.md").write_bytes(DOCUMENT.replace("\n", "\r\n").encode(encoding))

    assert [(r.line, r.priority, r.words) for r in read_requirements(path)] == [
        (5, "P1", 'A sailor logs in with the password "s3cret-tide". The page then shows "Ahoy".'),
        (7, "P1", "It should feel snappy."),
        (11, "P1", "7 ; 潮汐页显示“满潮”"),
    ]


@pytest.mark.parametrize(("name", "cause"), [("a.docx", "save it as"), ("a.md", "no requirement")])
def test_what_holds_no_text_is_refused(tmp_path, name, cause):
    (path := tmp_path / name).write_text("# Only a title\n")

    with pytest.raises(InputError, match=cause):
        read_requirements(path)


def test_drafts_are_marked_hold_no_password_and_are_not_made_twice(draft):
    log_in = answer("Log in as ann with password ${secret:APP_PASSWORD}")
    tides = answer("打开第 7 项潮汐", text="满潮")

    code, said = draft(DOCUMENT, log_in, NO_IDEA, tides)

    assert code == 0
    assert "needs.md:7: not drafted" in said
    assert Path("drafts/log-in-out.yaml").read_text().split("\n")[1:] == [
        "case: Log in / out",
        "draft: true",
        "priority: P1",
        "app: http://h.test/",
        "steps:",
        "  - intent: Log in as ann with password ${secret:APP_PASSWORD}",
        "    assert:",
        '      - the page shows "Ahoy"',
        "",
    ]
    assert "满潮" in Path("drafts/log-in-out-2.yaml").read_text()
    written = "".join(path.read_text() for path in Path("drafts").iterdir())
    assert "s3cret" not in written + json.dumps(draft.endpoint.requests)

    assert draft(DOCUMENT, NO_IDEA)[1].count("already has") == 2
    assert len(draft.endpoint.requests) == 1


@pytest.mark.parametrize(
    ("said", "why"), [(answer("Tap 'Anchor'"), "Anchor"), (answer("Type ${mast}"), "${mast}")]
)
def test_what_the_requirement_does_not_give_is_not_invented(draft, said, why):
    code, printed = draft('The deck shows "Ahoy".', said)

    assert (code, why in printed, Path("drafts").exists()) == (1, True, False)


def test_a_model_that_is_down_blocks_drafting(draft):
    assert draft(DOCUMENT, Raw(503))[0] == 3


@pytest.mark.slow
def test_drafts_are_tried_on_the_app_and_only_one_that_holds_is_proved(draft, lab, monkeypatch):
    monkeypatch.delenv("APP_PASSWORD")
    lab.pages["/"] = """<h1>Quay</h1><button onclick="did('horn'); say('Ahoy')">Horn</button>"""
    needs = """- Greeting the harbour shows "Ahoy".
- Tapping Horn shows "Land ho".
- Logging in with the password "s3cret-tide" shows "Ahoy".
"""
    drafts = (
        split(("Greet the harbour", 'the page shows "Ahoy"'), name="Greet"),
        split(("Tap Horn", 'the page shows "Land ho"'), name="Land"),
        answer("Log in with password ${secret:APP_PASSWORD}"),
    )
    flags = "--app", lab.url, "--timeout", "2"

    code, said = draft(needs, *drafts, pick("Horn"), flags=flags)

    assert code == 1 and "proved 1 of 2 tried" in said, said
    assert "log-in-out.yaml: not tried" in said and "APP_PASSWORD" not in os.environ
    assert [path.name for path in Path("drafts").glob("*.script.yaml")] == ["greet.script.yaml"]
    assert "draft:" not in Path("drafts/greet.yaml").read_text()
    assert "draft: true" in Path("drafts/land.yaml").read_text()
    assert "Ahoy" not in draft.endpoint.prompts[3]

    lab.pages["/"] = lab.pages["/"].replace("Ahoy", "Land ho")
    code, said = draft(needs, flags=flags)
    assert (code, draft.endpoint.requests) == (0, []) and "proved 1 of 1 tried" in said
