import json
import signal
import sys
from pathlib import Path

import pytest

from tests.support.endpoint import Endpoint, Raw, split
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

    def draft(document, *answers):
        Path("needs.md").write_text(document, encoding="utf-8")
        endpoint.script(*answers)
        words = ["draft", "needs.md", "--app", "http://h.test/", "--model-url", endpoint.url]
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
