"""Each parser as a function of bytes. It raises only where the parser is at fault."""

import asyncio
import shutil
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from unittest.mock import patch

from device_agent.android import dump as android_dump
from device_agent.dumps import DumpError
from device_agent.ios import dump as ios_dump
from perception_svc.locating.selectors import find
from perception_svc.screen import perceive
from planner_svc import rules
from planner_svc.endpoint import ModelError
from planner_svc.endpoint.connection import Connection
from planner_svc.model.planner import ModelPlanner
from planner_svc.settings import ModelSettings
from tests.support import sketches
from trodden.checking import check_suite
from trodden.errors import InputError
from trodden.files.cell_formats import UnknownText, format_number
from trodden.files.document import parse_document
from trodden.files.emit import lines_of
from trodden.files.nodes import Scalar
from trodden.files.requirements import read_requirements
from trodden.files.rows import read_rows
from trodden.files.script_edits import Edit
from trodden.files.scripts import read_script, script_of, write_script
from trodden.maestro.importing import import_flows
from trodden.suites.loading import load_suite
from trodden.suites.options import RunOptions
from trodden_core.beside.arithmetic import calculate
from trodden_core.cases.checks import kind_of
from trodden_core.datamodel.selectors import SelectorError, format_selector, parse_selector
from trodden_core.text.negation import may_state, states
from trodden_core.text.ocr_text import reading_states
from trodden_core.text.patterns import compile_pattern, search
from trodden_core.text.quantities import has_several_moments, quantities, quantity
from trodden_core.text.sorting import sort_keys
from trodden_core.text.written_dates import in_format, in_iso, moments
from trodden_core.v1.perception_pb2 import FindRequest
from trodden_core.v1.planner_pb2 import (
    CompileRequest,
    LocateRequest,
    SplitGoalRequest,
    SuggestRequest,
)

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
_MODEL = ModelSettings(model_url="http://127.0.0.1:9/v1", model="never asked")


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
        find(FindRequest(screen=SCREEN, selector=read))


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


def maestro(data):
    Path("flows").mkdir(exist_ok=True)
    saved("flows/part.yaml", b"appId: a.b\n---\n- tapOn: ${NAME}\n")
    saved("flows/own.yaml", data)
    shutil.rmtree("imported", ignore_errors=True)
    try:
        report = import_flows(Path("flows"), Path("imported"))
    except InputError:
        return
    for flow in report.flows:
        parse_document((path := Path("imported", flow.case)).read_text(encoding="utf-8"), path)


def arithmetic(data):
    with suppress(ValueError):
        result = calculate(data.decode(errors="ignore"), lambda name: f"${len(name)},200.50")
        assert quantity(result), "the result cannot be used as a number"


def values(data):
    """Numbers, dates and negations, as an app may show them and a case may expect them."""
    texts = data.decode(errors="ignore").split("|")
    for keys in sort_keys(texts):
        sorted(keys)
    for text in texts:
        quantities(text), has_several_moments(text, with_times=True)
        for moment in moments(text):
            in_iso(text, moment, "datetime-local"), in_format(moment, texts[-1])
        for reader in (states, may_state, reading_states):
            reader(text, texts[-1])


def cell(data):
    value = [0, -1234.5, 0.005, 45000.75, 1e20][len(data) % 5]
    with suppress(UnknownText):
        format_number(value, data.decode(errors="ignore"), datetime(1899, 12, 30))


def reply(data):
    """One text, as a model's answer to each kind of question."""
    message = {"content": data.decode(errors="ignore")}
    planner, words = ModelPlanner(_MODEL), 'save "Fern" as ${data.name}, and see that it has 3 rows'

    async def complete(_):
        return {"choices": [{"message": message, "finish_reason": "stop"}]}

    async def ask():
        for question in (
            planner.plan(sketches.request(words, SCREEN, {"name": "Ann"}, ask_model=True)),
            planner.locate(LocateRequest(description="the plant", screen=SCREEN)),
            planner.suggest(SuggestRequest(sentence=words, screen=SCREEN, new_lines=["Fern"])),
            planner.compile_sentence(CompileRequest(sentence=words)),
            planner.split_goal(SplitGoalRequest(goal=words)),
        ):
            with suppress(ModelError):
                await question

    with patch.object(Connection, "complete", staticmethod(complete)):
        asyncio.run(ask())


PARSERS = {
    parser.__name__: parser
    for parser in (
        *(case, script, selector, sentence, intent, android, ios, rows, pattern, requirements),
        *(maestro, arithmetic, values, cell, reply),
    )
}
