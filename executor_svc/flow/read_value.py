"""Reads a value from the screen, for later steps."""

from collections.abc import Sequence
from dataclasses import replace

from regex import Pattern

from executor_svc.checks.comparing import may_show, sure_texts
from executor_svc.checks.regions import fixed_regions
from executor_svc.checks.text import without_caption
from executor_svc.checks.vocabulary import synonyms_of, vocabulary
from executor_svc.context import Attempt, Run
from executor_svc.errors import Cause, StepFailure
from executor_svc.scripts.recording import record
from executor_svc.steps.step import run_step
from trodden_core import text
from trodden_core.cases.checks import kind_of
from trodden_core.datamodel.roles import HOLD_A_VALUE
from trodden_core.screens.contents import VALUES, value_texts
from trodden_core.screens.structure import Structure
from trodden_core.text import templates
from trodden_core.text.patterns import MATCH_SECONDS, compile_pattern
from trodden_core.v1.check_pb2 import Check
from trodden_core.v1.executor_pb2 import RunEvent
from trodden_core.v1.screen_pb2 import DrawnLine
from trodden_core.v1.script_pb2 import ScriptStep


async def keep_value(run: Run, attempt: Attempt) -> ScriptStep:
    name, template = attempt.step.read.name, attempt.task.step.data[0].value
    if (value := run.values.shown(template)) != run.values.real(template):
        raise StepFailure(Cause.CHECK, f"{name} cannot be set to a secret; use the secret itself")
    run.values.learn(name, value)
    return record(attempt, [], run.app.screen, run.values)


async def read_value(run: Run, attempt: Attempt) -> ScriptStep:
    """Its check waits for the text and heals as an assertion does, but proves nothing."""
    read = attempt.step.read

    def emit(event: RunEvent) -> None:
        if not event.HasField("check"):
            run.emit(event)

    try:
        script = await run_step(replace(run, emit=emit), attempt)
    except StepFailure as failure:
        if failure.cause is not Cause.CHECK or not attempt.result.checks:
            raise
        why = attempt.result.checks[0].actual
        raise StepFailure(Cause.CHECK, f"{read.name} cannot be read: {why}") from None
    finally:
        del attempt.result.checks[:]
    check = attempt.checks[0]
    lines, captioned = await _lines(run, check, script.pixels)
    pattern = compile_pattern(check.text.value, run.values.shown)
    with synonyms_of(check):
        uncaptioned = [without_caption(line, check.subject) for line in lines if read.whole]
        is_caption = vocabulary().same_meaning
    found = uncaptioned if read.whole else _matches(pattern, lines) or _matches(pattern, captioned)
    value = _the_only(found, read.name)
    drawn = run.app.screen.drawn_lines if script.pixels and not kind_of(check).has_subject else ()
    if rival := unsure_rival(pattern, drawn, value):
        why = f'OCR is unsure of "{text.shorten(rival)}", which may fit as well'
        raise StepFailure(Cause.CHECK, f"{read.name} cannot be read: {why}")
    if templates.names(value):
        raise StepFailure(Cause.CHECK, f"{read.name} cannot be read: it holds a secret")
    if check.subject and is_caption(value, check.subject):
        message = f'{read.name} cannot be read: "{value}" is its caption; give a pattern'
        raise StepFailure(Cause.CHECK, message)
    run.values.learn(read.name, value)
    attempt.result.note = value
    return script


async def _lines(run: Run, check: Check, pixels: bool) -> tuple[list[str], list[str]]:
    """What the subject reads, and the same after its caption."""
    screen = run.app.screen
    if check.HasField("target"):
        found = await run.app.find(await run.app.in_dialog(check.target) or check.target)
        if not found.regions:
            elements = [*(screen.elements[at] for at in found.elements), *found.css_matches]
            return [e.value if e.role in HOLD_A_VALUE else e.label for e in elements], []
        regions = [screen.regions[at] for at in found.regions]
    else:
        with synonyms_of(check):
            regions = fixed_regions(check, screen, run.values)
    if not regions:
        drawn = sure_texts(screen.drawn_lines) if pixels else []
        return [*(screen.dialog.lines if check.subject else screen.lines), *drawn], []
    structure, region = Structure(screen), regions[0]
    if region.kind not in VALUES:
        return list(structure.lines(region)), []
    captioned = [
        f"{title}{colon} {region.text}" for title in region.titles[:1] for colon in (":", "")
    ]
    return value_texts(structure, region)[:1], captioned


def _matches(pattern: Pattern[str], lines: list[str]) -> list[str]:
    for separator in "\n ":
        written = separator.join(map(text.tidy, lines))
        page = text.fold_glyphs(written)
        try:
            found = list(pattern.finditer(page, timeout=MATCH_SECONDS))
        except TimeoutError:
            raise StepFailure(Cause.CHECK, "the regular expression took too long") from None
        if found:
            source = written if len(written) == len(page) else page  # Keeps O'Neil's apostrophe.
            return [source[slice(*match.span(min(1, pattern.groups)))] for match in found]
    return []


def unsure_rival(pattern: Pattern[str], lines: Sequence[DrawnLine], value: str) -> str:
    """An unsure line that gives another value, or looks like a line that gave this one."""
    sources = [line.text for line in lines if not line.unsure and text.contains(line.text, value)]
    for line in (line for line in lines if line.unsure):
        found = set(map(text.tidy, _matches(pattern, [line.text])))
        if found - {value} or (not found and any(may_show([line], each) for each in sources)):
            return line.text
    return ""


def _the_only(found: list[str], name: str) -> str:
    values = list(dict.fromkeys(filter(None, map(text.tidy, found))))
    if len(values) == 1:
        return values[0]
    some = ", ".join(f'"{text.shorten(value, 40)}"' for value in values[:3])
    why = f"{len(values)} different texts fit: {some}" if values else "it is empty"
    raise StepFailure(Cause.CHECK, f"{name} cannot be read: {why}")
