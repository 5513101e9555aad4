"""The project file, the choice of cases, and drafts."""

from pathlib import Path

import pytest
from typer.testing import CliRunner

from trodden import InputError, Runner
from trodden.cli import application
from trodden.files.case_edits import remove_draft_mark
from trodden.files.text import read_text
from trodden.results import CaseRun
from trodden.suites.loading import load_suite
from trodden.suites.options import resolve_options
from trodden.suites.selection import remember_failures
from trodden_core.v1.result_pb2 import STATUS_FAILED, STATUS_PASSED, CaseResult

PROJECT = """\
cases: cases
app: {web: 'http://local.test/', android: test.shop}
timeout: 3
launch-wait: 40
retries: 1
strict: true
data: {user: ann, token: '${secret:NEVER_SET}'}
dialogs: [{name: survey, when: Quick poll, dismiss: Skip}]
environments:
  staging: {app: {web: 'http://staging.test/'}, timeout: 4, retries: 2, data: staging.yaml}
  live: {data: not-on-this-machine.yaml}
"""


def write(name, heading=""):
    path = Path("cases", f"{name}.yaml")
    path.write_text(f"case: {name}\n{heading}\nsteps: [{{intent: Be $user}}]\n")


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TRODDEN_HOME", str(tmp_path / ".home"))
    Path("trodden.yaml").write_text(PROJECT)
    Path("staging.yaml").write_text("user: bo")
    Path("cases").mkdir()
    write("login", "priority: P0\ntags: [smoke]")
    write("cart", "tags: [Smoke, slow]\ndata: {user: cy}")
    write("refund", "priority: P2\napp: http://own.test/")


def entries(**flags):
    suite = load_suite(resolve_options(**flags))
    suite.problems.raise_any()
    return {entry.file.case.name: entry for entry in suite.entries}


def chosen(**parts):
    return sorted(entries(**parts))


def test_flags_beat_variables_which_beat_the_environment_and_the_project(monkeypatch):
    monkeypatch.setenv("TRODDEN_ENV", "Staging")
    assert (resolve_options().timeout, resolve_options().strict) == (4, True)
    monkeypatch.setenv("TRODDEN_TIMEOUT", "5")
    monkeypatch.setenv("TRODDEN_RETRIES", "3")
    options = resolve_options(retries=0, strict=False, mode=None)
    assert (options.timeout, options.retries, options.strict) == (5, 0, False)
    sent = options.for_executor()
    assert (sent.launch_ms, sent.dialogs[0].name) == (40_000, "survey")
    assert resolve_options("none").launch_wait is None


def test_a_case_keeps_its_own_app_and_data_and_takes_the_rest_from_the_environment():
    found = entries(env="staging")
    jobs = {name: entry.job(0, "auto") for name, entry in found.items()}
    assert {name: (job.app.id, job.variables[0].value) for name, job in jobs.items()} == {
        "login": ("http://staging.test/", "bo"),
        "cart": ("http://staging.test/", "cy"),
        "refund": ("http://own.test/", "bo"),
    }
    login = Path("cases/login.yaml")
    assert (
        entries(env="staging", device="android://a", cases=(login,))["login"].app.id == "test.shop"
    )


def test_the_project_is_found_from_the_cases_or_from_a_folder_below(tmp_path, monkeypatch):
    monkeypatch.chdir("cases")
    assert len(entries()) == 3
    monkeypatch.chdir(tmp_path.parent)
    assert entries(cases=(tmp_path / "cases/login.yaml",))["login"].app.id == "http://local.test/"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("timeuot: 3", 'trodden.yaml:1: unknown key "timeuot".*did you mean "timeout"'),
        ("environments:\n  other:\n    video: 10s", "trodden.yaml:3: .*from 0 to 600"),
        ("environment: stage\nenvironments: {staging: }", 'did you mean "staging"'),
        ("devices: [emulator-5554]", "trodden.yaml:1: a device is web://"),
        ("version: 2\nnew: key", "upgrade Trodden"),
    ],
)
def test_a_mistake_in_the_project_file_is_named(text, cause):
    Path("trodden.yaml").write_text(text)
    with pytest.raises(InputError, match=cause):
        resolve_options()


def test_a_bad_variable_is_named(monkeypatch):
    monkeypatch.setenv("TRODDEN_MODE", "repaly")
    with pytest.raises(InputError, match=r'TRODDEN_MODE .*did you mean "replay"'):
        resolve_options()


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"timeout": 0}, "--timeout must be from 0.001 to 3600"),
        ({"timeout": float("nan")}, "--timeout must be from"),
        ({"retries": 1.5}, "--retries has the wrong type"),
        ({"mode": "repaly"}, '--mode cannot be "repaly".*did you mean "replay"'),
        ({"labels": [3]}, "--label has the wrong type"),
    ],
)
def test_a_bad_keyword_is_named_by_its_flag(keywords, cause):
    with pytest.raises(InputError, match=cause):
        Runner(**keywords)


def test_an_unknown_keyword_is_refused():
    with pytest.raises(TypeError, match="tiemout"):
        Runner(tiemout=1)


def test_an_empty_value_switches_a_setting_off_but_never_a_selection(monkeypatch):
    monkeypatch.setenv("TRODDEN_SERVER", "127.0.0.1:1")
    assert resolve_options(server="").server is None
    with pytest.raises(InputError, match="--shard is I/N"):
        chosen(shard="")


def test_a_name_that_is_not_utf_8_is_taken_as_it_is():
    options = resolve_options(out=Path("caf\udce9"), names="caf\udce9")
    assert (options.out, options.names) == (Path("caf\udce9"), ("caf\udce9",))


def test_a_setting_reaches_the_executor_by_its_name():
    sent = resolve_options(step_actions=3, strict=True).for_executor()
    assert (sent.step_actions, sent.strict, sent.goal_actions) == (3, True, 0)


def test_cases_are_chosen_by_priority_tag_name_and_last_failure():
    assert chosen(priority="p0") == ["login"]
    assert chosen(priority="P1") == chosen(tags=("smoke",)) == ["cart", "login"]
    assert chosen(tags=("smoke",), skip_tags=("slow",)) == ["login"]
    assert chosen(names=("FUN", "c*t")) == ["cart", "refund"]

    def ran(name, status):
        return CaseRun(CaseResult(name=name, status=status), Path("cases", f"{name}.yaml"))

    remember_failures([ran("cart", STATUS_FAILED), ran("login", STATUS_FAILED)])
    remember_failures([ran("login", STATUS_PASSED)])
    assert chosen(last_failed=True) == ["cart"]


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"tags": ("smoke", "slwo")}, 'did you mean "slow"'),
        ({"names": ("",)}, "no case has"),
        ({"priority": "P0", "tags": ("slow",), "shard": "1/2"}, "none of the 3 cases matches"),
        ({"last_failed": True}, "none of the 3 cases matches --last-failed"),
        ({"shard": "0/2"}, "from 1 to N"),
    ],
)
def test_a_selection_of_nothing_is_an_error(parts, cause):
    with pytest.raises(InputError, match=cause):
        chosen(**parts)


def test_a_case_left_out_needs_no_secret_but_one_that_cannot_be_read_is_never_left_out():
    write("paid", "data: {user: $token}")
    assert chosen(priority="P0") == ["login"]
    write("broken", "priority: [")
    with pytest.raises(InputError, match=r"broken\.yaml"):
        chosen(priority="P0")


def test_shards_are_complete_disjoint_and_unmoved_by_other_cases():
    for number in range(20):
        write(f"case-{number}")
    shards = [chosen(shard=f"{number}/3") for number in (1, 2, 3)]
    assert sorted(name for shard in shards for name in shard) == chosen()
    write("aaa")
    assert [name for name in chosen(shard="2/3") if name != "aaa"] == shards[1]


def test_an_empty_shard_says_so_and_list_runs_nothing():
    command = ["run", "--list", "--name", "login", "--shard"]
    results = [CliRunner().invoke(application(), [*command, shard]) for shard in ("1/2", "2/2")]
    assert [result.exit_code for result in results] == [0, 0]
    said = "".join(result.output for result in results)
    assert said.count("login.yaml: login") == said.count("nothing ran") == 1


def test_check_also_reads_a_sub_flow_that_no_case_uses():
    Path("cases/spare.flow.yaml").write_text(
        "flow: Spare\nparams: [who]\nsteps:\n- intent: Greet $who ${own}\n- assert: it is nice\n"
    )
    problems = CliRunner().invoke(application(), ["check"]).exception.problems
    assert [problem.partition(": ")[0] for problem in problems] == ["cases/spare.flow.yaml:5"]


def test_init_starts_a_project_that_passes_and_overwrites_nothing(lab):
    lab.pages["/"] = "<h1>Hello</h1>"
    assert CliRunner().invoke(application(), ["init", "new", "--app", lab.url]).exit_code == 0
    before = Path("new/trodden.yaml").read_text()
    assert "kept" in CliRunner().invoke(application(), ["init", "new"]).output
    assert Path("new/trodden.yaml").read_text() == before
    assert Runner("new", stack=lab.stack).run().status == "passed"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gbk", "utf-16-be"])
@pytest.mark.parametrize(
    ("mark", "left"), [("Draft: yes\r\n", ""), ("draft: true # 新\n", "# 新\n")]
)
def test_only_the_mark_is_taken_out_of_a_draft(encoding, mark, left):
    path, rest = Path("draft.yaml"), "case: 登录账号\r\nsteps:\n  - intent: 'draft: true'"
    start = "\ufeff" * (encoding == "utf-16-be")
    path.write_bytes((start + mark + rest).encode(encoding))
    with pytest.raises(InputError, match="edited since"):
        remove_draft_mark(path, "another text", "gbk")
    remove_draft_mark(path, read_text(path, "gbk").text, "gbk")
    assert path.read_bytes() == (start + left + rest).encode(encoding)


def test_a_draft_stays_one_until_an_assertion_that_is_not_weak_has_held(lab):
    home = "<h1>Notes</h1><button onclick=\"say('Stored')\">Save</button>"
    for text, stays in (("Notes", True), ("Stored", False)):
        lab.record(
            home, f'draft: true\nsteps: [{{intent: Tap Save, assert: page contains "{text}"}}]'
        )
        assert lab.result.cases[0].result.draft
        assert ("draft" in lab.case_file.read_text()) == stays
