"""The examples in the pages about cases, scripts and the command are true."""

import re
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft7Validator
from typer.main import get_command

from tests.support.notes_app import PAGES, write_examples
from trodden import InputError, Runner
from trodden.cli import app
from trodden.demo.shop import Shop
from trodden.files.document import parse_document
from trodden.files.schemas import schema_of
from trodden.files.scripts import script_of
from trodden.running.session import connect
from trodden.suites.loading import load_suite
from trodden.suites.options import RunOptions
from trodden.suites.settings import SETTINGS

DOCS = Path(__file__).parents[2] / "docs"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def examples(name):
    return re.findall(r"```yaml\n(.*?)```", page(name), re.S)


def check(folder, stack):
    options = RunOptions(cases=(folder,))
    suite = load_suite(options, need_device=False)
    with connect(suite, options, stack):
        return len(suite.entries)


def test_the_example_cases_and_sentences_can_run(tmp_path, stack, monkeypatch):
    monkeypatch.setenv("ADMIN_PASSWORD", "Tide-77")
    (tmp_path / "builds").mkdir()
    (tmp_path / "builds/shop.apk").touch()
    rows = re.findall(r"^\| `(?:text|state|toast)` .*\| (`.*`) \|$", page("cases.md"), re.M)
    steps = "".join(f"- assert: {sentence}\n" for sentence in re.findall("`(.*?)`", "".join(rows)))
    for number, text in enumerate([*examples("cases.md"), f"case: Sentences\nsteps:\n{steps}"]):
        (tmp_path / f"{number}.yaml").write_text(text, encoding="utf-8")
    assert check(tmp_path, stack) == 5


def test_what_only_the_executor_can_judge_is_reported_with_its_line(tmp_path, stack):
    (tmp_path / "a.yaml").write_text(
        "case: A\nsteps:\n- assert: {type: text, value: '(a', mode: regex}\n- assert: it is nice\n"
    )
    with pytest.raises(InputError, match=r"a\.yaml:3: .*regular expression.*\n.*a\.yaml:4: "):
        check(tmp_path, stack)


def test_the_example_script_can_be_read():
    (text,) = examples("scripts.md")
    assert [bool(step.digest) for step in script_of(parse_document(text)).sections["web"]] == [1, 0]


def test_the_examples_fit_the_schemas():
    for text in [*examples("cases.md"), *examples("suites.md")]:
        content = yaml.safe_load(text)
        kind = next((key for key in ("case", "flow") if key in content), "project")
        Draft7Validator(schema_of(kind)).validate(content)


@pytest.mark.slow
def test_the_example_project_is_recorded_and_replayed(lab, monkeypatch):
    monkeypatch.setenv("TEST_PASSWORD", "Tide-7788")
    monkeypatch.chdir(lab.folder)
    write_examples("suites.md", lab.folder)
    lab.pages = PAGES
    for mode in ("auto", "replay"):
        result = Runner(app=lab.url, mode=mode, stack=lab.stack, video=0).run()
        assert [(run.status, run.result.error) for run in result.cases] == [("passed", "")] * 5


def test_every_setting_is_in_the_page_about_suites():
    assert [s.key for s in SETTINGS if f"`{s.key}`" not in page("suites.md")] == []


def test_every_other_command_is_in_the_reference_with_its_flags():
    commands = dict(get_command(app).commands)
    commands |= {f"runs {name}": each for name, each in commands.pop("runs").commands.items()}
    rows = re.findall(
        r"^\| `trodden ([a-z ]+?)(?: [A-Z\[].*?)?` \|.*\|(.*)\|$", page("command.md"), re.M
    )
    assert {name: set(re.findall("--[a-z-]+", flags)) for name, flags in rows} == {
        name: {flag for p in command.params for flag in p.opts if flag[0] == "-" and name != "run"}
        for name, command in commands.items()
    }


def test_every_flag_of_run_is_in_the_reference():
    parameters = get_command(app).commands["run"].params
    flags = {flag for parameter in parameters for flag in parameter.opts if flag[0] == "-"}
    rows = re.findall(r"^\| (`--.*?) \| ", page("command.md"), re.M)
    assert set(re.findall("--[a-z-]+", " ".join(rows))) == flags


@pytest.mark.slow
@pytest.mark.parametrize(("name", "language"), [("README.md", "en"), ("README.zh.md", "zh")])
def test_the_case_of_the_readme_passes_on_the_shop(tmp_path, stack, monkeypatch, name, language):
    monkeypatch.setenv("SHOP_PASSWORD", re.search("SHOP_PASSWORD=(.*)", page(f"../{name}"))[1])
    (case := tmp_path / "find.yaml").write_text(examples(f"../{name}")[0], encoding="utf-8")

    with Shop() as shop:
        assert Runner(case, app=shop.url(language), stack=stack).run().status == "passed"


def test_every_link_between_the_pages_leads_somewhere():
    for path in [*DOCS.glob("*.md"), *DOCS.parent.glob("README*.md")]:
        for link in re.findall(r"\]\((?!http|#)([^)#]+)", path.read_text(encoding="utf-8")):
            assert (path.parent / link).exists(), f"{path.name}: {link}"
