import codecs

import pytest

from tests.support.cases import read_case
from trodden import InputError
from trodden.files.case_edits import append_step, rewrite_steps, written_steps

STEP = {"intent": "点击“保存”", "assert": 'page contains "Saved: 1"'}
CASE = """# 这是一个用例
case: 保存笔记
steps:
    - intent: 打开笔记   # 第一步
      # 还是第一步

# 之后的数据
data: {name: 绿萝}
"""
ADDED = """    - intent: 点击“保存”
      assert: 'page contains "Saved: 1"'
"""


def intents(path):
    return [step.intent for step in read_case(path).case.steps]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (b"", "gbk"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
    ],
)
def test_only_the_new_lines_differ_however_the_file_was_saved(tmp_path, mark, encoding, newline):
    def saved(text):
        return mark + text.replace("\n", newline).encode(encoding)

    path = tmp_path / "note.yaml"
    path.write_bytes(saved(CASE))
    append_step(path, STEP, {}, "gbk" if mark else encoding)
    assert path.read_bytes() == saved(CASE.replace("还是第一步\n", "还是第一步\n" + ADDED))


def test_what_the_encoding_cannot_hold_is_escaped(tmp_path):
    path = tmp_path / "cafe.yaml"
    path.write_bytes(old := "case: Café\nsteps:\n- intent: Open".encode("cp1252"))
    append_step(path, STEP, {}, "windows-1252")
    assert path.read_bytes().startswith(old)
    path.write_text(path.read_text("cp1252"), "utf-8")
    assert intents(path) == ["Open", "点击“保存”"]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "case: A",
        "case: A\nSteps:\ntags: [b]\n",
        "case: A\nsteps: []  # [none]\n",
        "{case: A, steps: [{intent: Open},], tags: [b]}",
        "case: A\nsteps:\n  - intent: |\n      Open\n",
    ],
)
def test_any_layout_of_steps_gains_one(tmp_path, text):
    path = tmp_path / "a.yaml"
    path.write_text(text)
    append_step(path, STEP, {"case": "A"})
    assert intents(path) == ["Open"] * ("Open" in text) + ["点击“保存”"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("case: A\ngoal: open it\n", ':2: this case has a "goal"'),
        ("case: A\nsetup: &s\n  - intent: Open\nsteps: *s\n", ":4: a step cannot be added"),
        ("case: A\nsteps: [", "not valid YAML"),
        ("- Open\n", "must be a map"),
    ],
)
def test_a_file_that_cannot_take_a_step_is_left_as_it_is(tmp_path, text, cause):
    path = tmp_path / "a.yaml"
    path.write_text(text)
    with pytest.raises(InputError, match=cause):
        append_step(path, STEP, {})
    assert path.read_text() == text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_steps_are_rewritten_with_their_comments_and_all_else_is_kept(tmp_path, encoding):
    path, first = tmp_path / "a.yaml", "    - intent: 打开笔记   # 第一步\n      # 还是第一步\n"
    path.write_text(CASE, encoding, newline="\r\n")
    assert written_steps(path, "gbk") == ["- intent: 打开笔记   # 第一步\n  # 还是第一步"]
    rewrite_steps(path, ["- intent: 登录", 0], "gbk")
    edited = CASE.replace(first, f"    - intent: 登录\n{first}")
    assert path.read_bytes() == edited.replace("\n", "\r\n").encode(encoding)


@pytest.mark.parametrize(
    ("steps", "order", "cause"),
    [
        ("\n- &a {intent: Sow}\n- *a", [1, 0], "anchors"),
        (" [{intent: Sow}, {intent: Reap}]", [1, 0], "its own line"),
        ("\n- intent: Sow", ["intent: Reap"], "must be a list"),
        ("\n- intent: Sow", ["- intent: a: b"], "not valid YAML"),
    ],
)
def test_a_rewrite_that_would_break_the_file_changes_nothing(tmp_path, steps, order, cause):
    (path := tmp_path / "a.yaml").write_text(text := f"case: A\nsteps:{steps}")
    with pytest.raises(InputError, match=cause):
        rewrite_steps(path, order)
    assert path.read_text() == text
