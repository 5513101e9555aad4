import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.cases import read_case
from trodden import InputError
from trodden.files.document import parse_document
from trodden_core.v1 import check_pb2

CASE = """\
case: 会员登录
priority: p1
tags: [account, 中文]
data:
  phone: 0123
steps:
  - intent: 在手机号输入框填写手机号
    data: ${phone}
    assert: 页面标题包含“登录”
  - assert:
      - {type: text, value: 欢迎, in: title, soft: true}
      - {type: state, target: 获取验证码按钮, value: enabled}
      - {type: toast, value: 已发送}
"""


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "case.yaml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_case(path)

    return read


@pytest.fixture
def problems(read, tmp_path):
    def problems(content):
        with pytest.raises(InputError) as caught:
            read(content)
        return str(caught.value).replace(str(tmp_path / "case.yaml"), "")

    return problems


def test_a_case_is_read_with_its_lines(read):
    case = read(CASE).case
    assert (case.name, case.priority, case.tags) == ("会员登录", "P1", ["account", "中文"])
    first, second = case.steps
    assert (first.line, first.data[0].value) == (7, "${phone}")
    assert (first.assertions[0].sentence, first.assertions[0].line) == ("页面标题包含“登录”", 9)
    title, state, toast = second.assertions
    assert title.soft and title.check.text.title and title.check.text.value == "欢迎"
    assert state.check.subject == "获取验证码按钮"
    assert state.check.state.condition == check_pb2.CONDITION_ENABLED
    assert toast.check.toast.value == "已发送"


@pytest.mark.parametrize("typed", ["0123", "no", "12:30", "1.10", "null", "~", "2020-13-45", "1e3"])
def test_scalars_stay_as_typed(read, typed):
    case = read(f"case: A\nsteps:\n  - intent: Type it\n    data: {typed}\n").case
    assert case.steps[0].data[0].value == typed


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_any_common_way_of_saving_gives_the_same_case(read, encoding, newline):
    assert read(CASE.replace("\n", newline).encode(encoding)).case == read(CASE).case


def test_apps_and_how_they_start(read):
    file = read(
        "case: A\ngoal: Log in\napp: {web: 'http://a.test/', android: test.a}\n"
        "start: {activity: .Main, clear_data: no, grant: [CAMERA], install: {android: a.apk}}\n"
    )
    assert {platform: node.value for platform, node in file.apps.items()} == {
        "web": "http://a.test/",
        "android": "test.a",
    }
    assert (file.start.activity, file.start.grant) == (".Main", ["CAMERA"])
    assert file.start.keep_data and not file.start.keep_permissions
    assert file.install["android"].value == "a.apk"


def test_anchors_and_merge_keys_work(read):
    case = read(
        "case: A\nsteps:\n  - &go {intent: Go, assert: a}\n  - *go\n  - <<: *go\n    intent: Stop\n"
    ).case
    assert [(s.intent, s.assertions[0].sentence, s.line) for s in case.steps] == [
        ("Go", "a", 3),
        ("Go", "a", 4),
        ("Stop", "a", 5),
    ]


@pytest.mark.parametrize(
    ("steps", "line", "said"),
    [
        ("- intent: Go\n  asert: x", 4, 'did you mean "assert"'),
        ("- intent: Go\n  intent: Stop", 4, 'duplicate key "intent", first given on line 3'),
        ("- intent: Go\n  Intent: Stop", 4, 'duplicate key "intent"'),
        ("- intent: Go\n  assert:", 4, '"assert" is empty'),
        ("- intent: [Go]", 3, "must be a text"),
        ("- intent: ' '", 3, "is empty"),
        ("- data: x", 3, 'needs "intent"'),
        ("- Go", 3, "- intent:"),
        ("- intent：登录", 3, "a plain colon"),
        ("- intent: Open order #12", 3, "starts a comment"),
        ("- intent: Go\n  data: #abc", 4, "has no value"),
        ("- intent: Go\n  data: [a, b]", 4, "not a list"),
        ("- intent: Go\n\tassert: x", 4, "not tabs"),
        ('- intent: "Save" the form', 3, "other kind of quotes"),
        ("- intent: Note: go", 3, 'holds ": "'),
        ("- intent: 'Go\n- intent: Stop", 3, "not valid YAML"),
        ("- assert: {type: text, value: ${a}}", 3, "placeholder in quotes"),
        ("- assert: {type: text, value: Hi, Ann}", 3, "holds a comma"),
        ("- assert: {type: txt, value: a}", 3, 'did you mean "text"'),
        ("- assert: {type: text}", 3, 'needs "value"'),
        ("- assert: {type: text, value: ''}", 3, "would prove nothing"),
        ("- assert: {type: text, value: a, soft: maybe}", 3, "true or false"),
        ("- assert: {type: state, value: checked}", 3, 'needs "target"'),
        ("- assert: {type: state, target: Save, value: enable}", 3, 'did you mean "enabled"'),
        ("- assert: {type: toast, value: a, mode: absent}", 3, "does not apply"),
        ("- assert: {type: visual, baseline: a.txt}", 3, "must name a PNG"),
        ("- intent: Go\ngoal: Go", 4, 'either "steps" or one "goal"'),
        ("- intent: Go\nversion: 2\nnovelty: x", 4, "upgrade Trodden"),
        ("- intent: Go\n---\ncase: B", 5, "one document"),
        ("- intent: !!python/name:os.getcwd x", 3, "in quotes"),
        ("- intent: Go\x07", 3, "control character"),
        ("", 2, '"steps" is empty'),
    ],
)
def test_a_mistake_is_named_with_its_line(problems, steps, line, said):
    message = problems(f"case: A\nsteps:\n{steps}\n")
    assert message.startswith(f":{line}: ") and said in message


def test_the_mistakes_of_all_steps_are_reported_together(problems):
    lines = problems("case: A\nsteps:\n- intnet: a\n- intent: b\n- intent: ${c}\n").splitlines()
    assert [line.split(":")[1] for line in lines] == ["3", "5"]


def test_a_syntax_error_does_not_quote_the_line(problems):
    assert "hunter2" not in problems("case: A\ndata:\n  password: hunter2: x\ngoal: Go\n")


@pytest.mark.parametrize(
    "content",
    [
        "#" * 3_000_000,
        "data: " + "[" * 5000,
        "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)),
        "case: A\nsteps:\n- &s {intent: Go}\n" + "- *s\n" * 1000,
    ],
    ids=["size", "nesting", "aliases", "steps"],
)
def test_input_past_a_limit_is_refused(problems, content):
    assert "the limit of" in problems(content)


PIECES = ["a", ": ", "- ", "\n", "  ", "[", "]", "{", "}", ",", "&x ", "*x", "<<", "'", '"', "\\"]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from([*PIECES, "|", "?", "#", "%YAML 9", "---", "ud83d", "\x85", "!"])))
def test_the_parser_raises_nothing_but_input_errors(pieces):
    try:
        document = parse_document("".join(pieces))
    except InputError as error:
        assert str(error)
    else:
        assert all(comment.startswith("#") for comment in document.comments().values())
