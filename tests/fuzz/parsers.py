"""Each parser as a function of bytes. It raises only where the parser is at fault."""

from contextlib import suppress
from pathlib import Path

from device_agent.android import dump as android_dump
from device_agent.dumps import DumpError
from device_agent.ios import dump as ios_dump
from perception_svc.screen import perceive
from planner_svc import rules
from tests.support import sketches
from trodden.checking import check_suite
from trodden.errors import InputError
from trodden.files.document import parse_document
from trodden.files.emit import lines_of
from trodden.files.nodes import Scalar
from trodden.files.requirements import read_requirements
from trodden.files.rows import read_rows
from trodden.files.script_edits import Edit
from trodden.files.scripts import read_script, script_of, write_script
from trodden.suites.loading import load_suite
from trodden.suites.options import RunOptions
from trodden_core.cases.checks import kind_of
from trodden_core.datamodel.selectors import SelectorError, format_selector, parse_selector
from trodden_core.text.patterns import compile_pattern, search
from trodden_core.v1.planner_pb2 import CompileRequest, LocateRequest, SplitGoalRequest

SCREEN = sketches.screen(
    sketches.field("Name"),
    sketches.field("密码", input_type="password"),
    sketches.el("switch", "Remind me"),
    sketches.el("select", "Days"),
    *sketches.rows(["Fern", "Yucca"], sketches.button("Delete")),
    sketches.button("Save"),
    sketches.link("登录"),
    title="Plants",
)


def saved(name, data):
    """In the current folder, which is a scratch one."""
    (path := Path(name)).write_bytes(data)
    return path


def case(data):
    saved("log-in.flow.yaml", b"flow: F\nparams: [user]\nsteps: [{intent: Go, data: $user}]")
    options = RunOptions(cases=(saved("case.yaml", data),), seed=1)
    with suppress(InputError):
        check_suite(load_suite(options, need_device=False), options)


def script(data):
    try:
        read = read_script(path := saved("own.script.yaml", data))
    except InputError:
        return
    written = write_script(read)
    again = script_of(parse_document("\n".join(lines_of(written))))
    assert write_script(again) == written, "the script does not round-trip"
    for platform, steps in read.sections.items():
        Edit(path, read.case, platform, steps, [*steps[1:], *steps[:1]]).diff()


def selector(data):
    with suppress(SelectorError):
        written = format_selector(read := parse_selector(data.decode(errors="ignore")))
        assert _parsed_or_none(written) == read, "the selector does not round-trip"


def _parsed_or_none(text):
    with suppress(SelectorError):
        return parse_selector(text)


def sentence(data):
    text = data.decode(errors="ignore")
    compiled = rules.compile_sentence(CompileRequest(sentence=text))
    assert bool(compiled.checks) != bool(compiled.problem), "neither checks nor a problem"
    for check in compiled.checks:
        rules.locate(
            LocateRequest(description=check.subject, sought=kind_of(check).sought, screen=SCREEN)
        )
    rules.split_goal(SplitGoalRequest(goal=text))


def intent(data):
    given = [None, "Ann", {"name": "Ann", "密码": "7"}][len(data) % 3]
    rules.plan_next(sketches.request(data.decode(errors="ignore"), SCREEN, given))


def android(data):
    with suppress(DumpError):
        perceive(android_dump.parse_dump(data))


def ios(data):
    with suppress(DumpError):
        perceive(ios_dump.parse_dump(data))


def rows(data):
    with suppress(InputError):
        read = read_rows(Scalar(None, value=saved("rows.csv", data).name), ["term", "user.name"])
        assert len({row.key.casefold() for row in read}) == len(read), "rows share a script"


def pattern(data):
    with suppress(ValueError, TimeoutError):
        search(compile_pattern(data.decode(errors="ignore"), str), ["Total: $18.50", "共 3 件"])


def requirements(data):
    with suppress(InputError):
        read_requirements(saved("wishes.md", data))


PARSERS = {
    parser.__name__: parser
    for parser in (case, script, selector, sentence, intent, android, ios, rows, pattern)
} | {"requirements": requirements}
