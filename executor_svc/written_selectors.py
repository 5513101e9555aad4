"""Checks the selectors and actions that people write, and keeps them from being read as words."""

from collections.abc import Iterable, Iterator

from executor_svc.tasks import Task
from trodden_core.cases.checks import with_alternatives
from trodden_core.cases.values import Values
from trodden_core.datamodel.actions import Trait, has_trait, unsupported
from trodden_core.datamodel.describe import describe_action
from trodden_core.datamodel.enums import PLATFORMS
from trodden_core.datamodel.selectors import (
    SelectorError,
    format_selector,
    is_selector,
    nested,
    parse_selector,
    selectors_in,
    targets_in,
)
from trodden_core.text.templates import placeholder
from trodden_core.v1.case_pb2 import Branch
from trodden_core.v1.check_pb2 import Check
from trodden_core.v1.screen_pb2 import Selector, Target
from trodden_core.v1.script_pb2 import ScriptAction
from trodden_core.v1.tree_pb2 import PLATFORM_UNSPECIFIED, PLATFORM_WEB, Platform


def selector_in_words(words: str) -> str | None:
    """Why an intent or a goal cannot be planned. Its selector would be taken for labels."""
    try:
        written = next((written for written, _ in selectors_in(words)), None)
    except SelectorError:
        written = "SELECTOR"
    return written and (
        f'an intent is read as words and cannot hold a selector; write an exact step, such as "- '
        f'tap: {written}", or put the text in quotes if it is data'
    )


def bind_targets(check: Check, platform: Platform.ValueType) -> str | None:
    """Gives each subject that is written as a selector that selector, or says why it cannot."""
    try:
        for each in with_alternatives([check]):
            if is_selector(each.subject):
                each.target.CopyFrom(Target(selector=parse_selector(each.subject)))
        selectors = [target.selector for target in targets_of_check(check)]
    except SelectorError as error:
        return str(error)
    if any(selector.HasField("at") for selector in selectors):
        return "[at=…] is where an action touches, and a check has no use for it"
    return next(filter(None, (_lacking(selector, platform) for selector in selectors)), None)


def targets_of_check(check: Check) -> list[Target]:
    """Those of its alternatives and its masks too."""
    masks = (mask.description for mask in check.visual.masks if is_selector(mask.description))
    own = [each.target for each in with_alternatives([check])]
    return own + [Target(selector=parse_selector(mask)) for mask in masks]


def action_problems(
    entries: Iterable[ScriptAction], values: Values, platform: Platform.ValueType
) -> Iterator[tuple[str, int]]:
    """Each with its line."""
    for entry in entries:
        action = entry.action
        problems = [_lacking(target.selector, platform) for target in targets_in(action)]
        if platform:
            problems.append(unsupported(action, platform))
        if has_trait(action, Trait.OPERATES_TARGET) and not action.HasField("target"):
            problems.append(f'"{describe_action(action)}" needs a selector')
        if b"${" in action.SerializeToString():
            names = values.undefined(f"{describe_action(action)} {action.input_text.text}")
            problems += [f"{placeholder(name)} is not defined in the case" for name in names]
        yield from ((problem, entry.line) for problem in problems if problem)


def platform_for(task: Task, device: str) -> Platform.ValueType:
    """The device's, unless a condition on the platform keeps the step from running there."""
    platform = PLATFORMS.values.get(device.partition(":")[0].lower(), PLATFORM_UNSPECIFIED)
    kept_out = not _allows(task.step.branch, platform)
    while parent := task.parent:
        branch = parent.step.branch
        if task in parent.otherwise:
            kept_out |= _allows(branch, platform) and not (
                branch.comparisons or parent.step.assertions
            )
        else:
            kept_out |= not _allows(branch, platform)
        task = parent
    return PLATFORM_UNSPECIFIED if kept_out else platform


def _allows(branch: Branch, platform: Platform.ValueType) -> bool:
    return not branch.platforms or platform in branch.platforms


def _lacking(selector: Selector, platform: Platform.ValueType) -> str | None:
    if platform in (PLATFORM_UNSPECIFIED, PLATFORM_WEB) or not any(s.css for s in nested(selector)):
        return None
    return (
        f"{PLATFORMS.word(platform)} has no CSS, which {format_selector(selector)} uses; "
        "use [testid=…], or give the step if: {platform: web}"
    )
