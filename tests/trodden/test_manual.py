"""Every example in the manual is tried, as far as it can be without a phone or a cluster."""

import json
import logging
import re
import shlex
import subprocess
import tomllib
from importlib.util import find_spec
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft7Validator
from PIL import Image
from typer.main import get_command

from tests.support import notes_app
from tests.support.manual import EXAMPLES, PAGES, ROOT
from trodden import InputError, Runner
from trodden.cli import application
from trodden.demo.shop import DEMO_ACCOUNT, Shop
from trodden.demo.tour import CASES
from trodden.files.dialogs import dialog_rules_of
from trodden.files.document import parse_document
from trodden.files.schemas import schema_of
from trodden.files.scripts import script_of
from trodden.running.suite_run import connect
from trodden.settings import SETTINGS
from trodden.suites.loading import load_suite
from trodden.suites.options import resolve_options
from trodden_core.lexicon import lexicon
from trodden_core.lexicon.files import SECTIONS
from trodden_core.rpc.logs import Formatter

SHOP = "http://127.0.0.1:8800/"
CHART = ROOT / "deploy/helm/trodden"
VALUES = yaml.safe_load((CHART / "values.yaml").read_text())
ILLUSTRATIONS = {"architecture.md": 1}
"""Diagrams and printed output, which cannot be run."""


def kind_of(example):
    """Which test tries it."""
    if re.match(r"# \S+\.(yaml|csv|py)\n", example.text):
        return {"suites.md": "project", "python.md": "plugin"}.get(example.page)
    if example.language in ("sh", "console") or re.match("trodden |TRODDEN_", example.text):
        return "commands"
    if example.language == "yaml":
        return _kind_of_yaml(yaml.safe_load(example.text))
    if example.language == "python":
        return "saved screens" if "read_screen" in example.text else "python"
    if (example.page, example.language) == ("observability.md", "json"):
        return "log"
    return "illustration" if example.language in ("", "text") else None


def _kind_of_yaml(content):
    if isinstance(content, list):
        return "dialogs" if "dismiss" in content[0] else "script"
    for kind, fits in {
        "script": content.keys() & {"web", "android", "ios"},
        "case": content.keys() & {"steps", "goal", "assert"},
        "lexicon": content.keys() <= set(SECTIONS),
        "chart": content.keys() <= VALUES.keys(),
    }.items():
        if fits:
            return kind
    return None


KINDS = {example: kind_of(example) for example in EXAMPLES}


def each(kind, keep=lambda example: True):
    chosen = [example for example in EXAMPLES if KINDS[example] == kind and keep(example)]
    assert chosen, f"the manual has no example of {kind} any more"
    return pytest.mark.parametrize("example", chosen, ids=str)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in set(re.findall(r"\$\{secret:(\w+)\}", "".join(PAGES.values()))):
        monkeypatch.setenv(name, DEMO_ACCOUNT.password)
    return tmp_path


def check(folder, stack):
    options = resolve_options(cases=(folder,))
    suite = load_suite(options, need_device=False)
    with connect(suite, options, stack):
        return len(suite.entries)


def test_every_example_is_tried_by_some_test():
    """Those of the kind "plugin" run in test_pytest_plugin.py."""
    assert [str(example) for example, kind in KINDS.items() if not kind] == []
    pages = [example.page for example, kind in KINDS.items() if kind == "illustration"]
    assert {page: pages.count(page) for page in pages} == ILLUSTRATIONS


@each("case")
def test_a_case_has_no_mistake(example, folder, stack):
    text, content = example.text, yaml.safe_load(example.text)
    if "assert" in content:
        text = "steps:\n- " + text.replace("\n", "\n  ")
    if "case" not in content:
        text = f"case: Part\ndata: {{name: Fern, user: ivy, password: Tide-77}}\n{text}"
    for name in re.findall(r"[\w/]+\.apk", text):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).touch()
    (folder / "case.yaml").write_text(text, encoding="utf-8")
    assert check(folder, stack) == 1
    Draft7Validator(schema_of("case")).validate(yaml.safe_load(text))


def test_what_only_the_executor_can_judge_is_reported_with_its_line(folder, stack):
    (folder / "a.yaml").write_text(
        "case: A\nsteps:\n- assert: {type: text, value: '(a', mode: regex}\n- assert: it is nice\n"
    )
    with pytest.raises(InputError, match=r"a\.yaml:3: .*regular expression.*\n.*a\.yaml:4: "):
        check(folder, stack)


def _is_for_the_shop(example):
    first_pages = ("README", "guide")
    return example.page.startswith(first_pages) or re.search("耳机|the cart", example.text)


@pytest.mark.slow
@each("case", _is_for_the_shop)
def test_a_case_for_the_shop_passes_there(example, folder, stack):
    assert set(re.findall(r"SHOP_PASSWORD=(\S+)", PAGES[example.page])) <= {DEMO_ACCOUNT.password}
    # A visual check fails until its baseline has been accepted, which test_visual.py covers.
    content = yaml.safe_load(example.text)
    for step in content.get("steps", ()):
        if isinstance(step.get("assert"), list):
            step["assert"] = [check for check in step["assert"] if "baseline" not in check]
    (folder / "case.yaml").write_text(yaml.safe_dump(content))
    with Shop() as shop:
        app = shop.url("en" if example.text.isascii() else "zh")
        result = Runner("case.yaml", app=app, stack=stack, video=0).run()
    assert result.status == "passed", result.summary()


@each("project", lambda example: example.language == "yaml")
def test_a_file_of_the_project_fits_its_schema(example):
    content = yaml.safe_load(example.text)
    kind = next((key for key in ("case", "flow") if key in content), "project")
    Draft7Validator(schema_of(kind)).validate(content)


@pytest.mark.slow
def test_the_project_is_recorded_and_replayed(lab, folder):
    notes_app.write_examples("suites.md", folder)
    lab.pages = notes_app.PAGES
    for mode in ("auto", "replay"):
        result = Runner(app=lab.url, mode=mode, stack=lab.stack, video=0).run()
        assert {(run.status, run.result.error) for run in result.cases} == {("passed", "")}


@each("script")
def test_a_script_can_be_read(example):
    text = example.text
    whole = f"version: 1\ncase: Part\nweb:\n{text}" if text.startswith("-") else text
    assert all(script_of(parse_document(whole)).sections.values())


@each("dialogs")
def test_dialog_rules_can_be_read(example):
    assert dialog_rules_of(parse_document(example.text).root)


@each("lexicon")
def test_a_lexicon_adds_its_words(example, folder, monkeypatch):
    (folder / "words.yaml").write_text(example.text, encoding="utf-8")
    monkeypatch.setenv("TRODDEN_LEXICON", str(folder / "words.yaml"))
    for concept, phrases in yaml.safe_load(example.text)["concepts"].items():
        assert all(lexicon().means(phrase, concept) for phrase in phrases.split(", "))


@each("chart")
def test_values_fit_the_chart(example):
    def merged(base, over):
        if not (isinstance(base, dict) and isinstance(over, dict)):
            return over
        return base | {key: merged(base.get(key), value) for key, value in over.items()}

    schema = json.loads((CHART / "values.schema.json").read_text())
    Draft7Validator(schema).validate(merged(VALUES, yaml.safe_load(example.text)))


@each("log")
def test_a_log_line_starts_as_the_real_ones_do(example):
    record = logging.makeLogRecord({"name": "trodden", "levelname": "INFO", "msg": "call"})
    real = json.loads(Formatter("planner", as_json=True).format(record))
    assert list(json.loads(example.text))[: len(real)] == list(real)


@each("saved screens")
def test_python_runs_on_saved_screens(example, folder):
    for name in re.findall(r'"([\w./]+\.(?:xml|png))"', example.text):
        (folder / name).parent.mkdir(exist_ok=True)
        if name.endswith(".png"):
            Image.new("RGB", (400, 800), "white").save(name)
        else:
            Path(name).write_text(
                '<hierarchy><node bounds="[0,0][400,800]"><node class="android.widget.Button"'
                ' text="Log in" clickable="true" bounds="[0,300][200,380]"/></node></hierarchy>'
            )
    exec(example.text, {})


@pytest.mark.slow
@each("python")
def test_python_runs_on_the_shop(example, folder, capsys):
    for name in re.findall(r'"(\w+\.yaml)"', example.text):
        Path(name).write_bytes((CASES / "en" / name).read_bytes())
    with Shop() as shop:
        exec(example.text.replace(f"{SHOP}en/", shop.url("en")), {})
    assert capsys.readouterr().out.startswith("passed")


@each("commands")
def test_commands_name_only_what_exists(example):
    script = example.text.replace("\\\n", "")
    if example.language == "console":
        script = "\n".join(re.findall(r"^\$ (.*)", script, re.M))
    subprocess.run(["bash", "-n"], input=script, text=True, check=True)
    for name, first in re.findall(r"for (\w+) in (\w+)", script):
        script = script.replace(f"${name}", first)
    for words in _commands(script):
        _check_command(words)
    for path in re.findall(r"(?<![\w/.])(?:deploy|examples|protos|scripts|tests)/[\w./-]*", script):
        assert (ROOT / path).exists()


def test_commands_in_running_text_name_only_what_exists():
    for name, page in PAGES.items():
        for quoted in re.findall(r"`((?:trodden|python -m) [a-z][^`]*|make [a-z-]+)`", page):
            try:
                _check_command(re.sub(r"[][]", "", quoted).split(), whole=False)
            except (AssertionError, KeyError):
                pytest.fail(f"{name}: {quoted}")


def _commands(script):
    for line in script.splitlines():
        lexer = shlex.shlex(line, posix=True, punctuation_chars=True)
        lexer.whitespace_split = True
        words = []
        for word in [*lexer, ";"]:
            if word.strip("();&|<>"):
                words += [word] if words or not re.match(r"\w+=|do$|sudo$", word) else []
            elif words:
                yield words
                words = []


COMMAND = get_command(application())


def _check_command(words, *, whole=True):
    match Path(words[0]).name, *words[1:]:
        case "trodden", *arguments:
            command = COMMAND
            while hasattr(command, "commands") and arguments and arguments[0][0].islower():
                command = command.commands[arguments.pop(0)]
            if whole:
                command.make_context("trodden", arguments)
            else:
                flags = {flag for p in command.params for flag in (*p.opts, *p.secondary_opts)}
                assert set(re.findall("--[a-z-]+", " ".join(arguments))) <= {*flags, "--help"}
        case "make", target, *_:
            assert re.search(rf"^{target}:", (ROOT / "Makefile").read_text(), re.M)
        case "python", "-m", module, *_:
            assert find_spec(module)
        case "pytest", *arguments:
            offered = {"--project", "--env", *(s.flag for s in SETTINGS.values() if s.in_pytest)}
            for option in re.findall(r"--trodden-([a-z-]+)", " ".join(arguments)):
                assert f"--{option}" in offered
        case "pip", "install", *arguments:
            project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
            extras = re.findall(r"\[(\w+)\]", " ".join(arguments))
            assert set(extras) <= project["optional-dependencies"].keys()
