"""Finds a check that cannot be evaluated, or that could never fail."""

from executor_svc.checks.patterns import compile_pattern, matches_anything
from trodden_core.cases import baselines
from trodden_core.cases.values import Values
from trodden_core.datamodel.describe import describe_check
from trodden_core.language.page_parts import part_named
from trodden_core.lexicon import lexicon
from trodden_core.text import normalize, templates
from trodden_core.v1 import check_pb2
from trodden_core.v1.check_pb2 import Check


def has_subject(check: Check) -> bool:
    """Whether it is about one element, which has to be found."""
    named = bool(check.subject) or check.HasField("target")
    return named and not (reads_the_dialog(check) or reads_a_part(check))


def reads_a_part(check: Check) -> bool:
    """Whether its subject is a list, a section or the like, for which no element was recorded."""
    described = check.HasField("text") and not check.HasField("target")
    return described and bool(part_named(check.subject).kind)


def reads_the_dialog(check: Check) -> bool:
    subject = normalize(check.subject).removeprefix("the ")
    return check.HasField("text") and subject in lexicon().grammar["dialog"]


def is_negative(check: Check) -> bool:
    return (
        check.text.mode == check_pb2.TEXT_MODE_ABSENT
        or check.state.condition == check_pb2.CONDITION_HIDDEN
    )


def check_problem(check: Check, values: Values) -> str | None:
    if undefined := values.undefined(describe_check(check)):
        return f"{templates.placeholder(undefined[0])} is not defined in the case"
    if empty := empty_datum(check, values):
        return empty
    if check.HasField("message"):
        return None if check.message.tone else "a message assertion needs a value"
    if check.HasField("reaction"):
        return None if check.reaction else "a reaction assertion needs a value"
    if check.HasField("visual"):
        return _visual_problem(check.visual, values)
    if check.HasField("state"):
        if _is_about_a_dialog(check):
            return (
                "a dialog is no element; assert on its text or one of its buttons, "
                'or name the kind of element, as in "Price alert switch"'
            )
        complete = has_subject(check) and check.state.condition
        return None if complete else "a state assertion needs a target and a value"
    value = check.text.value or check.toast.value
    if check.text.mode == check_pb2.TEXT_MODE_REGEX:
        try:
            if matches_anything(compile_pattern(value, values.shown)):
                return "the regular expression matches any text, so the assertion could never fail"
        except ValueError as error:
            return f"the regular expression cannot be used: {error}"
    elif not normalize(values.shown(value)) and not (
        has_subject(check) and check.text.mode == check_pb2.TEXT_MODE_EXACT
    ):
        return "the expected text is empty, so the assertion would test nothing"
    return None


def empty_datum(check: Check, values: Values) -> str | None:
    """Without its datum, "Total: ${total}" would hold for any total. An exact text would not."""
    exact = check.text.mode == check_pb2.TEXT_MODE_EXACT
    expected = "" if exact else check.text.value or check.toast.value
    origins = {variable.name: variable.origin for variable in values.shared}
    for name in templates.names(f"{expected} {check.subject}"):
        if not normalize(values.real(datum := templates.placeholder(name))):
            where = f" ({origins[name]})" if origins.get(name) else ""
            return (
                f"{datum} is empty{where}, so the assertion would not test it; give it a value, "
                f'give the step if: {{data: "{datum}"}}, or use mode: exact'
            )
    return None


def _is_about_a_dialog(check: Check) -> bool:
    """No element would be found for it, so it would be hidden even while it is open."""
    if check.state.condition not in (check_pb2.CONDITION_VISIBLE, check_pb2.CONDITION_HIDDEN):
        return False
    subject = f" {normalize(check.subject)}"
    words = lexicon().grammar["dialog"]
    return any(subject.endswith(f" {word}" if word.isascii() else word) for word in words)


def _visual_problem(visual: Check.Visual, values: Values) -> str | None:
    if not visual.baseline.lower().endswith(baselines.SUFFIXES):
        return "a visual assertion needs a PNG, JPEG or WebP file as its baseline"
    if values.shown(visual.baseline) != values.real(visual.baseline):
        return "a baseline's name cannot hold a secret"
    if not 0 <= visual.threshold <= 1:
        return "a threshold is over 0 and at most 1"
    for mask in visual.masks:
        if undefined := values.undefined(mask.description or mask.pattern):
            return f"{templates.placeholder(undefined[0])} is not defined in the case"
        if mask.pattern:
            try:
                compile_pattern(mask.pattern, values.shown)
            except ValueError as error:
                return f"a mask's regular expression cannot be used: {error}"
    return None
