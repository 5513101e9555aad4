import json
import re
from pathlib import Path

from tests.support.runs import png, result, step, tap
from trodden.results import CaseRun


def test_report_json_is_the_results_dictionary(runs, written):
    run = runs.mixed()
    report = json.loads((written(run) / "report.json").read_bytes())
    assert report == run.to_dict()
    assert (report["version"], report["status"], report["exit_code"]) == (1, "failed", 1)
    case = report["cases"][0]
    assert [case[key] for key in ("name", "status", "model_calls", "duration_ms", "seed")] == [
        *("借一本书", "passed", 2, 1000, 7)
    ]
    assert case["suggested_assertions"] == [
        {"intent": "打开书架", "assertion": 'the page contains "我的书架"'}
    ]


def test_every_case_has_the_same_keys_and_so_has_every_step(runs):
    cases = runs.mixed().to_dict()["cases"]
    assert len({tuple(case) for case in cases}) == 1
    assert len({tuple(step) for case in cases for step in case["steps"]}) == 1


def test_the_manual_names_every_key(runs):
    keys = set()
    json.loads(json.dumps(runs.mixed().to_dict()), object_hook=keys.update)
    manual = (Path(__file__).parents[3] / "docs/reports.md").read_text(encoding="utf-8")
    assert keys - set(re.findall(r"`(\w+)`", manual.partition("## report.json")[2])) == set()


def test_a_failure_has_all_that_is_needed_to_debug_it(runs, written):
    run = runs.of(runs.failed())
    out, case = written(run), run.to_dict()["cases"][0]
    assert case["triage"] == {
        "blame": "app",
        "reason": "It showed an error",
        "evidence": ["HTTP 500"],
    }
    assert [step["status"] for step in case["steps"]] == ["passed", "failed", "skipped"]
    failed = case["steps"][1]
    [action], [assertion] = failed["actions"], failed["assertions"]
    assert (action["description"], action["rung"]) == ("tap button[name=Reserve]", "rules")
    assert (assertion["held"], assertion["actual"]) == (False, "Out of order")
    assert failed["screen"]["elements"] == [
        {
            "id": "button@retry",
            "role": "button",
            "label": "Try again",
            "bounds": [1, 2, 3, 4],
            "state": ["disabled"],
            "row": ["Moby-Dick"],
        }
    ]
    assert (out / failed["picture"]).read_bytes() == png("red")
    assert (out / action["picture"]).read_bytes() == png("white")
    assert (out / case["log"]).read_text() == "POST /hold 500\n"


def test_a_red_case_that_nobody_attributed_is_unknown(runs):
    run = runs.of(CaseRun(result("Red", "failed")), CaseRun(result("Green")))
    red, green = run.to_dict()["cases"]
    assert (red["triage"]["blame"], green["triage"]) == ("unknown", None)


def test_an_action_gets_no_picture_of_a_screen_that_has_gone(runs):
    typing = tap("Title", action={"input_text": {"text": "Emma"}})
    actions = [typing, tap("Search"), tap("Emma"), tap("Borrow", picture=runs.picture("blue"))]
    steps = [
        step("Open", picture=runs.picture("white")),
        step("Borrow Emma", actions=actions, picture=runs.picture("green")),
        step("Leave", actions=[tap("Exit")], interruptions=["Closed an advert"]),
    ]
    opened, borrowed, left = runs.of(CaseRun(result("A", steps=steps))).to_dict()["cases"][0][
        "steps"
    ]
    typed, searched, chosen, own = (action["picture"] for action in borrowed["actions"])
    assert typed == searched == opened["picture"]
    assert chosen is None
    assert own not in (None, opened["picture"])
    assert left["actions"][0]["picture"] is None


def test_a_heal_compares_the_same_moment_of_two_runs(runs, written):
    def pictures(case):
        out = written(runs.of(case))
        heal = runs.of(case).to_dict()["cases"][0]["steps"][1]["heal"]
        names = (heal[side]["picture"] for side in ("before", "after"))
        return [name and (out / name).read_bytes() for name in names]

    case = runs.healed()
    assert pictures(case) == [png("teal"), png("navy")]
    case.recorded_pictures[0].unlink()
    assert pictures(case) == [None, png("navy")]
    only_its_effect = case.result.steps[1].heal
    only_its_effect.after.CopyFrom(only_its_effect.before)
    assert pictures(case) == [png("olive"), png("green")]


def test_a_picture_that_never_arrived_is_left_out(runs):
    lost = {"sha256": "0" * 64, "media_type": "image/png"}
    run = runs.of(CaseRun(result("A", steps=[step("Open", picture=lost)])))
    assert run.to_dict()["cases"][0]["steps"][0]["picture"] is None


def test_a_password_in_the_apps_address_is_in_no_report(runs, written):
    out = written(runs.of(CaseRun(result("A"), app="https://qa:s3@cret@app.test/a@b")))
    assert json.loads((out / "report.json").read_bytes())["cases"][0]["app"] == (
        "https://app.test/a@b"
    )
    assert not any(b"cret" in report.read_bytes() for report in out.iterdir())
