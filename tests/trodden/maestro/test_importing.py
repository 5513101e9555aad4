"""What `trodden import maestro` writes, and what it says it could not carry over."""

import json
import textwrap

import pytest
import yaml
from jsonschema import Draft7Validator
from typer.testing import CliRunner

from trodden.checking import check_project
from trodden.cli import application
from trodden.errors import InputError
from trodden.files.discovery import find_cases
from trodden.files.schemas import schema_of
from trodden.maestro.importing import import_flows
from trodden.suites.options import resolve_options

HEADING = "appId: com.example.app\n---\n"


def write(folder, **files):
    folder.mkdir(exist_ok=True)
    for name, text in files.items():
        text, name = textwrap.dedent(text).lstrip("\n"), name.replace("_js", ".js")
        plain = "---" in text or "." in name
        (folder / (name if "." in name else f"{name}.yaml")).write_text(
            text if plain else HEADING + text
        )
    return folder


def imported(tmp_path, **files):
    report = import_flows(write(tmp_path / "flows", **files), tmp_path / "out", force=True)
    return {flow.source.removesuffix(".yaml"): flow for flow in report.flows}


def written(tmp_path, name):
    return yaml.load((tmp_path / "out" / f"{name}.yaml").read_text(), yaml.BaseLoader)


def check(tmp_path):
    check_project(resolve_options(cases=(tmp_path / "out",))).problems.raise_any()


@pytest.mark.parametrize(
    ("command", "step"),
    [
        ("tapOn: Save", {"tap": "node[text=Save]"}),
        ("tapOn: 'Pay (now'", {"tap": "node[text=Pay (now]"}),
        ("tapOn: '.*[0-9]'", {"tap": 'node[text~=".*[0-9]"]'}),
        ("tapOn: {id: a, index: 0, point: '5%, 9%'}", {"tap": "node[id=a][index=1][at=5%,9%]"}),
        ("tapOn: {text: A, repeat: 2}", {"double_tap": "node[text=A]"}),
        (
            "longPressOn: {below: A, selected: false, childOf: {id: b}}",
            {"long_press": "node[below=node[text=A]][inside=node[id=b]][unselected]"},
        ),
        ("tapOn: {css: .a b}", {"tap": "element[css=.a b][index=1]"}),
        ("eraseText: 3", {"press_key": "backspace", "repeat": "3"}),
        ("action: back", {"if": {"platform": "android"}, "press_key": "back"}),
        ("setLocation: {latitude: 1.5, longitude: -2}", {"set_location": "1.5, -2"}),
        (
            "launchApp: {stopApp: false, permissions: {}, arguments: {a: true, b: 'true'}}",
            {"launch_app": "", "restart": "false", "arguments": ["a:bool=true", "b=true"]},
        ),
        ("evalScript: ${output.a = 'x' + 1}", {"javascript": "output.a = 'x' + 1"}),
        (
            "evalScript: '${output.a = [A].map(n => ({n, b: B}))}'",
            {
                "javascript": "output.a = [A].map(n => ({n, b: B}))",
                "with": {"A": "${A}", "B": "${B}"},
            },
        ),
    ],
)
def test_a_command_becomes_a_step(tmp_path, command, step):
    assert imported(tmp_path, a=f"- {command}")["a"].complete
    assert written(tmp_path, "a")["steps"] == [step]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("evalScript: ${output.a = = 1}", "the JavaScript has a mistake"),
        ("inputText: ${faker.name().firstName()}", "faker has no counterpart"),
        ("eraseText: ${output.count}", '"charactersToErase" must be a number'),
        ("pasteText", "copiedText is used, and nothing sets it"),
        ("runScript: gone.js", "the script gone.js is not there"),
        ("runFlow: a.yaml", "a.yaml runs itself"),
        ("runFlow: ../b.yaml", "../b.yaml lies outside the folder"),
        ("runFlow: {optional: true, commands: [back]}", "an optional runFlow"),
        ("launchApp: com.example.other", "launchApp of another app"),
        ("tapOn: {text: A, traits: square}", '"traits" of tapOn has no counterpart'),
        ("repeat: {times: 101, commands: [back]}", "more rounds than the limit"),
        ("assertWithAI: all is well", "assertWithAI has no counterpart"),
        ("tapOn: [a", "not valid YAML"),
    ],
)
def test_an_obstacle_is_named_and_keeps_its_case_from_running(tmp_path, command, cause):
    flow = imported(tmp_path, a=f"- {command}")["a"]
    assert not flow.complete and flow.problems[0].startswith(f"a.yaml:3: {cause}")
    with pytest.raises(InputError, match=r"yet to be written: a\.yaml:3"):
        check(tmp_path)


def test_a_script_gets_the_variables_that_it_uses_and_no_others(tmp_path):
    script = """
        // A comment names NOTHING.
        const {a, b} = output, join = (first, ...rest) => `${HOST}/${first.replace(/x|y/, 'z')}`;
        function send(text) { return http.post(join(text), {body: token, headers: {Key: a + b}}) }
        """
    assert imported(tmp_path, a="- runScript: s.js", s_js=script)["a"].complete
    assert written(tmp_path, "a")["steps"] == [
        {"javascript": {"file": "../flows/s.js"}, "with": {"HOST": "${HOST}", "token": "${token}"}}
    ]
    check(tmp_path)


def test_variables_reach_a_sub_flow_through_those_between(tmp_path):
    flows = imported(
        tmp_path,
        a="""
            appId: com.example.app
            tags: [smoke]
            env: {WHO: Ann, PRICE: "5"}
            onFlowStart: [launchApp]
            onFlowComplete: [stopApp]
            ---
            - runFlow: outer.yaml
            - runFlow: {file: inner.yaml, env: {WHO: .*nn}}
            - inputText: {text: "$${PRICE} $WHO \\\\${x}", label: "Pay: now"}
            """,
        outer="- runFlow: inner.yaml",
        inner="""
            appId: com.example.app
            env: {TOWN: '${TOWN || "Oslo"}'}
            ---
            - tapOn: ${WHO}
            - inputText: ${TOWN} ${CODE}
            """,
    )
    assert [each.case for each in flows.values()] == [
        "a.yaml",
        "inner.flow.yaml",
        "outer.flow.yaml",
    ]
    case = written(tmp_path, "a")
    assert case["data"] == {"TOWN": "Oslo", "WHO": "Ann", "PRICE": "5"}
    assert written(tmp_path, "outer.flow")["params"] == {"TOWN": "Oslo", "WHO": "", "CODE": ""}
    assert written(tmp_path, "trodden")["data"] == {"CODE": "undefined"}
    assert case["steps"][1] == {"tap": "node[text~=.*nn]"}
    assert "- # 'Pay: now'" in (tmp_path / "out/a.yaml").read_text()
    assert (len(case["setup"]), len(case["teardown"]), case["tags"]) == (1, 1, ["smoke"])
    Draft7Validator(schema_of("case")).validate(
        yaml.safe_load((tmp_path / "out/a.yaml").read_text())
    )
    check(tmp_path)


def test_the_command_reports_and_does_not_replace_what_was_mended(tmp_path):
    flows = write(
        tmp_path / "flows", a="- runFlow: b.yaml", b="- travel", **{"config.yaml": "a: b"}
    )
    words = ["import", "maestro", str(flows), "--out", str(tmp_path / "out")]
    said = CliRunner().invoke(application("import"), words).output
    assert "b.yaml:3: travel has no counterpart" in said and "1 of 2 flows" in said
    a, b = json.loads((tmp_path / "out/import.json").read_text())["flows"]
    assert (a["complete"], a["waits_for"], b["case"]) == (True, ["b.yaml"], "b.flow.yaml")
    (tmp_path / "out/b.flow.yaml").write_text("mended")
    with pytest.raises(InputError, match="--force"):
        import_flows(flows, tmp_path / "out")
    assert (tmp_path / "out/b.flow.yaml").read_text() == "mended"


def test_run_points_to_the_importer_and_passes_over_what_a_glob_caught(tmp_path):
    flows = write(tmp_path, a="- back")
    for path in (flows, flows / "a.yaml"):
        with pytest.raises(InputError, match="trodden import maestro"):
            find_cases([path])
    write(tmp_path, **{"b.yaml": "case: B", "b.script.yaml": "", "c.flow.yaml": "flow: C"})
    assert find_cases(sorted(tmp_path.glob("[bc]*.yaml"))).cases == [tmp_path / "b.yaml"]


def test_an_option_or_an_app_that_is_not_carried_over_has_a_note(tmp_path):
    a = "appId: ${APP}\n---\n- tapOn: {text: A, waitUntilVisible: true}\n- runFlow: b.yaml"
    notes = imported(tmp_path, a=a, b="- clearState")["a"].notes
    assert notes[0].startswith("a.yaml:3: waitUntilVisible is left out")
    assert notes[1] == "a.yaml:4: the sub-flow starts the case's app, not com.example.app"
