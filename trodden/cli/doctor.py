from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from trodden.cli import flags
from trodden.errors import InputError

if TYPE_CHECKING:
    from trodden.doctor.findings import Finding

_STYLES = {"ok": "green", "skipped": "dim", "absent": "yellow", "failed": "bold red"}


def doctor(
    device: flags.Device = None,
    app: Annotated[
        str | None, Option("--app", metavar="APP", help="An app to try the driver on.")
    ] = None,
    model_url: flags.ModelUrl = None,
    model: flags.Model = None,
) -> None:
    """Check adb, WebDriverAgent, the browser and the model, with a remedy for each failure.

    With --device, only that device is checked. With --app too, the app is restarted with its
    data kept, and each capability is tried on its first screen. Exits 3 if a check fails.
    """
    from trodden.cli.terminal import Terminal
    from trodden.suites.options import is_web_address

    if app and not device and not is_web_address(app):
        raise InputError(f"{app} is not a URL, so --device must say which phone it is on")
    if model_url and not is_web_address(model_url):
        raise InputError("the model's address must be a URL, such as http://127.0.0.1:8000/v1")
    out, failed = Terminal(), False
    for finding in _examine(device or (app and "web://"), app, model_url, model):
        failed |= finding.state == "failed"
        state = finding.state.ljust(9), _STYLES[finding.state]
        out.line(state, finding.subject.ljust(16), finding.detail)
        if finding.remedy:
            out.line(finding.remedy, indent=25)
    raise Exit(3 if failed else 0)


def _examine(
    device: str | None, app: str | None, model_url: str | None, model: str | None
) -> Iterator["Finding"]:
    from trodden.doctor.exercise import Exercise
    from trodden.doctor.setup import check_model, reach, survey
    from trodden.hosting.stack import Stack

    with Stack() as stack:
        if device:
            reached = reach(stack.device, device)
            yield reached
            if app and reached.state == "ok":
                yield from Exercise(stack.device, device, app).run()
        else:
            yield from survey(stack.device)
    yield check_model(model_url, model)
