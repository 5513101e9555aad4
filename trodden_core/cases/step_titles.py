"""What a step with no intent of its own is called in scripts and reports."""

from trodden_core.beside.steps import title_of
from trodden_core.cases.checks import describe_check
from trodden_core.datamodel.describe import describe_action
from trodden_core.datamodel.enums import PLATFORMS
from trodden_core.datamodel.selectors import format_selector
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.case_pb2 import Branch, Step


def heading(step: Step) -> str:
    """A template. Empty for a step that only asserts."""
    match step.WhichOneof("control"):
        case "branch":
            return f"if {condition(step)}"
        case "loop" if step.loop.retries:
            return f"try up to {step.loop.most} times"
        case "loop":
            return f"repeat until {condition(step)}"
        case "session":
            return f"session {step.session.name}"
        case "read" if step.data:
            return f"set {step.read.name}"
        case "read":
            subjects = [each.check.subject or "the page" for each in step.assertions]
            return f"read {' '.join(subjects)} as {step.read.name}"
    if step.HasField("beside"):
        return title_of(step.beside)
    return ", ".join(_title(entry.action) for entry in step.actions)


def _title(action: Action) -> str:
    """What is typed may turn out to be a password, so it is left out."""
    if action.HasField("input_text"):
        return f"type into {format_selector(action.target.selector)}"
    return describe_action(action)


def condition(step: Step) -> str:
    platforms = " or ".join(map(PLATFORMS.word, step.branch.platforms))
    parts = [f"the platform is {platforms}"] if platforms else []
    parts += map(_comparison, step.branch.comparisons)
    parts += [each.sentence or describe_check(each.check) for each in step.assertions]
    return " and ".join(parts)


def _comparison(test: Branch.Comparison) -> str:
    wanted = [test.equals] if test.HasField("equals") else test.any_of
    listed = " or ".join(f'"{each}"' for each in wanted or test.none_of)
    return f'"{test.value}" {"is" if wanted else "is not"} {listed or "empty"}'
