"""Finds what keeps a step beside the UI, or a check of a reply or of traffic, from running."""

from collections.abc import Iterator, Sequence

from executor_svc.tasks import Task
from trodden_core.beside.steps import OF_THE_NETWORK
from trodden_core.cases.checks import kind_of, with_alternatives
from trodden_core.datamodel.enums import PLATFORMS
from trodden_core.v1.tree_pb2 import PLATFORM_UNSPECIFIED, PLATFORM_WEB, Platform


def needs_a_browser(task: Task, platform: Platform.ValueType) -> Iterator[str]:
    if platform in (PLATFORM_UNSPECIFIED, PLATFORM_WEB):
        return
    beside, checks = task.step.beside, with_alternatives(a.check for a in task.step.assertions)
    lacking = [f"a {kind.name} check" for kind in map(kind_of, checks) if kind.web_only]
    lacking += [f'"{kind}"' for kind in OF_THE_NETWORK if beside.WhichOneof("kind") == kind]
    lacking += ["a cookie"] * bool(beside.request.cookie_headers)
    for what in lacking:
        remedy = "give the step if: {platform: web}"
        yield f"{what} needs a browser, which {PLATFORMS.word(platform)} is not; {remedy}"
    if beside.request.url.startswith("/"):
        yield "a phone app has no address to take a path from; give the request's whole URL"


def watches_requests(tasks: Sequence[Task]) -> bool:
    """A live session has no steps yet, and any may come."""
    checks = with_alternatives(check for task in tasks for check in task.checks)
    return not tasks or any(check.HasField("request") for check in checks)
