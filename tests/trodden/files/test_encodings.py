from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from trodden import InputError, read_screen
from trodden.files.case_edits import append_step
from trodden.files.text import read_text
from trodden.suites.loading import load_suite
from trodden.suites.options import resolve_options
from trodden_core.lexicon.files import LexiconError, read_entries

WORDS = {"gbk": "茶壶", "big5": "茶壺", "shift_jis": "急須", "windows-1252": "théière"}


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def entries(**flags):
    suite = load_suite(resolve_options(app="http://a.test/", **flags))
    suite.problems.raise_any()
    return suite.entries


@pytest.mark.parametrize(("encoding", "word"), WORDS.items())
def test_the_setting_holds_for_what_people_write_and_not_for_scripts(encoding, word):
    Path("trodden.yaml").write_text(
        f"data: own.yaml\ndialogs: rules.yaml\nencoding: {encoding}\nlabels: [{word}]", "utf-8"
    )
    files = {
        "a.yaml": f"case: {word}\nrows: r.csv\nsteps: [intent: Seek $term $own $more, use: f]",
        "f.flow.yaml": f"flow: F\nsteps: [intent: Tap {word}]",
        "r.csv": f"term\n{word}1",
        "own.yaml": f"own: {word}2",
        "more.yaml": f"more: {word}3",
        "rules.yaml": f"- {{name: {word}, when: a, dismiss: b}}",
    }
    for name, text in files.items():
        Path(name).write_text(text, encoding)
    (entry,) = entries(data=Path("more.yaml"))
    assert entry.file.case.name == f"{word} [{word}1]"
    assert list(entry.file.case.labels) == [word]
    assert sorted(v.value for v in entry.variables(0)) == [f"{word}{n}" for n in "123"]
    assert f"Tap {word}".encode() in entry.file.case.SerializeToString()
    assert entry.options.dialogs[0].name == word
    entry.script_path.parent.mkdir()
    step = f"  - intent: Seek {word}\n    assert: {{type: text, value: a}}\n"
    script = f"version: 1\ncase: a\nweb:\n{step}"
    entry.script_path.write_text(script, "utf-8")
    assert entries(data=Path("more.yaml"))[0].script[0].intent == f"Seek {word}"


@pytest.mark.parametrize(("encoding", "word"), WORDS.items())
def test_nothing_is_guessed(encoding, word):
    Path("a.yaml").write_text("case: A\nrows: r.csv\nsteps: [intent: Seek $term]")
    Path("r.csv").write_text(f"term\rcup\r{word}", encoding)
    with pytest.raises(InputError, match=r'r\.csv:3: not valid UTF-8.*"encoding".*--encoding'):
        entries(cases=(Path(),))
    assert entries(cases=(Path(),), encoding=encoding.upper())[1].variables(0)[0].value == word


def test_a_mark_beats_the_setting_so_a_case_that_trodden_begins_has_one():
    append_step(Path("a.yaml"), {"intent": "点击保存"}, {"case": "笔记"}, "gbk")
    assert entries(cases=(Path(),), encoding="gbk")[0].file.case.name == "笔记"


def test_the_project_file_follows_only_the_flag():
    Path("trodden.yaml").write_text("encoding: gbk\nlabels: [茶壶]", "gbk")
    with pytest.raises(InputError, match=r"trodden\.yaml:2: not valid UTF-8.*give --encoding"):
        resolve_options()
    assert resolve_options(encoding="gbk").labels == ("茶壶",)


@pytest.mark.parametrize(
    ("data", "encoding", "cause"),
    [
        (b"\xef\xbb\xbfa\nb\n\xff", "gbk", "f:3: not valid UTF-8, which its byte-order mark"),
        ("上\n\n".encode("utf-16") + b"\0\xdc", "utf-8", "f:3: not valid UTF-16-LE, which its"),
        (b"a\n\x81", "windows-1252", 'f:2: not valid windows-1252, which the setting "encoding"'),
        (b"\xff", None, "f:1: not valid UTF-8; save it as UTF-8$"),
    ],
)
def test_the_message_says_what_chose_the_encoding(data, encoding, cause):
    Path("f").write_bytes(data)
    with pytest.raises(InputError, match=cause):
        read_text(Path("f"), encoding)


@pytest.mark.parametrize("name", ["ansi", "rot13", "iso-2022-kr"])
def test_an_unknown_name_is_refused(name):
    with pytest.raises(InputError, match=f'--encoding cannot be "{name}"'):
        resolve_options(encoding=name)


def test_a_lexicon_or_a_dump_that_is_not_unicode_is_refused():
    Path("f").write_text("<hierarchy>\n茶壶</hierarchy>", "gbk")
    with pytest.raises(LexiconError, match="f:2: not valid UTF-8"):
        read_entries([], [Path("f")])
    with pytest.raises(InputError, match=r"2: the dump is not valid UTF-8"):
        read_screen("f")


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf"]), st.binary(max_size=6))
def test_any_bytes_are_refused_or_read_without_loss(tmp_path_factory, mark, rest):
    (path := tmp_path_factory.getbasetemp() / "bytes").write_bytes(data := mark + rest)
    try:
        file = read_text(path, "utf-8")
    except InputError:
        return
    assert file.encode(file.text) == data or {0x0D, 0x1A, 0xFE} & set(rest)
